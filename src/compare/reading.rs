//! Reads an observation as a transcript, or as the way in which the run went wrong.

use super::{Fail, excerpt::head};
use crate::calls::{Answer, Value, parse_value, write_session};
use crate::model::text::captures;
use crate::model::{
    Blob, Case, Ending, Hint, Language, Limits, Observation, Problem, Result, Transcript, Verdict,
    text,
};

/// For a language that does not say how it reports an uncaught error.
const TRACEBACK: &str = "  File \"";

/// A run that came to a proper end.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub transcript: Transcript,
    /// Each inner call that was watched: its name, arguments and result.
    pub watched: Vec<[Value; 3]>,
    /// The functions of `must_call` that were called.
    pub called: Vec<String>,
    /// The first argument that a call changed: its position, and its value before and after.
    pub changed: Option<(usize, Value, Value)>,
    pub stderr: Blob,
}

pub fn read(
    case: &Case,
    seen: &Observation,
    limits: &Limits,
    language: &Language,
) -> Result<Run, Fail> {
    let transcript = Transcript {
        stdout: Some(seen.stdout.clone()),
        files: seen.files.clone(),
        ..Transcript::default()
    };
    let mut run = Run {
        transcript,
        stderr: seen.stderr.clone(),
        ..Run::default()
    };
    let calls = &case.input.calls;
    let heard = listen(case, seen, limits, language, &mut run);
    let answered = run.transcript.answers.len();
    let outcome = match (heard, seen.ending) {
        (Err(fail), Ending::Output) if fail.failure.problem == Problem::BrokenChannel => {
            Err(ending(case, seen, limits, language))
        }
        (Err(fail), _) => Err(fail),
        (Ok(()), Ending::Exited(code))
            if calls.is_empty() && code == case.recipe.kind.conduct().expected_exit_code() =>
        {
            // An uncaught exception also exits with 1, and must not pass for the code that was asked for.
            match code != 0 && has_uncaught_error(seen, language) {
                true => Err(ending(case, seen, limits, language)),
                false => Ok(()),
            }
        }
        (Ok(()), Ending::Exited(_)) if !calls.is_empty() && answered == calls.len() => Ok(()),
        _ => Err(ending(case, seen, limits, language)),
    };
    outcome.map(|()| run.clone()).map_err(|mut fail| {
        fail.failure.input.calls = head(
            write_session(
                &calls[..calls.len().min(answered + 1)],
                &run.transcript.answers,
            )
            .as_bytes(),
        );
        fail.failure.printed = head(&seen.stdout);
        fail
    })
}

pub fn has_uncaught_error(seen: &Observation, language: &Language) -> bool {
    let pattern = language.uncaught.as_deref().unwrap_or(TRACEBACK);
    captures(pattern, &seen.stderr.text()).is_some()
}

/// Whether top-level code was stopped for taking too long, so that the calls could go ahead.
pub fn was_cut_short(seen: &Observation) -> bool {
    seen.channel.starts_with(b"('cut',)")
}

/// Follows the adapter's replies up to the first call that failed.
fn listen(
    case: &Case,
    seen: &Observation,
    limits: &Limits,
    language: &Language,
    run: &mut Run,
) -> Result<(), Fail> {
    let broken = || Fail::new(Verdict::Crash, Problem::BrokenChannel);
    for line in seen.channel.text().lines() {
        let reply = parse_value(line).map_err(|_| broken())?;
        let [Value::Str(kind), fields @ ..] = reply.items() else {
            return Err(broken());
        };
        let at = run.transcript.answers.len();
        let number = |value: &Value| {
            value
                .as_int()
                .and_then(|number| usize::try_from(number).ok())
                .ok_or_else(broken)
        };
        match (kind.as_str(), fields, case.input.calls.get(at)) {
            ("ready" | "cut", [], _) => {}
            ("called", [Value::Str(name)], _) => run.called.push(name.clone()),
            ("read", [offset], _) => run.transcript.reads.push(number(offset)?),
            ("watched", [name, args, result], _) => {
                run.watched
                    .push([name.clone(), args.clone(), result.clone()])
            }
            ("changed", [position, before, after], _) => {
                run.changed
                    .get_or_insert((number(position)?, before.clone(), after.clone()));
            }
            ("value", [value], Some(statement)) => {
                run.transcript.answers.push(Some(if statement.quiet {
                    Answer::Quiet
                } else {
                    Answer::Value(value.clone())
                }));
            }
            ("raised", [classes, Value::Str(traceback)], Some(_)) => {
                let classes: Vec<&str> = classes.items().iter().filter_map(Value::as_str).collect();
                let Some(Some(Answer::Raises(wanted))) = case.expected.answers.get(at) else {
                    let exception = text::shorten(classes.first().unwrap_or(&""), 60);
                    return Err(crash(
                        Problem::Raised { exception },
                        traceback.into(),
                        limits,
                        language,
                    ));
                };
                let class = classes
                    .iter()
                    .find(|class| *class == wanted)
                    .or(classes.first());
                run.transcript
                    .answers
                    .push(Some(Answer::Raises(class.unwrap_or(&"").to_string())));
            }
            ("missing", [Value::Str(name), names, Value::Str(message)], Some(_)) => {
                let short = name.rsplit('.').next().unwrap_or(name);
                let nearest = text::nearest(short, names.items().iter().filter_map(Value::as_str));
                let mut fail = Fail::new(
                    Verdict::Missing,
                    Problem::MissingName {
                        name: text::shorten(name, 80),
                    },
                );
                fail.failure.hint = nearest.map(|name| Hint::NearestName {
                    name: text::shorten(name, 80),
                });
                fail.failure.message = head(message.as_bytes());
                return Err(fail);
            }
            ("fault", [Value::Str(cause)], _) if seen.channel.text().lines().count() == 1 => {
                return Err(Fail::new(
                    Verdict::NotGraded,
                    Problem::Machine {
                        cause: text::shorten(cause, 300),
                    },
                ));
            }
            _ => return Err(broken()),
        }
    }
    Ok(())
}

