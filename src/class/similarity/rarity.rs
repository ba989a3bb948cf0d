//! Counts who has each feature, and scores two works by the rare features that they share.

use super::{
    features::{Kind, features_of},
    score::{Weights, likeness, scarcity, surprise},
    statements::read,
    work::{Cohort, Work},
};
use crate::model::Grammar;
use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use std::collections::{HashMap, HashSet};

/// Honest solutions look alike if most have fewer tokens than this that are their own.
const FEWEST_OWN_TOKENS: usize = 45;
/// Works are read this many at a time, to bound the memory that their features take.
const BATCH: usize = 256;

pub struct Rarity {
    index_by_key: HashMap<u64, u32>,
    pub features: Vec<Counted>,
    /// One for each work of the cohort.
    pub profiles: Vec<Profile>,
    /// How many works have each set of wrong answers.
    answers: HashMap<u128, u32>,
}

pub struct Counted {
    kind: Kind,
    grammar: Grammar,
    /// How many works have it.
    pub holders: u32,
    pub weight: f32,
}

#[derive(Default)]
pub struct Profile {
    /// Sorted indices into the features.
    pub features: Vec<u32>,
    weights: Weights,
    /// The key and the number of tokens of each statement.
    statements: Vec<(u64, usize)>,
}

/// What is kept of a work's features until they are counted.
struct Extract {
    features: Vec<(u64, Kind, Grammar)>,
    statements: Vec<(u64, usize)>,
}

impl Rarity {
    pub fn of(cohort: &Cohort) -> Rarity {
        let given = HashSet::from_iter(features_of(&read(&cohort.given)).iter().map(|it| it.key));
        let answers = cohort.works.iter().filter_map(|work| work.wrong_answers);
        let answers = answers.counts_by(|it| it.digest).into_iter();
        let mut rarity = Rarity {
            index_by_key: HashMap::new(),
            features: Vec::new(),
            profiles: Vec::new(),
            answers: answers
                .map(|(digest, count)| (digest, count as u32))
                .collect(),
        };
        let mut writers: HashMap<u8, usize> = HashMap::new();
        for works in cohort.works.chunks(BATCH) {
            let extracts: Vec<Extract> = works.par_iter().map(|it| extract(it, &given)).collect();
            for extract in extracts {
                for grammar in extract
                    .features
                    .iter()
                    .map(|it| it.2 as u8)
                    .dedup()
                    .unique()
                {
                    *writers.entry(grammar).or_default() += 1;
                }
                rarity.count(extract);
            }
        }
        rarity.weigh(&writers);
        rarity
    }

    fn count(&mut self, extract: Extract) {
        let mut features = Vec::new();
        for (key, kind, grammar) in extract.features {
            let index = *self.index_by_key.entry(key).or_insert_with(|| {
                self.features.push(Counted {
                    kind,
                    grammar,
                    holders: 0,
                    weight: 0.0,
                });
                self.features.len() as u32 - 1
            });
            self.features[index as usize].holders += 1;
            features.push(index);
        }
        features.sort_unstable();
        self.profiles.push(Profile {
            features,
            statements: extract.statements,
            ..Profile::default()
        });
    }

    /// A feature is rare or common among those who write in its language.
    fn weigh(&mut self, writers: &HashMap<u8, usize>) {
        for feature in &mut self.features {
            let population = writers[&(feature.grammar as u8)];
            let rarity = match feature.kind {
                Kind::Constant => scarcity(feature.holders, population),
                _ => surprise(feature.holders, population),
            };
            feature.weight = feature.kind.worth() * rarity;
        }
        for profile in &mut self.profiles {
            for &index in &profile.features {
                self.features[index as usize].add_to(&mut profile.weights);
            }
        }
    }

    /// Returns `None` for a feature of the starters.
    pub fn find(&self, key: u64) -> Option<&Counted> {
        Some(&self.features[*self.index_by_key.get(&key)? as usize])
    }

    pub fn holders_of_answers(&self, digest: u128) -> u32 {
        self.answers[&digest]
    }

    /// Whether the work has anything that the starters lack.
    pub fn has_its_own(&self, work: usize) -> bool {
        !self.profiles[work].features.is_empty()
    }

    pub fn is_too_short(&self) -> bool {
        let written = self.profiles.iter().filter(|it| !it.features.is_empty());
        let lengths = Vec::from_iter(written.map(|it| self.own_tokens(it)).sorted());
        lengths
            .get(lengths.len() / 2)
            .is_some_and(|median| *median < FEWEST_OWN_TOKENS)
    }

    fn own_tokens(&self, profile: &Profile) -> usize {
        let statements = profile.statements.iter();
        let own = statements.filter(|(key, _)| self.find(*key).is_some_and(|it| it.weight > 0.0));
        own.map(|(_, tokens)| tokens).sum()
    }

    /// Returns the likeness of two of the cohort's works, from 0 to 1.
    pub fn score(&self, works: &[Work], a: usize, b: usize) -> f32 {
        let (ours, theirs) = (&self.profiles[a], &self.profiles[b]);
        let shared = self.shared_weights(&ours.features, &theirs.features);
        let answers = match (works[a].wrong_answers, works[b].wrong_answers) {
            (Some(one), Some(other)) if one.digest == other.digest => {
                surprise(self.holders_of_answers(one.digest), works.len())
            }
            _ => 0.0,
        };
        likeness(shared, ours.weights, theirs.weights, answers)
    }

    fn shared_weights(&self, ours: &[u32], theirs: &[u32]) -> Weights {
        let mut shared = Weights::default();
        let mut theirs = theirs.iter().peekable();
        for index in ours {
            while theirs.next_if(|other| *other < index).is_some() {}
            if theirs.peek() == Some(&index) {
                self.features[*index as usize].add_to(&mut shared);
            }
        }
        shared
    }
}

impl Counted {
    fn add_to(&self, weights: &mut Weights) {
        match self.kind {
            Kind::Constant => weights.constants += self.weight,
            kind if kind.is_structure() => weights.structure += self.weight,
            _ => weights.words += self.weight,
        }
    }
}

fn extract(work: &Work, given: &HashSet<u64>) -> Extract {
    let readings = read(&work.files);
    let all = features_of(&readings).into_iter();
    let own = all
        .filter(|it| !given.contains(&it.key))
        .unique_by(|it| it.key);
    let statements = readings.iter().flat_map(|reading| &reading.statements);
    Extract {
        features: own.map(|it| (it.key, it.kind, it.grammar)).collect(),
        statements: statements.map(|it| (it.shape, it.tokens.len())).collect(),
    }
}
