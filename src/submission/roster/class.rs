//! A whole class: who is in it, and what else was lying there.

use super::{
    entry::ClassEntry,
    student::{Student, students_of},
    wrappers::Unwrapper,
};
use crate::model::{Download, Error, Exercise, Problem, Result};
use crate::submission::{handed_in::Submission, reading::Collector};
use std::path::{Path, PathBuf};

pub struct Roster {
    /// The students, in the order in which a report lists them.
    pub students: Vec<Student>,
    /// The names of the entries that belong to no student.
    pub strays: Vec<String>,
    /// The names of the folders and archives that were opened to reach the students.
    pub wrappers: Vec<String>,
    pub download: Option<Download>,
    excluded: Vec<PathBuf>,
}

impl Roster {
    /// Lists the students in the folder or archive at `path`. Skips the `excluded` paths, such as
    /// the pack's.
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
        let download = if ownership.is_canvas {
            Some(Download::Canvas)
        } else {
            ownership.is_from_a_platform.then_some(Download::Moodle)
        };
        Ok(Roster {
            students: students_of(ownership.owned),
            strays: ownership.strays,
            wrappers: ownership.wrappers,
            download,
            excluded: excluded.into(),
        })
    }

    /// Reads what one student handed in.
    pub fn read(&self, student: &Student) -> Submission {
        let mut collector = Collector::default();
        let outcome = student.read_into(&mut collector, &self.excluded);
        let mut submission = Submission::from(collector.finish(outcome));
        submission.is_renumbered = self.download == Some(Download::Canvas);
        submission.choices = student.choices.clone();
        submission
    }
}
