//! The right functions that a search may borrow from: the reference's, and those of a class.

use crate::engine::run::reference_of;
use crate::model::{Exercise, ExerciseReport, Grammar, Language, Result};
use crate::syntax::edits::{MAX_SEARCHED_BYTES, Skeleton};
use itertools::Itertools;
use std::collections::HashMap;

#[derive(Default)]
pub struct Donors(HashMap<Grammar, Vec<Skeleton>>);

impl Donors {
    pub fn gather(exercise: &Exercise, results: &[&ExerciseReport]) -> Result<Donors> {
        let mut donors = Donors::default();
        if let Some(reference) = reference_of(exercise)? {
            donors.add(reference.language.grammar, &reference.text());
        }
        let right = results.iter().filter(|it| it.passes_every_case());
        for listing in right.flat_map(|it| &it.sources) {
            donors.add(listing.grammar, &listing.text);
        }
        for functions in donors.0.values_mut() {
            let all = std::mem::take(functions).into_iter();
            *functions = all.unique_by(Skeleton::identity).collect();
        }
        Ok(donors)
    }

    fn add(&mut self, grammar: Option<Grammar>, text: &str) {
        if let Some(grammar) = grammar.filter(|_| text.len() <= MAX_SEARCHED_BYTES) {
            let functions = self.0.entry(grammar).or_default();
            functions.extend(Skeleton::all_of(grammar, text));
        }
    }

    pub fn for_language(&self, language: &Language) -> &[Skeleton] {
        let functions = language.grammar.and_then(|grammar| self.0.get(&grammar));
        functions.map_or(&[], Vec::as_slice)
    }
}
