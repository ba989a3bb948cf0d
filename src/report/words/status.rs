//! The one-line results that tables, headings and comments are made of.

use super::catalogue::{Words, say};
use crate::model::{CriterionReport, ExerciseReport, SubmissionReport, Verdict, text::shorten};
use itertools::Itertools;

const MOST_REASON_CHARS: usize = 300;

/// Words a student's total: `Total: 3.0 of 4.0`.
pub fn total(words: Words, submission: &SubmissionReport) -> String {
    let score = if submission.score.is_some() || submission.is_ungraded() {
        words.score(submission.score, submission.max)
    } else {
        say!(words, "to-mark")
    };
    format!("{}: {score}", say!(words, "total"))
}

/// Words one criterion's score: `hitbox/touching: 0.0 of 1.0`.
pub fn criterion_score(
    words: Words,
    exercise: &ExerciseReport,
    criterion: &CriterionReport,
) -> String {
    let score = words.score(criterion.score, criterion.max);
    format!("{}: {score}", exercise.name_of(criterion))
}

/// Returns the exercise's title, or else its id.
pub fn exercise_title(words: Words, exercise: &ExerciseReport) -> &str {
    words.text(&exercise.title).unwrap_or(&exercise.id)
}

/// Says `graded` or what is still to mark, and names any exercises that have no file. Or says why
/// there can be no grade.
pub fn status(words: Words, submission: &SubmissionReport) -> String {
    if submission.is_ungraded() {
        return why_not_graded(words, submission);
    }
    let graded = if submission.score.is_some() {
        say!(words, "graded")
    } else {
        let unmarked = submission.criteria().filter(|(_, it)| it.is_unmarked());
        let names = unmarked
            .map(|(exercise, it)| exercise.name_of(it))
            .join(" ");
        format!("{}: {names}", say!(words, "to-mark"))
    };
    let missing = submission
        .exercises
        .iter()
        .filter(|exercise| exercise.has_no_file())
        .map(|exercise| &exercise.id)
        .join(" ");
    if missing.is_empty() {
        return graded;
    }
    format!("{graded} ({}: {missing})", words.verdict(Verdict::Missing))
}

fn why_not_graded(words: Words, submission: &SubmissionReport) -> String {
    let reason = match submission.obstacle() {
        Some(problem) => words.problem(problem),
        None => String::new(),
    };
    let first_line = reason.lines().next().unwrap_or("");
    format!(
        "{}: {}",
        words.verdict(Verdict::NotGraded),
        shorten(first_line, MOST_REASON_CHARS)
    )
}
