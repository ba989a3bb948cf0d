//! Sentences on what the teacher decided: marks, lateness and comments.

use super::catalogue::{Words, say};
use crate::model::{CriterionReport, ExerciseReport, Late, Note, Points, SubmissionReport};

/// Words a criterion's notes, with what its mark and the exercise's gate did to its points.
pub fn criterion_notes(
    words: Words,
    exercise: &ExerciseReport,
    criterion: &CriterionReport,
) -> Vec<String> {
    let mut notes = criterion.notes.clone();
    // A mark may have opened or closed the gate since that note was made.
    notes.retain(|note| !matches!(note, Note::Gated { .. }));
    if let Some(gate) = exercise.closed_gate()
        && let Some(before) = criterion.earned()
        && criterion.score != Some(before)
    {
        notes.push(Note::Gated {
            criterion: criterion.id.clone(),
            gate: gate.id.clone(),
            before,
        });
    }
    let mut sentences = Vec::from_iter(notes.iter().map(|note| words.note(note)));
    if criterion.is_unmarked() {
        let key = match exercise.score {
            Some(_) => "manual-left-out",
            None => "manual-awaited",
        };
        sentences.push(say!(words, key, criterion = criterion.id));
    } else if let Some(mark) = criterion.mark.filter(|_| !criterion.manual) {
        sentences.push(say!(
            words,
            "overridden",
            criterion = criterion.id,
            mark = words.points(mark),
            automatic = words.score(criterion.automatic_score(), criterion.max)
        ));
    }
    sentences
}

/// Words the submission's own notes, and its lateness.
pub fn submission_notes(words: Words, submission: &SubmissionReport) -> Vec<String> {
    let mut sentences = Vec::from_iter(submission.notes.iter().map(|note| words.note(note)));
    sentences.extend(late_sentences(words, submission));
    sentences
}

/// Words each lateness that costs something.
pub fn late_sentences(words: Words, submission: &SubmissionReport) -> Vec<String> {
    let costly = submission
        .late
        .iter()
        .filter(|it| it.percent > Points::ZERO);
    costly
        .map(|late| late_sentence(words, submission, late))
        .collect()
}

fn late_sentence(words: Words, submission: &SubmissionReport, late: &Late) -> String {
    let mut lateness = match late.days {
        Some(days) => say!(words, "late-by", days = days),
        None => say!(words, "late"),
    };
    if late.exercises.len() < submission.exercises.len() {
        lateness += &format!(" ({})", late.exercises.join(", "));
    }
    let mut cost = words.percent(late.percent);
    if let Some(points) = submission.cost_of(late) {
        cost += &format!(" ({})", words.points(points));
    }
    say!(words, "late-cost", lateness = lateness, cost = cost)
}
