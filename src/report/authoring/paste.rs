//! Cases that an author can paste into `exercise.toml`.

use crate::calls::{Answer, write_session};
use crate::model::Case;
use crate::report::{Line, Page, Tone, json};
use itertools::Itertools;

/// Writes the case's input as TOML, under this `id`. `bless` will record what it expects.
pub fn pasteable(case: &Case, id: &str) -> String {
    let input = &case.input;
    let mut lines = vec!["[[criterion.case]]".to_string()];
    lines.push(format!("id = {}", quoted(id)));
    if !input.stdin.is_empty() {
        lines.push(format!("stdin = {}", quoted(&input.stdin.text())));
    }
    if !input.args.is_empty() {
        lines.push(format!("args = {}", list(&input.args)));
    }
    if case.has_calls() {
        lines.push(format!("calls = {}", quoted(&calls_of(case))));
    }
    if case.has_code() {
        lines.push(format!("code = {}", quoted(&input.code)));
    }
    for (name, data) in &input.fixtures {
        // The exercise's shared fixtures reach every case anyway.
        if case.recipe.script.fixtures.contains_key(name) {
            lines.push(format!(
                "fixtures.{} = {}",
                quoted(name),
                quoted(&data.text())
            ));
        }
    }
    let output_files = &case.comparison().output_files;
    if !output_files.is_empty() {
        lines.push(format!("output_files = {}", list(output_files)));
    }
    lines.join("\n")
}

/// Writes the calls, with each exception that they expect: `bless` never records one.
fn calls_of(case: &Case) -> String {
    let mut exceptions = case.expected.answers.clone();
    for answer in &mut exceptions {
        if !matches!(answer, Some(Answer::Raises(_))) {
            *answer = None;
        }
    }
    let has_long_statement = case.input.calls.iter().any(|call| call.text.contains('\n'));
    if has_long_statement || exceptions.iter().any(Option::is_some) {
        return write_session(&case.input.calls, &exceptions);
    }
    case.input.calls.iter().map(|call| &call.text).join("\n")
}

/// Quotes text as a TOML string on one line, so that indenting it changes nothing. A JSON string
/// serves for that.
pub fn quoted(text: &str) -> String {
    json::text(&text).trim_end().into()
}

fn list(items: &[String]) -> String {
    format!("[{}]", items.iter().map(|item| quoted(item)).join(", "))
}

/// Draws TOML indented and never wrapped, so that it can be copied.
pub fn draw_toml(page: &mut Page, toml: &str) {
    for line in toml.lines() {
        page.push(Line::of(Tone::Typed, format!("      {line}")));
    }
}
