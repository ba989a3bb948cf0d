//! The rubric of a folder that has pairs and no `exercise.toml`: one criterion, at a point a pair.

use crate::model::{Criterion, Kind, Mistake, Points, Recipe, Result, Scoring, TranscriptCase};
use crate::pack::{pairs, store::Store};
use std::sync::Arc;

const CRITERION_ID: &str = "cases";

pub fn criterion_of_pairs(folder: &Store) -> Result<Criterion> {
    let recipes = pairs::read_with_subfolders(folder, &base_recipe())?;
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
        gate: false,
        manual: false,
        builds_on: Vec::new(),
        stand_ins: Vec::new(),
        recipes: recipes.into_iter().map(Arc::new).collect(),
    })
}

/// Makes the recipe that each pair starts from: stdout is compared, byte for byte.
fn base_recipe() -> Recipe {
    let mut case = TranscriptCase::default();
    case.comparison.includes_stdout = true;
    Recipe {
        criterion: CRITERION_ID.into(),
        kind: Kind::Transcript(case),
        ..Recipe::default()
    }
}
