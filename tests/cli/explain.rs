//! `--explain` and `check --against`: the searches for a failing input, a fix and a missing case.

use crate::support::*;
use serde_json::{Value, json};

const RIGHT: &str = "def above(xs, bar):\n    count = 0\n    for x in xs:\n        if x > bar:\n            count += 1\n    return count\n";

/// An exercise whose cases are these calls, of which those that start with `#` are hidden.
fn exercise(calls: &[&str]) -> Desk {
    let mut cases = String::new();
    for (index, call) in calls.iter().enumerate() {
        let hidden = call.starts_with('#');
        let call = call.trim_start_matches('#');
        cases +=
            &format!("[[criterion.case]]\nid = 'c{index}'\nhidden = {hidden}\ncalls = '{call}'\n");
    }
    let desk = Desk::with(&cases);
    desk.write("reference/ex.py", RIGHT);
    desk.run("bless").exits(0);
    desk
}

fn usual() -> Desk {
    exercise(&[
        "above([1, 5, 9], 4)",
        "above([7, 2], 0)",
        "above([], 3)",
        "#above([6, 8, 3], 6)",
    ])
}

fn explained(desk: &Desk, source: &str, options: &str) -> Value {
    desk.write("ex.py", source);
    let ran = desk
        .run(&format!("grade ex.py --explain --format json {options}"))
        .exits(1);
    ran.json()["submissions"][0]["exercises"][0].clone()
}

#[test]
fn a_student_who_fails_only_a_hidden_case_gets_a_small_input_and_a_line() {
    let desk = usual();
    let wrong = RIGHT.replace("x > bar", "x >= bar");
    let result = explained(&desk, &wrong, "");
    assert_eq!(result["smallest"]["calls"], ">>> above([1], 1)\n");
    assert_eq!(result["fix"]["file"], "ex.py");
    assert_eq!(result["fix"]["line"], 4);
    assert!(!result.to_string().contains("x > bar") && !result.to_string().contains("6, 8, 3"));
    let ran = desk.run("grade ex.py --explain --lang pt");
    ran.says("Onde olhar")
        .says("ex.py, linha 4")
        .never_says("x > bar");
    desk.run("grade ex.py").never_says("Where to look");
}

#[test]
fn the_result_is_the_same_on_any_number_of_cores_and_with_no_cache() {
    let desk = usual();
    let wrong = RIGHT
        .replace("x > bar", "x >= bar")
        .replace("count = 0", "count = 1");
    let once = explained(&desk, &wrong, "-j 1");
    assert_eq!(
        (&once["fix"]["line"], &once["fix"]["second"]["line"]),
        (&json!(2), &json!(4))
    );
    assert_eq!(once, explained(&desk, &wrong, "-j 3 --no-cache"));
}

#[test]
fn the_smallest_input_is_never_a_hidden_case() {
    let desk = exercise(&["above([1, 5, 9], 4)", "#above([ ],0)"]);
    let wrong = RIGHT.replace("count = 0", "count = 0 * xs[0]");
    assert_eq!(
        explained(&desk, &wrong, "")["smallest"]["calls"],
        ">>> above([], 1)\n"
    );
}

#[test]
fn an_edit_that_only_fits_the_cases_is_no_fix() {
    let desk = exercise(&[
        "above([1, 5], 4)",
        "above([9, 2], 3)",
        "above([0, 3, 9], 8)",
    ]);
    let result = explained(&desk, "def above(xs, bar):\n    return 2\n", "");
    assert_eq!(
        (&result["explained"], &result["fix"]),
        (&json!(true), &Value::Null)
    );
    desk.run("grade ex.py --explain")
        .says("No change of one or two lines");
}

#[test]
fn in_a_class_an_edit_is_borrowed_and_only_the_teachers_page_shows_it() {
    let desk = usual();
    let right = "def above(v, k):\n  return len([n for n in v if n > k])\n";
    desk.write("class/ana/ex.py", right);
    desk.write(
        "class/bia/ex.py",
        "def above(items, limit):\n    return sum(items) // 9\n",
    );
    desk.run("class class --out out --explain").exits(0);
    let borrowed = "return len([n for n in items if n &gt; limit])";
    assert!(desk.read("out/index.html").contains(borrowed));
    for handout in ["out/feedback/bia.txt", "out/feedback/bia.html"] {
        let text = desk.read(handout);
        assert!(text.contains("ex.py, line 2") && !text.contains("n in items"));
    }
    desk.run("report out/report.json --out again").exits(0);
    assert!(desk.read("again/index.html").contains(borrowed));
}

const TOTALS: &str = "[[criterion.case]]\nid = 'drawn'\ncount = 4\nhidden = true
    stdin = \"{{ int(3, 40) }}\\n\"";

#[test]
fn a_c_program_is_explained_with_inputs_from_the_templates() {
    let desk = Desk::with(TOTALS);
    desk.write("reference/ex.py", "print(sum(range(int(input()) + 1)))");
    desk.run("bless").exits(0);
    desk.write("ex.c", "#include <stdio.h>\nint main(void) {\n int n, sum = 0;\n scanf(\"%d\", &n);\n for (int i = 1; i < n; i++)\n  sum += i;\n printf(\"%d\\n\", sum);\n}\n");
    let report = desk
        .run("grade ex.c --explain --format json")
        .exits(1)
        .json();
    let result = &report["submissions"][0]["exercises"][0];
    assert_eq!(
        (&result["smallest"]["stdin"], &result["fix"]["line"]),
        (&json!("3\n"), &json!(5))
    );
}

