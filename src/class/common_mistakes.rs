//! Finds the students who fail the same cases of an exercise in the same way.

use crate::model::{CriterionReport, Digest, ExerciseReport, Report};
use std::{cmp::Reverse, collections::BTreeMap};

pub struct CommonMistake<'a> {
    /// The first student's results, which stand for everyone's.
    pub exercise: &'a ExerciseReport,
    /// The students who made it, as indices into the report's submissions. There are at least two.
    pub students: Vec<usize>,
}

/// Returns the mistakes that several students share, the most common first.
pub fn common_mistakes(report: &Report) -> Vec<CommonMistake<'_>> {
    let mut by_way_of_failing = BTreeMap::new();
    for (student, submission) in report.submissions.iter().enumerate() {
        for exercise in submission.exercises.iter().filter(|it| fell_short(it)) {
            let mistake =
                by_way_of_failing
                    .entry(way_of_failing(exercise))
                    .or_insert(CommonMistake {
                        exercise,
                        students: Vec::new(),
                    });
            mistake.students.push(student);
        }
    }
    let mut mistakes: Vec<CommonMistake> = by_way_of_failing.into_values().collect();
    mistakes.retain(|mistake| mistake.students.len() > 1);
    mistakes.sort_by_key(|it| (Reverse(it.students.len()), it.students[0], &it.exercise.id));
    mistakes
}

fn fell_short(exercise: &ExerciseReport) -> bool {
    exercise.score.is_some_and(|score| score < exercise.max)
}

/// Returns a digest that is equal for programs with the same verdict and answer in every case, and
/// the same causes.
fn way_of_failing(exercise: &ExerciseReport) -> u128 {
    let mut digest = Digest::default().text(&exercise.id);
    for criterion in exercise.criteria.iter() {
        let answers: Vec<_> = criterion
            .cases
            .iter()
            .map(|case| (case.verdict, case.signature))
            .collect();
        digest = digest.data(&answers).text(causes(criterion));
    }
    digest.short()
}

/// Describes the criterion's general failure and its first failing case, for hashing. Only problems
/// and hints count: a traceback, say, is different for every student.
fn causes(criterion: &CriterionReport) -> String {
    let case_failure = criterion
        .first_failing()
        .and_then(|case| case.failure.as_ref());
    let mut causes = String::new();
    for failure in criterion.failure.iter().chain(case_failure) {
        causes += &format!("{:?} {:?}\n", failure.problem, failure.hint);
    }
    causes
}
