//! The one word that sums up a program's result on a case.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The program did what was expected.
    Pass,
    /// The program ended properly, with another answer.
    Wrong,
    /// The answer differs only in spacing, letter case or accents.
    Presentation,
    /// The program ended by an error, a signal or an unexpected exit code.
    Crash,
    /// The program exceeded a limit on time.
    Timeout,
    /// The program exceeded the limit on memory.
    Memory,
    /// The program exceeded the limit on output or on disk.
    OutputLimit,
    /// The program could not be built.
    CompileError,
    /// There is no file, or it lacks the function that was called.
    Missing,
    /// The case counts neither for the program nor against it.
    Skipped,
    /// We could not tell. There is no score, and that is not a zero.
    NotGraded,
}

impl Verdict {
    /// Whether the verdict owes nothing to the case's input, so that its cause may be shown even
    /// for a hidden case.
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
