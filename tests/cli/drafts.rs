//! Drafts, look-alike names and files named for no exercise. None is graded on a guess.

use crate::support::*;

const CUBE: &str = "def cube(n):\n    return n ** 3\n";
const NOT_THE_CUBE: &str = "def cube(n):\n    return n * 3\n";
const HALF: &str = "def half(n):\n    return n // 2\n";

fn cube_and_half() -> Desk {
    Desk::sessions(&[">>> cube(3)\n27", ">>> half(8)\n4"])
}

#[test]
fn a_marked_look_alike_gives_way_to_main() {
    let desk = Desk::product();
    for draft in ["ex_backup.py", "testa_ex.py"] {
        desk.grade_files(&[("main.py", NOT_THE_PRODUCT), (draft, PRODUCT)])
            .gives("wrong");
    }
    let files = [("main.py", NOT_THE_CUBE), ("ex_old.py", CUBE)];
    Desk::sessions(&[">>> cube(3)\n27"])
        .grade_files(&files)
        .gives("wrong")
        .says("ex_old.py");
}

#[test]
fn a_look_alike_ties_with_evidence_as_good() {
    let desk = Desk::product();
    for (alike, other) in [("ex - Copia.py", "homework.py"), ("ex_v1.py", "main.py")] {
        let files = [(alike, PRODUCT), (other, NOT_THE_PRODUCT)];
        desk.grade_files(&files)
            .gives("not-graded")
            .says(alike)
            .says(other);
    }
    desk.grade_files(&[("eva_ex.py", PRODUCT), ("lesson.py", NOT_THE_PRODUCT)])
        .gives("pass");
}

#[test]
fn a_look_alike_that_only_makes_input_or_tests_is_not_the_answer() {
    let maker = ("make_ex_input.py", "print(6)\nprint(7)");
    Desk::product()
        .grade_files(&[("times.py", PRODUCT), maker])
        .gives("pass");
    let oracle = format!("import maths\n{CUBE}");
    let files = [("maths.py", NOT_THE_CUBE), ("test_ex.py", &oracle)];
    Desk::sessions(&[">>> cube(3)\n27"])
        .grade_files(&files)
        .gives("wrong");
}

#[test]
fn a_build_file_outweighs_a_look_alike() {
    let prints =
        |answer| format!("#include <stdio.h>\nint main() {{ getchar(); puts({answer}); }}");
    let files = [
        ("CMakeLists.txt", "add_executable(lab lab.c)"),
        ("lab.c", &prints("\"41\"")),
        ("ex_v1.c", &prints("\"42\"")),
    ];
    Desk::product().grade_files(&files).gives("wrong");
}

#[test]
fn a_draft_does_not_stand_in_for_a_file_that_starts_nothing() {
    let desk = Desk::product();
    let never_called = "def main():\n    print(42)";
    desk.grade_files(&[("ex.py", never_called), ("old/ex.py", PRODUCT)])
        .gives("wrong");
    desk.grade_files(&[("ex.py", "# TODO"), ("example.py", PRODUCT)])
        .gives("not-graded");
    let files = [("main.py", "def cub(n): pass"), ("draft.py", CUBE)];
    Desk::sessions(&[">>> cube(3)\n27"])
        .grade_files(&files)
        .gives("not-graded");
}

#[test]
fn an_old_folder_does_not_supply_what_the_current_helper_lacks() {
    let main = "#include <stdio.h>\nint answer(void);\nint main() { printf(\"%d\\n\", answer()); }";
    let helper = ("backup/answer.c", "int answer(void) { return 42; }");
    let desk = Desk::product();
    desk.grade_files(&[("ex.c", main), ("answer.c", "/* TODO */"), helper])
        .gives("compile-error");
    if has_program("javac") {
        let main =
            "class Ex { public static void main(String[] a) { System.out.println(Box.N); } }";
        let helper = ("old/Box.java", "class Box { static int N = 42; }");
        let files = [
            ("src/Ex.java", main),
            ("src/Box.java", "class box {}"),
            helper,
        ];
        desk.grade_files(&files).gives("compile-error");
    }
}

