//! Doctests, and the tests of OK and Otter.

use crate::support::{Desk, notebook};
use serde_json::{Value, json};

#[test]
fn a_modules_own_options_hold_for_its_doctests() {
    let desk = Desk::new();
    let module =
        "def up(n):\n    '''\n    >>> up(9)\n    [0, ..., 8]\n    '''\n    return list(range(n))\n";
    desk.write(
        "old/up.py",
        format!("{module}import doctest\ndoctest.testmod(optionflags=doctest.ELLIPSIS)\n"),
    );
    desk.import().exits(0).says("taken for a solution");
    assert_eq!(desk.score_of("up", module), 1.0);
}

#[test]
fn a_module_with_doctests_is_a_reference_or_a_starter() {
    let desk = Desk::new();
    let docstring = "def tax(n):\n    \"\"\"\n    >>> tax(10)\n    2\n    \"\"\"\n";
    desk.write(
        "old/a/tax.py",
        format!("from rates import RATE\n{docstring}    return n // RATE\n"),
    );
    desk.write("old/a/rates.py", "RATE = int(open('rate.txt').read())\n")
        .write("old/a/rate.txt", "5");
    desk.write("old/b/tax.py", format!("{docstring}    pass\n"));
    desk.import().exits(0);
    desk.run("check --pack new").exits(0);
    assert!(
        desk.path("new/reference/tax.py").exists()
            && !desk.path("new/cases/tax/support/starters").exists()
    );
    assert!(
        desk.path("new/cases/tax-2/support/starters/tax.py")
            .exists()
    );
    assert_eq!(desk.score_of("tax", "def tax(n): return n / 5"), 0.0);
}

#[test]
fn ok_shares_a_tests_points_among_its_suites() {
    let desk = Desk::new();
    desk.write(
        "old/lab.ok",
        r#"{"src": ["lab.py"], "tests": {"tests/*.py": "ok_test"}}"#,
    );
    desk.write(
        "old/lab.py",
        "def inverse(n):\n    print('DEBUG:', n)\n    return 1 / n\n",
    );
    let suite = |code: &str| {
        format!(
            "{{'setup': '>>> from lab import *', 'cases': [{{'code': r\"\"\"\n  {code}\n\"\"\"}}]}}"
        )
    };
    let suites = [
        suite(">>> inverse(2)\n  0.5"),
        suite(">>> inverse(0)\n  ZeroDivisionError"),
    ]
    .join(",");
    desk.write(
        "old/tests/q1.py",
        format!(
            "test = {{'points': 3, 'suites': [{suites}, {{'type': 'wwpp', 'scored': False}}]}}"
        ),
    );
    desk.import().exits(1).says("q1: a suite of the type wwpp");
    desk.run("check --pack new").exits(0);
    assert_eq!(desk.score_of("lab", "def inverse(n): return 0.5"), 1.5);
}

#[test]
fn otter_prices_each_case_and_its_starter_has_no_tests() {
    let desk = Desk::new();
    let cases = json!([
        {"code": ">>> total > 0\nTrue", "points": 1, "hidden": false},
        {"code": ">>> total\n4096"},
        {"code": ">>> type(total)\n<class 'int'>", "points": 0},
    ]);
    let mut work: Value = serde_json::from_str(&notebook(&["total = ..."])).unwrap();
    work["metadata"]["otter"] =
        json!({"tests": {"q1": {"points": 4, "suites": [{"cases": cases}]}}});
    desk.write("old/hw.ipynb", work.to_string())
        .import()
        .exits(0);
    assert!(
        !desk
            .read("new/cases/hw/support/starters/hw.ipynb")
            .contains("4096")
    );
    let ran = desk.grade_imported("hw", "hw.ipynb", &notebook(&["total = 1"]));
    assert_eq!(ran.score(), Some(1.0));
    ran.gives("pass wrong pass").never_says("4096");
}
