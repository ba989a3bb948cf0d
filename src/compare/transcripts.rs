//! Sets a run beside the expected transcript, and picks the one problem to report.

use super::{
    answers::compare_answers,
    excerpt::head,
    failed::Failed,
    mismatch::{Mismatch, compare_texts},
    run::{ChangedArgument, Run},
    stdout::compare_stdout,
    values,
};
use crate::calls::{pretty, write_session};
use crate::model::{
    Case, Comparison, Failure, Hint, Part, Problem, Result, Tolerance, Transcript, Verdict,
};

const MOST_DIFFERENCES_SHOWN: usize = 4;

/// Compares a run with the parts that `expected` has, and fails with the gravest problem.
pub fn compare(case: &Case, expected: &Transcript, run: &Run) -> Result<(), Failed> {
    let mut mismatches = mismatches(case, expected, run);
    let is_wrong = mismatches.iter().any(|mismatch| !mismatch.is_presentation);

    // The gravest problem comes first.
    let failed = if let Some(file) = unwritten_file(expected, run) {
        Failed::new(Verdict::Wrong, Problem::FileNotWritten { file })
    } else if let Some(argument) = changed_argument(run) {
        // Only the change to the argument is shown.
        mismatches.clear();
        if let Some(mismatch) = before_and_after(argument) {
            mismatches.push(mismatch);
        }
        let position = argument.position;
        Failed::new(Verdict::Wrong, Problem::ArgumentChanged { position })
    } else if is_wrong {
        Failed::new(Verdict::Wrong, Problem::Differs)
    } else if let Some(name) = uncalled_function(case, run) {
        Failed::new(Verdict::Wrong, Problem::NotCalled { name })
    } else if !mismatches.is_empty() {
        Failed::new(Verdict::Presentation, Problem::Differs)
    } else {
        return Ok(());
    };
    Err(with_evidence(failed, mismatches, case, run))
}

/// Returns a mismatch for each part that differs, with wrong answers before misplaced spaces.
fn mismatches(case: &Case, expected: &Transcript, run: &Run) -> Vec<Mismatch> {
    let mut mismatches = Vec::new();
    if let Some(mismatch) = compare_answers(case, expected, run) {
        mismatches.push(mismatch);
    }
    if let Some(mismatch) = compare_stdout(case, expected, run) {
        mismatches.push(mismatch);
    }
    for (name, wanted) in &expected.files {
        if let Some(written) = run.transcript.files.get(name)
            && let Some(mismatch) = compare_file(name, wanted, written, case.comparison())
        {
            mismatches.push(mismatch);
        }
    }
    mismatches.sort_by_key(|mismatch| mismatch.is_presentation);
    mismatches
}

fn compare_file(
    name: &str,
    expected: &[u8],
    actual: &[u8],
    comparison: &Comparison,
) -> Option<Mismatch> {
    let mut mismatch = compare_texts(Part::File(name.into()), expected, actual, comparison)?;
    if mismatch.hint == Some(Hint::NoOutput) {
        mismatch.hint = Some(Hint::EmptyFile);
    }
    Some(mismatch)
}

fn unwritten_file(expected: &Transcript, run: &Run) -> Option<String> {
    let mut names = expected.files.keys();
    names
        .find(|name| !run.transcript.files.contains_key(*name))
        .cloned()
}

/// Returns the argument that a call changed, if its value really differs. A driver compares only
/// how values are written, so it also reports a set that merely changed its order.
fn changed_argument(run: &Run) -> Option<&ChangedArgument> {
    let argument = run.changed.as_ref()?;
    let is_same = values::same(
        &argument.before.plain(),
        &argument.after,
        &Tolerance::default(),
    );
    (!is_same).then_some(argument)
}

fn before_and_after(argument: &ChangedArgument) -> Option<Mismatch> {
    let before = pretty(&argument.before) + "\n";
    let after = pretty(&argument.after) + "\n";
    let exact = Comparison::default();
    let mismatch = compare_texts(Part::Argument, before.as_bytes(), after.as_bytes(), &exact)?;
    Some(Mismatch {
        hint: None,
        ..mismatch
    })
}

fn uncalled_function(case: &Case, run: &Run) -> Option<String> {
    let mut required = case.conduct().must_call.iter();
    required.find(|name| !run.called.contains(name)).cloned()
}

/// Adds the differences, and whatever else the program said that they do not show.
fn with_evidence(mut failed: Failed, mismatches: Vec<Mismatch>, case: &Case, run: &Run) -> Failed {
    failed.actual = Some(Box::new(run.transcript.clone()));
    let failure = &mut failed.failure;
    failure.hint = mismatches.first().and_then(|first| first.hint.clone());
    failure.call = mismatches.first().and_then(|first| first.call);
    failure.message = run.other_exception.as_ref().unwrap_or(&run.stderr).clone();
    for mismatch in mismatches.into_iter().take(MOST_DIFFERENCES_SHOWN) {
        failure.differences.push(mismatch.difference);
    }

    let shows_calls = shows(failure, Part::Calls);
    let is_about_printing = failure.hint == Some(Hint::PrintedNotReturned);
    if !shows(failure, Part::Stdout) && (!shows_calls || is_about_printing) {
        failure.printed = head(run.stdout());
    }
    if !shows_calls {
        let session = write_session(&case.input.calls, &run.transcript.answers);
        failure.input.calls = head(session.as_bytes());
    }
    failed
}

fn shows(failure: &Failure, part: Part) -> bool {
    failure
        .differences
        .iter()
        .any(|difference| difference.part == part)
}
