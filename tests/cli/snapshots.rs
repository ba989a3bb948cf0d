//! What people see, compared whole with the files in `snapshots/`.
//!
//! After a change that was meant, write them anew and read their diff:
//! `UPDATE_SNAPSHOTS=1 cargo test --test cli snapshots`.

use crate::support::{Desk, PROJECT, Ran, sample};
use similar::TextDiff;
use std::{env, fs};

/// Compares all that a command printed, and its exit code, with the snapshot of this name.
#[track_caller]
fn assert_snapshot(name: &str, desk: &Desk, command: &str) {
    let ran = desk.run(command);
    let actual = transcript(command, &ran);
    let path = format!("{PROJECT}/tests/cli/snapshots/{name}.txt");
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap_or_default();
    assert!(
        actual == expected,
        "{path} differs; UPDATE_SNAPSHOTS=1 accepts the change\n{}",
        TextDiff::from_lines(&expected, &actual).unified_diff()
    );
}

fn transcript(command: &str, ran: &Ran) -> String {
    let mut text = format!("$ gabarito {command}\n");
    // A carriage return is pictured, so that it can be seen in the snapshot.
    text += &ran.stdout.replace('\r', "␍");
    for line in ran.stderr.lines() {
        // This warning depends on the machine.
        if !line.contains("not fully confined") {
            text += format!("stderr: {line}").trim_end();
            text.push('\n');
        }
    }
    text + &format!("exit code {}\n", ran.code)
}

/// A desk with one sample of a bundled exercise, as `<exercise>.py`.
fn desk_with(exercise: &str, name: &str) -> Desk {
    let desk = Desk::new();
    desk.write(&format!("{exercise}.py"), sample(exercise, name));
    desk
}

/// A pack with two small criteria, and a program that earns the first of them.
fn small_desk() -> Desk {
    let desk = Desk::new();
    desk.write("cases/double/exercise.toml", DOUBLE);
    desk.write("double.py", "print(abs(2 * int(input())))\n");
    desk
}

const DOUBLE: &str = r#"format = 1
title = "Double"

[[criterion]]
id = "positive"
points = 1.5
case = [{ id = "two", stdin = "2\n", stdout = "4\n" }]

[[criterion]]
id = "negative"
points = 0.5
expected = "The sign is kept"
case = [
    { id = "minus-one", stdin = "-1\n", stdout = "-2\n" },
    { id = "secret", stdin = "-7\n", stdout = "-14\n", hidden = true },
]
"#;

#[test]
fn a_failing_grade_in_each_language() {
    let desk = desk_with("hitbox", "touching-misses");
    assert_snapshot("grade-en", &desk, "grade hitbox.py --lang en");
    assert_snapshot("grade-pt", &desk, "grade hitbox.py --lang pt");
}

#[test]
fn a_failing_dialogue() {
    let desk = desk_with("lecker", "reworded-prompt");
    assert_snapshot("grade-dialogue", &desk, "grade lecker.py");
}

#[test]
fn a_diff_unified_and_side_by_side() {
    let desk = Desk::with(
        r#"case = [{ id = "a", stdin = "12\n", stdout = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\nSum of all: 78\n" }]"#,
    );
    let program =
        "n = int(input())\nfor i in range(n): print(i + 1)\nprint('Sum of  all:\\t66 ')\nprint()\n";
    desk.write("ex.py", program);
    assert_snapshot("diff-unified", &desk, "diff ex.py");
    assert_snapshot("diff-side-by-side", &desk, "diff ex.py --side-by-side");
}

#[test]
fn the_list_of_exercises() {
    assert_snapshot("list", &Desk::new(), "list");
}

#[test]
fn a_statement_with_its_rubric_and_examples() {
    assert_snapshot("show", &Desk::new(), "show hitbox");
}

#[test]
fn the_summary_of_a_class() {
    let desk = Desk::class(&[
        ("ana", "edges"),
        ("bia", "touching-misses"),
        ("caio", "touching-misses"),
        ("davi", "touching-misses"),
        ("eva", "one-axis"),
    ]);
    desk.write("class/gil/hitbox.rar", "Rar!\x1a\x07\x00");
    assert_snapshot("class", &desk, "class class -e hitbox --out out");
}

#[test]
fn the_mistakes_in_a_pack() {
    let desk = small_desk();
    let file = "cases/double/exercise.toml";
    desk.edit(file, "title", "titel");
    desk.edit(file, "points = 0.5", "points = -1");
    assert_snapshot("pack-error", &desk, "grade double.py");
}

#[test]
fn each_small_format_for_a_platform() {
    let desk = small_desk();
    for format in ["csv", "github", "gradescope", "junit", "markdown", "vpl"] {
        let command = format!("grade double.py --format {format}");
        assert_snapshot(&format!("format-{format}"), &desk, &command);
    }
}
