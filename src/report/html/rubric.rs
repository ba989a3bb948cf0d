//! One exercise's criteria with their points, and the boxes in which the teacher marks them.

use super::{
    audience::{Audience, InputBox},
    markup::Markup,
    score_cell::ScoreCell,
};
use crate::class::Field;
use crate::model::{CriterionReport, ExerciseReport, Result, Verdict};
use crate::report::words::{Words, say};
use serde::Serialize;

/// The values of `rubric.html`.
#[derive(Serialize)]
struct Rubric<'a> {
    exercise: &'a str,
    rows: Vec<RubricRow<'a>>,
}

#[derive(Serialize)]
struct RubricRow<'a> {
    id: &'a str,
    manual: bool,
    gate: bool,
    score: ScoreCell,
    /// How many cases pass, or that the teacher marks it.
    progress: String,
    given: Option<&'a str>,
    when: Option<&'a str>,
    expected: Option<&'a str>,
    input: Option<InputBox>,
    /// What the criterion scores while its box is empty.
    automatic: String,
}

pub fn render(words: Words, exercise: &ExerciseReport, audience: Audience) -> Result<Markup> {
    let mut rows = Vec::new();
    for criterion in exercise.criteria.iter() {
        let mut input = audience.input_box(Field::Mark(exercise.name_of(criterion)));
        if let Some(input) = &mut input {
            input.value = words.decimal(&input.value);
        }
        let wording = &criterion.wording;
        rows.push(RubricRow {
            id: &criterion.id,
            manual: criterion.manual,
            gate: criterion.gate,
            score: ScoreCell::of_criterion(words, criterion),
            progress: progress(words, criterion),
            given: words.text(&wording.given),
            when: words.text(&wording.when),
            expected: words.text(&wording.expected),
            input,
            automatic: criterion
                .automatic_score()
                .map(|it| words.points(it))
                .unwrap_or_default(),
        });
    }
    let exercise = &exercise.id;
    Markup::render(words, "rubric.html", &Rubric { exercise, rows })
}

fn progress(words: Words, criterion: &CriterionReport) -> String {
    if criterion.manual {
        return say!(words, "teacher-marks");
    }
    if criterion.automatic_score().is_none() {
        return words.verdict(Verdict::NotGraded);
    }
    let passed = criterion.count(Verdict::Pass);
    say!(
        words,
        "cases-passed",
        passed = passed,
        count = criterion.counted()
    )
}
