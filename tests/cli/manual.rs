//! The manual is true: its examples print what they show, it covers every key, and its links work.
//!
//! `steps` says how to write an example, and `replay` how it is run.

mod replay;
mod steps;

use crate::support::{Desk, PROJECT, has, has_program};
use regex::Regex;
use replay::replay;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};
use steps::Step;

/// It describes the code, so its blocks are no examples for users.
const NOT_OF_THE_MANUAL: &str = "architecture.md";

/// Every other page has to show some output that the test compares.
const PAGES_WITHOUT_OUTPUT: [&str; 3] = ["README.md", "glossary.md", "speed.md"];

#[test]
fn every_example_prints_what_it_shows() {
    // With less, gabarito prints a warning that the pages do not show.
    if !has("Landlock and seccomp", is_fully_confined()) {
        return;
    }
    let mut failures = Vec::new();
    for page in manual() {
        if text_of(&page).contains("```java") && !has_program("javac") {
            continue;
        }
        if let Err(failure) = replay(&steps_of(&page)) {
            failures.push(format!("{}: {failure}", name_of(&page)));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_page_shows_some_output_and_accounts_for_all_its_blocks() {
    for page in manual() {
        let name = name_of(&page);
        let shows_output = steps_of(&page).iter().any(Step::shows_output);
        assert!(
            shows_output || PAGES_WITHOUT_OUTPUT.contains(&name),
            "{name} has no example whose output is compared"
        );
    }
}

#[test]
fn every_key_of_exercise_toml_is_documented() {
    let whole_manual: String = manual().iter().map(|page| text_of(page)).collect();
    let mut keys = keys_of_the_schema();
    assert!(keys.len() > 50, "the schema was not understood: {keys:?}");

    keys.retain(|key| !whole_manual.contains(&format!("`{key}`")));
    assert!(keys.is_empty(), "the manual lacks {keys:?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let linked = links_in(&text_of(&readme()));
    for page in docs() {
        let link = format!("docs/{}", name_of(&page));
        assert!(linked.contains(&link), "the README lacks {link}");
    }
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    for page in all_pages() {
        for link in links_in(&text_of(&page)) {
            let works = link.starts_with("http") || leads_somewhere(&page, &link);
            assert!(works, "{}: {link}", name_of(&page));
        }
    }
}

fn readme() -> PathBuf {
    Path::new(PROJECT).join("README.md")
}

fn docs() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(PROJECT).join("docs")).unwrap();
    let mut pages: Vec<PathBuf> = folder.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| name_of(path).ends_with(".md"));
    pages.sort();
    pages
}

fn all_pages() -> Vec<PathBuf> {
    let mut pages = docs();
    pages.push(readme());
    pages
}

fn manual() -> Vec<PathBuf> {
    let mut pages = all_pages();
    pages.retain(|page| name_of(page) != NOT_OF_THE_MANUAL);
    pages
}

fn name_of(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

fn text_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn steps_of(page: &Path) -> Vec<Step> {
    steps::read(&text_of(page)).unwrap_or_else(|why| panic!("{}: {why}", name_of(page)))
}

fn is_fully_confined() -> bool {
    let diagnosis = Desk::new().run("doctor --format json").json();
    diagnosis["sandbox"] == "full"
}

fn keys_of_the_schema() -> Vec<String> {
    let path = Path::new(PROJECT).join("docs/exercise.schema.json");
    let schema: Value = serde_json::from_str(&text_of(&path)).unwrap();
    let mut tables = vec![&schema];
    tables.extend(schema["definitions"].as_object().unwrap().values());

    let mut keys = Vec::new();
    for table in tables {
        if let Some(properties) = table["properties"].as_object() {
            keys.extend(properties.keys().cloned());
        }
    }
    keys
}

/// The target of each `[text](target)`.
fn links_in(text: &str) -> Vec<String> {
    let link = Regex::new(r"\]\(([^)]+)\)").unwrap();
    link.captures_iter(text)
        .map(|found| found[1].to_string())
        .collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let Some((file, anchor)) = link.split_once('#') else {
        return page.with_file_name(link).exists();
    };
    if file.is_empty() {
        return has_heading(page, anchor);
    }
    let target = page.with_file_name(file);
    target.exists() && has_heading(&target, anchor)
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    text_of(page)
        .lines()
        .filter(|line| line.starts_with('#'))
        .any(|heading| anchor_of(heading) == anchor)
}

/// GitHub's rule: lower case, hyphens for spaces, and no other punctuation.
fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim();
    let mut anchor = title.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    anchor
}
