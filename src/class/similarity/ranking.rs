//! Ranks the pairs of students, each by the exercise in which they are most alike.

use super::{
    candidates::{every_pair, likely_pairs},
    evidence::Evidence,
    rarity::Rarity,
    work::{Cohort, Work},
};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use std::collections::HashSet;

/// The score from which a pair stands out, in a class too small to say what is usual.
const USUAL_BAR: f32 = 0.65;
const FEWEST_TO_SET_A_BAR: usize = 8;
const LOWEST_BAR: f32 = 0.55;
/// How far above the usual score a pair has to be.
const MARGIN: f32 = 0.3;
/// Up to this many works, every pair is scored.
const MOST_FOR_EVERY_PAIR: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// The likely pairs, and none of an exercise that is too short.
    Usual,
    /// The likely pairs of every exercise.
    EveryExercise,
    EveryPair,
}

pub struct Findings<'a> {
    /// Those that stand out come first, and the most alike first among each.
    pub pairs: Vec<Pair<'a>>,
    /// The exercises in which honest solutions look alike.
    pub too_short: Vec<&'a str>,
    rarities: Vec<Rarity>,
}

#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub exercise: &'a str,
    /// This one is of the present term.
    pub a: &'a Work,
    pub b: &'a Work,
    pub score: f32,
    /// Whether it stands out from its class, and is worth a person's time.
    pub is_notable: bool,
    cohort: usize,
}

impl<'a> Findings<'a> {
    /// In each cohort, the works of past terms come last.
    pub fn of(cohorts: &'a [Cohort], reach: Reach) -> Findings<'a> {
        let mut findings = Findings {
            pairs: Vec::new(),
            too_short: Vec::new(),
            rarities: Vec::new(),
        };
        for (index, cohort) in cohorts.iter().enumerate() {
            let rarity = Rarity::of(cohort);
            let is_too_short = rarity.is_too_short();
            if is_too_short {
                findings.too_short.push(&cohort.exercise);
            }
            if !is_too_short || reach != Reach::Usual {
                findings
                    .pairs
                    .extend(pairs_in(index, cohort, &rarity, reach));
            }
            findings.rarities.push(rarity);
        }
        findings.pairs.sort_by(|one, other| {
            other
                .is_notable
                .cmp(&one.is_notable)
                .then(other.score.total_cmp(&one.score))
        });
        if cohorts.len() > 1 {
            let mut seen = HashSet::new();
            findings
                .pairs
                .retain(|it| seen.insert([it.a.person(), it.b.person()]));
        }
        findings
    }

    pub fn notable(&self) -> &[Pair<'a>] {
        &self.pairs[..self.pairs.partition_point(|pair| pair.is_notable)]
    }

    pub fn evidence(&self, pair: &Pair<'a>) -> Evidence<'a> {
        Evidence::of(pair.a, pair.b, &self.rarities[pair.cohort])
    }
}

fn pairs_in<'a>(index: usize, cohort: &'a Cohort, rarity: &Rarity, reach: Reach) -> Vec<Pair<'a>> {
    let works = &cohort.works;
    let candidates = if reach == Reach::EveryPair || works.len() <= MOST_FOR_EVERY_PAIR {
        every_pair(works, rarity)
    } else {
        likely_pairs(works, rarity)
    };
    let scores: Vec<f32> = candidates
        .par_iter()
        .map(|&(a, b)| rarity.score(works, a, b))
        .collect();
    let mut closest = vec![0.0_f32; works.len()];
    for (&(a, b), &score) in candidates.iter().zip(&scores) {
        closest[a] = closest[a].max(score);
        closest[b] = closest[b].max(score);
    }
    let bar = bar_for(closest);
    let pairs = candidates
        .into_iter()
        .zip(scores)
        .map(|((a, b), score)| Pair {
            exercise: &cohort.exercise,
            a: &works[a],
            b: &works[b],
            score,
            is_notable: score >= bar,
            cohort: index,
        });
    pairs.collect()
}

/// Returns the score from which a pair stands out, given each work's score with its closest other.
/// What is usual goes by the lowest quarter, which is honest even where half the class has copied.
fn bar_for(mut closest: Vec<f32>) -> f32 {
    closest.retain(|score| *score > 0.0);
    if closest.len() < FEWEST_TO_SET_A_BAR {
        return USUAL_BAR;
    }
    closest.sort_by(f32::total_cmp);
    let usual = closest[closest.len() / 4];
    (usual + MARGIN).min(usual.midpoint(1.0)).max(LOWEST_BAR)
}
