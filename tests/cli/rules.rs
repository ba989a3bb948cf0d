//! Rules about the source, and gates. The constructs themselves are tested beside their code.

use crate::support::*;

/// An exercise with a call for a point, and a rule in a criterion with these keys.
fn with_rule(criterion: &str, rule: &str) -> Desk {
    Desk::with(&format!(
        "[[criterion.case]]\nid = 'a'\ncalls = \">>> total(3)\\n6\\n>>> total(0)\\n0\"\n\
         [[criterion]]\nid = 'how'\n{criterion}\n[[criterion.case]]\nid = 'rule'\n{rule}"
    ))
}

const RECURSIVE: &str = "within = 'total'\nrequire = ['recursion']\nforbid = ['loop']";
const BY_RECURSION: &str = "def total(n):\n    return n and n + total(n - 1)\n";
const BY_A_LOOP: &str = "def total(n):\n    return sum(k for k in range(n + 1))\n";

#[test]
fn a_failed_gate_takes_every_point_in_every_format() {
    let desk = with_rule("points = 0\ngate = true", RECURSIVE);
    assert_eq!(desk.grade(BY_RECURSION).exits(0).score(), Some(1.0));
    let ran = desk.grade(BY_A_LOOP).exits(1).gives("pass wrong");
    assert_eq!(ran.score(), Some(0.0));
    assert_eq!(ran.criteria()[0]["notes"][0]["before"], 1.0);
    let tests = &desk.run("grade ex.py --format gradescope").json()["tests"];
    assert_eq!(tests[0]["score"], 0.0);
    assert_eq!(tests[1]["status"], "failed");
    desk.run("grade ex.py").says("✗ 0.0/0.0");
}

#[test]
fn keeping_a_rule_earns_nothing_without_a_case_that_passes() {
    let desk = with_rule("points = 1", "forbid = ['loop']");
    for source in ["pass", "def total(n): return 1", "def total(n: return"] {
        assert_eq!(desk.grade(source).exits(1).score(), Some(0.0), "{source}");
    }
    assert_eq!(
        desk.grade("def total(n): return n * (n + 1) // 2").score(),
        Some(2.0)
    );
    desk.run("diff ex.py --case rule").exits(0);
}

#[test]
fn the_line_is_shown_in_the_students_own_file_or_cell_and_language() {
    let desk = with_rule("points = 1", RECURSIVE);
    desk.write("Mine.py", BY_A_LOOP);
    desk.run("grade Mine.py --lang pt")
        .says("usa um laço")
        .says("Mine.py:2: return sum(k for k");
    desk.write("ex.ipynb", notebook(&["%time a = 1", BY_A_LOOP]));
    desk.run("grade ex.ipynb")
        .says("ex.ipynb:[2]:2: return sum(k for k");
}

#[test]
fn one_rule_grades_c_and_follows_a_helper_into_another_file_but_not_a_provided_one() {
    let desk = with_rule("points = 1", "forbid = ['loop']");
    let main = "int upto(int);\nint total(int n) { return upto(n); }";
    let helper = "int upto(int n) { int s = 0;\nwhile (n) s += n--;\nreturn s; }";
    desk.grade_files(&[("ex.c", main), ("upto.c", helper)])
        .gives("pass wrong")
        .says("upto.c:2:");
    desk.write("cases/ex/support/provided/upto.c", helper);
    desk.grade_files(&[("ex.c", main)]).gives("pass pass");
}

#[test]
fn show_lists_the_rules_and_check_holds_the_reference_to_them() {
    let desk = with_rule("points = 0\ngate = true", RECURSIVE);
    desk.run("show ex")
        .says("has to use recursion")
        .says("may not use a loop")
        .says("scores 0");
    desk.write("reference/ex.py", BY_RECURSION)
        .run("check")
        .exits(0);
    desk.write("reference/ex.py", BY_A_LOOP)
        .run("check")
        .exits(1)
        .says("breaks the rule");
}

#[test]
fn a_rule_that_cannot_be_meant_is_a_mistake() {
    for (rule, cause) in [
        ("forbid = ['loops']", "did you mean `loop`"),
        ("forbid = ['call:']", "is no construct"),
        ("within = 'total'", "asks for nothing"),
        (
            "require = ['for']\nforbid = ['loop']",
            "both required and forbidden",
        ),
        ("forbid = ['loop']\nstdin = ''", "does not go with a rule"),
    ] {
        with_rule("points = 1", rule)
            .run("list")
            .exits(2)
            .says(cause);
    }
    Desk::with("[[criterion.case]]\nid = 'a'\nforbid = ['loop']")
        .run("list")
        .exits(2)
        .says("only rules");
}
