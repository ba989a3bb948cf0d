//! The tables of diagnoses and the catalogue of sentences fit each other.

use regex::Regex;
use std::{collections::BTreeSet, fs};
use toml::Table;

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/src/{path}", super::PROJECT)).unwrap()
}

fn sentences() -> Table {
    let catalogue: Table = read("report/words/en.toml").parse().unwrap();
    catalogue["diagnosis"].as_table().unwrap().clone()
}

/// Each pattern of each language, after the name of its row.
fn rows() -> Vec<(String, Regex)> {
    let mut rows = Vec::new();
    for language in ["python", "c", "java"] {
        let file: Table = read(&format!("language/{language}/diagnoses.toml"))
            .parse()
            .unwrap();
        for (name, patterns) in file.values().filter_map(|it| it.as_table()).flatten() {
            for pattern in patterns.as_array().unwrap() {
                rows.push((name.clone(), Regex::new(pattern.as_str().unwrap()).unwrap()));
            }
        }
    }
    rows
}

#[test]
fn every_pattern_has_a_sentence_and_a_group_for_each_of_its_blanks() {
    let sentences = sentences();
    let blank = Regex::new(r"\{(\w+)").unwrap();
    for (name, pattern) in rows() {
        let sentence = sentences
            .get(&name)
            .unwrap_or_else(|| panic!("{name} has no sentence"));
        let blanks = blank.captures_iter(sentence.as_str().unwrap());
        let blanks = BTreeSet::from_iter(blanks.map(|it| it.get(1).unwrap().as_str()));
        assert_eq!(
            blanks,
            pattern.capture_names().flatten().collect(),
            "{name}"
        );
    }
}

#[test]
fn every_sentence_is_called_for_by_a_pattern_or_a_slip() {
    let slip = Regex::new(r#"(?:Some|then_some)\("([a-z-]+)"\)"#).unwrap();
    let slips = read("syntax/slips.rs");
    let mut used = BTreeSet::from_iter(rows().into_iter().map(|(name, _)| name));
    used.extend(slip.captures_iter(&slips).map(|it| it[1].to_string()));
    assert_eq!(used, sentences().keys().cloned().collect());
}
