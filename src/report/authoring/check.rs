//! What `check` shows: for each exercise, a line for each claim, with the mistakes of those that
//! fail.

use super::{against, mutants};
use crate::engine::author::{CheckedClaim, ExerciseCheck, Mutation};
use crate::report::{Line, Page, Tone, View, errors};
use serde_json::{Value, json};

/// Renders the checks as coloured text. The result is not a `Page`, since a mistake that quotes a
/// pack's file comes already coloured.
pub fn as_text(checks: &[ExerciseCheck], view: &View) -> String {
    let mut text = String::new();
    for check in checks {
        text += "\n";
        text += &ansi(Line::of(Tone::Strong, &check.id));
        for claim in &check.claims {
            text += &claim_as_text(claim, view);
        }
        if let Some(mutation) = &check.mutation {
            let reference = check.reference.as_deref().unwrap_or_default();
            let mut page = view.page();
            page.push(mutation_claim(mutation));
            mutants::draw_survivors(&mut page, reference, mutation);
            text += &page.ansi();
        }
        if let Some(audit) = &check.audit {
            let mut page = view.page();
            against::draw(&mut page, audit);
            text += &page.ansi();
        }
    }
    let total = match checks.iter().map(ExerciseCheck::mistake_count).sum() {
        0_usize => Line::of(Tone::Good, "All checks pass."),
        count => Line::of(Tone::Bad, format!("{count} to mend.")),
    };
    format!("{text}\n{}", ansi(total))
}

fn claim_as_text(claim: &CheckedClaim, view: &View) -> String {
    let mut text = ansi(mark(claim.holds()).and(Tone::Plain, &claim.text));
    for mistake in &claim.mistakes {
        for line in errors::mistake(mistake, view).lines() {
            text += &format!("    {line}\n");
        }
    }
    text
}

fn mutation_claim(mutation: &Mutation) -> Line {
    let claim = format!(
        "every mutant loses points ({} killed, {} marked as equivalent, {} survived)",
        mutation.killed,
        mutation.equivalent,
        mutation.survivors.len()
    );
    mark(mutation.survivors.is_empty()).and(Tone::Plain, claim)
}

fn mark(holds: bool) -> Line {
    if holds {
        Line::of(Tone::Good, "  ✓ ")
    } else {
        Line::of(Tone::Bad, "  ✗ ").and(Tone::Plain, "failed: ")
    }
}

fn ansi(line: Line) -> String {
    Page::of(line).ansi()
}

pub fn as_json(checks: &[ExerciseCheck]) -> Value {
    json!({
        "format": 1,
        "exercises": Vec::from_iter(checks.iter().map(check_as_json)),
    })
}

fn check_as_json(check: &ExerciseCheck) -> Value {
    json!({
        "id": check.id,
        "checks": Vec::from_iter(check.claims.iter().map(claim_as_json)),
        "mutants": check.mutation.as_ref().map(mutants::as_json),
        "against": check.audit.as_ref().map(against::as_json),
    })
}

fn claim_as_json(claim: &CheckedClaim) -> Value {
    json!({
        "claim": claim.text,
        "faults": Vec::from_iter(claim.mistakes.iter().map(|mistake| &mistake.message)),
    })
}
