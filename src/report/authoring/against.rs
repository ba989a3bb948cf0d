//! What `check --against` shows: the cases that an exercise lacks, and whom each would expose.

use super::paste::{draw_toml, pasteable};
use crate::engine::author::{Audit, Gap};
use crate::engine::cases::Standing;
use crate::model::Digest;
use crate::report::{Line, Page, Tone};
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_NAMES: usize = 8;

pub fn draw(page: &mut Page, audit: &Audit) {
    let lead = if audit.gaps.iter().any(Gap::shows_a_bug) {
        Line::of(Tone::Bad, "  ✗ ")
    } else if audit.gaps.is_empty() && audit.inputs > 0 {
        Line::of(Tone::Good, "  ✓ ")
    } else {
        Line::of(Tone::Warning, "  ? ")
    };
    page.prose(lead, Tone::Plain, &summary(audit));
    if audit.set_aside > 0 {
        let text = format!(
            "{} more were set aside: most of those submissions fail them, so the statement may \
             not allow them.",
            audit.set_aside
        );
        page.prose(Line::of(Tone::Plain, "    "), Tone::Dim, &text);
    }
    for (index, gap) in audit.gaps.iter().enumerate() {
        page.gap();
        page.prose(
            Line::of(Tone::Plain, "    "),
            Tone::Strong,
            &whom(gap, index),
        );
        page.prose(Line::of(Tone::Plain, "    "), Tone::Plain, &advice(gap));
        draw_toml(page, &as_toml(gap));
    }
}

fn summary(audit: &Audit) -> String {
    let Audit {
        full_marks, inputs, ..
    } = *audit;
    let differing: usize = audit.gaps.iter().map(|gap| gap.exposed.len()).sum();
    let sure = audit.gaps.iter().filter(|gap| gap.shows_a_bug());
    let exposed: usize = sure.map(|gap| gap.exposed.len()).sum();
    if full_marks == 0 {
        "no submission has full marks, so there is none to search".into()
    } else if inputs == 0 {
        "no submission was searched: new inputs need a reference, and a case with a `count`, \
         or with numbers or lists to vary"
            .into()
    } else if differing == 0 {
        format!("full marks hold on new inputs ({full_marks} submitted, {inputs} inputs)")
    } else if exposed == 0 {
        format!(
            "the reference and {differing} of {full_marks} submitted differ, but only beyond your \
             cases ({inputs} new inputs)"
        )
    } else {
        format!(
            "failed: full marks hide a bug in {exposed} of {full_marks} submitted ({inputs} new inputs)"
        )
    }
}

fn whom(gap: &Gap, index: usize) -> String {
    let count = gap.exposed.len();
    let more = if index == 0 { "" } else { " more" };
    let names = gap.exposed.iter().take(MOST_NAMES).join(", ");
    let ending = if count > MOST_NAMES { ", …" } else { "." };
    let verb = if gap.shows_a_bug() {
        "exposes"
    } else {
        "would fail"
    };
    format!("This case {verb} {count}{more}: {names}{ending}")
}

fn advice(gap: &Gap) -> String {
    let criterion = &gap.case.recipe.criterion;
    let paste = format!("paste it under criterion `{criterion}`, and bless:");
    match gap.standing {
        Standing::FromTemplate => format!("A template drew it. To keep it, {paste}"),
        Standing::LikeTheCases => {
            format!("It imitates your cases. If the statement allows it, {paste}")
        }
        Standing::BeyondTheCases => {
            format!("It goes beyond your cases. If the statement allows it, {paste}")
        }
    }
}

fn as_toml(gap: &Gap) -> String {
    // Named by its input, so that a later search does not propose the same id for another.
    let digest = Digest::default()
        .text(format!("{:?}", gap.case.input))
        .hex();
    pasteable(&gap.case, &format!("missed-{}", &digest[..4]))
}

pub fn as_json(audit: &Audit) -> Value {
    let cases = audit.gaps.iter().map(|gap| {
        json!({
            "criterion": gap.case.recipe.criterion,
            "from_template": gap.standing == Standing::FromTemplate,
            "beyond_the_cases": !gap.shows_a_bug(),
            "exposes": gap.exposed,
            "case": as_toml(gap),
        })
    });
    json!({
        "full_marks": audit.full_marks,
        "inputs": audit.inputs,
        "set_aside": audit.set_aside,
        "cases": Vec::from_iter(cases),
    })
}
