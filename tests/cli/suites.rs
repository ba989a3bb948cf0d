//! A teacher's pytest, unittest or JUnit file, with a case for each test.

use crate::support::*;
use std::path::Path;

const UNITTEST: &str = "import unittest\nfrom ex import half\nclass Half(unittest.TestCase):\n\
    \x20   def test_a(self): self.assertEqual(half(2), 1)\n\
    \x20   def test_b(self): self.assertEqual(half(4), 2)\n\
    \x20   @unittest.skip('later')\n\
    \x20   def test_c(self): self.fail()\n";
const PYTEST: &str = "import pytest\nfrom ex import half\n\
    @pytest.mark.parametrize('n', [2, 4])\ndef test_half(n): assert half(n) * 2 == n\n\
    @pytest.mark.skip\ndef test_later(): assert False\n";
const HALF: &str = "def half(n):\n    return n // 2\n";

fn blessed(file: &str, suite: &str, reference: (&str, &str), options: &str) -> Desk {
    let desk = Desk::with_top(
        "limits.cpu_seconds = 1",
        &format!("[[criterion.case]]\nsuite = '{file}'"),
    );
    desk.write(&format!("cases/ex/support/{file}"), suite);
    desk.write(&format!("reference/{}", reference.0), reference.1);
    desk.run(&format!("bless {options}")).exits(0);
    desk
}

fn grades_each_test_alone(suite: &str, options: &str, message: &str) {
    let desk = blessed("test_ex.py", suite, ("ex.py", HALF), options);
    let cheat = "import os\nos._exit(0)";
    desk.write("work/conftest.py", cheat)
        .write("work/test_ex.py", cheat);
    desk.write("work/pytest.ini", "[pytest]\naddopts = --collect-only");
    for (slip, verdict, shown) in [
        ("pass", "pass", "\"score\":1.0"),
        ("return 7", "wrong", message),
        ("[][0]", "crash", "IndexError"),
        ("sum(range(10**10))", "timeout", "cpu-time"),
        ("__import__('os')._exit(0)", "crash", "test-not-reported"),
        (
            "raise __import__('unittest').SkipTest()",
            "wrong",
            "test-skipped",
        ),
    ] {
        desk.write(
            "work/Ex (1).py",
            HALF.replace("    return", &format!("    if n == 2: {slip}\n    return")),
        );
        desk.run(&format!("grade work --format json {options}"))
            .gives(&format!("{verdict} pass"))
            .says(shown)
            .never_says("site-packages");
    }
    desk.write("work/Ex (1).py", "def halve(n): pass");
    desk.run(&format!("grade work --format json {options}"))
        .gives("crash crash")
        .says("cannot import name");
}

#[test]
fn unittest_needs_no_package() {
    grades_each_test_alone(UNITTEST, "", "7 != 1");
}

#[test]
fn pytest_has_a_case_for_each_parameter() {
    if has_module("pytest") {
        grades_each_test_alone(
            PYTEST,
            &format!("--python {}", python_with_packages()),
            "assert (7 * 2) == 2",
        );
    }
}

#[test]
fn a_missing_framework_is_not_graded_and_doctor_says_how_to_install_it() {
    if has_module("pytest") {
        let desk = blessed(
            "test_ex.py",
            PYTEST,
            ("ex.py", HALF),
            &format!("--python {}", python_with_packages()),
        );
        Ran::of(
            desk.tool_python()
                .args(["-m", "venv", "--without-pip", "bare"]),
        )
        .exits(0);
        desk.run("grade reference --python bare")
            .exits(3)
            .says("pip install pytest");
        desk.run("doctor --python bare --format json")
            .says("pip install pytest");
    }
}

#[test]
fn bless_lists_the_tests_and_refuses_a_suite_that_the_reference_fails() {
    let desk = blessed("test_ex.py", UNITTEST, ("ex.py", HALF), "");
    assert_eq!(
        desk.read("cases/ex/golden/all/test_ex.tests"),
        "Half.test_a\nHalf.test_b\n"
    );
    desk.run("check").exits(0);
    desk.edit("cases/ex/support/test_ex.py", "(4), 2", "(4), 3");
    desk.grade(HALF).exits(2).says("stale");
    desk.run("bless")
        .exits(2)
        .says("Half.test_b")
        .says("2 != 3");
}

