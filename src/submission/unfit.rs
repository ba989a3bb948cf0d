//! Why a submission has no program to run for an exercise.

use crate::language::project::AmbiguousFiles;
use crate::model::{Problem, Verdict};

const MOST_NAMED_IN_A_TIE: usize = 6;

#[derive(Clone, Debug)]
pub struct Unfit {
    pub verdict: Verdict,
    pub problem: Problem,
}

impl Unfit {
    /// Nothing that was handed in could be the file that is `wanted`.
    pub(super) fn missing(wanted: String) -> Unfit {
        Unfit {
            verdict: Verdict::Missing,
            problem: Problem::NoFile { wanted },
        }
    }

    /// There may be an answer, but it takes a teacher to find it.
    pub(super) fn not_graded(problem: Problem) -> Unfit {
        Unfit {
            verdict: Verdict::NotGraded,
            problem,
        }
    }

    /// The file is there, and is no source.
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
