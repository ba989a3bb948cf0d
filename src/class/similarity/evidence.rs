//! What two works share, and how few others do, for a person to judge.

use super::{
    features::{Kind, features_of},
    rarity::Rarity,
    statements::{Reading, Statement, read},
    stretches::{Stretch, stretches},
    work::Work,
};
use itertools::Itertools;
use std::collections::HashSet;

const MOST_QUOTED: usize = 4;
/// A word is worth quoting if at most one in this many others has it.
const ONE_IN: usize = 20;

pub struct Evidence<'a> {
    pub stretches: Vec<Stretch>,
    pub is_identical: bool,
    /// How many statements the shorter work has, beyond those that it was given.
    pub statements: usize,
    pub shared: Vec<Shared<'a>>,
    /// The number of cases with the same wrong answers, and of other works that give them all.
    pub answers: Option<SharedAnswers>,
}

/// Rare names, strings, comments or words that both works have.
pub struct Shared<'a> {
    pub kind: Kind,
    pub quotes: Vec<&'a str>,
    /// The most other works that have any one of them.
    pub others: u32,
}

pub struct SharedAnswers {
    pub cases: usize,
    pub others: u32,
}

impl<'a> Evidence<'a> {
    pub(super) fn of(a: &'a Work, b: &'a Work, rarity: &Rarity) -> Evidence<'a> {
        let ours = read(&a.files);
        let theirs = read(&b.files);
        let [our_statements, their_statements] =
            [&ours, &theirs].map(|it| own_statements(it, rarity));
        let answers = a.wrong_answers.zip(b.wrong_answers);
        let answers = answers.filter(|(one, other)| one.digest == other.digest);
        let [our_texts, their_texts] =
            [a, b].map(|work| work.files.iter().map(|it| &it.text).sorted());
        Evidence {
            is_identical: our_texts.eq(their_texts),
            stretches: stretches(&our_statements, &their_statements, rarity),
            statements: our_statements.len().min(their_statements.len()),
            shared: shared_words(&ours, &theirs, rarity),
            answers: answers.map(|(one, _)| SharedAnswers {
                cases: one.cases,
                others: rarity.holders_of_answers(one.digest) - 2,
            }),
        }
    }

    pub fn matching_statements(&self) -> usize {
        self.stretches.iter().map(|it| it.sides[0].len()).sum()
    }

    pub fn unique_statements(&self) -> usize {
        self.stretches.iter().map(|it| it.unique).sum()
    }
}

fn own_statements<'r, 'a>(readings: &'r [Reading<'a>], rarity: &Rarity) -> Vec<&'r Statement<'a>> {
    let all = readings.iter().flat_map(|it| &it.statements);
    all.filter(|it| rarity.find(it.shape).is_some()).collect()
}

fn shared_words<'a>(ours: &[Reading<'a>], theirs: &[Reading], rarity: &Rarity) -> Vec<Shared<'a>> {
    let their_keys: HashSet<u64> = features_of(theirs).iter().map(|it| it.key).collect();
    let most_others = (rarity.profiles.len() / ONE_IN).max(1) as u32;
    let mut rare = Vec::new();
    for feature in features_of(ours).into_iter().unique_by(|it| it.key) {
        if !feature.text.is_empty()
            && their_keys.contains(&feature.key)
            && let Some(counted) = rarity.find(feature.key)
            && counted.holders - 2 <= most_others
        {
            rare.push((counted.holders - 2, feature));
        }
    }
    rare.sort_by_key(|(others, it)| (*others, std::cmp::Reverse(it.text.len())));
    let mut all: Vec<Shared> = Vec::new();
    for kind in [Kind::Comment, Kind::Text, Kind::Name, Kind::Word] {
        let mut chosen = Vec::from_iter(rare.iter().filter(|(_, it)| it.kind == kind));
        if kind == Kind::Word {
            // A word says something new only where the sentences around it differ.
            let sentences = rare
                .iter()
                .filter(|(_, it)| matches!(it.kind, Kind::Comment | Kind::Text));
            let sentences = sentences.map(|(_, it)| it.text).join("\n");
            chosen.retain(|(_, word)| !sentences.contains(word.text));
        }
        chosen.truncate(MOST_QUOTED);
        if let Some((others, _)) = chosen.last() {
            all.push(Shared {
                kind,
                others: *others,
                quotes: chosen.iter().map(|(_, it)| it.text).collect(),
            });
        }
    }
    all
}
