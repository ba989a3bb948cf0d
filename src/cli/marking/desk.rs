//! The class that is being marked, kept in step with its report and its marks on disk.

use super::rescue::{SavedHere, keep_a_copy};
use crate::class::{Entry, Marks, apply_marks, entries_in};
use crate::cli::results::{Folder, MarksFile};
use crate::model::{Error, Report, Result};
use crate::report::{LivePage, Roll, View, errors, say};
use anstream::adapter::strip_str;
use std::{
    fs,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Instant, SystemTime},
};

pub struct Desk {
    pub folder: Folder,
    pub marks_file: MarksFile,
    pub view: View,
    state: Mutex<State>,
}

pub struct State {
    /// It has `marks` applied. The follower holds on to it while it writes.
    pub report: Arc<Report>,
    report_stamp: Option<Stamp>,
    pub roll: Roll,
    pub saved_here: SavedHere,
    /// What the teacher has to know of the last edit by hand. It stays until their next save.
    pub notice: String,
    pub marks: Marks,
    pub marks_bytes: Vec<u8>,
    /// Counts the changes, so that a page can tell that it is behind.
    pub version: u64,
    pub changed_at: Instant,
    /// Why the files on disk cannot be used. Nothing is written until they are mended.
    pub trouble: Option<Error>,
    /// Why the outputs could not be written the last time.
    pub output_trouble: Option<Error>,
}

/// A file's size, and when it was last written.
type Stamp = (u64, SystemTime);

impl Desk {
    pub fn open(folder: Folder, marks_file: MarksFile, view: View) -> Result<Desk> {
        let report_stamp = stamp_of(&folder);
        let mut report = folder.report()?;
        if report.has_decisions() && !marks_file.exists() && !report.is_of_a_term() {
            return Err(Error::usage(format!(
                "these results have marks, but {} does not exist. Name their file with --marks, \
                 or create an empty one to start afresh",
                marks_file.0.display()
            )));
        }
        let marks_bytes = marks_file.bytes()?;
        let marks = marks_file.parse(&marks_bytes)?;
        apply_marks(&mut report, &marks)?;
        let state = State {
            roll: Roll::of(&report, view.words)?,
            saved_here: SavedHere::default(),
            notice: String::new(),
            report: Arc::new(report),
            report_stamp,
            marks,
            marks_bytes,
            version: 0,
            changed_at: Instant::now(),
            trouble: None,
            output_trouble: None,
        };
        Ok(Desk {
            folder,
            marks_file,
            view,
            state: Mutex::new(state),
        })
    }

    /// Returns the state, after taking in any edit by hand or regrade.
    pub fn current(&self) -> MutexGuard<'_, State> {
        // A report that is being written is left for the next time.
        let lock = self.folder.try_lock_outputs();
        self.refreshed(lock.is_some())
    }

    pub fn refreshed(&self, may_read_the_report: bool) -> MutexGuard<'_, State> {
        let mut state = self.state();
        state.trouble = self.reload(&mut state, may_read_the_report).err();
        state
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reload(&self, state: &mut State, may_read_the_report: bool) -> Result<()> {
        let mut is_behind = state.trouble.is_some();
        let stamp = stamp_of(&self.folder);
        if may_read_the_report && stamp != state.report_stamp {
            state.report = Arc::new(self.folder.report()?);
            state.roll = Roll::of(&state.report, self.view.words)?;
            state.report_stamp = stamp;
            is_behind = true;
        }
        if !state.marks_bytes.is_empty() && !self.marks_file.exists() {
            return Err(Error::read(&self.marks_file.0, "it is gone"));
        }
        let bytes = self.marks_file.bytes()?;
        if is_behind || bytes != state.marks_bytes {
            let earlier = state.marks_bytes.clone();
            state.take_marks(self.marks_file.parse(&bytes)?, bytes)?;
            self.rescue(state, &earlier)?;
        }
        Ok(())
    }

    fn rescue(&self, state: &mut State, earlier: &[u8]) -> Result<()> {
        let entries = entries_in(&state.report, &state.marks)?;
        let undone = state.saved_here.take_undone(&state.report, &entries);
        if !undone.is_empty() {
            let copy = keep_a_copy(&self.marks_file.0, earlier)?;
            let names = undone.join(", ");
            state.notice = say!(
                self.view.words,
                "undone",
                names = names,
                copy = copy.display()
            );
        }
        Ok(())
    }

    /// Notes that the report on disk is the one that we wrote.
    pub fn note_report_written(&self) {
        self.state().report_stamp = stamp_of(&self.folder);
    }

    /// Words an error as the terminal would, without its colours.
    pub fn plain(&self, error: &Error) -> String {
        strip_str(&errors::render(error, &self.view))
            .to_string()
            .trim()
            .into()
    }
}

impl State {
    /// Changes nothing if the marks do not fit the class.
    pub fn take_marks(&mut self, marks: Marks, bytes: Vec<u8>) -> Result<()> {
        apply_marks(Arc::make_mut(&mut self.report), &marks)?;
        self.marks = marks;
        self.marks_bytes = bytes;
        self.version += 1;
        self.changed_at = Instant::now();
        Ok(())
    }

    /// Returns each student's entry in the marks.
    pub fn entries(&self) -> Result<Vec<Option<&Entry>>> {
        entries_in(&self.report, &self.marks)
    }

    pub fn page(&self, view: &View) -> LivePage<'_> {
        LivePage::new(&self.report, &self.roll, view)
    }
}

fn stamp_of(folder: &Folder) -> Option<Stamp> {
    let metadata = fs::metadata(folder.report_path()).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
