//! Finds the students who made the same mistake in an exercise.
//!
//! Those who pass some cases are grouped by the cases that they fail, since one oversight has many
//! wrong answers. Failing them all says nothing, so the rest are grouped by cause or else by answer.

use super::cause::{Cause, cause_of, failed_criteria};
use crate::model::{CaseReport, Digest, ExerciseReport, Report, Verdict};
use itertools::Itertools;
use std::cmp::Reverse;

pub struct CommonMistake<'a> {
    /// Those who made it. There are at least two, and those with the commonest answers come first.
    pub members: Vec<Member<'a>>,
    /// The cause, if it is the same for them all.
    pub cause: Option<Cause<'a>>,
    /// Whether it is the cases that they fail which makes them a group.
    pub is_about_some_cases: bool,
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    /// An index into the report's submissions.
    pub student: usize,
    pub exercise: &'a ExerciseReport,
    /// A digest of the student's wrong answers.
    answers: u128,
}

#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Cause(String),
    FailedCases(Vec<bool>),
    Answers(u128),
}

impl<'a> CommonMistake<'a> {
    fn new(mut members: Vec<Member<'a>>) -> Self {
        let counts = members.iter().counts_by(|member| member.answers);
        members.sort_by_key(|it| (Reverse(counts[&it.answers]), it.answers, it.student));
        let causes = members.iter().map(|member| cause_of(member.exercise));
        CommonMistake {
            cause: causes.dedup().exactly_one().ok().flatten(),
            is_about_some_cases: matches!(likeness_of(&members[0]), Likeness::FailedCases(_)),
            members,
        }
    }

    /// Returns the results that stand for everyone's.
    pub fn example(&self) -> Member<'a> {
        self.members[0]
    }

    /// Splits the members into those who give the same answers, the largest part first.
    pub fn by_answers(&self) -> impl Iterator<Item = &[Member<'a>]> {
        self.members.chunk_by(|a, b| a.answers == b.answers)
    }
}

/// Returns the mistakes that several students share, the most common first.
pub fn common_mistakes(report: &Report) -> Vec<CommonMistake<'_>> {
    let mut members = Vec::new();
    for (student, submission) in report.submissions.iter().enumerate() {
        for exercise in submission.exercises.iter().filter(|it| has_a_mistake(it)) {
            members.push(Member {
                student,
                exercise,
                answers: digest_of_answers(exercise),
            });
        }
    }
    let groups = members
        .into_iter()
        .into_group_map_by(|it| (&it.exercise.id, likeness_of(it)));
    let mut groups = Vec::from_iter(groups.into_values().filter(|it| it.len() > 1));
    groups.sort_by_key(|it| (Reverse(it.len()), it[0].student, &it[0].exercise.id));
    groups.into_iter().map(CommonMistake::new).collect()
}

fn has_a_mistake(exercise: &ExerciseReport) -> bool {
    let was_graded = exercise.automatic_score().is_some();
    was_graded && !exercise.has_no_file() && failed_criteria(exercise).count() > 0
}

fn cases_of(exercise: &ExerciseReport) -> impl Iterator<Item = &CaseReport> {
    exercise.criteria.iter().flat_map(|it| &it.cases)
}

fn likeness_of(member: &Member) -> Likeness {
    let verdicts = Vec::from_iter(cases_of(member.exercise).map(|case| case.verdict));
    let passes_some = verdicts.contains(&Verdict::Pass);
    // Which cases show a misplaced space is chance.
    let mut failures = verdicts.iter().filter(|verdict| verdict.is_failure());
    let is_presentation = failures.all(|verdict| *verdict == Verdict::Presentation);
    match cause_of(member.exercise) {
        Some(cause) if is_presentation || !passes_some => Likeness::Cause(format!("{cause:?}")),
        None if !passes_some => Likeness::Answers(member.answers),
        _ => Likeness::FailedCases(Vec::from_iter(
            verdicts.iter().map(|it| *it != Verdict::Pass),
        )),
    }
}

fn digest_of_answers(exercise: &ExerciseReport) -> u128 {
    let answers = Vec::from_iter(cases_of(exercise).map(|case| (case.verdict, case.answer())));
    Digest::default().data(&answers).short()
}
