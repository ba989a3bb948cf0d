//! The pairs that stand out, each with its evidence and its two sources side by side.

use super::{
    listing::{self, Tinted},
    markup::Markup,
};
use crate::class::{Evidence, Findings, Pair, Work};
use crate::model::Result;
use crate::report::words::{
    Words,
    class::and_more,
    likeness::{evidence_sentences, group_sentences, person, summary_sentences},
};
use serde::Serialize;

/// As many pairs as a class's page shows.
pub const MOST_PAIRS: usize = 30;
/// The style sheet has this many colours for stretches.
const TINTS: usize = 5;

/// The values of `similar.html`.
#[derive(Serialize)]
struct Similar<'a> {
    summary: Vec<String>,
    groups: Vec<String>,
    pairs: Vec<PairCard<'a>>,
    more: Option<String>,
}

#[derive(Serialize)]
struct PairCard<'a> {
    score: String,
    exercise: &'a str,
    sentences: Vec<String>,
    sides: Vec<Side>,
}

#[derive(Serialize)]
struct Side {
    person: String,
    listings: Vec<Markup>,
}

/// Renders the first `count` pairs.
pub fn render(words: Words, findings: &Findings, count: usize) -> Result<Markup> {
    let mut similar = Similar {
        summary: summary_sentences(words, findings),
        groups: group_sentences(words, findings),
        pairs: Vec::new(),
        more: and_more(words, findings.notable().len(), count),
    };
    for pair in findings.pairs.iter().take(count) {
        similar
            .pairs
            .push(card(words, pair, &findings.evidence(pair))?);
    }
    Markup::render(words, "similar.html", &similar)
}

fn card<'a>(words: Words, pair: &Pair<'a>, evidence: &Evidence) -> Result<PairCard<'a>> {
    Ok(PairCard {
        score: words.decimal(format!("{:.2}", pair.score)),
        exercise: pair.exercise,
        sentences: evidence_sentences(words, evidence),
        sides: vec![
            side(words, pair.a, 0, evidence)?,
            side(words, pair.b, 1, evidence)?,
        ],
    })
}

/// `which` is 0 for the pair's first work, and 1 for its second.
fn side(words: Words, work: &Work, which: usize, evidence: &Evidence) -> Result<Side> {
    let mut listings = Vec::new();
    for (index, file) in work.files.iter().enumerate() {
        let mut tinted = Vec::new();
        for (number, stretch) in evidence.stretches.iter().enumerate() {
            let spans = stretch.sides[which]
                .iter()
                .filter(|span| span.file == index);
            tinted.extend(spans.map(|span| Tinted {
                lines: span.lines.clone(),
                stretch: number + 1,
                tint: number % TINTS,
            }));
        }
        listings.push(listing::with_tints(words, file, &tinted)?);
    }
    let person = person(work);
    Ok(Side { person, listings })
}
