//! The one word that sums up a program's result on a case.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It did what was expected.
    Pass,
    /// It ended properly, with another answer.
    Wrong,
    /// Its answer differs only in spacing, letter case or accents.
    Presentation,
    /// It ended by an error, a signal or an unexpected exit code.
    Crash,
    /// It passed a limit on time.
    Timeout,
    /// It passed the limit on memory.
    Memory,
    /// It passed the limit on output or on disk.
    OutputLimit,
    /// It could not be built.
    CompileError,
    /// There is no file, or it lacks the function that was called.
    Missing,
    /// The case counts neither for it nor against it.
    Skipped,
    /// We could not tell. There is no score, and that is not a zero.
    NotGraded,
}

impl Verdict {
    /// Whether it owes nothing to the case's input, so that its cause may be shown for a hidden case.
    pub fn is_general(self) -> bool {
        matches!(
            self,
            Verdict::CompileError | Verdict::NotGraded | Verdict::Skipped
        )
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Pass | Verdict::Skipped)
    }
}
