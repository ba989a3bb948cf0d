//! Tells a failure that may be this machine's doing from one that is the program's.

use crate::compare::Failed;
use crate::language::needs;
use crate::model::{Limits, Problem, Verdict, text::captures};
use crate::sandbox::{Symptom, shortages};
use crate::syntax::Outline;

/// What compilers say when the system refuses them something.
const REFUSED: &str = "(?i)memory exhausted|out of memory|cannot allocate|could not reserve|\
    insufficient memory|memory allocation of|size limit exceeded|file too large|\
    too many open files|temporarily unavailable|time limit exceeded";

pub fn fault_behind(fail: &Failed, outline: &Outline, limits: &Limits) -> Option<Problem> {
    if fail.verdict == Verdict::CompileError {
        return needs::unmet_by_the_compiler(outline, &fail.failure);
    }
    if fail.verdict.is_general() {
        return None;
    }
    let shortage = shortages(limits)
        .into_iter()
        .find(|shortage| shows(fail, shortage.symptom));
    match shortage {
        Some(shortage) => Some(Problem::InheritedLimit {
            option: shortage.option.into(),
        }),
        None => needs::unmet(outline, &fail.failure),
    }
}

fn shows(fail: &Failed, symptom: Symptom) -> bool {
    let problem = &fail.failure.problem;
    match symptom {
        Symptom::Any => true,
        Symptom::Crash => {
            let has_its_own_cause = matches!(
                problem,
                Problem::EndOfInput | Problem::MissingModule { .. } | Problem::TooMuchOutput { .. }
            );
            let stopped = matches!(
                fail.verdict,
                Verdict::Crash | Verdict::Memory | Verdict::OutputLimit
            );
            stopped && !has_its_own_cause
        }
        Symptom::Signal => matches!(problem, Problem::Signal { .. }),
    }
}

pub fn fault_behind_build(message: &str) -> Option<Problem> {
    let shortage = *shortages(&Limits::TOOL).first()?;
    captures(REFUSED, message)?;
    Some(Problem::InheritedLimit {
        option: shortage.option.into(),
    })
}
