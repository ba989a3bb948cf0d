//! What is compared: each student's answer to one exercise.

use crate::model::{Digest, ExerciseReport, Listing, Report, SubmissionReport, Verdict};

/// Everyone's work on one exercise. Without a pack, it is all that they handed in.
#[derive(Default)]
pub struct Cohort {
    pub exercise: String,
    pub works: Vec<Work>,
    /// The starters and provided files, which count for nothing.
    pub given: Vec<Listing>,
}

#[derive(Clone, Default)]
pub struct Work {
    pub name: String,
    pub id: Option<String>,
    /// The folder of the past term that it is from.
    pub earlier: Option<String>,
    pub files: Vec<Listing>,
    pub wrong_answers: Option<WrongAnswers>,
}

#[derive(Clone, Copy)]
pub struct WrongAnswers {
    /// It is equal for programs that give the same wrong answers to the same cases.
    pub digest: u128,
    pub cases: usize,
}

/// What is equal for one student's works.
#[derive(PartialEq, Eq, Hash)]
pub struct Author<'a> {
    name: &'a str,
    id: Option<&'a str>,
    earlier: Option<&'a str>,
}

impl Work {
    pub fn person(&self) -> Author<'_> {
        Author {
            name: &self.name,
            id: self.id.as_deref(),
            earlier: self.earlier.as_deref(),
        }
    }
}

/// Returns a cohort for each exercise of a graded class.
pub fn cohorts_of(report: &Report) -> Vec<Cohort> {
    let mut cohorts = Vec::new();
    for id in report.pack.fingerprints.keys() {
        let mut works = Vec::new();
        for submission in &report.submissions {
            let exercise = submission.exercises.iter().find(|it| it.id == *id);
            works.extend(exercise.map(|exercise| work_of(submission, exercise)));
        }
        cohorts.push(Cohort {
            exercise: id.clone(),
            works,
            given: report.pack.given.get(id).cloned().unwrap_or_default(),
        });
    }
    cohorts
}

fn work_of(submission: &SubmissionReport, exercise: &ExerciseReport) -> Work {
    let cases = exercise
        .criteria
        .iter()
        .flat_map(|it| &it.cases)
        .enumerate();
    let wrong = cases.filter(|(_, case)| case.verdict == Verdict::Wrong);
    let answers = Vec::from_iter(wrong.filter_map(|(index, case)| Some((index, case.answer()?))));
    Work {
        name: submission.name.clone(),
        id: submission.id.clone(),
        earlier: None,
        files: exercise.sources.clone(),
        wrong_answers: (!answers.is_empty()).then(|| WrongAnswers {
            digest: Digest::default().data(&answers).short(),
            cases: answers.len(),
        }),
    }
}
