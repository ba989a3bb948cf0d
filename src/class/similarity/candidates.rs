//! Picks the pairs that are worth scoring, so that the time grows with the class and not its square.
//!
//! Each work looks up its rarest features, and is paired with those who hold the most of them.

use super::{rarity::Rarity, work::Work};
use itertools::Itertools;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use std::collections::HashMap;

const FEATURES_LOOKED_UP: usize = 200;
/// Of a feature's holders, only this many on each side of a work are asked.
const NEIGHBOURS: usize = 12;
const PARTNERS: usize = 12;

/// Two works, the lower index first.
pub type Indices = (usize, usize);

pub fn every_pair(works: &[Work], rarity: &Rarity) -> Vec<Indices> {
    let written = Vec::from_iter((0..works.len()).filter(|&it| rarity.has_its_own(it)));
    let mut pairs = Vec::new();
    for (position, &a) in written.iter().enumerate() {
        pairs.extend(written[position + 1..].iter().map(|&b| (a, b)));
    }
    pairs.retain(|&(a, b)| are_compared(&works[a], &works[b]));
    pairs
}

pub fn likely_pairs(works: &[Work], rarity: &Rarity) -> Vec<Indices> {
    let mut holders: Vec<Vec<u32>> = vec![Vec::new(); rarity.features.len()];
    for (work, profile) in rarity.profiles.iter().enumerate() {
        for &index in profile
            .features
            .iter()
            .filter(|&&it| is_telling(rarity, it))
        {
            holders[index as usize].push(work as u32);
        }
    }
    let all = (0..works.len()).into_par_iter();
    let mut pairs: Vec<Indices> = all
        .flat_map_iter(|it| pairs_of(it, works, rarity, &holders))
        .collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Past terms are not compared with each other.
fn are_compared(a: &Work, b: &Work) -> bool {
    a.earlier.is_none() || b.earlier.is_none()
}

fn is_telling(rarity: &Rarity, index: u32) -> bool {
    let feature = &rarity.features[index as usize];
    feature.holders > 1 && feature.weight > 0.0
}

fn pairs_of(work: usize, works: &[Work], rarity: &Rarity, holders: &[Vec<u32>]) -> Vec<Indices> {
    let mut telling = rarity.profiles[work].features.clone();
    telling.retain(|&index| is_telling(rarity, index));
    telling.sort_by_key(|&index| rarity.features[index as usize].holders);
    let mut votes: HashMap<usize, f32> = HashMap::new();
    for &index in telling.iter().take(FEATURES_LOOKED_UP) {
        let holders = &holders[index as usize];
        let own = holders.partition_point(|&it| (it as usize) < work);
        let near = holders
            .iter()
            .skip(own.saturating_sub(NEIGHBOURS))
            .take(2 * NEIGHBOURS + 1);
        for &other in near {
            *votes.entry(other as usize).or_default() += rarity.features[index as usize].weight;
        }
    }
    votes.retain(|&other, _| other != work && are_compared(&works[work], &works[other]));
    let best = votes
        .into_iter()
        .k_smallest_by(PARTNERS, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    best.map(|(other, _)| (work.min(other), work.max(other)))
        .collect()
}
