//! The language table, and notebooks.

use crate::support::*;
use serde_json::json;

const CASE: &str = "[[criterion.case]]\nid = 'a'\nstdin = \"2\\n\"\nstdout = \"não 4\\n\"";
const C: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"não %d\\n\", n * FACTOR); }\n";

#[test]
fn a_pack_changes_flags_and_adds_a_language() {
    let desk = Desk::with(CASE);
    desk.write("ex.c", C)
        .run("grade ex.c --format json")
        .gives("compile-error")
        .says("FACTOR")
        .says("\"line\":2");
    desk.write("gabarito.toml", "language.c.flags = ['-DFACTOR=2']\n[language.shell]\nextensions = ['sh']\ntools = ['sh']\nrun = ['{tool}', '{source}']");
    desk.run("grade ex.c").exits(0);
    desk.write("ex.sh", "read n\necho não $((n * 2))")
        .run("grade ex.sh")
        .exits(0);
}

#[test]
fn programs_in_several_files_work() {
    let desk = Desk::with(CASE);
    desk.write(
        "c/ex.c",
        format!("#include \"lib.h\"\n#define FACTOR two()\n{C}"),
    )
    .write("c/lib.h", "int two(void);");
    desk.write(
        "c/impl.c",
        "#include \"lib.h\"\nint two(void) { return 2; }",
    )
    .write("c/draft.c", "broken")
    .run("grade c")
    .exits(0);
    desk.write("p/ex.py", "from tools.say import say\nsay(int(input()))")
        .write("p/tools/say.py", "def say(n): print('não', n * 2)");
    desk.run("grade p").exits(0);
    desk.run("grade p/ex.py").exits(0);
}

#[test]
fn cpp_works() {
    if has_program("c++") {
        let source = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << \"não \" << n * 2 << '\\n'; }";
        Desk::with(CASE)
            .write("ex.cpp", source)
            .run("grade ex.cpp")
            .exits(0);
    }
}

#[test]
fn java_works_whatever_its_class_is_called() {
    if has_program("javac") {
        let source = "package aula;\n// class Decoy\nclass Helper { static int two() { return 2; } }\n\
            public class Dobro { public static void main(String[] a) {\n\
            System.out.println(\"não \" + new java.util.Scanner(System.in).nextInt() * Helper.two()); } }";
        Desk::with(CASE)
            .write("ex.java", source)
            .run("grade ex.java")
            .exits(0);
    }
}

#[test]
fn a_missing_or_broken_toolchain_is_never_a_zero() {
    let desk = Desk::with(CASE);
    desk.write("ex.c", C).write("ex.py", "print('não 4')");
    let ran = Ran::of(
        desk.command("grade ex.c --format json")
            .env("PATH", "/nowhere"),
    )
    .exits(3)
    .gives("not-graded")
    .says("apt install gcc");
    assert_eq!(ran.score(), None);
    desk.run("grade ex.py --python /nowhere/python")
        .exits(3)
        .says("/nowhere/python");
    desk.write("gabarito.toml", "language.c.flags = ['--no-such-flag']")
        .run("grade ex.c")
        .exits(3)
        .says("even an empty program");
}

#[test]
fn a_notebook_is_its_code_cells_in_order() {
    let desk = Desk::with(CASE);
    let grade = |sources: serde_json::Value| {
        let cell = |source: serde_json::Value| json!({ "cell_type": "code", "source": source, "outputs": [{ "text": "não 4\n" }] });
        let mut cells: Vec<_> = items(&sources).into_iter().map(cell).collect();
        cells.insert(0, json!({ "cell_type": "markdown", "source": "print(1)" }));
        desk.write(
            "ex.ipynb",
            json!({ "nbformat": 4, "cells": cells }).to_string(),
        )
        .run("grade ex.ipynb --format json")
    };
    grade(json!([
        [
            "!pip install x\n",
            "%matplotlib inline\n",
            "n = int(input())"
        ],
        "%%time\nprint('não', (n * 7\n% 10))"
    ]))
    .gives("pass")
    .says("magics-ignored");
    grade(json!([
        "%%writefile ex.py\nprint('não', int(input()) * 2)",
        "!python ex.py"
    ]))
    .gives("pass");
    grade(json!([
        "%%writefile twice.py\nF = 2",
        "import twice\nprint('não', twice.F * 2)"
    ]))
    .gives("pass");
    grade(json!(["pass"])).gives("wrong");
    grade(json!(["x = 1", "y = 2\nz = 1 / 0"]))
        .gives("crash")
        .says("ex.ipynb\\\", cell 2, line 2");
    desk.write("ex.ipynb", "{ cut off")
        .run("grade ex.ipynb --format json")
        .gives("compile-error")
        .says("bad-notebook");
}
