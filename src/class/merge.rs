//! Merges saved reports into what one run would have given.
//!
//! They may be the shards of one class, reports of different students, or the assignments of a term.
//! Whatever would lose or repeat a student, or mix grades from different packs, is refused.

use super::{
    confinement::weaker_confinement,
    saved::SavedReport,
    term::{join_term, share_a_student},
};
use crate::model::{Error, Report, Result, Shard, SubmissionReport};
use itertools::Itertools;
use std::collections::BTreeSet;

const MOST_MISSING_SHOWN: usize = 20;

pub fn merge(reports: Vec<SavedReport>) -> Result<Report> {
    let mut submissions = reports.iter().flat_map(|it| &it.report.submissions);
    // `grade` names a submission after its file, which says nothing of whose it is.
    let are_of_classes = submissions.all(|it| it.path.is_none());
    if !are_of_classes {
        return merge_students(reports);
    }
    let mut assignments = Vec::new();
    for group in by_assignment(reports) {
        assignments.push(SavedReport {
            name: group[0].name.clone(),
            report: merge_students(group)?,
        });
    }
    let reports = Vec::from_iter(assignments.iter().map(|it| &it.report));
    if reports.len() > 1 && share_a_student(&reports) {
        return Ok(join_term(&reports));
    }
    merge_students(assignments)
}

/// Puts together the reports that have an exercise in common.
fn by_assignment(reports: Vec<SavedReport>) -> Vec<Vec<SavedReport>> {
    let mut groups: Vec<Vec<SavedReport>> = Vec::new();
    for saved in reports {
        let ids = &saved.report.pack.fingerprints;
        let related = groups.extract_if(.., |group| {
            let mut known = group
                .iter()
                .flat_map(|it| it.report.pack.fingerprints.keys());
            ids.is_empty() || known.any(|id| ids.contains_key(id))
        });
        let mut group = Vec::from_iter(related.flatten());
        group.push(saved);
        groups.push(group);
    }
    groups
}

fn merge_students(reports: Vec<SavedReport>) -> Result<Report> {
    let mut reports = reports.into_iter();
    let Some(first) = reports.next() else {
        return Err(Error::usage("no report to read"));
    };
    let mut whole = first.report;
    let mut shards_seen = BTreeSet::new();
    if let Some(shard) = &whole.shard {
        shards_seen.insert(shard.index);
    }
    for SavedReport { name, report } in reports {
        if let Some(what) = what_differs(&whole, &report) {
            return Err(Error::usage(format!(
                "{} and {name} come from different {what}",
                first.name
            )));
        }
        if let Some(Shard { index, count, .. }) = report.shard
            && !shards_seen.insert(index)
        {
            return Err(Error::usage(format!(
                "shard {index}/{count} is repeated, in {name}"
            )));
        }
        absorb(&mut whole, report);
    }
    if let Some(shard) = whole.shard.take() {
        require_every_shard(shard.count, &shards_seen)?;
    }
    whole
        .submissions
        .sort_by_cached_key(|it| SubmissionReport::order(&it.name, &it.id));
    refuse_repeats(&whole.submissions)?;
    Ok(whole)
}

/// Names what keeps two reports from being merged, in words that follow "come from different".
fn what_differs(whole: &Report, other: &Report) -> Option<&'static str> {
    if !are_of_one_pack(whole, other) {
        return Some("packs");
    }
    if whole.pack.assignments != other.pack.assignments {
        return Some("runs: a term cannot take one of its own assignments again");
    }
    if whole.pack.seed != other.pack.seed {
        return Some("seeds");
    }
    if !are_of_one_run(whole, other) {
        return Some("runs: the class or the number of shards differs");
    }
    None
}

/// Whether both reports come from one pack. Shards must have the very same exercises; other reports
/// need only agree on the exercises that they share.
fn are_of_one_pack(whole: &Report, other: &Report) -> bool {
    let ours = &whole.pack.fingerprints;
    let theirs = &other.pack.fingerprints;
    if whole.shard.is_some() {
        return ours == theirs;
    }
    theirs
        .iter()
        .all(|(id, fingerprint)| ours.get(id).is_none_or(|own| own == fingerprint))
}

fn are_of_one_run(whole: &Report, other: &Report) -> bool {
    match (&whole.shard, &other.shard) {
        (None, None) => true,
        (Some(ours), Some(theirs)) => ours.count == theirs.count && ours.class == theirs.class,
        _ => false,
    }
}

fn absorb(whole: &mut Report, other: Report) {
    whole.sandbox = weaker_confinement(&whole.sandbox, &other.sandbox).into();
    whole.download = whole.download.filter(|it| other.download == Some(*it));
    whole.pack.fingerprints.extend(other.pack.fingerprints);
    whole.pack.given.extend(other.pack.given);
    whole.submissions.extend(other.submissions);
}

fn require_every_shard(count: usize, seen: &BTreeSet<usize>) -> Result<()> {
    let missing = (1..=count)
        .filter(|index| !seen.contains(index))
        .take(MOST_MISSING_SHOWN)
        .map(|index| format!("{index}/{count}"))
        .join(", ");
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::usage(format!("missing shard: {missing}")))
}

fn refuse_repeats(sorted: &[SubmissionReport]) -> Result<()> {
    for (one, next) in sorted.iter().tuple_windows() {
        if one == next {
            return Err(Error::usage(format!(
                "the results of {} are repeated",
                one.name
            )));
        }
    }
    Ok(())
}
