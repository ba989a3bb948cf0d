//! Which file is the program, and what is built with it. Right projects of many more shapes are in
//! `tests/differential/`; these are the ones where a wrong choice would give or take points.

use crate::support::*;

const C_MAIN: &str = r#"#include <stdio.h>
int times(int a, int b);
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", times(a, b)); return 0; }
"#;
const C_RIGHT: &str = "int times(int a, int b) { return a * b; }\n";
const C_WRONG: &str = "int times(int a, int b) { return a + b; }\n";

#[test]
fn a_main_in_a_comment_or_a_string_makes_no_program() {
    let helper = format!("/*\nint main() {{\n*/\nchar *tip = \"int main(void) {{\";\n{C_RIGHT}");
    let ran = Desk::product()
        .grade_files(&[("start.c", C_MAIN), ("ex.c", &helper)])
        .gives("pass");
    assert_eq!(ran.file(), "start.c");
}

#[test]
fn an_import_in_a_string_does_not_make_the_program_a_helper() {
    let notes = "TEXT = '''\nimport first\n'''\n";
    let ran = Desk::product().grade_files(&[("first.py", PRODUCT), ("notes.py", notes)]);
    assert_eq!(ran.gives("pass").file(), "first.py");
}

#[test]
fn source_that_the_grammar_cannot_read_goes_to_the_compiler() {
    let dialect =
        "#define BEGIN {\n#define END }\nint times(int a, int b) BEGIN return a * b; END\n";
    let main = format!("#include \"times.h\"\n{C_MAIN}");
    let files = [
        ("ex.c", &*main),
        ("times.h", "int times(int, int);"),
        ("times.c", dialect),
    ];
    let desk = Desk::product();
    desk.grade_files(&files).gives("pass");
    desk.grade_files(&[("ex.c", "int main( {")])
        .gives("compile-error")
        .says("error:");
}

#[test]
fn a_packs_own_patterns_still_find_the_program_and_its_helpers() {
    let desk = Desk::product();
    desk.write(
        "gabarito.toml",
        "[language.shell]\nextensions = ['bash']\ntools = ['sh']\nrun = ['{tool}', '{source}']\n\
         entry = '(?m)^read '\nimport = '(?m)^\\. .*'",
    );
    let main = ". ./times.bash\nread a\nread b\nproduct $a $b\n";
    let helper = "product() { echo $(($1 * $2)); }\n";
    let ran = desk
        .grade_files(&[("start.bash", main), ("times.bash", helper)])
        .gives("pass");
    assert_eq!(ran.file(), "start.bash");
}

#[test]
fn a_right_old_copy_does_not_save_a_wrong_program() {
    let desk = Desk::product();
    desk.grade_files(&[("ex.py", NOT_THE_PRODUCT), ("ex_old.py", PRODUCT)])
        .gives("wrong");
    desk.grade_files(&[("main.py", NOT_THE_PRODUCT), ("backup/ex.py", PRODUCT)])
        .gives("wrong");
    let project = [
        ("ex.c", C_MAIN),
        ("times.c", C_WRONG),
        ("times - Copia.c", C_RIGHT),
    ];
    desk.grade_files(&project).gives("wrong");
}

#[test]
fn two_equal_claims_are_not_graded_and_both_are_named() {
    let desk = Desk::product();
    let programs = [("ex (1).py", PRODUCT), ("ex (2).py", NOT_THE_PRODUCT)];
    desk.grade_files(&programs)
        .exits(3)
        .says("ex (1).py")
        .says("ex (2).py");
    let helpers = [("ex.c", C_MAIN), ("fast.c", C_RIGHT), ("slow.c", C_WRONG)];
    desk.grade_files(&helpers)
        .exits(3)
        .says("fast.c")
        .says("slow.c");
}

#[test]
fn a_makefile_settles_a_tie() {
    let desk = Desk::product();
    for (listed, verdict) in [("fast", "pass"), ("slow", "wrong")] {
        let makefile = format!("ex: ex.o {listed}.o\n\t$(CC) -o $@ $^\n");
        let sources = [("ex.c", C_MAIN), ("fast.c", C_RIGHT), ("slow.c", C_WRONG)];
        desk.grade_files(&[&sources[..], &[("Makefile", &makefile)]].concat())
            .gives(verdict);
    }
}

#[test]
fn loose_files_win_over_the_archive_beside_them() {
    let desk = Desk::product();
    desk.write("work/zzz/ex.py", NOT_THE_PRODUCT)
        .zip("work/zzz");
    desk.write("work/ex.py", PRODUCT);
    desk.run("grade work").exits(0).says("zzz.zip");
}

#[test]
fn the_functions_are_called_in_the_module_that_has_them() {
    let files = [
        (
            "menu.py",
            "from maths import cube\nprint(cube(int(input())))",
        ),
        ("maths.py", "def cube(n):\n    return n ** 3"),
    ];
    Desk::sessions(&[">>> cube(3)\n27"])
        .grade_files(&files)
        .gives("pass");
}

#[test]
fn a_java_package_in_a_comment_is_not_the_programs() {
    if !has_program("javac") {
        return;
    }
    let program = "/*\npackage draft;\n*/\npackage lab.one;\npublic class Ex {\n\
        public static void main(String[] a) { System.out.println(lab.two.Answer.VALUE); } }";
    let answer = "package lab.two;\npublic class Answer { public static int VALUE = 42; }";
    let files = [
        ("src/lab/one/Ex.java", program),
        ("src/lab/two/Answer.java", answer),
        ("src/lab/two/Draft.java", "class Draft { int"),
        ("src/module-info.java", "module lab {}"),
    ];
    Desk::product().grade_files(&files).gives("pass");
}

#[test]
fn a_script_that_only_mentions_the_program_is_not_built_on_it() {
    let desk = Desk::product();
    let mentions = [
        (
            "setup.py",
            "from setuptools import setup\nsetup(scripts=['times.py'])",
        ),
        ("about.py", "print('The answer is in times.py')"),
    ];
    for other in mentions {
        assert_eq!(
            desk.grade_files(&[("times.py", PRODUCT), other]).file(),
            "times.py"
        );
    }
}

#[test]
fn the_exact_name_wins_and_the_other_version_is_named() {
    let files = [("ex.py", NOT_THE_PRODUCT), ("ex_fixed.py", PRODUCT)];
    Desk::product()
        .grade_files(&files)
        .gives("wrong")
        .says("passed-over")
        .says("ex_fixed.py");
}

#[test]
fn a_makefile_supplies_the_macros_that_are_needed_and_no_others() {
    let program = "#include <stdio.h>\nint main(void) {\n#if TRACE\nputs(\"trace\");\n#endif\n\
        printf(\"%d\\n\", ANSWER); }";
    let makefile = "# -DANSWER=0\nex:\n\tcc -DANSWER=42 ex.c\ntrace:\n\tcc -DTRACE=1 ex.c\n";
    Desk::product()
        .grade_files(&[("ex.c", program), ("Makefile", makefile)])
        .gives("pass");
}
