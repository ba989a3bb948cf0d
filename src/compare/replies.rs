//! Follows what an adapter or driver said during a run.
//!
//! Each reply is a line that holds a tuple, such as `('value', 12)`. The first item says what kind
//! of reply it is. `value`, `raised` and `missing` answer the next call of the case; the other
//! kinds tell of something that happened along the way.

use super::{
    endings::{Setting, explain_crash},
    excerpt::head,
    failed::Failed,
    run::{ChangedArgument, Run, WatchedCall},
};
use crate::calls::{Answer, Statement, Value, parse_value};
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
    let is_only_reply = replies.lines().count() == 1;
    for line in replies.lines() {
        let reply = parse_value(line).map_err(|_| broken_channel())?;
        let [Value::Str(kind), fields @ ..] = reply.items() else {
            return Err(broken_channel());
        };
        match (kind.as_str(), fields) {
            ("ready" | "cut", []) => {}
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
            // The adapter itself failed. That is believed only as the sole reply: after any other,
            // the student's code may have run, and written this one.
            ("fault", [Value::Str(cause)]) if is_only_reply => {
                let cause = shorten(cause, 300);
                return Err(Failed::new(Verdict::NotGraded, Problem::Machine { cause }));
            }
            _ => {
                let answer = answer_to_call(run.transcript.answers.len(), kind, fields, setting)?;
                run.transcript.answers.push(Some(answer));
            }
        }
    }
    Ok(())
}

/// Reads a reply as the answer to the case's call at `index`, or as the failure of that call.
fn answer_to_call(
    index: usize,
    kind: &str,
    fields: &[Value],
    setting: &Setting,
) -> Result<Answer, Failed> {
    let call: &Statement = setting
        .case
        .input
        .calls
        .get(index)
        .ok_or_else(broken_channel)?;
    match (kind, fields) {
        ("value", [_]) if call.quiet => Ok(Answer::Quiet),
        ("value", [value]) => Ok(Answer::Value(value.clone())),
        ("raised", [classes, Value::Str(traceback)]) => {
            answer_of_exception(index, &strings(classes), traceback, setting)
        }
        ("missing", [Value::Str(name), defined, Value::Str(message)]) => {
            Err(missing_name_failure(name, &strings(defined), message))
        }
        _ => Err(broken_channel()),
    }
}

/// Takes an exception as the answer where the call at `index` expects one, and as a crash anywhere
/// else. `classes` are its own class and then those that it inherits from, any of which will do.
fn answer_of_exception(
    index: usize,
    classes: &[&str],
    traceback: &str,
    setting: &Setting,
) -> Result<Answer, Failed> {
    let own_class = classes.first().copied().unwrap_or("");
    match setting.case.expected.answers.get(index) {
        Some(Some(Answer::Raises(wanted))) if classes.contains(&wanted.as_str()) => {
            Ok(Answer::Raises(wanted.clone()))
        }
        Some(Some(Answer::Raises(_))) => Ok(Answer::Raises(own_class.into())),
        _ => {
            let exception = shorten(own_class, 60);
            Err(explain_crash(
                Problem::Raised { exception },
                traceback.into(),
                setting,
            ))
        }
    }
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
