//! An exercise whose recipes have become cases, so that a program can be graded on it.

use crate::model::{Case, Criterion, Exercise};
use std::sync::Arc;

#[derive(Clone)]
pub struct ReadyExercise {
    pub exercise: Arc<Exercise>,
    /// The cases of each criterion, in the order of the criteria.
    pub cases: Vec<Vec<Case>>,
}

impl ReadyExercise {
    /// Sorts the cases under their criteria.
    pub fn new(exercise: Exercise, all_cases: Vec<Case>) -> Self {
        let mut cases = vec![Vec::new(); exercise.criteria.len()];
        for case in all_cases.into_iter().flat_map(Case::split) {
            let mut criteria = exercise.criteria.iter();
            if let Some(index) =
                criteria.position(|criterion| criterion.id == case.recipe.criterion)
            {
                cases[index].push(case);
            }
        }
        ReadyExercise {
            exercise: Arc::new(exercise),
            cases,
        }
    }

    /// Pairs each criterion with its cases.
    pub fn criteria(&self) -> impl Iterator<Item = (&Criterion, &Vec<Case>)> {
        self.exercise.criteria.iter().zip(&self.cases)
    }

    pub fn all_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().flatten()
    }

    pub fn case_count(&self) -> usize {
        self.cases.iter().map(Vec::len).sum()
    }
}
