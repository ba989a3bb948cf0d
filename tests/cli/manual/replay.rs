//! Takes a page's steps in a fresh folder, and compares what they print with what the page shows.
//!
//! All the steps go into one shell script, so that `cd`, `export` and `$?` carry from one to the
//! next, as they do for a reader. The output of step N goes to the file N of a second folder, where
//! no example can mistake it for a submission.

use super::steps::Step;
use crate::support::{BINARY, Desk};

const ANY_LINES: &str = "...";
const BYTE_ORDER_MARK: char = '\u{feff}';

/// On failure, tells of the first step that went wrong.
pub fn replay(steps: &[Step]) -> Result<(), String> {
    let desk = Desk::new();
    let outputs = Desk::new();
    let script = script_of(steps, &outputs);
    let shell = desk.program("sh").args(["-c", &script]).output().unwrap();

    for (number, step) in steps.iter().enumerate() {
        let printed = outputs.read(&number.to_string());
        let next_step_began = outputs.path(&(number + 1).to_string()).exists();
        if !next_step_began {
            let complaint = String::from_utf8_lossy(&shell.stderr);
            return Err(format!("stopped at {step:?}\n{printed}{complaint}"));
        }
        compare(step, &printed)?;
    }
    Ok(())
}

fn script_of(steps: &[Step], outputs: &Desk) -> String {
    let mut script = format!("gabarito() {{ {} \"$@\"; }}\n", quoted(BINARY));
    for (number, step) in steps.iter().enumerate() {
        let output = output_file(outputs, number);
        script += &format!("{{ {}\n}} > {output} 2>&1\n", shell_code(step));
    }
    // One more file shows that the last step ended. The exit code could not, since a shown command
    // may fail, as `grade` does below full marks.
    script + &format!("touch {}\n", output_file(outputs, steps.len()))
}

fn output_file(outputs: &Desk, number: usize) -> String {
    let path = outputs.path(&number.to_string());
    quoted(path.to_str().unwrap())
}

fn shell_code(step: &Step) -> String {
    match step {
        Step::File { path, text } => {
            let path = quoted(path);
            let text = quoted(text);
            format!("mkdir -p \"$(dirname {path})\" && printf %s {text} > {path} || exit")
        }
        Step::Script(commands) => format!("set -e\n{commands}set +e"),
        Step::Command { line, .. } => line.clone(),
    }
}

fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap().into_owned()
}

fn compare(step: &Step, printed: &str) -> Result<(), String> {
    let Step::Command { line, shown } = step else {
        return Ok(());
    };
    // A page can show neither a byte order mark nor the spaces at the end of a line.
    let visible = printed.trim_start_matches(BYTE_ORDER_MARK);
    let printed_lines: Vec<&str> = visible.lines().map(str::trim_end).collect();
    let shown_lines: Vec<&str> = shown.iter().map(String::as_str).collect();
    if matches(&shown_lines, &printed_lines) {
        return Ok(());
    }
    let shown = shown.join("\n");
    Err(format!(
        "$ {line}\n--- the page shows\n{shown}\n--- it printed\n{printed}"
    ))
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [ANY_LINES, rest @ ..] => {
            (0..=printed.len()).any(|left_out| matches(rest, &printed[left_out..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn only_three_dots_let_a_page_leave_lines_out() {
    let printed = ["one", "two", "three"];
    assert!(matches(&["...", "three"], &printed));
    assert!(!matches(&["one", "three"], &printed));
    assert!(!matches(&["...", "two"], &printed));
}

#[test]
fn other_output_than_the_page_shows_fails_it() {
    let step = Step::Command {
        line: "echo 2".into(),
        shown: vec!["3".into()],
    };
    assert!(replay(&[step]).unwrap_err().contains("it printed\n2"));
}

#[test]
fn a_failing_command_whose_output_is_not_shown_fails_the_page() {
    let step = Step::Script("false\ntrue\n".into());
    assert!(replay(&[step]).unwrap_err().starts_with("stopped at"));
}
