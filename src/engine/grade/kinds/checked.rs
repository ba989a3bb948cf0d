//! A case with a checker: a program that follows the protocol of Kattis's output validators.
//!
//! It gets the input and one right answer as files, and the student's output as its stdin.

use crate::compare::{Failed, Run, head, unmatched};
use crate::engine::grade::{setback::Setback, trial::Trial};
use crate::engine::run::Ran;
use crate::model::{
    Case, Ending, Error, Files, Input, Matching, Observation, Part, Problem, Text, Tolerance,
    Verdict, text::shorten,
};

const INPUT_FILE: &str = "input.txt";
const ANSWER_FILE: &str = "answer.txt";
const FEEDBACK_FOLDER: &str = "./";
/// Where a checker may give its reason. The first that it has written is shown.
const MESSAGE_FILES: [&str; 2] = ["teammessage.txt", "judgemessage.txt"];
const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;
const LONGEST_MESSAGE: usize = 1500;

/// Has the checker at this path in `reference/` rule on one run.
pub fn check(trial: Trial, path: &str, args: &[String], run: &Run) -> Result<(), Setback> {
    let Trial { attempt, case, .. } = trial;
    let checker = attempt.engine.tool(attempt.exercise, path)?;
    let input = checkers_input(case, args, run);
    let cause = match checker.run_as_tool(&attempt.shelf, input, &MESSAGE_FILES)? {
        Ran::Finished(seen) => match seen.ending {
            Ending::Exited(ACCEPTED) => return Ok(()),
            Ending::Exited(REJECTED) => return Err(rejected(&seen, case, run).into()),
            ending => format!(
                "{ending}, and not {ACCEPTED} or {REJECTED}\n{}",
                seen.stderr.text()
            ),
        },
        Ran::DidNotCompile(message) => format!("it does not compile\n{}", message.text()),
    };
    Err(broken_judge(path, &cause, case).into())
}

fn checkers_input(case: &Case, further_args: &[String], run: &Run) -> Input {
    let mut args = vec![
        INPUT_FILE.into(),
        ANSWER_FILE.into(),
        FEEDBACK_FOLDER.into(),
    ];
    args.extend_from_slice(further_args);
    let answer = case.expected.stdout.clone().unwrap_or_default();
    Input {
        stdin: run.stdout().into(),
        args,
        fixtures: Files::from([
            (INPUT_FILE.into(), case.input.stdin.clone()),
            (ANSWER_FILE.into(), answer),
        ]),
        ..Input::default()
    }
}

fn rejected(seen: &Observation, case: &Case, run: &Run) -> Failed {
    let written = MESSAGE_FILES
        .iter()
        .filter_map(|name| seen.files.get(*name));
    let mut messages = written.map(|data| shorten(data.text().trim(), LONGEST_MESSAGE));
    let problem = match messages.find(|message| !message.is_empty()) {
        Some(message) => Problem::Judged {
            message: Text::Same(message),
        },
        None => Problem::Rejected,
    };
    let mut failed = Failed::new(Verdict::Wrong, problem);
    let answer = case.expected.stdout.as_ref();
    match answer.and_then(|it| unmatched(it, run.stdout(), Matching::Text, &Tolerance::default())) {
        Some(mut difference) => {
            difference.part = Part::Checked;
            failed.failure.differences.push(difference);
        }
        None => failed.failure.printed = head(run.stdout()),
    }
    failed
}

/// Makes the error for a broken judge or checker, which gives `not-graded` and never a zero.
pub fn broken_judge(path: &str, mut cause: &str, case: &Case) -> Error {
    // After the cause's first line comes what the judge printed, which may quote the case.
    if case.recipe.hidden {
        cause = cause.lines().next().unwrap_or("");
    }
    Error::Fault(Problem::JudgeFailed {
        judge: format!("reference/{path}"),
        cause: shorten(cause.trim(), LONGEST_MESSAGE),
    })
}
