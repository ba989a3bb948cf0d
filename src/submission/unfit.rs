//! Why a submission has no program to run for an exercise.

use crate::language::project::AmbiguousFiles;
use crate::model::{Problem, Verdict};

const MOST_NAMED_IN_A_TIE: usize = 6;

/// The verdict on an exercise that has no program to run, and the reason for it.
#[derive(Clone, Debug)]
pub struct Unfit {
    pub verdict: Verdict,
    pub problem: Problem,
}

impl Unfit {
    /// Reports that nothing handed in could be the answer. `wanted` is the file name to ask for.
    pub(super) fn missing(wanted: String) -> Unfit {
        Unfit {
            verdict: Verdict::Missing,
            problem: Problem::NoFile { wanted },
        }
    }

    /// Reports that there may be an answer, but that it takes a teacher to find it.
    pub(super) fn not_graded(problem: Problem) -> Unfit {
        Unfit {
            verdict: Verdict::NotGraded,
            problem,
        }
    }

    /// Reports that the chosen file is not source code, as when a PDF is renamed to `sum.py`.
    pub(super) fn compile_error(problem: Problem) -> Unfit {
        Unfit {
            verdict: Verdict::CompileError,
            problem,
        }
    }
}

impl From<AmbiguousFiles> for Unfit {
    fn from(AmbiguousFiles(mut paths): AmbiguousFiles) -> Unfit {
        paths.truncate(MOST_NAMED_IN_A_TIE);
        let files = paths.join(", ");
        Unfit::not_graded(Problem::Ambiguous { files })
    }
}
