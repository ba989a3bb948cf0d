//! The files of a new exercise: a small working one, for its author to change.

use crate::model::Files;

const RUBRIC: &str = r#"#:schema ../../exercise.schema.json
format = 1
title = "@ID@"

[[criterion]]
id = "result"
points = 1.0
given = "Two integers"
when = "@WHEN@"
expected = "Their sum"

[[criterion.case]]
id = "example"
@GIVEN@

# With a count, the input is a template, and `gabarito bless` records the reference's answers.
[[criterion.case]]
id = "random"
count = 10
hidden = true
@DRAWN@
"#;

const DRIVER: &str = r#"use crate::kit::{Call, Value};

pub fn answer(call: &mut Call) -> Option<Value> {
    Some(match call.name {
        #[cfg(not(without = "solve"))]
        "solve" => super::solve(call.arg(0), call.arg(1)).into(),
        _ => return None,
    })
}
"#;

const RUST_PROGRAM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("some input");
    let numbers = text.split_whitespace().map(|word| word.parse::<i64>().expect("an integer"));
    println!("{}", numbers.sum::<i64>());
}
"#;

pub fn exercise(id: &str, is_function: bool, is_rust: bool) -> Files {
    let [when, given, drawn, task] = match is_function {
        true => [
            "solve(a, b) is called",
            "calls = \"\"\"\n>>> solve(1, 2)\n3\n\"\"\"",
            r#"calls = "solve({{ int(-99, 99) }}, {{ int(-99, 99) }})""#,
            "Write `solve(a, b)`, which returns the sum of two integers.",
        ],
        false => [
            "The program runs",
            "stdin = \"1 2\\n\"\nstdout = \"3\\n\"",
            r#"stdin = "{{ int(-99, 99) }} {{ int(-99, 99) }}\n""#,
            "Read two integers from one line, and print their sum.",
        ],
    };
    let (ending, reference, starter) = match (is_rust, is_function) {
        (false, false) => (
            "py",
            "a, b = map(int, input().split())\nprint(a + b)\n",
            "# Write your program here.\n",
        ),
        (false, true) => (
            "py",
            "def solve(a, b):\n    return a + b\n",
            "def solve(a, b):\n    ...\n",
        ),
        (true, false) => ("rs", RUST_PROGRAM, "fn main() {}\n"),
        (true, true) => (
            "rs",
            "fn solve(a: i64, b: i64) -> i64 {\n    a + b\n}\n",
            "fn solve(a: i64, b: i64) -> i64 {\n    panic!()\n}\n",
        ),
    };
    let rubric = RUBRIC
        .replace("@WHEN@", when)
        .replace("@GIVEN@", given)
        .replace("@DRAWN@", drawn)
        .replace("@ID@", id);
    let mut files = Files::from([
        (format!("cases/{id}/exercise.toml"), rubric.into()),
        (
            format!("cases/{id}/statement.md"),
            format!("# {id}\n\n{task}\n").into(),
        ),
        (
            format!("cases/{id}/support/starters/{id}.{ending}"),
            starter.into(),
        ),
        (format!("reference/{id}.{ending}"), reference.into()),
    ]);
    files.extend(
        (is_rust && is_function).then(|| (format!("cases/{id}/support/driver.rs"), DRIVER.into())),
    );
    files
}
