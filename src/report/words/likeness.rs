//! Sentences on what two submissions share. They state facts, and leave the judgement to the reader.

use super::catalogue::{Words, say};
use crate::class::{Evidence, Findings, SharedKind, Work, groups_of};
use crate::model::text::shorten;
use itertools::Itertools;

const LONGEST_QUOTE: usize = 60;

/// Names a student, with their id and any past term.
pub fn person(work: &Work) -> String {
    let details = [&work.id, &work.earlier].into_iter().flatten().join(", ");
    if details.is_empty() {
        return work.name.clone();
    }
    format!("{} ({details})", work.name)
}

/// Names the members of each group of students whose work is alike.
pub fn group_sentences(words: Words, findings: &Findings) -> Vec<String> {
    let mut sentences = Vec::new();
    for group in groups_of(findings.notable()) {
        let names = group.iter().map(|it| person(it)).join(", ");
        sentences.push(say!(words, "group", count = group.len(), names = names));
    }
    sentences
}

pub fn evidence_sentences(words: Words, evidence: &Evidence) -> Vec<String> {
    let mut statements = say!(
        words,
        "same-statements",
        count = evidence.matching_statements(),
        total = evidence.statements
    );
    if evidence.is_identical {
        statements = say!(words, "identical");
    }
    let unique = evidence.unique_statements();
    if unique > 0 && !evidence.is_identical {
        statements += &format!(" {}", say!(words, "unique-statements", count = unique));
    }
    let mut sentences = vec![statements];
    if let Some(answers) = &evidence.answers {
        let others = others(words, answers.others);
        sentences.push(say!(
            words,
            "same-wrong-answers",
            count = answers.cases,
            others = others
        ));
    }
    for shared in &evidence.shared {
        let key = match shared.kind {
            SharedKind::Comment => "same-comments",
            SharedKind::Text => "same-strings",
            SharedKind::Name => "same-names",
            _ => "same-words",
        };
        let mut quotes = shared
            .quotes
            .iter()
            .map(|it| format!("`{}`", shorten(it, LONGEST_QUOTE)));
        sentences.push(say!(
            words,
            key,
            others = others(words, shared.others),
            quotes = quotes.join(", ")
        ));
    }
    sentences
}

fn others(words: Words, count: u32) -> String {
    match count {
        0 => say!(words, "nobody-else"),
        _ => say!(words, "few-others", count = count),
    }
}

/// Says which exercises are too short to compare, and whether any pair stands out in the rest.
pub fn summary_sentences(words: Words, findings: &Findings) -> Vec<String> {
    let mut sentences = Vec::new();
    for exercise in &findings.too_short {
        let sentence = say!(words, "too-short");
        sentences.push(match *exercise {
            "" => sentence,
            _ => format!("{exercise}: {sentence}"),
        });
    }
    let count = findings.notable().len();
    if count > 0 {
        sentences.push(say!(words, "notable-pairs", count = count));
    } else if findings.too_short.is_empty() || !findings.pairs.is_empty() {
        sentences.push(say!(words, "no-notable-pair"));
    }
    sentences
}
