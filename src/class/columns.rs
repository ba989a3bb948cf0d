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

/// In the order in which they first appear.
pub fn criterion_columns(report: &Report) -> Vec<CriterionColumn<'_>> {
    report
        .submissions
        .iter()
        .flat_map(SubmissionReport::criteria)
        .map(|(exercise, criterion)| CriterionColumn::of(exercise, criterion))
        .unique()
        .collect()
}

/// One student's criterion in each column, where they have it.
pub fn in_columns<'a>(
    submission: &'a SubmissionReport,
    columns: &[CriterionColumn],
) -> Vec<Option<&'a CriterionReport>> {
    let mut own = HashMap::new();
    for (exercise, criterion) in submission.criteria() {
        own.insert(CriterionColumn::of(exercise, criterion), criterion);
    }
    columns
        .iter()
        .map(|column| own.get(column).copied())
        .collect()
}
