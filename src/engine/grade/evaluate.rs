//! The verdict of one program on one case, whatever its kind.

use super::{
    clues::add_first_clues,
    kinds::{judged, leaks, rule, transcript},
    misfits::authors_signature,
    outcome::Outcome,
    setback::Setback,
    trial::Trial,
};
use crate::compare::{self, Failed};
use crate::model::{Case, Digest, Error, Kind, Matching, Note, Problem, Result, Verdict};

/// Grades the trial, and may try a failed one again on a variant of the program.
///
/// A fault of the machine becomes `not-graded`. Only Ctrl-C or a pack's mistake is an error.
pub fn evaluate(trial: Trial) -> Result<Outcome> {
    let outcome = evaluate_once(trial)?;
    let deserves_a_second_chance = matches!(
        outcome.verdict,
        Verdict::Wrong | Verdict::Presentation | Verdict::Crash | Verdict::Missing
    );
    if !deserves_a_second_chance {
        return Ok(outcome);
    }
    if !trial.case.runs_whole_program() {
        // What was cut short may have been no endless game, but a table that the functions need.
        if let Some(attempt) = trial.attempt.patient() {
            let again = evaluate_once(Trial { attempt, ..trial })?;
            if again.verdict != Verdict::Timeout {
                return Ok(again);
            }
        }
    } else if let Some(attempt) = trial.attempt.at_a_terminal() {
        return evaluate_once(Trial { attempt, ..trial });
    }
    Ok(outcome)
}

fn evaluate_once(trial: Trial) -> Result<Outcome> {
    let result = match trial.case.kind() {
        Kind::Transcript(_) => transcript::grade(trial),
        Kind::Judged(kind) => judged::grade(trial, kind),
        Kind::Rule(kind) => rule::grade(trial, kind),
        // The run itself fails unless the framework says that the test passed.
        Kind::Suite(_) => trial.run(0).map(drop),
    };
    let failed = match result.and_then(|()| leaks::check(trial)) {
        Ok(()) => return Ok(Outcome::PASS),
        Err(Setback::Failed(failed)) => failed,
        Err(Setback::Error(Error::Fault(problem))) => {
            trial.attempt.shelf.spoil();
            Failed::new(Verdict::NotGraded, problem)
        }
        Err(Setback::Error(error)) => return Err(error),
    };
    Ok(explained(failed, trial))
}

/// Turns a failure into an outcome, adding its hint, input, signature and note for the teacher.
fn explained(mut failed: Failed, trial: Trial) -> Outcome {
    let case = trial.case;
    add_first_clues(&mut failed, trial.attempt);
    if let Problem::Unusable { name, wanted, .. } = &mut failed.failure.problem
        && let Some(signature) = authors_signature(name, trial.attempt)
    {
        *wanted = signature;
    }
    if failed.verdict.is_general() || case.kind().is_rule() {
        return failed.into();
    }
    let note = untidy_answer(&failed, case);
    if note.is_some() {
        // There is nothing for the student to mend.
        failed.failure.hint = None;
    }
    Outcome {
        signature: signature(&failed, case),
        note,
        ..failed.given(&case.input).into()
    }
}

/// Digests a failure, so that programs that fail the case in the same way get the same number.
fn signature(failed: &Failed, case: &Case) -> Option<u32> {
    // What a judge expects differs from program to program, so there is no answer to agree on.
    if case.kind().is_judged() && failed.verdict != Verdict::Crash {
        return None;
    }
    let mut digest = Digest::default();
    if let Some(actual) = &failed.actual {
        let stdout = actual.stdout.as_ref();
        let compared_stdout = if case.comparison().includes_stdout {
            stdout
        } else {
            None
        };
        digest = digest
            .data(&compared_stdout)
            .text(format!("{:?}", actual.answers))
            .files(&actual.files);
    }
    // A framework's message is all that tells one wrong answer from another.
    if failed.failure.problem == Problem::TestFailed {
        digest = digest.field(&failed.failure.message);
    }
    digest = digest.text(format!("{:?}", failed.failure.problem));
    Some(digest.short() as u32)
}

/// Returns a note for the teacher, if the program fails only by how their `.out` file was saved.
fn untidy_answer(failed: &Failed, case: &Case) -> Option<Note> {
    // A judge, or `compare_by`, may not hold the program to all of that file.
    if case.kind().is_judged() || case.comparison().matching != Matching::Text {
        return None;
    }
    let file = case.recipe.answer_file.clone()?;
    let expected = case.expected.stdout.as_ref()?;
    let actual = failed.actual.as_ref()?.stdout.as_ref()?;
    let ignore = compare::forgiving_untidiness(expected, actual, &case.comparison().tolerance)?;
    Some(Note::UntidyAnswer { file, ignore })
}
