//! Tells a failure that may be this machine's doing from one that is the program's.
//!
//! A machine can fail a right program in two ways. The grader may have been started under a
//! `ulimit` below what the exercise allows, which the sandbox calls a shortage. Or the program may
//! need something, such as a locale, that the machine lacks.

use crate::compare::Failed;
use crate::language::{capabilities, needs};
use crate::model::{Case, Language, Limits, Problem, Verdict, text::is_match};
use crate::sandbox::{Symptom, shortages};
use crate::syntax::Outline;

/// What compilers say when the system refuses them something.
const OUT_OF_RESOURCES: &str = "(?i)memory exhausted|out of memory|cannot allocate|\
    could not reserve|insufficient memory|memory allocation of|size limit exceeded|file too large|\
    too many open files|temporarily unavailable|time limit exceeded";

/// Returns the fault of the machine that may explain a failed case, if there is one.
pub fn fault_behind(failed: &Failed, outline: &Outline, limits: &Limits) -> Option<Problem> {
    if failed.verdict == Verdict::CompileError {
        return needs::unmet_by_the_compiler(outline, &failed.failure);
    }
    if failed.verdict.is_general() {
        return None;
    }
    for shortage in shortages(limits) {
        if has_symptom(failed, shortage.symptom) {
            let option = shortage.option.into();
            return Some(Problem::InheritedLimit { option });
        }
    }
    needs::unmet(outline, &failed.failure)
}

/// Returns the fault of a machine that garbles some of the case's text for this language. A hidden
/// case's text is not shown.
pub fn garbling(failed: &Failed, case: &Case, language: &Language) -> Option<Problem> {
    if !capabilities(language).uses_a_code_page || failed.verdict.is_general() {
        return None;
    }
    let files = case
        .input
        .fixtures
        .keys()
        .chain(&case.comparison().output_files);
    let garbled = files
        .chain(&case.input.args)
        .find(|text| !text.is_ascii())?;
    let text = if case.recipe.hidden { "…" } else { garbled };
    Some(Problem::AccentsOnWindows { text: text.into() })
}

/// Whether the failure has the symptom that a shortage causes in a program.
fn has_symptom(failed: &Failed, symptom: Symptom) -> bool {
    let problem = &failed.failure.problem;
    match symptom {
        Symptom::Any => true,
        Symptom::Crash => {
            let was_stopped = matches!(
                failed.verdict,
                Verdict::Crash | Verdict::Memory | Verdict::OutputLimit
            );
            let has_its_own_cause = matches!(
                problem,
                Problem::EndOfInput | Problem::MissingModule { .. } | Problem::TooMuchOutput { .. }
            );
            was_stopped && !has_its_own_cause
        }
        Symptom::Signal => matches!(problem, Problem::Signal { .. }),
    }
}

/// Returns the fault of the machine that may explain a compiler's message, if there is one.
pub fn fault_behind_build(message: &str) -> Option<Problem> {
    let option = shortages(&Limits::TOOL).first()?.option.into();
    is_match(OUT_OF_RESOURCES, message).then_some(Problem::InheritedLimit { option })
}
