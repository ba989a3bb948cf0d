//! Reads what a judge prints, such as
//! `{'runs': [{'stdout': '7\n'}, {'problem': 'A card repeats.'}]}`.
//!
//! The keys are a public contract, which `docs/judges.md` describes.

use crate::calls::{Answer, Value};
use crate::compare::as_printed;
use crate::model::{Case, Files, Text, Transcript};

/// What the judge says of one run.
pub enum Ruling {
    /// The run is right if it matches this.
    Expects(Transcript),
    /// The run is wrong, for this reason.
    Rejects(Text),
}

pub fn asks_for_a_later_run(reply: &Value) -> bool {
    *reply.get("later") == Value::Bool(true)
}

/// Reads one entry of `runs`. Returns `None` if it is malformed: a misspelt key must not turn into
/// a pass.
pub fn ruling(entry: &Value, case: &Case) -> Option<Ruling> {
    let Value::Dict(fields) = entry else {
        return None;
    };
    let mut expected = Transcript::default();
    for (key, value) in fields {
        match (key.as_str()?, value) {
            ("stdout", Value::Str(text)) => expected.stdout = Some(text.into()),
            ("files", Value::Dict(pairs)) => expected.files = files(pairs)?,
            ("results", Value::List(results)) => expected.answers = answers(results, case)?,
            ("problem", Value::Str(_) | Value::Dict(_) | Value::None) => {}
            _ => return None,
        }
    }
    match problem_in(entry) {
        Some(message) => Some(Ruling::Rejects(message)),
        None => Some(Ruling::Expects(expected)),
    }
}

/// Reads the `problem` of a whole reply or of one entry, if it has one.
pub fn problem_in(dict: &Value) -> Option<Text> {
    match dict.get("problem") {
        Value::None => None,
        translations @ Value::Dict(_) => Some(Text::Each {
            en: translations.get("en").as_str().map(String::from),
            pt: translations.get("pt").as_str().map(String::from),
        }),
        other => Some(Text::Same(as_printed(other))),
    }
}

fn files(pairs: &[(Value, Value)]) -> Option<Files> {
    let mut files = Files::new();
    for (name, text) in pairs {
        files.insert(name.as_str()?.into(), text.as_str()?.into());
    }
    Some(files)
}

/// Lines the judge's results up with the case's calls. Returns `None` unless there is exactly one
/// result for each call that returns a value.
fn answers(results: &[Value], case: &Case) -> Option<Vec<Option<Answer>>> {
    let mut results = results.iter().cloned();
    let mut answers = Vec::new();
    for given in &case.expected.answers {
        answers.push(match given {
            None | Some(Answer::Value(_)) => Some(Answer::Value(results.next()?)),
            Some(Answer::Quiet | Answer::Raises(_)) => None,
        });
    }
    results.next().is_none().then_some(answers)
}

#[cfg(test)]
mod tests {
    use super::ruling;
    use crate::calls::parse_value;
    use crate::model::{Case, Input};

    fn is_read(entry: &str) -> bool {
        let entry = parse_value(entry).ok().unwrap();
        ruling(&entry, &Case::bare(Input::default())).is_some()
    }

    #[test]
    fn a_misspelt_key_or_a_result_too_many_is_no_ruling() {
        assert!(is_read("{'stdout': 'a', 'results': []}"));
        assert!(!is_read("{'stdot': 'a'}"));
        assert!(!is_read("{'results': [1]}"));
    }
}
