//! Flags the decisions that were made on code which has changed since.
//!
//! `gabarito mark` writes the code's digest beside a decision, as `seen`. A decision typed by hand
//! has none, so the report remembers the code that it was first applied to.

use super::file::Entry;
use crate::model::{Digest, ExerciseReport, Flag, MarkedOn, Report, SubmissionReport};
use std::collections::HashMap;

/// Copies what each exercise was marked on from the report that this one replaces.
pub fn remember_what_was_marked(report: &mut Report, last: &Report) {
    let mut earlier = HashMap::new();
    for submission in &last.submissions {
        for exercise in &submission.exercises {
            earlier.insert((submission.title(), &exercise.id), &exercise.marked_on);
        }
    }
    for submission in &mut report.submissions {
        let title = submission.title();
        for exercise in &mut submission.exercises {
            if let Some(&Some(marked_on)) = earlier.get(&(title.clone(), &exercise.id)) {
                exercise.marked_on = Some(marked_on.clone());
            }
        }
    }
}

pub fn flag_changed_code(submission: &mut SubmissionReport, entry: Option<&Entry>) {
    for index in 0..submission.exercises.len() {
        let decisions = decisions_on(&submission.exercises[index], submission);
        let exercise = &mut submission.exercises[index];
        exercise.marked_on = decisions.map(|decisions| MarkedOn {
            code: code_marked(exercise, entry, &decisions),
            decisions,
        });
        if let Some(marked_on) = &exercise.marked_on
            && marked_on.code != exercise.digest
        {
            submission.flags.push(Flag::Changed {
                exercise: exercise.id.clone(),
                digest: exercise.digest.clone(),
            });
        }
    }
}

/// Digests the marks and comments that concern an exercise, or returns `None` if it has none. A
/// report of `grade`, or of an earlier release, has no code to have changed.
fn decisions_on(exercise: &ExerciseReport, submission: &SubmissionReport) -> Option<String> {
    let mut decisions = Vec::new();
    if !submission.comment.is_empty() {
        decisions.push(submission.comment.clone());
    }
    for criterion in exercise.criteria.iter() {
        decisions.extend(
            criterion
                .mark
                .map(|mark| format!("{} {mark}", criterion.id)),
        );
    }
    for it in &submission.line_comments {
        if exercise.sources.iter().any(|source| source.file == it.file) {
            decisions.push(format!("{} {} {}", it.file, it.line, it.comment));
        }
    }
    if decisions.is_empty() || exercise.digest.is_empty() {
        return None;
    }
    Some(Digest::default().list(decisions.iter()).hex())
}

fn code_marked(exercise: &ExerciseReport, entry: Option<&Entry>, decisions: &str) -> String {
    if let Some(seen) = entry.and_then(|it| it.seen.get(&exercise.id)) {
        return seen.value.clone();
    }
    match &exercise.marked_on {
        Some(earlier) if earlier.decisions == decisions => earlier.code.clone(),
        _ => exercise.digest.clone(),
    }
}
