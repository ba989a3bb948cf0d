//! Chooses the failures to run again, and adds what that shows to their hints.

use super::{inspection::Inspection, texts::clue_from_texts};
use crate::calls::{Answer, Value};
use crate::engine::grade::{attempt::Attempt, trial::Trial};
use crate::language::{Complaint, inspector_of};
use crate::model::{Blob, Case, CriterionReport, Failure, Hint, Problem, Site, Source, Verdict};
use std::sync::Arc;

/// How many failures of a criterion are run again. A class's report keeps just as many.
const MOST_LOOKS: usize = 3;
const MOST_CLUES: usize = 2;

/// Explains the first few failures of a criterion, which was graded with these stand-ins.
pub fn look_again_at_some(
    report: &mut CriterionReport,
    attempt: &Attempt,
    cases: &[Case],
    stand_ins: &[Blob],
) {
    let mut failed = Vec::from_iter(report.cases.iter_mut().zip(cases));
    failed
        .retain(|(result, _)| result.failure.is_some() && result.verdict != Verdict::Presentation);
    failed.retain(|(result, _)| attempt.engine.settings().clues.covers(result.hidden));
    failed.sort_by_key(|(result, _)| result.hidden);
    // Each look at a timeout may take as long again, so there is just one.
    let mut first_timeout: Option<Arc<Failure>> = None;
    for (index, (result, case)) in failed.into_iter().enumerate() {
        let Some(failure) = &mut result.failure else {
            continue;
        };
        let is_a_timeout = result.verdict == Verdict::Timeout;
        if let Some(first) = first_timeout.as_ref().filter(|_| is_a_timeout) {
            share_slow_import(first, Arc::make_mut(failure));
        } else if index < MOST_LOOKS {
            let trial = Trial {
                attempt,
                case,
                stand_ins,
            };
            look_again(Arc::make_mut(failure), result.verdict, trial);
        }
        if is_a_timeout {
            first_timeout.get_or_insert(failure.clone());
        }
    }
}

/// An import takes as long whatever the input.
fn share_slow_import(first: &Failure, other: &mut Failure) {
    if first.hints().any(|hint| hint.is_diagnosis("slow-import")) {
        other.hint.clone_from(&first.hint);
        other.site.clone_from(&first.site);
    }
}

/// Adds to a failure what the program's strings and a second run show of its cause.
pub fn look_again(failure: &mut Failure, verdict: Verdict, trial: Trial) {
    let Some(complaint) = complaint_of(failure, verdict, trial.case) else {
        return;
    };
    if matches!(failure.hint, None | Some(Hint::NoOutput))
        && let Some(clue) = clue_from_texts(failure, trial.attempt)
    {
        failure.withdraw_hint();
        failure.add(clue);
    }
    let case = up_to_the_failure(trial.case, failure);
    let attempt = match complaint {
        // A program that passed a limit was given no second chance.
        Complaint::Timeout => trial.attempt,
        _ => trial.attempt.as_graded_on(&case),
    };
    let Some(inspector) = inspector_of(&attempt.source.language) else {
        return;
    };
    let inspection = Inspection {
        trial: Trial {
            attempt,
            case: &case,
            ..trial
        },
        run: failure.run.map_or(0, |run| run.number - 1),
        complaint,
        inspector,
    };
    let clues = inspection.clues(failure).unwrap_or_default();
    if !clues.is_empty() && failure.hint.as_ref().is_some_and(is_a_first_guess) {
        failure.withdraw_hint();
    }
    if clues.iter().any(|clue| clue.hint.names_a_cause()) {
        failure.drop_coincidence();
    }
    for mut clue in clues.into_iter().take(MOST_CLUES) {
        clue.site = clue
            .site
            .and_then(|site| as_handed_in(site, &trial.attempt.source));
        if clue.hint.is_diagnosis("input-ended") && case.has_calls() && case.input.stdin.is_empty()
        {
            clue.hint = Hint::NoInputGiven;
        }
        failure.add(clue);
    }
}

/// Returns the student's own line. A build may have renamed its file, or added to it.
fn as_handed_in(site: Site, source: &Source) -> Option<Site> {
    let file = if source.files.contains_key(&site.file) {
        &site.file
    } else {
        source.library.as_ref().unwrap_or(&source.main)
    };
    let own = Site::at(source, file, site.line)?;
    Some(Site {
        values: site.values,
        ..own
    })
}

/// Returns `None` for a failure that a second run has nothing to add to.
fn complaint_of(failure: &Failure, verdict: Verdict, case: &Case) -> Option<Complaint> {
    let is_settled = matches!(
        failure.hint,
        Some(Hint::EmptySource | Hint::Python2 | Hint::PrintedNotReturned | Hint::TooMuchOnStderr)
    );
    if is_settled || !case.kind().has_transcript() {
        return None;
    }
    match (verdict, &failure.problem) {
        (Verdict::Wrong, Problem::Differs) if expects_a_value(failure, case) => {
            Some(Complaint::WrongResult)
        }
        (Verdict::Wrong, Problem::Differs | Problem::Judged { .. }) => Some(Complaint::WrongAnswer),
        (Verdict::Crash, _) => Some(Complaint::Crash),
        (_, Problem::CpuTime { .. } | Problem::TooMuchOutput { .. } | Problem::Memory { .. }) => {
            Some(Complaint::Timeout)
        }
        _ => None,
    }
}

/// Whether it is the result of a call that is wrong, and a value was expected of it.
fn expects_a_value(failure: &Failure, case: &Case) -> bool {
    let answer = failure
        .call
        .and_then(|index| case.expected.answers.get(index));
    matches!(answer, Some(Some(Answer::Value(value))) if *value != Value::None)
}

/// Whether a hint only names what is likely, so that whatever a second run finds says more.
fn is_a_first_guess(hint: &Hint) -> bool {
    use Hint::{BadMemoryAccess, EndlessGrowth, EndlessLoop, NoReturn, Recursion, SlowRecursion};
    matches!(
        hint,
        BadMemoryAccess
            | EndlessGrowth
            | EndlessLoop
            | NoReturn
            | Recursion
            | SlowRecursion
            | Hint::GarbageNumber { .. }
            | Hint::Diagnosis { .. }
    )
}

fn up_to_the_failure(case: &Case, failure: &Failure) -> Case {
    let mut case = case.clone();
    if let Some(index) = failure.call {
        case.input.calls.truncate(index + 1);
        case.expected.answers.truncate(index + 1);
    }
    case
}
