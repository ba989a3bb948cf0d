//! The rubric of a folder that has pairs and no `exercise.toml`: one criterion, at a point a pair.

use crate::model::{Criterion, Kind, Mistake, Points, Recipe, Result, Scoring, TranscriptCase};
use crate::pack::{
    pairs::{self, PairBytes},
    store::Store,
};
use std::sync::Arc;

const CRITERION_ID: &str = "cases";

pub fn criterion_of_pairs(folder: &Store) -> Result<Criterion> {
    let recipes = pairs::read(folder, PairBytes::Cleaned, &comparing_stdout())?;
    if recipes.is_empty() {
        let mistake = Mistake::new(format!("{} is not an exercise", folder.label()))
            .help("it needs an exercise.toml, or NAME.in files with their NAME.out");
        return Err(mistake.into());
    }
    Ok(Criterion {
        id: CRITERION_ID.into(),
        points: Points::whole(recipes.len()),
        wording: Arc::default(),
        scoring: Scoring::Share,
        presentation: Points::ZERO,
        builds_on: Vec::new(),
        stand_ins: Vec::new(),
        recipes: recipes.into_iter().map(Arc::new).collect(),
    })
}

/// What all of the pairs share: their stdout is compared, byte for byte.
fn comparing_stdout() -> Recipe {
    let mut case = TranscriptCase::default();
    case.comparison.includes_stdout = true;
    Recipe {
        criterion: CRITERION_ID.into(),
        kind: Kind::Transcript(case),
        ..Recipe::default()
    }
}
