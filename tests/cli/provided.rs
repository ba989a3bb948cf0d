//! The teacher's own code: `support/provided/`, and a case's `code`.

use crate::support::*;
use std::fs;

const HEADER: &str = "int twice(int n);\nint half(int n);\n";
const MAIN: &str = "#include <stdio.h>\n#include \"ex.h\"\n\
    int main(void) { printf(\"%d %d\\n\", twice(4), half(4)); return 0; }\n";
const TWICE: &str = "#include \"ex.h\"\nint twice(int n) { return 2 * n; }\n";
const HALF: &str = "int half(int n) { return n / 2; }\n";

/// An exercise in C with a run of the provided `main`, a call, and code.
fn module_in_c() -> Desk {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'run'\n\
         [[criterion.case]]\nid = 'call'\ncalls = 'twice(2)'\n\
         [[criterion.case]]\nid = 'code'\nhidden = true\ncode = 'printf(\"%d\", half(246));'\n",
    );
    desk.write("cases/ex/support/provided/ex.h", HEADER);
    desk.write("cases/ex/support/provided/main.c", MAIN);
    desk.write("reference/ex.c", format!("{TWICE}{HALF}"));
    desk.run("bless").exits(0);
    desk
}

#[test]
fn provided_files_take_the_place_of_the_students_own() {
    let desk = module_in_c();
    let both = format!("{TWICE}{HALF}");
    let with_a_main = format!("{both}int main(void) {{ return 7; }}");
    let tester = "#include \"ex.h\"\nint main(void) { return twice(1); }";
    for files in [
        vec![("ex.c", both.as_str())],
        vec![("ex.c", &with_a_main)],
        vec![
            ("src/ex.c", &both),
            ("src/main.c", "nonsense"),
            ("include/ex.h", "nonsense"),
        ],
        vec![("mine.c", &both), ("try.c", tester)],
        vec![("ex.c", TWICE), ("halving.c", HALF)],
    ] {
        desk.grade_files(&files).gives("pass pass pass");
    }
}

#[test]
fn a_header_is_replaced_wherever_the_student_keeps_it() {
    let source = format!("{TWICE}{HALF}").replace("ex.h", "../include/ex.h");
    module_in_c()
        .grade_files(&[("src/ex.c", &source), ("include/ex.h", "nonsense")])
        .gives("pass pass pass")
        .says("{\"kind\":\"replaced\",\"file\":\"include/ex.h\"}");
}

#[test]
fn a_function_that_is_missing_is_the_students_fault_and_costs_only_what_needs_it() {
    module_in_c()
        .grade_files(&[("ex.c", TWICE)])
        .exits(1)
        .gives("compile-error pass missing")
        .never_says("broken-tool")
        .never_says("246");
}

#[test]
fn a_function_that_is_missing_or_unusable_is_shown_as_the_author_declares_it() {
    let desk = Desk::sessions(&[">>> twice(2)\n4\n"]);
    desk.write("reference/ex.c", "int twice(int n) { return 2 * n; }");
    for source in [
        "int other(void) { return 0; }",
        "int twice(int a, int b) { return a; }",
    ] {
        desk.write("ex.c", source)
            .run("grade ex.c")
            .exits(1)
            .says("`int twice(int n)`");
    }
}

#[test]
fn the_pack_can_be_moved_and_editing_a_provided_file_makes_the_goldens_stale() {
    let desk = module_in_c();
    fs::create_dir(desk.path("moved")).unwrap();
    for folder in ["cases", "reference"] {
        fs::rename(desk.path(folder), desk.path("moved").join(folder)).unwrap();
    }
    desk.run("grade moved/reference/ex.c --pack moved").exits(0);
    desk.edit("moved/cases/ex/support/provided/main.c", "(4)", "(6)");
    desk.run("grade moved/reference/ex.c --pack moved")
        .exits(2)
        .says("stale");
}

