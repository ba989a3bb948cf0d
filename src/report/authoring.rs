//! What authors are shown by `check --mutants` and `fuzz`: changed lines, and cases ready to paste.

use super::{Line, Page, Tone};
use crate::model::Case;

/// A line before and after a change, with the changed part marked.
pub fn changed_line(page: &mut Page, before: &str, after: &str) {
    let start: usize = before
        .chars()
        .zip(after.chars())
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum();
    let ends = before[start..]
        .chars()
        .rev()
        .zip(after[start..].chars().rev());
    let end: usize = ends
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum();
    for (sign, text, tone, word) in [
        ('-', before, Tone::Expected, Tone::ExpectedWord),
        ('+', after, Tone::Actual, Tone::ActualWord),
    ] {
        let line = Line::of(tone, format!("    {sign} {}", &text[..start]))
            .and(word, &text[start..text.len() - end]);
        page.push(line.and(tone, &text[text.len() - end..]));
    }
}

/// A TOML string on one line, so that indenting it changes nothing.
pub fn quoted(text: &str) -> String {
    super::json::text(&text).trim_end().into()
}

/// The case as TOML. `bless` will record what it expects.
pub fn pasteable(case: &Case, id: &str) -> String {
    let (input, recipe) = (&case.input, &case.recipe);
    let list = |items: &[String]| {
        format!(
            "[{}]",
            items
                .iter()
                .map(|item| quoted(item))
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let calls: Vec<&str> = input.calls.iter().map(|call| call.text.as_str()).collect();
    let own = input
        .fixtures
        .iter()
        .filter(|(name, _)| recipe.script.fixtures.contains_key(*name));
    let mut lines = vec![
        "[[criterion.case]]".to_string(),
        format!("id = {}", quoted(id)),
    ];
    lines.extend(
        (!input.stdin.is_empty()).then(|| format!("stdin = {}", quoted(&input.stdin.text()))),
    );
    lines.extend((!input.args.is_empty()).then(|| format!("args = {}", list(&input.args))));
    lines.extend((!calls.is_empty()).then(|| format!("calls = {}", quoted(&calls.join("\n")))));
    lines.extend(
        own.map(|(name, data)| format!("fixtures.{} = {}", quoted(name), quoted(&data.text()))),
    );
    lines.extend(
        (!recipe.kind.comparison().output_files.is_empty()).then(|| {
            format!(
                "output_files = {}",
                list(&recipe.kind.comparison().output_files)
            )
        }),
    );
    lines.join("\n")
}

pub fn code(page: &mut Page, text: &str) {
    page.lines.extend(
        text.lines()
            .map(|line| Line::of(Tone::Typed, format!("      {line}"))),
    );
}
