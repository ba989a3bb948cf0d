//! Writes a draft's `exercise.toml` as a person would: what all cases share stands once, at the top.

use super::draft::{Draft, DraftCase, ID};
use crate::model::{Scoring, text};
use itertools::Itertools;
use serde::Serialize;
use std::collections::HashMap;
use toml::{Table, Value};

/// The keys of a case that may stand above it.
const INHERITED: [&str; 9] = [
    "after_main",
    "compare_by",
    "ignore",
    "ignore_lines",
    "absolute_error",
    "relative_error",
    "any_exit_code",
    "checker_args",
    "deduction",
];
const LONGEST_ID: usize = 40;

/// `checker` is the path of the draft's checker in `reference/`.
pub fn rubric_of(draft: &Draft, id: &str, checker: Option<&str>) -> String {
    let shared = shared_keys(draft);
    let mut toml = String::from("#:schema ../../exercise.schema.json\nformat = 1\n");
    if let Some(title) = &draft.title {
        toml += &line("title", &title.as_str().into());
    }
    if !draft.file_names.is_empty() {
        let names = draft.file_names.iter().map(|name| name.replace(ID, id));
        toml += &line("files", &Vec::from_iter(names).into());
    }
    if let Some(path) = checker {
        toml += &line("checker", &path.into());
    }
    toml += &lines(&shared);
    let limits = keys_of(&draft.limits);
    if !limits.is_empty() {
        toml += &format!("\n[limits]\n{}", lines(&limits));
    }
    for (language, flags) in &draft.flags {
        toml += &format!(
            "\n[language.{language}]\n{}",
            line("flags", &flags.clone().into())
        );
    }
    let mut criterion_ids = Ids::default();
    for criterion in &draft.criteria {
        let id = criterion_ids.take(&criterion.name, "tests");
        toml += &format!(
            "\n[[criterion]]\nid = \"{id}\"\npoints = {}\n",
            criterion.points
        );
        if criterion.scoring == Scoring::All {
            toml += "scoring = \"all\"\n";
        }
        toml += &cases(&criterion.cases, &shared);
    }
    toml
}

fn shared_keys(draft: &Draft) -> Table {
    let tables = Vec::from_iter(draft.cases().map(keys_of));
    let mut shared = Table::new();
    for key in INHERITED {
        if let Ok(Some(value)) = tables.iter().map(|table| table.get(key)).all_equal_value() {
            shared.insert(key.into(), value.clone());
        }
    }
    shared
}

fn cases(cases: &[DraftCase], shared: &Table) -> String {
    let mut toml = String::new();
    let mut ids = Ids::default();
    for (index, case) in cases.iter().enumerate() {
        toml += "\n[[criterion.case]]\n";
        if case.pairs.is_none() {
            let id = ids.take(&case.name, &(index + 1).to_string());
            toml += &format!("id = \"{id}\"\n");
        }
        let mut keys = keys_of(case);
        keys.retain(|key, _| !shared.contains_key(key) && key != "also");
        toml += &lines(&keys);
        for other in &case.also {
            toml += &format!("\n[[criterion.case.also]]\n{}", lines(&keys_of(other)));
        }
    }
    toml
}

/// Returns the keys that say anything.
fn keys_of(fields: &impl Serialize) -> Table {
    let mut keys = Table::try_from(fields).expect("a draft's fields are plain values");
    keys.retain(|key, value| match value {
        Value::Boolean(is_set) => *is_set || key == "compare_stdout",
        Value::Array(items) => !items.is_empty(),
        Value::Table(entries) => !entries.is_empty(),
        _ => true,
    });
    keys
}

fn lines(keys: &Table) -> String {
    keys.iter().map(|(key, value)| line(key, value)).collect()
}

fn line(key: &str, value: &Value) -> String {
    match value {
        // One line of text fits on one line, where TOML's writer would take three.
        Value::String(text)
            if text.ends_with('\n') && text.lines().count() == 1 && !text.contains('\x7f') =>
        {
            format!("{key} = {}\n", serde_json::Value::from(&**text))
        }
        Value::Float(number) if *number != 0.0 && *number < 0.0001 => {
            format!("{key} = {number:e}\n")
        }
        _ => format!("{key} = {value}\n"),
    }
}

/// Makes an id of a name: `Média 2 (fácil)` gives `media-2-facil`.
fn slug(name: &str, if_empty: &str) -> String {
    let folded = text::fold(name);
    let words = folded.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut id = words.filter(|word| !word.is_empty()).join("-");
    id.truncate(LONGEST_ID);
    match id.trim_matches(['-', '_']) {
        "" => if_empty.into(),
        id => id.into(),
    }
}

/// The ids in use, each with the last number that was put after it.
#[derive(Default)]
pub struct Ids(HashMap<String, usize>);

impl Ids {
    /// Takes an id for this name: its slug, with a number after it if that is taken.
    pub fn take(&mut self, name: &str, if_empty: &str) -> String {
        let slug = slug(name, if_empty);
        let mut id = slug.clone();
        while self.0.contains_key(&id) {
            let number = self.0.entry(slug.clone()).or_insert(1);
            *number += 1;
            id = format!("{slug}-{number}");
        }
        self.0.insert(id.clone(), 1);
        id
    }
}

#[cfg(test)]
mod tests {
    use super::{line, slug};

    #[test]
    fn a_name_becomes_a_plain_id() {
        assert_eq!(slug("Média 2 (fácil)", "x"), "media-2-facil");
        assert_eq!(slug("../..", "x"), "x");
    }

    #[test]
    fn any_text_is_read_back_as_it_was() {
        for text in [
            "3\n",
            "\n",
            "a\r\n",
            "\\\"\x27\x27'\n\"\"\"\n",
            "\n\ta \n\n",
            "\u{7f}\n",
            "\u{1b}é",
        ] {
            let table: toml::Table = line("stdin", &text.into()).parse().unwrap();
            assert_eq!(table["stdin"].as_str(), Some(text));
        }
    }
}
