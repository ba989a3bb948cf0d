//! Finds whose each entry of the marks is. A name has to be exact, and only one student's.

use super::file::{Entry, Marks};
use crate::model::{Error, Mistake, Report, Result, SubmissionReport, text::nearest};
use itertools::Itertools;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy)]
pub struct Person<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
}

impl<'a> From<&'a SubmissionReport> for Person<'a> {
    fn from(submission: &'a SubmissionReport) -> Self {
        Person {
            name: &submission.name,
            id: submission.id.as_deref(),
        }
    }
}

/// Returns the entry of each of the report's submissions.
pub fn entries_in<'a>(report: &Report, marks: &'a Marks) -> Result<Vec<Option<&'a Entry>>> {
    let people = Vec::from_iter(report.submissions.iter().map(Person::from));
    entries_of(marks, &people, report.shard.is_some())
}

/// Returns each person's entry. An entry that is nobody's is a mistake, unless these people are
/// only a shard of the class.
pub fn entries_of<'a>(
    marks: &'a Marks,
    people: &[Person],
    is_a_shard: bool,
) -> Result<Vec<Option<&'a Entry>>> {
    let by_id = indices_by(people.iter().map(|person| person.id));
    let by_name = indices_by(people.iter().map(|person| Some(person.name)));
    let mut entries = vec![None; people.len()];
    let mut mistakes = Vec::new();
    for entry in &marks.entries {
        let who = normalised(&entry.who.value.0);
        let found = by_id.get(&who).or(by_name.get(&who));
        let mistake = match found.map(Vec::as_slice) {
            Some(&[index]) if entries[index].is_none() => {
                entries[index] = Some(entry);
                continue;
            }
            Some([_]) => Mistake::new(format!("`{who}` has an entry already"))
                .help("put all of a student's marks under one [[student]]"),
            Some(several) => namesakes(&who, several, people),
            None if is_a_shard => continue,
            None => stranger(&who, people),
        };
        mistakes.push(entry.who.blame(mistake));
    }
    if !mistakes.is_empty() {
        return Err(Error::Marks(mistakes));
    }
    Ok(entries)
}

/// An accent may be typed with its letter, or as a character of its own.
fn normalised(text: &str) -> String {
    text.trim().nfc().collect()
}

fn indices_by<'a>(keys: impl Iterator<Item = Option<&'a str>>) -> HashMap<String, Vec<usize>> {
    keys.enumerate()
        .filter_map(|(index, key)| Some((normalised(key?), index)))
        .into_group_map()
}

fn namesakes(who: &str, indices: &[usize], people: &[Person]) -> Mistake {
    let mistake = Mistake::new(format!("{} students are called `{who}`", indices.len()));
    let ids = indices.iter().filter_map(|&it| people[it].id).join(", ");
    if ids.is_empty() {
        return mistake.help("give their folders different names, and grade again");
    }
    mistake.help(format!("write the id: one of {ids}"))
}

fn stranger(who: &str, people: &[Person]) -> Mistake {
    let mistake = Mistake::new(format!("no student has the id or name `{who}`"));
    match nearest(who, people.iter().map(|person| person.name)) {
        Some(name) => mistake.help(format!("did you mean `{name}`?")),
        None => mistake.help("write it as grades.csv has it"),
    }
}