#[test]
fn functions_in_several_files_are_called_through_the_one_that_imports_them() {
    let desk = cube_and_half();
    let layouts = [
        (
            "",
            "main.py",
            "from powers import cube\nfrom parts import half",
        ),
        ("", "main.py", "from powers import *\nfrom parts import *"),
        (
            "ex/",
            "ex/__init__.py",
            "from .powers import cube\nfrom .parts import half",
        ),
        (
            "ex/",
            "main.py",
            "from ex.powers import cube\nfrom ex.parts import half",
        ),
    ];
    for (folder, whole, imports) in layouts {
        let powers = format!("{folder}powers.py");
        let parts = format!("{folder}parts.py");
        desk.grade_files(&[(&powers, CUBE), (&parts, HALF), (whole, imports)])
            .exits(0);
    }
    let files = [("powers.py", CUBE), ("parts.py", HALF)];
    desk.grade_files(&files)
        .exits(3)
        .says("powers.py")
        .says("parts.py");
}

/// Adds a second exercise, `more`, that is a copy of `ex`.
fn with_two_exercises(desk: Desk) -> Desk {
    desk.write(
        "cases/more/exercise.toml",
        desk.read("cases/ex/exercise.toml"),
    );
    desk
}

#[test]
fn one_file_may_hold_the_functions_of_several_exercises() {
    let desk = with_two_exercises(cube_and_half());
    desk.write("work/list1.py", format!("{CUBE}{HALF}"));
    desk.run("grade work -e ex -e more").exits(0);
    desk.run("grade work/list1.py -e ex -e more").exits(0);
    desk.write("work/ex.py", format!("{CUBE}{HALF}"));
    desk.write("work/list1.py", format!("{NOT_THE_CUBE}{HALF}"));
    desk.run("grade work").exits(1).says("list1.py");
}

#[test]
fn a_function_exercise_in_an_unnamed_file_stays_in_the_class() {
    let calls = "calls = 'cube({{ int(1, 9) + choice([1]) + range(2) | length }})'";
    let desk = with_two_exercises(Desk::with(&format!(
        "[[criterion.case]]\nid = 'a'\ncount = 1\n{calls}"
    )));
    desk.write("reference/ex.py", CUBE)
        .write("reference/more.py", CUBE)
        .run("bless")
        .exits(0);
    desk.write("class/eva/ex.py", CUBE)
        .write("class/eva/list1.py", NOT_THE_CUBE);
    desk.run("class class --out out").exits(0).says("of 2.0");
}

#[test]
fn a_program_named_for_no_exercise_keeps_a_missing_one_from_a_zero() {
    let desk = with_two_exercises(Desk::product());
    desk.write("work/ex.py", PRODUCT);
    desk.write("work/menu.py", "input()\nimport ex")
        .write("work/hello.py", "print('hello')");
    desk.run("grade work -e ex -e more")
        .exits(1)
        .says("No file was found");
    desk.write("work/mroe.py", PRODUCT);
    desk.run("grade work -e ex -e more")
        .exits(3)
        .says("mroe.py");
}

#[test]
fn an_ides_template_is_no_answer_to_a_skipped_exercise() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nfixtures.n = '42'\nstdout = \"42\\n\"");
    let desk = with_two_exercises(desk);
    let answer = "import sys\nsys.stdout.write(open('n').read() + '\\n')";
    desk.write("work/ex", answer)
        .write("work/main.py", "print('Hi')");
    desk.run("grade work --all").exits(1).says("1.0 of 2.0");
    desk.write("work/test2.py", answer);
    desk.run("grade work --all").exits(3).says("test2.py");
}

#[test]
fn a_capital_starts_a_word_but_rules_no_file_out() {
    let desk = with_two_exercises(Desk::product());
    desk.write("work/SolveEx.py", PRODUCT)
        .write("work/moreByEva.py", PRODUCT);
    desk.run("grade work --all").exits(0);
    desk.write("other/AskMore.py", PRODUCT)
        .run("grade other -e ex")
        .exits(0);
}
