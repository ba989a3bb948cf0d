//! A failure of the reference is its author's mistake, unless it was the machine's.

use crate::model::{Case, Error, Failure, Mistake, Verdict};

/// Turns the reference's failure on a case into the author's mistake, or into the machine's fault
/// if it was not graded. `deed` goes into "the reference {deed} case ...", as "fails on" does.
pub fn blame_the_reference(case: &Case, deed: &str, verdict: Verdict, failure: Failure) -> Error {
    let message = match verdict {
        Verdict::NotGraded => return Error::Fault(failure.problem),
        Verdict::CompileError | Verdict::Skipped => {
            return Mistake::new("the reference cannot be run")
                .showing(failure)
                .into();
        }
        _ => format!("the reference {deed} case `{}`", case.id),
    };
    Mistake::new(message)
        .at(&case.recipe.place)
        .showing(failure)
        .into()
}
