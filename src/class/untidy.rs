//! Finds the teacher's own answer files that fail a program only by how they were saved.

use crate::model::{Note, Report, SubmissionReport};
use std::collections::HashSet;

/// Returns one note for each untidy answer file, however many students it failed.
pub fn untidy_answers(report: &Report) -> Vec<&Note> {
    let mut files = HashSet::new();
    let mut notes = Vec::new();
    let submissions = report.submissions.iter();
    for (_, criterion) in submissions.flat_map(SubmissionReport::criteria) {
        for note in &criterion.notes {
            if let Note::UntidyAnswer { file, .. } = note
                && files.insert(file)
            {
                notes.push(note);
            }
        }
    }
    notes
}
