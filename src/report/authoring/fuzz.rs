//! What `fuzz` shows of each exercise: the smallest failing input that it found, and how to keep
//! it.

use super::paste::{draw_toml, pasteable};
use crate::engine::author::{Counterexample, Search};
use crate::report::{Line, Page, Tone, View, feedback, say};
use serde_json::{Value, json};

/// The search of one exercise.
pub struct Fuzzed {
    pub exercise: String,
    pub search: Search,
    /// The command that makes the same search again.
    pub command: Vec<String>,
}

pub fn draw(page: &mut Page, view: &View, fuzzed: &Fuzzed, seed: u64) {
    let words = view.words;
    let Fuzzed {
        exercise,
        search,
        command,
    } = fuzzed;
    page.gap();
    let Some(example) = &search.found else {
        let clean = say!(
            words,
            "fuzz-clean",
            exercise = exercise,
            count = search.tried
        );
        page.prose(Line::of(Tone::Good, "✓ "), Tone::Plain, &clean);
        return;
    };
    let criterion = &example.case.recipe.criterion;
    let title = format!(
        "{exercise} · {criterion} · {}",
        words.verdict(example.verdict)
    );
    page.push(Line::of(Tone::Bad, "✗ ").and(Tone::Strong, title));
    feedback::failure(page, view, &example.failure);

    let repeat = Line::of(Tone::Dim, format!("  {} ", say!(words, "repeat")));
    page.push(repeat.and(Tone::Plain, feedback::shell(command)));

    // A judged case failed by its luck, which no pasted input would keep.
    if !example.case.kind().is_judged() {
        page.push(Line::of(
            Tone::Dim,
            format!("  {}", say!(words, "fuzz-case")),
        ));
        draw_toml(page, &as_toml(example, seed));
    }
}

fn as_toml(example: &Counterexample, seed: u64) -> String {
    pasteable(&example.case, &format!("fuzz-{seed}"))
}

pub fn as_json(searches: &[Fuzzed], seed: u64) -> Value {
    let mut exercises = Vec::new();
    for Fuzzed {
        exercise, search, ..
    } in searches
    {
        exercises.push(json!({
            "id": exercise,
            "tried": search.tried,
            "found": search.found.as_ref().map(|example| example_as_json(example, seed)),
        }));
    }
    json!({ "format": 1, "seed": seed, "exercises": exercises })
}

fn example_as_json(example: &Counterexample, seed: u64) -> Value {
    json!({
        "criterion": example.case.recipe.criterion,
        "verdict": example.verdict,
        "failure": example.failure,
        "case": as_toml(example, seed),
    })
}
