//! Python's second run is made under `hooks/inspection.py`, which tells on the channel what it saw.

use crate::calls::{Value, parse_value};
use crate::language::{diagnoses::Diagnoses, inspector::Inspector, target::Target};
use crate::model::{Clue, Observation, Site, Source, Variable};
use std::sync::LazyLock;

static DIAGNOSES: LazyLock<Diagnoses> =
    LazyLock::new(|| Diagnoses::parse(include_str!("diagnoses.toml")));

pub struct PythonInspector;

impl Inspector for PythonInspector {
    fn diagnoses(&self) -> &'static Diagnoses {
        &DIAGNOSES
    }

    fn for_a_second_run(&self, graded: &Target) -> Option<Target> {
        Some(graded.clone())
    }

    fn clues_in(&self, seen: &Observation, source: &Source) -> Vec<Clue> {
        let channel = seen.channel.text();
        let replies = channel.lines().filter(|line| line.starts_with("('seen'"));
        replies.filter_map(|line| clue_in(line, source)).collect()
    }
}

/// Reads `('seen', evidence, file, line, [(name, value), ...])`.
fn clue_in(reply: &str, source: &Source) -> Option<Clue> {
    let reply = parse_value(reply).ok()?;
    let [_, Value::Str(evidence), Value::Str(file), line, variables] = reply.items() else {
        return None;
    };
    let mut site = Site::at(source, file, line.as_int()?.try_into().ok()?)?;
    for variable in variables.items() {
        if let [Value::Str(name), value] = variable.items() {
            site.values.push(Variable::new(name, &value.to_string()));
        }
    }
    Some(Clue {
        hint: DIAGNOSES.of_error(evidence)?,
        site: Some(site),
    })
}
