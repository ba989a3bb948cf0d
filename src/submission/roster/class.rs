//! A whole class: who is in it, and what else was lying there.

use super::{
    entry::ClassEntry,
    student::{Student, students_of},
    wrappers::Unwrapper,
};
use crate::model::{Error, Exercise, Problem, Result};
use crate::submission::{handed_in::Submission, reading::Collector};
use std::path::{Path, PathBuf};

pub struct Roster {
    /// In the order of a report.
    pub students: Vec<Student>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
    /// The folders around the students, which were looked through.
    pub wrappers: Vec<String>,
    is_canvas: bool,
    excluded: Vec<PathBuf>,
}

impl Roster {
    /// `path` is a folder or an archive. What is `excluded`, such as the pack, is no student's.
    pub fn open(path: &Path, exercises: &[Exercise], excluded: &[PathBuf]) -> Result<Roster> {
        let name = path.display().to_string();
        if !path.exists() {
            return Err(Error::Refused(Problem::NoSuchPath { path: name }));
        }
        let class = ClassEntry::on_disk(name.clone(), path.into());
        let ownership = Unwrapper::new(exercises, excluded).ownership_in(&class)?;
        if ownership.owned.is_empty() {
            return Err(Error::Usage(format!(
                "{name} holds no submissions: expected a folder, file or archive for each student"
            )));
        }
        Ok(Roster {
            students: students_of(ownership.owned),
            strays: ownership.strays,
            wrappers: ownership.wrappers,
            is_canvas: ownership.is_canvas,
            excluded: excluded.into(),
        })
    }

    /// What one of its students handed in.
    pub fn read(&self, student: &Student) -> Submission {
        let mut collector = Collector::default();
        let outcome = student.read_into(&mut collector, &self.excluded);
        let mut submission = Submission::from(collector.finish(outcome));
        submission.is_renumbered = self.is_canvas;
        submission
    }
}
