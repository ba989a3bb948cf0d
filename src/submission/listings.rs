//! Copies the code of an answer, for the teacher to read beside its results.

use super::{choosing::Inventory, decoding::is_notebook, notebooks::NotebookScript};
use crate::model::{Digest, Exercise, Listing, text::clean};
use itertools::Itertools;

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

/// Lists the files at these paths. Those that the student did not hand in are left out.
pub fn code_of(inventory: &Inventory, exercise: &Exercise, paths: &[String]) -> Code {
    let mut listings = Vec::new();
    for path in paths.iter().unique() {
        if let Some(data) = inventory.tree.files.get(path) {
            let mut listing = listing_of(inventory.shown_name(path), &clean(data));
            let mut languages = exercise.languages.iter();
            listing.grammar = languages.find(|it| it.owns(path)).and_then(|it| it.grammar);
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
