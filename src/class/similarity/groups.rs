//! Finds the groups in which work seems to have gone round.

use super::{ranking::Pair, work::Work};
use itertools::Itertools;
use std::collections::HashMap;

/// Returns each set of three or more students that the pairs connect, in the order of its best pair.
pub fn groups_of<'a>(pairs: &[Pair<'a>]) -> Vec<Vec<&'a Work>> {
    let mut groups: Vec<Vec<&Work>> = Vec::new();
    let mut group_of = HashMap::new();
    for pair in pairs {
        let [a, b] = [pair.a, pair.b].map(|work| {
            *group_of.entry(work.person()).or_insert_with(|| {
                groups.push(vec![work]);
                groups.len() - 1
            })
        });
        if a != b {
            let joining = std::mem::take(&mut groups[a.max(b)]);
            group_of.extend(joining.iter().map(|work| (work.person(), a.min(b))));
            groups[a.min(b)].extend(joining);
        }
    }
    groups.into_iter().filter(|it| it.len() > 2).collect_vec()
}
