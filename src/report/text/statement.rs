//! What `list` and `show` print, as text and as JSON: the exercises of a pack, and one exercise's
//! statement, rubric and examples.
//!
//! Wherever `cases` are given, they are a list for each criterion, in the rubric's order.

use super::{
    example,
    line::Line,
    markdown,
    page::Page,
    table::{self, PointsRow},
    tone::Tone,
};
use crate::calls::write_session;
use crate::model::{Case, Criterion, Exercise, Kind};
use crate::report::{
    view::View,
    words::{Words, say},
};
use serde_json::{Value, json};

const EXAMPLES_PER_CRITERION: usize = 2;

/// Which of an exercise's cases are shown as examples.
#[derive(Clone, Copy)]
pub struct ExampleChoice {
    /// Whether to show every case, in place of a few of each criterion. The JSON ignores this, and
    /// is never cut to a few.
    pub all: bool,
    pub with_hidden: bool,
}

impl ExampleChoice {
    fn allows(self, case: &Case) -> bool {
        self.with_hidden || !case.recipe.hidden
    }
}

/// Draws a line for each exercise: its id, its points and its title.
pub fn list(page: &mut Page, view: &View, exercises: &[Exercise]) {
    let id_widths = exercises.iter().map(|it| it.id.chars().count());
    let widest = id_widths.max().unwrap_or(0);
    for exercise in exercises {
        let points = format!(
            "{:>7} {}  ",
            view.words.points(exercise.points()),
            say!(view.words, "points")
        );
        let lead = Line::of(Tone::Strong, &exercise.id)
            .padded(widest)
            .and(Tone::Plain, points);
        page.prose(lead, Tone::Plain, exercise.title.get(view.words.0));
    }
}

/// Draws the statement, the rubric, and examples of each criterion.
pub fn show(
    page: &mut Page,
    view: &View,
    exercise: &Exercise,
    cases: &[Vec<Case>],
    choice: ExampleChoice,
) {
    page.gap();
    match view.words.text(&exercise.statement) {
        Some(statement) => markdown::draw(page, statement),
        None => page.say(Tone::Strong, exercise.title.get(view.words.0)),
    }
    page.gap();
    draw_rubric(page, view.words, exercise, cases);
    for (criterion, cases) in exercise.criteria.iter().zip(cases) {
        draw_rules(page, view.words, criterion, cases, choice);
    }
    for criterion_cases in cases {
        let mut examples: Vec<&Case> = criterion_cases.iter().collect();
        examples.retain(|case| choice.allows(case) && case.kind().has_transcript());
        if !choice.all {
            // A judged case has no expected output to show.
            examples.retain(|case| !case.kind().is_judged());
            examples.truncate(EXAMPLES_PER_CRITERION);
        }
        for case in examples {
            example::draw(page, view, case);
        }
    }
}

fn draw_rules(
    page: &mut Page,
    words: Words,
    criterion: &Criterion,
    cases: &[Case],
    choice: ExampleChoice,
) {
    let mut sentences = rules_among(words, cases, choice);
    if criterion.gate {
        sentences.push(say!(words, "gate"));
    }
    if sentences.is_empty() {
        return;
    }
    page.gap();
    let name = format!(" · {}", criterion.id);
    page.push(Line::of(Tone::Strong, say!(words, "rule")).and(Tone::Dim, name));
    for sentence in sentences {
        page.prose(Line::of(Tone::Plain, "  "), Tone::Plain, &sentence);
    }
}

fn rules_among(words: Words, cases: &[Case], choice: ExampleChoice) -> Vec<String> {
    let mut sentences = Vec::new();
    for case in cases.iter().filter(|case| choice.allows(case)) {
        if let Kind::Rule(rule) = case.kind() {
            sentences.extend(words.rule(rule));
        }
    }
    if cases.iter().any(|case| case.conduct().no_leaks) {
        sentences.push(say!(words, "no-leaks"));
    }
    sentences
}

fn draw_rubric(page: &mut Page, words: Words, exercise: &Exercise, cases: &[Vec<Case>]) {
    let mut rows = Vec::new();
    for (criterion, cases) in exercise.criteria.iter().zip(cases) {
        rows.push(PointsRow::of_rubric(words, criterion, cases.len()));
    }
    table::draw(page, words, &rows, words.points(exercise.points()));
}

/// Describes one exercise for the JSON of `list`.
pub fn summary(view: &View, exercise: &Exercise) -> Value {
    let criteria: Vec<Value> = exercise
        .criteria
        .iter()
        .map(|criterion| criterion_json(view.words, criterion))
        .collect();
    json!({
        "id": exercise.id,
        "title": exercise.title.get(view.words.0),
        "max": exercise.points(),
        "files": exercise.file_names,
        "criteria": criteria,
    })
}

fn criterion_json(words: Words, criterion: &Criterion) -> Value {
    let wording = &criterion.wording;
    json!({
        "id": criterion.id,
        "max": criterion.points,
        "manual": criterion.manual,
        "given": words.text(&wording.given),
        "when": words.text(&wording.when),
        "expected": words.text(&wording.expected),
    })
}

/// Describes one exercise for the JSON of `show`: its summary, with its statement and examples.
pub fn details(
    view: &View,
    exercise: &Exercise,
    cases: &[Vec<Case>],
    choice: ExampleChoice,
) -> Value {
    let mut details = summary(view, exercise);
    details["statement"] = json!(view.words.text(&exercise.statement));
    details["examples"] = cases
        .iter()
        .flatten()
        .filter(|case| choice.allows(case) && case.kind().has_transcript())
        .map(example_json)
        .collect();
    let rules = cases
        .iter()
        .flat_map(|cases| rules_among(view.words, cases, choice));
    details["rules"] = rules.collect();
    details
}

fn example_json(case: &Case) -> Value {
    json!({
        "criterion": case.recipe.criterion,
        "id": case.id,
        "stdin": case.input.stdin,
        "args": case.input.args,
        "fixtures": case.input.fixtures,
        "code": case.input.code,
        "session": write_session(&case.input.calls, &case.expected.answers),
        "stdout": case.expected.stdout,
        "files": case.expected.files,
    })
}