#[test]
fn a_fix_in_a_notebook_names_its_cell() {
    let desk = usual();
    let function = RIGHT.replace("    return count\n", "");
    desk.write(
        "ex.ipynb",
        notebook(&["import math", &function, "print(1)"]),
    );
    let report = desk.run("grade ex.ipynb --explain --format json").json();
    let fix = &report["submissions"][0]["exercises"][0]["fix"];
    assert_eq!(fix["cell"], json!({"number": 2, "line": 5}));
}

#[test]
fn without_a_reference_a_fix_has_only_the_cases_to_pass() {
    let desk = Desk::sessions(&[">>> twice(4)\n8", ">>> twice(7)\n14"]);
    let result = explained(&desk, "def twice(n):\n    return n + 2\n", "");
    assert_eq!(
        (&result["smallest"], &result["fix"]["fresh"]),
        (&Value::Null, &json!(0))
    );
}

#[test]
fn check_against_a_class_proposes_the_fewest_cases_and_they_close_the_gap() {
    let desk = exercise(&["above([1, 5, 9], 4)", "above([7, 2], 0)", "above([], 3)"]);
    let careless = RIGHT.replace("x > bar", "x >= bar");
    desk.write("class/ana/ex.py", RIGHT)
        .write("class/bia/ex.py", &careless);
    desk.write("class/caio/ex.py", RIGHT.replace("in xs", "in set(xs)"));
    desk.write("class/davi/ex.py", careless.replace("count", "total"));
    desk.write("class/eva/ex.py", "def above(xs, bar): return -1");
    let found = desk
        .run("check --against class --format json")
        .exits(1)
        .json();
    let audit = &found["exercises"][0]["against"];
    assert_eq!(audit["full_marks"], 4);
    let cases = items(&audit["cases"]);
    let exposed = Vec::from_iter(cases.iter().map(|case| case["exposes"].clone()));
    assert_eq!(exposed, [json!(["bia", "davi"]), json!(["caio"])]);
    let ran = desk.run("check --against class");
    ran.says("This case exposes 2: bia, davi.")
        .says("It goes beyond your cases");

    let pasted = Vec::from_iter(cases.iter().map(|case| case["case"].as_str().unwrap())).join("\n");
    let rubric = desk.read("cases/ex/exercise.toml") + "\n" + &pasted;
    desk.write("cases/ex/exercise.toml", rubric)
        .run("bless")
        .exits(0);
    desk.run("check --against class")
        .exits(0)
        .says("full marks hold");
}

#[test]
fn a_difference_only_beyond_the_cases_is_called_no_bug_and_fails_no_check() {
    let desk = exercise(&["above([1, 5, 9], 4)", "above([7], 0)"]);
    let strict = RIGHT.replace("count = 0", "count = 0 if bar >= 0 else None");
    desk.write("class/ana/ex.py", strict);
    desk.run("check --against class")
        .exits(0)
        .says("only beyond your cases")
        .says("would fail 1: ana")
        .never_says("bug");
}

#[test]
fn the_exercises_own_cases_are_no_new_inputs_and_the_student_is_told_so() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\ncalls = 'size(\"ab\")'
         [[criterion.case]]\nid = 'b'\nhidden = true\ncalls = 'size(\"abc\")'",
    );
    desk.write("reference/ex.py", "def size(text): return len(text)");
    desk.run("bless").exits(0);
    let result = explained(&desk, "def size(text): return min(2, len(text))", "");
    assert_eq!(result["fix"]["fresh"], 0);
    desk.run("grade ex.py --explain")
        .says("None was found")
        .says("no new input");
}

#[test]
fn new_inputs_that_never_make_the_failed_call_do_not_speak_for_a_fix() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\ncalls = 'name()'
         [[criterion.case]]\nid = 'b'\ncount = 2\ncalls = 'twice({{ int(1, 99) }})'",
    );
    let right = "def name(): return 1\ndef twice(n): return 2 * n\n";
    desk.write("reference/ex.py", right);
    desk.run("bless").exits(0);
    let fresh = |wrong: String| explained(&desk, &wrong, "")["fix"]["fresh"].as_u64();
    assert_eq!(fresh(right.replace('1', "2")), Some(0));
    assert!(fresh(right.replace('*', "+")) > Some(20));
}

#[test]
fn a_likely_edit_of_a_second_file_goes_before_a_borrowed_one_of_the_first() {
    let desk = usual();
    let main = format!(
        "from util import good\n{}",
        RIGHT.replace("x > bar", "good(x, bar)")
    );
    desk.write("work/ex.py", main)
        .write("work/util.py", "def good(x, bar):\n    return x >= bar\n");
    desk.run("grade work --explain").says("util.py, line 2");
}

#[test]
fn check_against_a_missing_folder_names_it() {
    usual()
        .run("check --against nowhere")
        .exits(2)
        .says("nowhere");
}