#[test]
fn a_hidden_suite_shows_no_message_and_stays_out_of_a_public_package() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\ncalls = 'half(2)'\n\
         [[criterion.case]]\nsuite = 'test_ex.py'\nhidden = true",
    );
    desk.write("cases/ex/support/test_ex.py", UNITTEST)
        .write("reference/ex.py", HALF);
    desk.run("bless").exits(0);
    desk.grade("def half(n): return 1")
        .gives("pass pass wrong")
        .never_says("!= 2");
    desk.run("package --for github --public --out public")
        .exits(0);
    assert!(
        desk.tree("public")
            .iter()
            .all(|(path, _)| !path.to_string_lossy().contains("test_ex"))
    );
}

pub fn has_junit(jar: &str) -> bool {
    has_program("javac") && has(jar, Path::new("/usr/share/java").join(jar).is_file())
}

fn grades_java(suite: &str, message: &str) {
    let source =
        "public class Ex { static int half(int n) {\nif (n == 2) { SLIP }\nreturn n / 2; } }";
    let desk = blessed(
        "ExTest.java",
        suite,
        ("Ex.java", &source.replace("SLIP", "")),
        "",
    );
    for (slip, verdict, shown) in [
        ("return 7;", "wrong", message),
        ("throw new Error();", "crash", "Ex.half(Ex.java:2)"),
        ("System.exit(0);", "crash", "test-not-reported"),
    ] {
        desk.grade_files(&[
            ("Ex.java", &source.replace("SLIP", slip)),
            ("ExTest.java", "?"),
        ])
        .gives(&format!("{verdict} pass"))
        .says(shown)
        .never_says("at org.junit");
    }
    desk.grade_files(&[("Ex.java", "public class Ex {}")])
        .gives("missing missing");
}

#[test]
fn junit_4() {
    if has_junit("junit4.jar") {
        let suite = "import org.junit.*;\n@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)\n\
            public class ExTest {\n\
            @Test public void a() { Assert.assertEquals(1, Ex.half(2)); }\n\
            @Test public void b() { Assert.assertEquals(2, Ex.half(4)); }\n\
            @Ignore @Test public void c() { Assert.fail(); } }";
        grades_java(suite, "expected:<1> but was:<7>");
    }
}

#[test]
fn junit_5_has_a_case_for_each_parameter() {
    if has_junit("junit-platform-launcher.jar") {
        let suite = "import org.junit.jupiter.api.*;\nimport org.junit.jupiter.params.*;\n\
            class ExTest {\n\
            @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {2, 4})\n\
            void halves(int n) { Assertions.assertEquals(n / 2, Ex.half(n)); }\n\
            @Disabled @Test void later() { Assertions.fail(); } }";
        grades_java(suite, "expected: <1> but was: <7>");
    }
}

fn forgives_the_script_below_the_functions(suite: &str, options: &str) {
    let desk = blessed("test_ex.py", suite, ("ex.py", HALF), options);
    for script in [
        "print(half(int(input())))",
        "half(None)",
        "half = half(8)",
        "import unittest\nunittest.main()",
        "while True: pass",
    ] {
        desk.write("work/ex.py", format!("{HALF}{script}\n"));
        desk.run(&format!("grade work --format json {options}"))
            .gives("pass pass");
    }
    desk.write(
        "cells/ex.ipynb",
        notebook(&[HALF, "display(half(2))", "if"]),
    );
    desk.run(&format!("grade cells --format json {options}"))
        .gives("pass pass");
    desk.write("work/ex.py", "def half(n)");
    desk.run(&format!("grade work --format json {options}"))
        .gives("compile-error compile-error")
        .never_says("importlib");
}

#[test]
fn unittest_imports_only_the_definitions() {
    forgives_the_script_below_the_functions(UNITTEST, "");
}

#[test]
fn pytest_imports_only_the_definitions() {
    if has_module("pytest") {
        let options = format!("--python {}", python_with_packages());
        forgives_the_script_below_the_functions(PYTEST, &options);
    }
}

#[test]
fn a_test_that_imports_the_script_runs_it() {
    let suite = "import unittest, unittest.mock\nclass T(unittest.TestCase):\n\
        \x20   @unittest.mock.patch('builtins.input', lambda: '4')\n\
        \x20   def test_a(self): self.assertEqual(__import__('ex').n, 2)\n";
    let script = "n = int(input()) // 2\n";
    let desk = blessed("test_ex.py", suite, ("ex.py", script), "");
    desk.grade(script).gives("pass");
    desk.grade("n = int(input())\n").gives("wrong");
}
