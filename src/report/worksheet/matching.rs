//! Which rows of a worksheet are each submission's. Where that is in doubt, none are.

use super::Row;
use crate::model::{
    SubmissionReport,
    text::{name_key, name_parts},
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Matching {
    /// For each submission. A team has a row for each member.
    pub rows: Vec<Vec<usize>>,
    /// The submissions and rows that have one id and different names.
    pub conflicts: Vec<(usize, usize)>,
}

type Index = BTreeMap<String, Vec<usize>>;

fn index(rows: &[Row], key: impl Fn(&Row) -> String) -> Index {
    let mut index = Index::new();
    for (at, row) in rows.iter().enumerate() {
        index.entry(key(row)).or_default().push(at);
    }
    index.remove("");
    index
}

pub fn matching(rows: &[Row], submissions: &[SubmissionReport]) -> Matching {
    let by_id = index(rows, |row| row.id.clone());
    let by_name = index(rows, |row| in_any_order(&row.name));
    let by_group = index(rows, |row| in_order(&row.group));
    // One name on every row is a placeholder, as in an anonymised worksheet.
    let has_names = by_name.len() > 1 || rows.len() < 3;
    let mut matching = Matching::default();
    for (at, submission) in submissions.iter().enumerate() {
        let own_rows = match &submission.id {
            Some(id) => by_id.get(id),
            None => by_name.get(&in_any_order(&submission.name)),
        };
        // Namesakes are never guessed between.
        let own_row = own_rows.filter(|rows| rows.len() == 1).map(|rows| rows[0]);
        let team = by_group.get(&in_order(&submission.name));
        matching.rows.push(match (team, own_row) {
            // A team's number is its group's, and any participant may have the same.
            (Some(members), _) => members.clone(),
            (None, Some(row)) if !has_names || is_same_person(&submission.name, &rows[row]) => {
                vec![row]
            }
            (None, Some(row)) => {
                matching.conflicts.push((at, row));
                Vec::new()
            }
            (None, None) => Vec::new(),
        });
    }
    let mut claims = vec![0; rows.len()];
    for &row in matching.rows.iter().flatten() {
        claims[row] += 1;
    }
    for rows in &mut matching.rows {
        rows.retain(|&row| claims[row] == 1);
    }
    matching
}

fn in_order(name: &str) -> String {
    name_key(&name_parts(name))
}

fn in_any_order(name: &str) -> String {
    let mut parts = name_parts(name);
    parts.sort();
    parts.join(" ")
}

/// Moodle writes `Ana Lima`; Canvas writes `limaana` for `Lima, Ana`, and may drop accented letters.
fn is_same_person(name: &str, row: &Row) -> bool {
    let own: BTreeSet<String> = name_parts(name).into_iter().collect();
    // Under anonymous grading the name is a placeholder, such as `Participant`.
    let listed = [&row.name, &row.label].map(|text| BTreeSet::from_iter(name_parts(text)));
    if own.is_empty()
        || listed
            .iter()
            .any(|words| own.is_subset(words) || words.is_subset(&own) && !words.is_empty())
    {
        return true;
    }
    let without_accented: String = row.name.chars().filter(char::is_ascii).collect();
    [&row.name, &without_accented]
        .into_iter()
        .any(|listed| letters(listed) == letters(name))
}

fn letters(name: &str) -> Vec<char> {
    let mut letters: Vec<char> = name_parts(name).concat().chars().collect();
    letters.sort();
    letters
}
