//! The sentences of warnings about a pack, which go to stderr beside any report.

use super::words::{Words, say};
use crate::engine::cases::BareObjects;
use itertools::Itertools;

pub fn about_bare_objects(words: &Words, found: &BareObjects) -> String {
    let mut objects = found
        .classes
        .iter()
        .map(|class| format!("<{class} object>"));
    let warning = say!(
        words,
        "class-alone",
        exercise = found.exercise,
        objects = objects.join(", "),
        cases = found.recipes.iter().join(", ")
    );
    match &found.bless {
        Some(bless) => format!(
            "{warning} {}",
            say!(words, "class-alone-bless", bless = bless)
        ),
        None => warning,
    }
}
