//! One run of one case, in terms that hold for any language.

use super::complaint::Complaint;
use crate::model::{Blob, Case, Limits};

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub case: &'a Case,
    /// Which of the case's runs this is, from 0. Each has its own seed.
    pub run: usize,
    pub limits: Limits,
    /// Whether the program's sleeps are skipped: each returns at once, and the clocks jump ahead as
    /// if it had waited. Only Python does this.
    pub free_sleep: bool,
    /// Whether to call a `main()` that the program defines and never calls.
    pub call_main: bool,
    /// The text of the teacher's `support/supplied.py`, if there is one. It is run before the
    /// program, which can then use what it defines without importing it.
    pub supplied: Option<&'a Blob>,
    /// Right versions of functions, which replace the program's own.
    pub stand_ins: &'a [Blob],
    /// The names of Python's built-in functions that the exercise asks the student to write.
    pub own_built_ins: &'a [String],
    /// Whether to fork a runtime that has already started, where the language has one.
    pub warm: bool,
    /// Whether to report how much had been printed when each line was read.
    pub records_reads: bool,
    /// Whether this is the run that counts leaks, on a build for that.
    pub counts_leaks: bool,
    /// What the graded run got wrong, if this is a second run to find out why.
    pub complaint: Option<Complaint>,
    /// Whether top-level code may use the whole CPU limit, in a case with calls. Normally a
    /// top-level statement gets only a share of it, and is then cut short so that the calls go
    /// ahead.
    pub patient: bool,
}

impl<'a> Task<'a> {
    /// Makes a task that runs the program just as it is, with every option off.
    pub fn plain(case: &'a Case, limits: Limits) -> Self {
        Task {
            case,
            run: 0,
            limits,
            free_sleep: false,
            call_main: false,
            supplied: None,
            stand_ins: &[],
            own_built_ins: &[],
            warm: false,
            records_reads: false,
            counts_leaks: false,
            complaint: None,
            patient: false,
        }
    }
}
