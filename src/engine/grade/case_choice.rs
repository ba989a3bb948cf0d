//! Grades only the cases that `diff --case` names, with the verdicts of a whole grading.

use super::ready::ReadyExercise;
use crate::model::{Case, Error, Result, SubmissionReport, Unmarked, text};
use std::sync::Arc;

/// What a name can mean, from the narrowest to the widest.
#[derive(Clone, Copy)]
enum Meaning {
    /// `corner-2`
    Case,
    /// `touching/corner-2`
    CaseOfCriterion,
    /// `corner`, for all the cases drawn from it
    Recipe,
    /// `touching/corner`
    RecipeOfCriterion,
    /// `touching`
    Criterion,
}

const MEANINGS: [Meaning; 5] = [
    Meaning::Case,
    Meaning::CaseOfCriterion,
    Meaning::Recipe,
    Meaning::RecipeOfCriterion,
    Meaning::Criterion,
];

impl Meaning {
    fn name_of(self, case: &Case) -> String {
        let recipe = &case.recipe;
        match self {
            Meaning::Case => case.id.clone(),
            Meaning::CaseOfCriterion => case.path(),
            Meaning::Recipe => recipe.id.clone(),
            Meaning::RecipeOfCriterion => format!("{}/{}", recipe.criterion, recipe.id),
            Meaning::Criterion => recipe.criterion.clone(),
        }
    }
}

/// The cases that the name given to `--case` selects.
pub struct CaseChoice {
    name: String,
    meaning: Meaning,
    /// The ids of the criteria that hold the chosen cases.
    criteria: Vec<String>,
}

impl CaseChoice {
    /// Finds the cases that `name` selects, by the narrowest meaning that fits any case.
    pub fn named(name: &str, exercises: &[ReadyExercise]) -> Result<CaseChoice> {
        let cases: Vec<&Case> = exercises
            .iter()
            .flat_map(ReadyExercise::all_cases)
            .collect();
        for meaning in MEANINGS {
            let criteria: Vec<String> = cases
                .iter()
                .filter(|case| meaning.name_of(case) == name)
                .map(|case| case.recipe.criterion.clone())
                .collect();
            if !criteria.is_empty() {
                return Ok(CaseChoice {
                    name: name.into(),
                    meaning,
                    criteria,
                });
            }
        }
        let mut message = format!("no case is called `{name}`");
        if let Some(id) = text::nearest(name, cases.iter().map(|case| case.id.as_str())) {
            message += &format!("; did you mean `{id}`?");
        }
        Err(Error::Usage(message))
    }

    /// Drops the cases that need not be graded. Keeps the chosen ones, and all of each criterion
    /// that they build on, since those decide whether stand-ins are used.
    pub fn narrow_exercise(&self, ready: &mut ReadyExercise) {
        // A rule's verdict depends on whether any other case passes.
        let has_a_chosen_rule = ready
            .all_cases()
            .any(|case| case.kind().is_rule() && self.meaning.name_of(case) == self.name);
        if has_a_chosen_rule {
            return;
        }
        let mut prerequisites: Vec<&String> = Vec::new();
        // From last to first, since a criterion builds only on earlier ones.
        for (criterion, cases) in ready.exercise.criteria.iter().zip(&mut ready.cases).rev() {
            let is_prerequisite = prerequisites.contains(&&criterion.id);
            if !is_prerequisite {
                cases.retain(|case| self.meaning.name_of(case) == self.name);
            }
            if !cases.is_empty() {
                prerequisites.extend(&criterion.builds_on);
            }
        }
    }

    /// Removes from a graded report the criteria that were not asked for, and adds up again.
    pub fn narrow_report(&self, submission: &mut SubmissionReport) {
        for exercise in &mut submission.exercises {
            let criteria = Arc::make_mut(&mut exercise.criteria);
            // Another exercise may have a criterion of the same id, with none of the chosen cases.
            criteria.retain(|it| self.criteria.contains(&it.id) && !it.cases.is_empty());
        }
        submission
            .exercises
            .retain(|exercise| !exercise.criteria.is_empty());
        submission.add_up(Unmarked::LeftOut);
    }
}
