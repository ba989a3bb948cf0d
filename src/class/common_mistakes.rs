//! Finds the students who fail the same cases of an exercise in the same way.

use crate::model::{CriterionReport, Digest, ExerciseReport, Report};
use std::{cmp::Reverse, collections::BTreeMap};

pub struct CommonMistake<'a> {
    /// The first student's results, which stand for everyone's.
    pub exercise: &'a ExerciseReport,
    /// Places in the report's submissions. There are at least two.
    pub students: Vec<usize>,
}

/// The most common first.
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

/// Equal for programs with the same verdict and answer in every case, and the same causes.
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

/// Only problems and hints count: a traceback, say, is different for every student.
fn causes(criterion: &CriterionReport) -> String {
    let of_a_case = criterion
        .first_failing()
        .and_then(|case| case.failure.as_ref());
    let mut causes = String::new();
    for failure in criterion.failure.iter().chain(of_a_case) {
        causes += &format!("{:?} {:?}\n", failure.problem, failure.hint);
    }
    causes
}
