//! One run of one case, in terms that hold for any language.

use crate::model::{Blob, Case, Limits};

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub case: &'a Case,
    /// Which of the case's runs this is, from 0. Each has its own seed.
    pub run: usize,
    pub limits: Limits,
    /// A sleep returns at once.
    pub free_sleep: bool,
    /// Call a `main()` that the program defines and never calls.
    pub call_main: bool,
    /// The teacher's code, which is run before the program.
    pub supplied: Option<&'a Blob>,
    /// Right versions of functions, which replace the program's own.
    pub stand_ins: &'a [Blob],
    /// Fork a runtime that has already started, where the language has one.
    pub warm: bool,
    /// Report how much had been printed when each line was read.
    pub records_reads: bool,
    /// Let top-level code take as long as the limits allow.
    pub patient: bool,
}

impl<'a> Task<'a> {
    /// Runs the program just as it is.
    pub fn plain(case: &'a Case, limits: Limits) -> Self {
        Task {
            case,
            run: 0,
            limits,
            free_sleep: false,
            call_main: false,
            supplied: None,
            stand_ins: &[],
            warm: false,
            records_reads: false,
            patient: false,
        }
    }
}
