//! What `gabarito similar` prints, as text and as JSON.

use super::{
    text::{line::Line, page::Page, tone::Tone},
    view::View,
    words::{
        class::and_more,
        likeness::{evidence_sentences, group_sentences, person, summary_sentences},
        say,
    },
};
use crate::class::{Findings, Pair, Work, groups_of};
use itertools::Itertools;
use serde_json::{Value, json};

/// Draws the first `count` pairs. Those that stand out come with their evidence.
pub fn text(view: &View, findings: &Findings, count: usize) -> Page {
    let words = view.words;
    let mut page = view.page();
    for sentence in summary_sentences(words, findings) {
        page.say(Tone::Strong, &sentence);
    }
    for sentence in group_sentences(words, findings) {
        page.say(Tone::Plain, &sentence);
    }
    let shown = &findings.pairs[..count.min(findings.pairs.len())];
    let (notable, ordinary) = shown.split_at(findings.notable().len().min(shown.len()));
    for pair in notable {
        page.gap();
        draw_pair(&mut page, view, pair, Tone::Strong);
        for sentence in evidence_sentences(words, &findings.evidence(pair)) {
            page.prose(Line::of(Tone::Plain, "      "), Tone::Plain, &sentence);
        }
    }
    if let Some(more) = and_more(words, findings.notable().len(), notable.len()) {
        page.gap();
        page.say(Tone::Dim, &more);
    }
    if !ordinary.is_empty() {
        page.gap();
        page.say(Tone::Dim, &say!(words, "ordinary-pairs"));
    }
    for pair in ordinary {
        draw_pair(&mut page, view, pair, Tone::Dim);
    }
    page
}

fn draw_pair(page: &mut Page, view: &View, pair: &Pair, tone: Tone) {
    let score = view.words.decimal(format!("{:.2}  ", pair.score));
    let parts = [person(pair.a), person(pair.b), pair.exercise.into()];
    page.prose(
        Line::of(tone, score),
        tone,
        &parts.iter().filter(|it| !it.is_empty()).join(" · "),
    );
}

pub fn json(findings: &Findings, count: usize) -> Value {
    let groups = groups_of(findings.notable());
    let groups = groups
        .iter()
        .map(|group| Vec::from_iter(group.iter().map(|it| &it.name)));
    json!({
        "format": 1,
        "pairs": Vec::from_iter(findings.pairs.iter().take(count).map(pair_json)),
        "groups": Vec::from_iter(groups),
        "too_short": findings.too_short,
    })
}

fn pair_json(pair: &Pair) -> Value {
    let Work { earlier, .. } = pair.b;
    let mut fields = json!({
        "a": pair.a.name,
        "b": pair.b.name,
        "score": (f64::from(pair.score) * 1e4).round() / 1e4,
        "notable": pair.is_notable,
    });
    let exercise = Some(pair.exercise).filter(|id| !id.is_empty());
    let optional = [
        ("a_id", pair.a.id.as_deref()),
        ("b_id", pair.b.id.as_deref()),
        ("earlier", earlier.as_deref()),
        ("exercise", exercise),
    ];
    for (key, value) in optional.into_iter().filter(|(_, value)| value.is_some()) {
        fields[key] = json!(value);
    }
    fields
}
