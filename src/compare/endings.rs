//! Names the way in which a run went wrong: the limit that stopped it, or what its crash says.

use super::failed::Failed;
use crate::model::text::{captures, is_match, shorten};
use crate::model::{Blob, Case, Ending, Hint, Language, Limits, Observation, Problem, Verdict};
use signal_hook::low_level::signal_name;

/// The sign of an uncaught error, for a language that has no `uncaught` pattern of its own.
const TRACEBACK: &str = "  File \"";
/// The class of the exception that a message ends with, as Python and Java write it.
const LAST_EXCEPTION: &str = concat!(
    r#"(?m)^(?:Exception in thread "\w+" )?"#,
    r"(?:\w+\.)*([A-Z]\w*(?:Error|Exception))\b[^\n]*\n?",
    r"(?:\s+at .*\n?)*\z",
);
const PYTHON_2: &str =
    "Missing parentheses in call to 'print'|name '(raw_input|xrange|unicode)' is not defined";
const STACK_OVERFLOW: &str = "RecursionError|StackOverflowError|overflowed its stack";

/// What a run was asked to do, and under which rules.
pub struct Setting<'a> {
    pub case: &'a Case,
    pub limits: &'a Limits,
    pub language: &'a Language,
}

/// Whether stderr holds the language's report of an error that the program did not catch.
pub fn has_uncaught_error(observation: &Observation, language: &Language) -> bool {
    let pattern = language.uncaught.as_deref().unwrap_or(TRACEBACK);
    is_match(pattern, &observation.stderr.text())
}

/// Returns the failure of a run that did not end as its case asks.
pub fn explain_ending(observation: &Observation, setting: &Setting) -> Failed {
    let limits = setting.limits;
    match observation.ending {
        Ending::Exited(code) => explain_exit(code, observation, setting),
        Ending::Signalled(signal) => {
            let name = signal_name(signal).map_or(signal.to_string(), String::from);
            explain_crash(
                Problem::Signal { name },
                observation.stderr.clone(),
                setting,
            )
        }
        Ending::Cpu => {
            let seconds = limits.cpu_seconds;
            Failed::new(Verdict::Timeout, Problem::CpuTime { seconds })
                .with_hint(Some(Hint::EndlessLoop))
        }
        Ending::Wall => {
            let seconds = limits.wall_seconds;
            Failed::new(Verdict::Timeout, Problem::WallTime { seconds })
        }
        Ending::Memory => out_of_memory(limits).with_hint(Some(Hint::EndlessGrowth)),
        Ending::Output => {
            let mib = limits.output_mib;
            let hint = if observation.stderr.len() > observation.stdout.len() {
                Hint::TooMuchOnStderr
            } else {
                Hint::EndlessLoop
            };
            Failed::new(Verdict::OutputLimit, Problem::TooMuchOutput { mib }).with_hint(Some(hint))
        }
        Ending::Disk => {
            let mib = limits.disk_mib;
            Failed::new(Verdict::OutputLimit, Problem::TooMuchDisk { mib })
        }
        Ending::Processes => {
            let limit = limits.processes;
            Failed::new(Verdict::Crash, Problem::TooManyProcesses { limit })
        }
    }
}

fn explain_exit(code: i32, observation: &Observation, setting: &Setting) -> Failed {
    // A function that calls `exit()` leaves no error behind, only calls without an answer.
    let had_begun_the_calls = observation.channel.text().contains("('ready',)\n");
    let left_quietly = had_begun_the_calls && observation.stderr.is_empty();
    if left_quietly || (code == 0 && setting.case.has_calls()) {
        return Failed::new(Verdict::Crash, Problem::NoAnswer);
    }
    let expected = setting.case.conduct().expected_exit_code();
    explain_crash(
        Problem::ExitCode { code, expected },
        observation.stderr.clone(),
        setting,
    )
}

/// Returns the failure that a crash's message tells of or, if it tells of none, `problem`.
pub fn explain_crash(problem: Problem, message: Blob, setting: &Setting) -> Failed {
    let text = message.text();
    let failed = failure_named_in(&text, setting).unwrap_or(Failed::new(Verdict::Crash, problem));
    let hint = hint_for_crash(&text, &failed.failure.problem);
    failed.with_hint(hint).with_message(message)
}

/// Recognises the cause of a crash in its message: by the language's patterns, or else by the
/// exception that the message ends with.
fn failure_named_in(
    message: &str,
    Setting {
        limits, language, ..
    }: &Setting,
) -> Option<Failed> {
    if captures_if_set(&language.out_of_memory, message).is_some() {
        return Some(out_of_memory(limits));
    }
    if captures_if_set(&language.syntax_error, message).is_some() {
        return Some(Failed::new(Verdict::CompileError, Problem::DoesNotCompile));
    }
    if captures_if_set(&language.end_of_input, message).is_some() {
        return Some(Failed::new(Verdict::Crash, Problem::EndOfInput));
    }
    if let Some(groups) = captures_if_set(&language.missing_module, message) {
        let module = shorten(groups.last()?, 60);
        return Some(Failed::new(
            Verdict::Crash,
            Problem::MissingModule { module },
        ));
    }
    let exception = shorten(captures(LAST_EXCEPTION, message)?[1], 60);
    Some(Failed::new(Verdict::Crash, Problem::Raised { exception }))
}

/// Returns the groups of one of the language's patterns, if it has that pattern and the message
/// matches.
fn captures_if_set<'a>(pattern: &Option<String>, message: &'a str) -> Option<Vec<&'a str>> {
    captures(pattern.as_ref()?, message)
}

fn hint_for_crash(message: &str, problem: &Problem) -> Option<Hint> {
    if is_match(PYTHON_2, message) {
        return Some(Hint::Python2);
    }
    if is_match(STACK_OVERFLOW, message) {
        return Some(Hint::Recursion);
    }
    match problem {
        Problem::Signal { name } if name == "SIGSEGV" => Some(Hint::BadMemoryAccess),
        _ => None,
    }
}

fn out_of_memory(limits: &Limits) -> Failed {
    let mib = limits.memory_mib;
    Failed::new(Verdict::Memory, Problem::Memory { mib })
}

#[cfg(test)]
mod tests {
    use super::LAST_EXCEPTION;
    use crate::model::text::captures;

    fn exception(message: &str) -> Option<&str> {
        captures(LAST_EXCEPTION, message).map(|groups| groups[1])
    }

    #[test]
    fn the_exception_is_the_one_that_the_message_ends_with() {
        let python = "KeyError: 1\n\nDuring handling:\n  File \"a.py\"\nValueError: x\n";
        let java = "Exception in thread \"main\" java.lang.ArithmeticException: /\n\tat A.main\n";
        assert_eq!(exception(python), Some("ValueError"));
        assert_eq!(exception(java), Some("ArithmeticException"));
        assert_eq!(exception("ValueError: caught\nbye\n"), None);
    }
}
