//! Follows what an adapter or driver said during a run.
//!
//! Each reply is a line that holds a tuple, such as `('value', 12)`. The first item says what kind
//! of reply it is. `value`, `raised`, `missing` and `unusable` answer the next call of the case;
//! the other kinds tell of something that happened along the way.

use super::{
    endings::{Setting, explain_crash},
    excerpt::head,
    failed::Failed,
    run::{ChangedArgument, Run, WatchedCall},
    suites::follow_report,
};
use crate::calls::{Answer, Raised, Statement, Value, parse_value};
use crate::model::text::{nearest, shorten};
use crate::model::{Hint, Observation, Problem, Result, Verdict};

/// Whether top-level code was stopped for taking too long, so that the calls could go ahead.
pub fn was_cut_short(observation: &Observation) -> bool {
    observation.channel.starts_with(b"('cut',)")
}

/// Adds each reply to `run`, up to the first call that failed.
pub fn follow_replies(
    observation: &Observation,
    setting: &Setting,
    run: &mut Run,
) -> Result<(), Failed> {
    let replies = observation.channel.text();
    for line in replies.lines() {
        let reply = parse_value(line).map_err(|_| broken_channel())?;
        let [Value::Str(kind), fields @ ..] = reply.items() else {
            return Err(broken_channel());
        };
        match (kind.as_str(), fields) {
            ("ready" | "cut", []) => {}
            _ if setting.case.kind().suite().is_some() => {
                follow_report(kind, fields, setting, run)?
            }
            ("finished", []) if setting.case.input.is_doctest() => run.has_reported = true,
            ("called", [Value::Str(name)]) => run.called.push(name.clone()),
            ("read", [offset]) => run.transcript.reads.push(whole_number(offset)?),
            ("watched", [name, args, result]) => run.watched.push(WatchedCall {
                name: name.clone(),
                args: args.clone(),
                result: result.clone(),
            }),
            ("changed", [position, before, after]) => {
                run.changed.get_or_insert(ChangedArgument {
                    position: whole_number(position)?,
                    before: before.clone(),
                    after: after.clone(),
                });
            }
            // The adapter itself failed. The student's code may have written this, so the engine
            // believes it only if the build foresaw it, or if it comes again without that code.
            ("fault", [Value::Str(cause)]) => {
                let cause = shorten(cause, 300);
                return Err(Failed::new(Verdict::NotGraded, Problem::Machine { cause }));
            }
            _ => {
                let answer = answer_to_call(kind, fields, setting, run)?;
                run.transcript.answers.push(Some(answer));
            }
        }
    }
    Ok(())
}

/// Reads a reply as the answer to the case's next call, or as the failure of that call.
fn answer_to_call(
    kind: &str,
    fields: &[Value],
    setting: &Setting,
    run: &mut Run,
) -> Result<Answer, Failed> {
    let index = run.transcript.answers.len();
    // A case with `code` has no calls, and may still miss a name.
    let call = setting.case.input.calls.get(index);
    let expected = match setting.case.expected.answers.get(index) {
        Some(Some(Answer::Raises(raised))) => Some(raised),
        _ => None,
    };
    match (kind, fields, call) {
        ("value", [_], Some(call)) if call.quiet => Ok(Answer::Quiet),
        ("value", [value], Some(_)) => Ok(Answer::Value(value.clone())),
        ("raised", [classes, Value::Str(traceback), rest @ ..], Some(_)) => {
            let exception = Exception {
                classes: strings(classes),
                traceback,
                // An adapter that sends one text means it as both.
                message: rest.first().and_then(Value::as_str).unwrap_or(traceback),
            };
            if expected.is_some_and(|raised| !exception.classes.contains(&raised.class.as_str())) {
                run.other_exception
                    .get_or_insert(head(traceback.as_bytes()));
            }
            answer_of_exception(&exception, expected, setting)
        }
        ("missing", [Value::Str(name), defined, Value::Str(message)], _) => match expected {
            Some(raised) if is_meant_to_be_absent(name, raised, call) => {
                Ok(Answer::Raises(raised.clone()))
            }
            _ => Err(missing_name_failure(name, &strings(defined), message)),
        },
        ("unusable", [Value::Str(name), signatures], Some(_)) => {
            // Declared types refuse the arguments for which Python has to raise.
            if let Some(raised) = expected.filter(|it| it.class == "TypeError") {
                return Ok(Answer::Raises(raised.clone()));
            }
            let problem = Problem::Unusable {
                name: shorten(name, 80),
                found: shorten(&strings(signatures).join("; "), 300),
                wanted: call.map(|it| shorten(&it.text, 300)).unwrap_or_default(),
            };
            Err(Failed::new(Verdict::Missing, problem))
        }
        _ => Err(broken_channel()),
    }
}

struct Exception<'a> {
    /// Its own class and then those that it inherits from, any of which will do.
    classes: Vec<&'a str>,
    traceback: &'a str,
    message: &'a str,
}

/// Takes an exception as the answer where one is expected, and as a crash anywhere else.
fn answer_of_exception(
    exception: &Exception,
    expected: Option<&Raised>,
    setting: &Setting,
) -> Result<Answer, Failed> {
    let own_class = exception.classes.first().copied().unwrap_or("");
    let Some(expected) = expected else {
        let problem = Problem::Raised {
            exception: shorten(own_class, 60),
        };
        return Err(explain_crash(problem, exception.traceback.into(), setting));
    };
    let is_of_the_class = exception.classes.contains(&expected.class.as_str());
    let class = if is_of_the_class {
        &expected.class
    } else {
        own_class
    };
    let message = exception.message.trim().replace('\n', "\\n");
    Ok(Answer::Raises(Raised {
        class: class.into(),
        message: expected.message.is_some().then_some(message),
    }))
}

/// Whether the case reads an attribute to see that there is none, as of one that is private.
fn is_meant_to_be_absent(name: &str, expected: &Raised, call: Option<&Statement>) -> bool {
    let (Some((_, attribute)), Some(call)) = (name.rsplit_once('.'), call) else {
        return false;
    };
    expected.class == "AttributeError" && !call.text.contains(&format!(".{attribute}("))
}

/// Makes the failure for a function or `Class.method` that the program lacks. `defined` are the
/// names that it does have there, of which the nearest becomes a hint.
fn missing_name_failure(name: &str, defined: &[&str], message: &str) -> Failed {
    let last_part = name.rsplit('.').next().unwrap_or(name);
    let hint = nearest(last_part, defined.iter().copied()).map(|near| Hint::NearestName {
        name: shorten(near, 80),
    });
    let name = shorten(name, 80);
    Failed::new(Verdict::Missing, Problem::MissingName { name })
        .with_hint(hint)
        .with_message(head(message.as_bytes()))
}

fn strings(list: &Value) -> Vec<&str> {
    list.items().iter().filter_map(Value::as_str).collect()
}

fn whole_number(value: &Value) -> Result<usize, Failed> {
    let number = value.as_int().ok_or_else(broken_channel)?;
    usize::try_from(number).map_err(|_| broken_channel())
}

fn broken_channel() -> Failed {
    Failed::new(Verdict::Crash, Problem::BrokenChannel)
}
