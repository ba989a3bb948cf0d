//! What `list` and `show` print: the exercises, and one exercise's statement, rubric and examples.

use super::{
    View,
    feedback::{self, Keep, quote},
    page::{Line, Page, Tone},
    table,
    words::say,
};
use crate::calls::write_session;
use crate::compare::{Marked, shown};
use crate::model::{Blob, Case, Criterion, Exercise, ShownInput, Wording};
use serde_json::json;

/// For each criterion, unless all are asked for.
const EXAMPLES: usize = 2;

pub fn list(page: &mut Page, view: &View, exercises: &[Exercise]) {
    let widest = exercises
        .iter()
        .map(|exercise| exercise.id.chars().count())
        .max()
        .unwrap_or(0);
    for exercise in exercises {
        let lead = Line::of(Tone::Strong, &exercise.id).padded(widest).and(
            Tone::Plain,
            format!("{:>7} {}  ", exercise.points(), say!(view.words, "points")),
        );
        page.prose(lead, Tone::Plain, exercise.title.get(view.words.0));
    }
}

pub fn summary(view: &View, exercise: &Exercise) -> serde_json::Value {
    let words = view.words;
    let criterion = |criterion: &Criterion| {
        let Wording {
            given,
            when,
            expected,
        } = &*criterion.wording;
        json!({ "id": criterion.id, "max": criterion.points, "given": words.text(given), "when": words.text(when), "expected": words.text(expected) })
    };
    let criteria: Vec<_> = exercise.criteria.iter().map(criterion).collect();
    json!({ "id": exercise.id, "title": exercise.title.get(words.0), "max": exercise.points(), "files": exercise.file_names, "criteria": criteria })
}

pub fn details(
    view: &View,
    exercise: &Exercise,
    cases: &[Vec<Case>],
    with_hidden: bool,
) -> serde_json::Value {
    let example = |case: &Case| {
        let (input, expected) = (&case.input, &case.expected);
        json!({
            "criterion": case.recipe.criterion, "id": case.id, "stdin": input.stdin, "args": input.args, "fixtures": input.fixtures,
            "session": write_session(&input.calls, &expected.answers), "stdout": expected.stdout, "files": expected.files,
        })
    };
    let mut value = summary(view, exercise);
    value["statement"] = json!(view.words.text(&exercise.statement));
    value["examples"] = cases
        .iter()
        .flatten()
        .filter(|case| with_hidden || !case.recipe.hidden)
        .map(example)
        .collect();
    value
}

pub fn show(
    page: &mut Page,
    view: &View,
    exercise: &Exercise,
    cases: &[Vec<Case>],
    all: bool,
    with_hidden: bool,
) {
    let words = view.words;
    page.gap();
    match words.text(&exercise.statement) {
        Some(statement) => markdown(page, statement),
        None => page.say(Tone::Strong, exercise.title.get(words.0)),
    }
    page.gap();
    let row = |(criterion, cases): (&Criterion, &Vec<Case>)| {
        (
            criterion.points.to_string(),
            table::columns(words, &criterion.id, &criterion.wording, cases.len()),
        )
    };
    table::draw(
        page,
        words,
        exercise.criteria.iter().zip(cases).map(row).collect(),
        exercise.points().to_string(),
    );
    for cases in cases {
        let public = cases
            .iter()
            .filter(|case| with_hidden || !case.recipe.hidden);
        for case in public
            .filter(|case| all || case.recipe.kind.judge().is_none())
            .take(if all { usize::MAX } else { EXAMPLES })
        {
            example(page, view, case);
        }
    }
}

fn example(page: &mut Page, view: &View, case: &Case) {
    let (words, input, expected) = (view.words, &case.input, &case.expected);
    page.gap();
    page.push(Line::of(Tone::Strong, say!(words, "example")).and(
        Tone::Dim,
        format!(" · {} · {}", case.recipe.criterion, case.id),
    ));
    let is_dialogue = !expected.reads.is_empty() && case.recipe.kind.comparison().pick.is_none();
    let stdin = if is_dialogue {
        Blob::default()
    } else {
        shown(input).stdin
    };
    feedback::input(
        page,
        view,
        &ShownInput {
            stdin,
            calls: write_session(&input.calls, &expected.answers).into(),
            ..shown(input)
        },
    );
    match (&expected.stdout, &case.recipe.kind.comparison().pick) {
        (Some(stdout), Some(pattern)) => quote(
            page,
            view,
            &say!(words, "picked"),
            &crate::compare::picked(pattern, stdout),
            &[],
            Keep::Start,
        ),
        (Some(stdout), None) => {
            let dialogue = Marked::dialogue(stdout, 0, &input.stdin, &expected.reads);
            let title = if is_dialogue {
                format!("{}   ‹{}›", say!(words, "output"), say!(words, "typed"))
            } else {
                say!(words, "output")
            };
            quote(
                page,
                view,
                &title,
                &dialogue.text,
                &dialogue.typed,
                Keep::Start,
            );
        }
        (None, _) => {}
    }
    for (name, data) in &expected.files {
        quote(
            page,
            view,
            &say!(words, "written", name = name),
            data,
            &[],
            Keep::Start,
        );
    }
}

/// Enough Markdown for a terminal: headings stand out, code is indented, and paragraphs are refilled.
fn markdown(page: &mut Page, text: &str) {
    let (mut is_code, mut paragraph) = (false, String::new());
    let flush = |page: &mut Page, paragraph: &mut String| {
        let text = std::mem::take(paragraph).replace("**", "");
        match text.strip_prefix("- ") {
            Some(item) => page.prose(Line::of(Tone::Plain, "- "), Tone::Plain, item.trim_end()),
            None if text.is_empty() => {}
            None => page.say(Tone::Plain, text.trim_end()),
        }
    };
    for line in text.lines() {
        let is_verbatim = is_code || line.starts_with('|') || line.starts_with("    ");
        if is_verbatim
            || line.trim().is_empty()
            || line.starts_with(['#', '-', '*']) && !line.starts_with("**")
            || line.starts_with("```")
        {
            flush(page, &mut paragraph);
        }
        match line {
            _ if line.starts_with("```") => is_code = !is_code,
            _ if is_verbatim => page.push(Line::of(
                Tone::Plain,
                format!("{}{line}", if is_code { "    " } else { "" }),
            )),
            _ if line.trim().is_empty() => page.gap(),
            _ if line.starts_with('#') => {
                page.say(Tone::Strong, line.trim_start_matches(['#', ' ']))
            }
            _ => paragraph += &format!("{} ", line.trim()),
        }
    }
    flush(page, &mut paragraph);
}