#[test]
fn a_package_carries_the_provided_files_and_grades_with_them() {
    let desk = module_in_c();
    desk.write("work/ex.c", format!("{TWICE}{HALF}"));
    for (options, verdicts) in [
        ("--out all", "pass pass pass"),
        ("--public --out some", "pass pass"),
    ] {
        desk.run(&format!("package --for github {options}"))
            .exits(0);
        let folder = options.rsplit(' ').next().unwrap();
        desk.run(&format!(
            "grade work --pack {folder}/.gabarito/pack --format json"
        ))
        .gives(verdicts);
    }
}

#[test]
fn a_provided_main_imports_the_students_module_under_any_name() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'run'\nstdout = \"8\\n\"\n\
         [[criterion.case]]\nid = 'call'\ncalls = \">>> twice(2)\\n4\"\n",
    );
    desk.write(
        "cases/ex/support/provided/main.py",
        "import ex\nprint(ex.twice(4))",
    );
    desk.write("cases/ex/support/provided/units.py", "FACTOR = 2");
    let module = "from units import FACTOR\ndef twice(n): return FACTOR * n";
    desk.grade_files(&[("ex.py", module), ("units.py", "FACTOR = 3")])
        .gives("pass pass");
    desk.grade_files(&[("My Work (1).py", module)])
        .gives("pass pass");
}

#[test]
fn a_provided_class_starts_a_java_program_and_calls_reach_all_its_files() {
    if !has_program("javac") {
        return;
    }
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'run'\nstdout = \"8\\n\"\n\
         [[criterion.case]]\nid = 'call'\ncalls = \">>> Maths.twice(Box(2).size)\\n4\"\n",
    );
    let main = "public class Main { public static void main(String[] a) { System.out.println(Maths.twice(4)); } }";
    desk.write("cases/ex/support/provided/Main.java", main);
    let maths = "public class Maths { static int twice(int n) { return 2 * n; } public static void main(String[] a) {} }";
    let class = "public class Box { int size; Box(int size) { this.size = size; } }";
    desk.grade_files(&[
        ("Maths.java", maths),
        ("Box.java", class),
        ("Main.java", "?"),
    ])
    .gives("pass pass");
}

#[test]
fn code_runs_after_the_definitions_in_place_of_the_main_program() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\ncode = '''\ntotal = total([1, 2])\nprint(total)\n'''",
    );
    let right = "def total(items): return sum(items)\nprint(total([int(input('? '))]))";
    desk.write("reference/ex.py", right).run("bless").exits(0);
    assert_eq!(desk.read("cases/ex/golden/all/a.stdout"), "3\n");
    desk.grade(right).gives("pass");
    desk.grade_files(&[("one.py", "def mean(): pass"), ("two.py", right)])
        .gives("pass");
    desk.grade("def total(items): return 0")
        .gives("wrong")
        .says("print(total)");
    desk.grade("def totl(items): return 3").gives("missing");
    desk.grade("def total(items): return items[5]")
        .gives("crash")
        .says("IndexError");
    desk.grade_files(&[("ex.c", "int total(void) { return 3; }")])
        .gives("not-graded");
}

#[test]
fn a_source_linked_in_by_flags_does_not_make_the_toolchain_look_broken() {
    let desk = Desk::new();
    let harness = desk.path("shared/harness.c");
    desk.write(
        "shared/harness.c",
        "int twice(int);\nint main(void) { return twice(0); }",
    );
    let top = format!("format = 1\nreadable = ['shared']\nlanguage.c.flags = [{harness:?}]\n");
    let criterion =
        "[[criterion]]\nid = 'all'\npoints = 1\n[[criterion.case]]\nid = 'a'\nstdout = ''";
    desk.write("cases/ex/exercise.toml", top + criterion);
    desk.grade_files(&[("ex.c", "int twice(int n) { return n; }")])
        .gives("pass");
    desk.grade_files(&[("ex.c", "int twise(int n) { return n; }")])
        .gives("compile-error");
}