fn ending(case: &Case, seen: &Observation, limits: &Limits, language: &Language) -> Fail {
    let (verdict, problem, hint) = match seen.ending {
        Ending::Exited(_)
            if seen.channel.text().contains("('ready',)\n") && seen.stderr.is_empty() =>
        {
            (Verdict::Crash, Problem::NoAnswer, None)
        }
        Ending::Exited(0) if !case.input.calls.is_empty() => {
            (Verdict::Crash, Problem::NoAnswer, None)
        }
        Ending::Exited(code) => {
            let problem = Problem::ExitCode {
                code,
                expected: case.recipe.kind.conduct().expected_exit_code(),
            };
            return crash(problem, seen.stderr.clone(), limits, language);
        }
        Ending::Signalled(signal) => {
            let name = signal_hook::low_level::signal_name(signal)
                .map_or(signal.to_string(), String::from);
            return crash(
                Problem::Signal { name },
                seen.stderr.clone(),
                limits,
                language,
            );
        }
        Ending::Cpu => (
            Verdict::Timeout,
            Problem::CpuTime {
                seconds: limits.cpu_seconds,
            },
            Some(Hint::EndlessLoop),
        ),
        Ending::Wall => (
            Verdict::Timeout,
            Problem::WallTime {
                seconds: limits.wall_seconds,
            },
            None,
        ),
        Ending::Memory => (
            Verdict::Memory,
            Problem::Memory {
                mib: limits.memory_mib,
            },
            Some(Hint::EndlessGrowth),
        ),
        Ending::Output => (
            Verdict::OutputLimit,
            Problem::TooMuchOutput {
                mib: limits.output_mib,
            },
            Some(Hint::EndlessLoop),
        ),
        Ending::Disk => (
            Verdict::OutputLimit,
            Problem::TooMuchDisk {
                mib: limits.disk_mib,
            },
            None,
        ),
        Ending::Processes => (
            Verdict::Crash,
            Problem::TooManyProcesses {
                limit: limits.processes,
            },
            None,
        ),
    };
    let mut fail = Fail::new(verdict, problem);
    fail.failure.hint = hint;
    fail
}

/// Sharpens a crash by what its message says.
fn crash(problem: Problem, message: Blob, limits: &Limits, language: &Language) -> Fail {
    let text = message.text();
    let says = |pattern: &Option<String>| {
        pattern
            .as_ref()
            .and_then(|pattern| captures(pattern, &text))
    };
    let exception = captures(
        r#"(?m)^(?:Exception in thread "\w+" )?(?:\w+\.)*([A-Z]\w*(?:Error|Exception))\b[^\n]*\n?(?:\s+at .*\n?)*\z"#,
        &text,
    );
    let mut fail = if says(&language.out_of_memory).is_some() {
        Fail::new(
            Verdict::Memory,
            Problem::Memory {
                mib: limits.memory_mib,
            },
        )
    } else if says(&language.syntax_error).is_some() {
        Fail::new(Verdict::CompileError, Problem::DoesNotCompile)
    } else if says(&language.end_of_input).is_some() {
        Fail::new(Verdict::Crash, Problem::EndOfInput)
    } else if let Some(groups) = says(&language.missing_module) {
        Fail::new(
            Verdict::Crash,
            Problem::MissingModule {
                module: text::shorten(groups[groups.len() - 1], 60),
            },
        )
    } else {
        Fail::new(
            Verdict::Crash,
            exception.map_or(problem, |groups| Problem::Raised {
                exception: text::shorten(groups[1], 60),
            }),
        )
    };
    let python_2 = r#"Missing parentheses in call to 'print'|name '(raw_input|xrange|unicode)' is not defined"#;
    let hints = [
        (python_2, Hint::Python2),
        (
            "RecursionError|StackOverflowError|overflowed its stack",
            Hint::Recursion,
        ),
    ];
    let is_segfault =
        matches!(&fail.failure.problem, Problem::Signal { name } if name == "SIGSEGV");
    let hint = hints
        .into_iter()
        .find(|(pattern, _)| captures(pattern, &text).is_some())
        .map(|(_, hint)| hint);
    fail.failure.hint = hint.or(is_segfault.then_some(Hint::BadMemoryAccess));
    fail.failure.message = message.clone();
    fail
}
