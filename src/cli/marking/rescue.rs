//! Keeps a copy of the marks when an edit by hand undoes what the page has saved.
//!
//! An editor that was left open writes back the file as it once was. That cannot be told from a
//! change of mind, so the edit stands, and the teacher is told where the earlier marks are.

use crate::class::{Entry, Field};
use crate::disk::write_durably;
use crate::model::{Report, Result};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The values that the page has saved in this sitting, by the student's title.
#[derive(Default)]
pub struct SavedHere(BTreeMap<String, BTreeMap<Field, String>>);

impl SavedHere {
    pub fn note(&mut self, student: String, field: &Field, value: &str) {
        let values = self.0.entry(student).or_default();
        values.insert(field.clone(), value.into());
    }

    /// Returns the students of whom a value is no longer in these entries, and forgets them.
    pub fn take_undone(&mut self, report: &Report, entries: &[Option<&Entry>]) -> Vec<String> {
        let mut undone = Vec::new();
        for (submission, &entry) in report.submissions.iter().zip(entries) {
            let title = submission.title();
            let mut values = self.0.get(&title).into_iter().flatten();
            if values.any(|(field, value)| field.text_in(entry) != *value) {
                self.0.remove(&title);
                undone.push(submission.name.clone());
            }
        }
        undone
    }
}

/// Writes the bytes beside the marks, under a name that is new, and returns its path.
pub fn keep_a_copy(marks: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let mut paths = (1..).map(|number| marks.with_extension(format!("before-edit-{number}.toml")));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    write_durably(&path, bytes)?;
    Ok(path)
}
