//! What `check --mutants` shows of each survivor: its changed line, and what to paste to deal with
//! it.

use super::paste::{draw_toml, pasteable, quoted};
use crate::engine::author::{Killer, Mutation, Survivor};
use crate::report::{Line, Page, Tone};
use serde_json::{Value, json};

/// Draws each mutant that kept full marks. `reference` is the mutated file's path in `reference/`.
pub fn draw_survivors(page: &mut Page, reference: &str, mutation: &Mutation) {
    for (index, survivor) in mutation.survivors.iter().enumerate() {
        let mutant = &survivor.mutant;
        let title = format!("    reference/{reference}:{} keeps full marks", mutant.line);
        page.gap();
        page.push(Line::of(Tone::Strong, title));
        draw_changed_line(page, &mutant.before, &mutant.after);
        page.prose(
            Line::of(Tone::Plain, "    "),
            Tone::Plain,
            &advice(survivor),
        );
        match killer_as_toml(survivor, index) {
            Some(case) => draw_toml(page, &case),
            None => draw_toml(page, &mark_as_equivalent(&mutant.after)),
        }
    }
}

/// Draws the line before and after the mutation, with only what differs marked.
fn draw_changed_line(page: &mut Page, before: &str, after: &str) {
    let start = &before[..common_prefix_len(before.chars(), after.chars())];
    let old = &before[start.len()..];
    let new = &after[start.len()..];
    let end = &old[old.len() - common_prefix_len(old.chars().rev(), new.chars().rev())..];
    page.push(
        Line::of(Tone::Expected, format!("    - {start}"))
            .and(Tone::ExpectedWord, &old[..old.len() - end.len()])
            .and(Tone::Expected, end),
    );
    page.push(
        Line::of(Tone::Actual, format!("    + {start}"))
            .and(Tone::ActualWord, &new[..new.len() - end.len()])
            .and(Tone::Actual, end),
    );
}

/// Returns the length in bytes of the characters that both sequences begin with.
fn common_prefix_len(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    let shared = one.zip(other).take_while(|(a, b)| a == b);
    shared.map(|(c, _)| c.len_utf8()).sum()
}

fn advice(survivor: &Survivor) -> String {
    match &survivor.killer {
        Some(Killer::Drawn(case)) => format!(
            "This case kills it. Paste it under criterion `{}`, and bless:",
            case.recipe.criterion
        ),
        Some(Killer::Nudged(case)) => format!(
            "No template draws a case that kills it, but this one does. If the statement allows \
             its input, paste it under criterion `{}`, and bless:",
            case.recipe.criterion
        ),
        None => "No input was found that tells it apart. If none can, say so at the end of \
                 exercise.toml:"
            .into(),
    }
}

/// Returns a case that kills the survivor, if one was found. The survivor's `index` keeps apart the
/// ids of two cases for one line.
fn killer_as_toml(survivor: &Survivor, index: usize) -> Option<String> {
    let id = format!("line-{}-{}", survivor.mutant.line, index + 1);
    Some(pasteable(survivor.killer.as_ref()?.case(), &id))
}

fn mark_as_equivalent(line: &str) -> String {
    format!(
        "[[equivalent_mutant]]\nline = {}\nreason = \"...\"",
        quoted(line)
    )
}

pub fn as_json(mutation: &Mutation) -> Value {
    let mut survivors = Vec::new();
    for (index, survivor) in mutation.survivors.iter().enumerate() {
        survivors.push(json!({
            "line": survivor.mutant.line,
            "before": survivor.mutant.before,
            "after": survivor.mutant.after,
            "case": killer_as_toml(survivor, index),
        }));
    }
    json!({
        "killed": mutation.killed,
        "equivalent": mutation.equivalent,
        "survivors": survivors,
    })
}
