//! Says whose grades a regrade has changed.

use crate::model::{Report, SubmissionReport};
use std::collections::{BTreeSet, HashMap};

/// Returns a sentence for each student who is new, gone, or has other points than in `last`.
pub fn grade_changes(last: &Report, report: &Report) -> Vec<String> {
    // A folder that is used again for other exercises is no regrade.
    let mut ids = report.pack.fingerprints.keys();
    if !ids.any(|id| last.pack.fingerprints.contains_key(id)) {
        return Vec::new();
    }
    let mut earlier = HashMap::new();
    for submission in &last.submissions {
        earlier.insert(submission.title(), submission);
    }
    let mut sentences = Vec::new();
    for submission in &report.submissions {
        let title = submission.title();
        let now = grade_of(submission);
        match earlier.remove(&title).map(grade_of) {
            Some(before) if before == now => {}
            Some(before) => {
                sentences.push(format!("grade changed: {title}, from {before} to {now}"))
            }
            None => sentences.push(format!("new in the class: {title}, with {now}")),
        }
    }
    for title in BTreeSet::from_iter(earlier.into_keys()) {
        sentences.push(format!("no longer in the class: {title}"));
    }
    sentences
}

/// Returns a sentence for each override under which the automatic score has changed. One that was
/// meant to raise a grade may now lower it.
pub fn shifted_overrides(last: &Report, report: &Report) -> Vec<String> {
    let mut earlier = HashMap::new();
    for submission in &last.submissions {
        for (exercise, criterion) in submission.criteria() {
            let place = (submission.title(), exercise.name_of(criterion));
            earlier.insert(place, criterion.automatic_score());
        }
    }
    let mut sentences = Vec::new();
    for submission in &report.submissions {
        for (exercise, criterion) in submission.criteria() {
            let Some((mark, now)) = criterion.mark.zip(criterion.automatic_score()) else {
                continue;
            };
            let title = submission.title();
            let name = exercise.name_of(criterion);
            if earlier
                .get(&(title.clone(), name.clone()))
                .is_some_and(|before| *before != Some(now))
            {
                sentences.push(format!("{title}: the cases of {name} now give {now}, and your {mark} still overrides that"));
            }
        }
    }
    sentences
}

fn grade_of(submission: &SubmissionReport) -> String {
    if let Some(score) = submission.score {
        return score.to_string();
    }
    match submission.points_so_far() {
        Some(points) => format!("{points} and still to mark"),
        None => "not graded".into(),
    }
}
