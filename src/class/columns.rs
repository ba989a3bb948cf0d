//! The columns of a class's table of grades: one for each criterion that anyone has.
//!
//! In merged reports, students may have been graded on different exercises.

use crate::model::{CriterionReport, ExerciseReport, Points, Report, SubmissionReport};
use itertools::Itertools;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CriterionColumn<'a> {
    pub exercise: &'a str,
    pub criterion: &'a str,
    pub max: Points,
}

impl<'a> CriterionColumn<'a> {
    fn of(exercise: &'a ExerciseReport, criterion: &'a CriterionReport) -> Self {
        CriterionColumn {
            exercise: &exercise.id,
            criterion: &criterion.id,
            max: criterion.max,
        }
    }
}

/// Returns a column for each criterion, in the order in which they first appear.
pub fn criterion_columns(report: &Report) -> Vec<CriterionColumn<'_>> {
    report
        .submissions
        .iter()
        .flat_map(SubmissionReport::criteria)
        .map(|(exercise, criterion)| CriterionColumn::of(exercise, criterion))
        .unique()
        .collect()
}

/// Returns one student's result for each column, or `None` where they lack that criterion.
pub fn in_columns<'a>(
    submission: &'a SubmissionReport,
    columns: &[CriterionColumn],
) -> Vec<Option<&'a CriterionReport>> {
    let mut by_column = HashMap::new();
    for (exercise, criterion) in submission.criteria() {
        by_column.insert(CriterionColumn::of(exercise, criterion), criterion);
    }
    columns
        .iter()
        .map(|column| by_column.get(column).copied())
        .collect()
}
