//! Checks that each stand-in is right, by grading it as the only code of a program.

use crate::engine::grade::{Attempt, Outcome, ReadyExercise, Trial, evaluate};
use crate::engine::run::Engine;
use crate::language::capabilities;
use crate::model::{Blob, Case, Criterion, Exercise, Mistake, Result, Source};

/// Returns a mistake for each stand-in that fails its own criterion.
pub fn broken_stand_ins(engine: &Engine, ready: &ReadyExercise) -> Result<Vec<Mistake>> {
    let exercise = &*ready.exercise;
    let mut languages = exercise.languages.iter();
    let Some(language) = languages.find(|it| capabilities(it).takes_stand_ins) else {
        return Ok(Vec::new());
    };
    let does_nothing = Source::single(language, "submission", "pass");
    let attempt = Attempt::fresh(engine, exercise, &does_nothing);

    let mut mistakes = Vec::new();
    for (criterion, cases) in ready.criteria() {
        for path in &criterion.stand_ins {
            let stand_ins = with_its_bases(path, criterion, exercise);
            if let Some(outcome) = first_failure(&attempt, cases, &stand_ins)? {
                let mut mistake = Mistake::new(format!("support/{path} fails `{}`", criterion.id));
                mistake.failure = outcome.failure;
                mistakes.push(mistake);
            }
        }
    }
    Ok(mistakes)
}

/// Returns the first stand-in of each criterion that this one builds on, then the one at `path`.
fn with_its_bases(path: &String, criterion: &Criterion, exercise: &Exercise) -> Vec<Blob> {
    exercise
        .criteria
        .iter()
        .filter(|base| criterion.builds_on.contains(&base.id))
        .filter_map(|base| base.stand_ins.first())
        .chain([path])
        .filter_map(|path| exercise.support.get(path).cloned())
        .collect()
}

/// Finds the first case that the stand-ins fail. They are only functions, so only the cases with
/// calls are tried.
fn first_failure(attempt: &Attempt, cases: &[Case], stand_ins: &[Blob]) -> Result<Option<Outcome>> {
    for case in cases.iter().filter(|case| case.has_calls()) {
        let outcome = evaluate(Trial {
            attempt,
            case,
            stand_ins,
        })?;
        if outcome.verdict.is_failure() {
            return Ok(Some(outcome));
        }
    }
    Ok(None)
}
