//! Copies the code of an answer, for the teacher to read beside its results.

use super::{
    choosing::Inventory,
    decoding::{is_notebook, without_txt},
    handed_in::Submission,
    notebooks::NotebookScript,
};
use crate::model::{Digest, Exercise, Language, Listing, text::clean};
use itertools::Itertools;
use std::sync::Arc;

/// How much of one answer a report keeps, so that no student can make it large.
const MOST_BYTES: usize = 200_000;
const MOST_FILES: usize = 40;
/// How many hexadecimal digits tell one version of an answer from the next.
const DIGEST_DIGITS: usize = 12;

#[derive(Default)]
pub struct Code {
    pub listings: Vec<Listing>,
    /// Teachers keep this in their marks, so how it is made never changes.
    pub digest: String,
}

/// Lists all the sources and headers of a submission.
pub fn every_source(submission: &Submission, languages: &[Arc<Language>]) -> Vec<Listing> {
    let inventory = Inventory::new(submission, languages, &[], &[]);
    let mut paths = Vec::from_iter(inventory.tree.files.keys().cloned());
    paths.retain(|path| inventory.data.binary_search(path).is_err());
    code_of(&inventory, languages, &paths).listings
}

/// Lists the exercise's starters and provided sources.
pub fn given_code(exercise: &Exercise) -> Vec<Listing> {
    let files = exercise
        .given_files()
        .map(|(path, data)| (path.clone(), data.clone()));
    every_source(&Submission::of(files.collect()), &exercise.languages)
}

/// Lists the files at these paths. Those that the student did not hand in are left out.
pub fn code_of(inventory: &Inventory, languages: &[Arc<Language>], paths: &[String]) -> Code {
    let mut listings = Vec::new();
    for path in paths.iter().unique() {
        if let Some(data) = inventory.tree.files.get(path) {
            let mut listing = listing_of(inventory.shown_name(path), &clean(data));
            let language = languages.iter().find(|it| it.owns(without_txt(path)));
            listing.grammar = language.and_then(|it| it.grammar);
            listings.push(listing);
        }
    }
    let texts = listings.iter().map(|listing| &listing.text).sorted();
    let mut digest = Digest::default().list(texts).hex();
    digest.truncate(DIGEST_DIGITS);

    listings.truncate(MOST_FILES);
    let mut room = MOST_BYTES;
    for listing in &mut listings {
        cut_to(listing, room);
        room -= listing.text.len();
    }
    Code { listings, digest }
}

fn listing_of(file: &str, text: &str) -> Listing {
    let mut listing = Listing {
        file: file.into(),
        text: text.into(),
        grammar: None,
        cells: Vec::new(),
        more: 0,
    };
    if is_notebook(file, text)
        && let Ok(script) = NotebookScript::convert(text)
    {
        listing.text = script.text.into();
        listing.cells = script.cells;
    }
    listing
}

/// Keeps the whole lines that fit in this many bytes.
fn cut_to(listing: &mut Listing, room: usize) {
    if listing.text.len() <= room {
        return;
    }
    let fitting = &listing.text.as_bytes()[..room];
    let last_break = fitting.iter().rposition(|&byte| byte == b'\n');
    let (kept, rest) = listing.text.split_at(last_break.map_or(0, |at| at + 1));
    listing.more = rest.lines().count();
    listing.text = kept.into();
}
