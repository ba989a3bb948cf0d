//! A program runs as it does for its author, and is judged by the same rules in every language.

use crate::support::*;

/// Each prints something that a hook could change.
const PROBES: [&str; 7] = [
    "def down(n):\n    try: return down(n + 1)\n    except RecursionError: return n\nprint(down(0))",
    "import sys\nsys.setrecursionlimit(70)\nprint(sys.getrecursionlimit())\n\
     def down(n):\n    try: return down(n + 1)\n    except RecursionError: return n\nprint(down(0))",
    "import sys\nprint(sys.gettrace(), sys.getprofile(), input, type(sys.stdin), vars(sys.stdin))",
    "import sys\nprint(sorted(vars(sys.stdout)), sorted(vars(sys.stdout.buffer.raw)))",
    "x = 1\nprint(sorted(globals()), __name__, __package__)",
    "class Door:\n    def __del__(self): print('shut')\nfront = Door()\nfront = None\nback = Door()",
    "import sys\nfor step in range(3):\n    total = step\nprint(sys._getframe().f_code.co_names)",
];

#[test]
fn a_program_cannot_tell_that_its_reference_prompts() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdin = \"Eva\\n\"");
    for probe in PROBES {
        let program = format!("input('Name: ')\n{probe}");
        desk.write("reference/ex.py", &program)
            .write("name", "Eva\n")
            .run("bless")
            .exits(0);
        assert!(desk.path("cases/ex/golden/all/a.reads").exists());
        let stdin = std::fs::File::open(desk.path("name")).unwrap();
        let mut python = desk.program(&*PYTHON);
        let bare = Ran::of(python.args(["-E", "reference/ex.py"]).stdin(stdin)).exits(0);
        assert_eq!(
            desk.read("cases/ex/golden/all/a.stdout"),
            bare.stdout,
            "{probe}"
        );
        desk.grade(&program).gives("pass");
        desk.run("grade ex.py --no-warm").exits(0);
    }
}

#[test]
fn a_function_that_must_be_called_recurses_as_deep_and_may_raise() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nmust_call = ['dig']\nstdout = \"990\\n\"");
    let dig = "def dig(n):\n    if n == 990: raise ValueError(n)\n    dig(n + 1)\n";
    desk.grade(&format!(
        "{dig}try: dig(0)\nexcept ValueError as error: print(error)"
    ))
    .gives("pass");
    desk.grade(&format!("{dig}print(990)")).gives("wrong");
}

#[test]
fn a_slow_top_level_table_is_whole_when_the_functions_are_called() {
    let program = "import time\nsquares = []\nfor n in range(14):\n\
        \x20   while time.process_time() < n / 10: pass\n\
        \x20   squares.append(n * n)\n\
        def square(n): return squares[n]";
    Desk::sessions(&[">>> square(13)\n169"])
        .grade(program)
        .gives("pass");
}

#[test]
fn a_script_that_quits_leaves_its_functions_their_input() {
    let desk =
        Desk::with("[[criterion.case]]\nid = 'a'\nstdin = 'Eva'\ncalls = \">>> ask()\\n'Eva'\"");
    desk.grade("def ask(): return input()\nquit()")
        .gives("pass");
}

#[test]
fn only_a_last_unused_input_is_a_pause() {
    let desk = Desk::product();
    desk.grade(&format!("{PRODUCT}input('Press Enter')"))
        .gives("pass")
        .says("final-pause");
    desk.grade(&format!("{PRODUCT}key = input('Press Enter')"))
        .gives("pass");
    desk.grade("try:\n    print(int(input()) * int(input()))\nfinally:\n    input()")
        .gives("pass");
    desk.grade(&format!("{NOT_THE_PRODUCT}input('Press Enter')"))
        .gives("wrong");
    desk.grade(&format!("n = 0\n{PRODUCT}n = input()"))
        .gives("crash");
    desk.grade(&format!("{PRODUCT}input()\nprint('Bye')"))
        .gives("crash");
    desk.grade(&format!("{PRODUCT}if input(): pass"))
        .gives("crash");
}

#[test]
fn a_void_main_has_no_exit_code_unless_the_case_sets_one() {
    let program = |kind: &str, end: &str| {
        format!("#include <stdio.h>\n{kind} main() {{ printf(\"%d\\n\", 42); {end} }}")
    };
    let desk = Desk::product();
    desk.grade_files(&[("ex.c", &program("void", ""))])
        .gives("pass")
        .says("void-main");
    desk.grade_files(&[("ex.c", &program("int", "return 3;"))])
        .gives("crash");
    desk.edit(
        "cases/ex/exercise.toml",
        "id = 'a'",
        "id = 'a'\nexit_code = 0",
    );
    desk.grade_files(&[("ex.c", &program("void", ""))])
        .gives("crash");
}

#[test]
fn an_uncaught_exception_is_not_the_exit_code_that_was_asked_for() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = ''\nexit_code = 1");
    desk.grade("raise SystemExit(1)").gives("pass");
    desk.grade("int('one')").gives("crash");
    if has_program("javac") {
        let program =
            |body: &str| format!("class Ex {{ public static void main(String[] a) {{ {body} }} }}");
        desk.grade_files(&[("Ex.java", &program("System.exit(1);"))])
            .gives("pass");
        desk.grade_files(&[("Ex.java", &program("a[3] = null;"))])
            .gives("crash");
    }
}

#[test]
fn another_shape_of_the_same_characters_is_wrong() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"ooo\\nooo\\n\"");
    desk.grade("print('oo\\noo\\noo')").gives("wrong");
    desk.grade("print('o o o\\no o o')").gives("presentation");
    desk.grade("print('ooo ooo')").gives("presentation");
}

#[test]
fn the_teacher_is_told_of_an_answer_file_that_alone_fails_a_program() {
    let desk = Desk::new();
    desk.write("times/a.in", "6\n7\n")
        .write("times/a.out", "42 \n")
        .write("class/eva.py", PRODUCT);
    desk.run("class class -e times --out out")
        .says("a.out")
        .says("trailing-space");
    desk.write("class/eva.py", NOT_THE_PRODUCT);
    desk.run("class class -e times --out out")
        .never_says("trailing-space");
}

#[test]
fn a_demonstration_that_sleeps_costs_its_functions_nothing() {
    let program = "from time import monotonic, sleep\n\
        def waits():\n    start = monotonic()\n    sleep(0.05)\n    return monotonic() - start >= 0.05\n\
        for second in range(60):\n    sleep(1)\n";
    Desk::sessions(&[">>> waits()\nTrue"])
        .grade(program)
        .gives("pass");
}
