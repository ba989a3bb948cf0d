//! Says whose fault it is when a program and a case's calls or `code` do not fit together.

use super::attempt::Attempt;
use crate::compare::Failed;
use crate::language::{Build, Role};
use crate::model::{Blob, Case, Language, Problem, Result, Verdict, text};
use crate::syntax;

pub fn cannot_express(language: &Language) -> Failed {
    let language = language.name.clone();
    Failed::new(Verdict::NotGraded, Problem::CannotExpress { language })
}

/// Makes the failure for a build that the compiler refused with this message.
///
/// If the program builds without the case's code, only this case is lost. Its message quotes the
/// code, so it must not pass for a compile error, which is shown even for a hidden case.
pub fn refusal(attempt: &Attempt, case: &Case, mut message: Blob) -> Result<Failed> {
    if (case.has_code() || case.kind().suite().is_some())
        && let Some(without_code) = attempt.program_in(Role::Code(String::new()))
    {
        match without_code.build()? {
            Build::Ready(_) => {
                let failed = Failed::new(Verdict::Missing, Problem::CodeDoesNotBuild);
                return Ok(failed.with_message(message));
            }
            Build::Refused(their_own) => message = their_own,
        }
    }
    Ok(Failed::new(Verdict::CompileError, Problem::DoesNotCompile).with_message(message))
}

/// Returns how the author's own sources declare a function or `Class.method`, in the program's
/// language. `None` if they have none in it.
pub fn authors_signature(name: &str, attempt: &Attempt) -> Option<String> {
    let language = &attempt.source.language;
    let grammar = language.grammar?;
    let sources = attempt.exercise.authors_sources(language).into_iter();
    sources
        .map(|source| syntax::signatures(grammar, &text::clean(source), name))
        .find(|signatures| !signatures.is_empty())
        .map(|signatures| signatures.join("; "))
}

/// Withdraws a failure that may only mean that the case's code is in another language. The code is
/// in the reference's, though it may work in a near one, as C does in C++.
pub fn unless_code_is_foreign(failed: Failed, attempt: &Attempt, case: &Case) -> Failed {
    let language = &attempt.source.language;
    let reference = attempt.exercise.reference.as_ref();
    let is_foreign = case.has_code() && reference.is_some_and(|path| !language.owns(path));
    if is_foreign && matches!(failed.verdict, Verdict::Missing | Verdict::NotGraded) {
        return cannot_express(language);
    }
    failed
}
