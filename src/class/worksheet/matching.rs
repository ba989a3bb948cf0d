//! Which rows of a worksheet are each submission's. Where that is in doubt, none are.
//!
//! A submission named after a team takes all of the team's rows. Any other takes the one row with
//! its id or, if it has no id, with its name.

use super::layout::StudentRow;
use crate::model::{
    SubmissionReport,
    text::{name_key, name_parts},
};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// One name on this many rows, and no other, is a placeholder, as in an anonymised worksheet.
const FEWEST_PLACEHOLDERS: usize = 3;

/// The result of `match_rows`. Submissions and rows are indices into the lists that it was given.
#[derive(Default)]
pub struct Matching {
    /// The rows of each submission.
    pub rows: Vec<Vec<usize>>,
    pub clashes: Vec<NameClash>,
}

/// A submission and a row that have one id and different names.
pub struct NameClash {
    pub submission: usize,
    pub row: usize,
}

pub fn match_rows(rows: &[StudentRow], submissions: &[SubmissionReport]) -> Matching {
    let index = RowIndex::new(rows);
    let has_real_names = index.by_name.len() > 1 || rows.len() < FEWEST_PLACEHOLDERS;
    let mut matching = Matching::default();
    for (submission_index, submission) in submissions.iter().enumerate() {
        let mut own_rows = Vec::new();
        // Teams are tried first: a team's id is its group's, which may equal a participant's.
        if let Some(members) = index.by_team.get(&team_key(&submission.name)) {
            own_rows.extend(members);
        } else if let Some(row) = index.only_row_of(submission) {
            if has_real_names && !is_same_person(&submission.name, &rows[row]) {
                matching.clashes.push(NameClash {
                    submission: submission_index,
                    row,
                });
            } else {
                own_rows.push(row);
            }
        }
        matching.rows.push(own_rows);
    }
    drop_contested_rows(&mut matching);
    matching
}

/// Takes away each row that two submissions claim, so that neither gets it.
fn drop_contested_rows(matching: &mut Matching) {
    let claims = matching.rows.iter().flatten().copied().counts();
    for rows in &mut matching.rows {
        rows.retain(|row| claims[row] == 1);
    }
}

struct RowIndex {
    by_id: BTreeMap<String, Vec<usize>>,
    by_name: BTreeMap<String, Vec<usize>>,
    by_team: BTreeMap<String, Vec<usize>>,
}

impl RowIndex {
    fn new(rows: &[StudentRow]) -> RowIndex {
        RowIndex {
            by_id: grouped(rows, |row| row.id.clone()),
            by_name: grouped(rows, |row| person_key(&row.name)),
            by_team: grouped(rows, |row| team_key(&row.group)),
        }
    }

    /// Finds the row with the submission's id or, if it has no id, with its name. Returns `None` if
    /// several rows fit, so that namesakes are never guessed between.
    fn only_row_of(&self, submission: &SubmissionReport) -> Option<usize> {
        let rows = match &submission.id {
            Some(id) => self.by_id.get(id)?,
            None => self.by_name.get(&person_key(&submission.name))?,
        };
        rows.iter().copied().exactly_one().ok()
    }
}

/// Groups the indices of the rows by `key`. Rows with an empty key are left out.
fn grouped(rows: &[StudentRow], key: fn(&StudentRow) -> String) -> BTreeMap<String, Vec<usize>> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        groups.entry(key(row)).or_default().push(index);
    }
    groups.remove("");
    groups
}

/// Returns a key that is equal for `Team 1` and `team_1`. The order of the words counts.
fn team_key(name: &str) -> String {
    name_key(&name_parts(name))
}

/// Returns a key that is equal for `Ana Lima` and `Lima, Ana`.
fn person_key(name: &str) -> String {
    name_parts(name).iter().sorted().join(" ")
}

fn is_same_person(name: &str, row: &StudentRow) -> bool {
    // Under anonymous grading, a submission is named after the row's label: `Participant`.
    if one_shortens_the_other(name, &row.name) || one_shortens_the_other(name, &row.label) {
        return true;
    }
    // Canvas writes `limaana` for `Lima, Ana`, and may drop the accented letters.
    let without_accented: String = row.name.chars().filter(char::is_ascii).collect();
    let letters = sorted_letters(name);
    letters == sorted_letters(&row.name) || letters == sorted_letters(&without_accented)
}

/// Whether all the words of one name are in the other. An empty cell shortens no name.
fn one_shortens_the_other(handed_in: &str, listed: &str) -> bool {
    let handed_in = BTreeSet::from_iter(name_parts(handed_in));
    let listed = BTreeSet::from_iter(name_parts(listed));
    handed_in.is_subset(&listed) || (!listed.is_empty() && listed.is_subset(&handed_in))
}

fn sorted_letters(name: &str) -> Vec<char> {
    name_parts(name).concat().chars().sorted().collect()
}

#[cfg(test)]
mod tests {
    use super::{StudentRow, SubmissionReport, is_same_person, match_rows};

    fn row(name: &str) -> StudentRow {
        StudentRow {
            name: name.into(),
            ..StudentRow::default()
        }
    }

    fn submission(name: &str) -> SubmissionReport {
        SubmissionReport {
            name: name.into(),
            ..SubmissionReport::default()
        }
    }

    #[test]
    fn a_name_is_known_as_each_platform_spells_it() {
        for name in ["José Lima", "Jose", "limajose", "limajos"] {
            assert!(is_same_person(name, &row("Lima, José")), "{name}");
        }
        assert!(!is_same_person("Ana Lima", &row("Lima, José")));
    }

    #[test]
    fn namesakes_and_rivals_for_one_row_get_none() {
        let rows = ["Ana", "Ana", "Bia", "Lima, Caio"].map(row);
        let submissions = ["ana", "bia", "Bia", "Caio Lima"].map(submission);
        let matched = match_rows(&rows, &submissions).rows;
        assert_eq!(matched, [vec![], vec![], vec![], vec![3]]);
    }
}
