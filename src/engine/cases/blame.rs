//! A failure of the reference is its author's mistake, unless it was the machine's.

use crate::model::{Case, Error, Failure, Mistake, Problem, Verdict};

/// Turns the reference's failure on a case into the author's mistake, or into the machine's fault
/// if it was not graded. `deed` goes into "the reference {deed} case ...", as "fails on" does.
pub fn blame_the_reference(case: &Case, deed: &str, verdict: Verdict, failure: Failure) -> Error {
    let message = match verdict {
        Verdict::NotGraded => match failure.problem {
            Problem::CannotExpress { language } => {
                let id = &case.id;
                return Mistake::new(format!("case `{id}` says what {language} cannot"))
                    .help("keep to the forms that every language has, or write the reference in Python")
                    .at(&case.recipe.place)
                    .into();
            }
            problem => return Error::Fault(problem),
        },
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
