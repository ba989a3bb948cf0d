//! Who is who from one assignment to the next.
//!
//! Moodle gives a student another id in each assignment, so there a name is all that we have. Where
//! several students have one name, nothing is guessed.

use crate::model::{
    Download, Report,
    text::{name_key, name_parts},
};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap};

/// What is equal for one student in every assignment.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Identity {
    CanvasId(String),
    Name(String),
    /// The name and id exactly as written, for a name that is not one student's alone.
    Namesake(String),
}

/// Whether any student is, or may be, in more than one of the reports.
pub fn share_a_student(reports: &[&Report]) -> bool {
    let names = name_keys(reports);
    let mut names = names.iter().flat_map(|of_one| of_one.iter().unique());
    !identities(reports).iter().flatten().all_unique() || !names.all_unique()
}

/// Returns the identity of each student of each report. No two of one report are equal.
pub fn identities(reports: &[&Report]) -> Vec<Vec<Identity>> {
    let have_lasting_ids = reports.iter().all(|report| is_from_canvas(report));
    let names = name_keys(reports);
    let shared = BTreeSet::from_iter(names.iter().flat_map(|it| it.iter().duplicates()));
    let mut all = Vec::new();
    for (report, names) in reports.iter().zip(&names) {
        let titles = report.submissions.iter().map(|it| it.title());
        let repeated = BTreeSet::from_iter(titles.duplicates());
        let mut identities = Vec::new();
        for (submission, name) in report.submissions.iter().zip(names) {
            let title = submission.title();
            identities.push(match &submission.id {
                _ if repeated.contains(&title) => {
                    Identity::Namesake(format!("{title} {} {}", all.len(), identities.len()))
                }
                Some(id) if have_lasting_ids => Identity::CanvasId(id.clone()),
                _ if shared.contains(name) => Identity::Namesake(title),
                _ => Identity::Name(name.clone()),
            });
        }
        all.push(identities);
    }
    all
}

fn is_from_canvas(report: &Report) -> bool {
    report.download == Some(Download::Canvas)
}

/// Returns a key for each student's name. Canvas's `limaana` gets that of `Ana Lima`, if just one
/// name elsewhere can be written so.
fn name_keys(reports: &[&Report]) -> Vec<Vec<String>> {
    let mut by_canvas_name: HashMap<String, BTreeSet<String>> = HashMap::new();
    for report in reports.iter().filter(|report| !is_from_canvas(report)) {
        for submission in &report.submissions {
            let mut parts = name_parts(&submission.name);
            let key = name_key(&parts);
            for _ in 0..parts.len() {
                parts.rotate_right(1);
                by_canvas_name
                    .entry(name_key(&parts))
                    .or_default()
                    .insert(key.clone());
            }
        }
    }
    let mut all = Vec::new();
    for report in reports {
        let mut keys = Vec::new();
        for submission in &report.submissions {
            let key = name_key(&name_parts(&submission.name));
            let others = by_canvas_name.get(&key).filter(|_| is_from_canvas(report));
            let only = others.and_then(|keys| keys.iter().exactly_one().ok());
            keys.push(only.cloned().unwrap_or(key));
        }
        all.push(keys);
    }
    all
}
