//! Grades submissions: finds each one's programs, runs each distinct program once, and adds up.

use super::{
    Engine, Progress, Suite,
    score::{localised, uniformly},
};
use crate::compare::Fail;
use crate::model::*;
use crate::submission::{Found, Submission};
use rayon::prelude::*;
use std::{collections::BTreeMap, sync::Arc};

/// What is kept of a student's answer to one exercise while the class is graded.
struct Answer {
    file: Option<String>,
    notes: Vec<Note>,
    /// The program's digest, its name while it runs and its notebook cells; or why there is none.
    program: Result<(u128, String, Vec<usize>), (Verdict, Problem)>,
}

impl Engine {
    /// The exercises that these submissions have a file for. The only one of a pack needs no name.
    pub fn answered(
        &self,
        exercises: &[Exercise],
        count: usize,
        read: impl Fn(usize) -> Submission + Sync,
    ) -> Vec<usize> {
        let of = |index: usize| {
            let submission = read(index);
            let has = |exercise: &Exercise| match exercises.len() {
                1 => submission.has_source(exercise) || submission.obstacle.is_some(),
                _ => submission.has_file_for(exercise, &self.options.rivals),
            };
            exercises.iter().map(|exercise| usize::from(has(exercise))).collect()
        };
        let add = |a: Vec<usize>, b: Vec<usize>| a.iter().zip(&b).map(|(a, b)| a + b).collect();
        (0..count).into_par_iter().map(of).reduce(|| vec![0; exercises.len()], add)
    }

    /// `read` is called again for a submission when its turn comes, so that a class is never all in memory.
    pub fn grade(
        &self,
        suites: &[Suite],
        count: usize,
        read: impl Fn(usize) -> Submission + Sync,
    ) -> Result<Vec<SubmissionReport>> {
        let find = |submission: &Submission, suite: &Suite| {
            submission.find(&suite.exercise, &self.options.rivals, suites.len() == 1)
        };
        let survey = |index: usize| {
            let submission = read(index);
            let answer = |suite: &Suite| {
                let Found { file, source, notes } = find(&submission, suite);
                Answer {
                    file,
                    notes,
                    program: source
                        .map(|source| (source.digest().short(), source.main, source.cells)),
                }
            };
            (suites.iter().map(answer).collect::<Vec<_>>(), submission.notes)
        };
        let surveys: Vec<(Vec<Answer>, Vec<Note>)> =
            (0..count).into_par_iter().map(survey).collect();

        let mut first_holders: BTreeMap<(usize, u128), usize> = BTreeMap::new();
        for (index, (answers, _)) in surveys.iter().enumerate() {
            for (at, (digest, ..)) in answers
                .iter()
                .enumerate()
                .filter_map(|(at, answer)| Some((at, answer.program.as_ref().ok()?)))
            {
                first_holders.entry((at, *digest)).or_insert(index);
            }
        }
        let work = Vec::from_iter(first_holders);
        self.advance(Progress::Planned(work.iter().map(|((at, _), _)| suites[*at].size()).sum()));
        let score = |&((at, digest), index): &((usize, u128), usize)| {
            let criteria = match find(&read(index), &suites[at])
                .source
                .ok()
                .filter(|source| source.digest().short() == digest)
            {
                Some(source) => {
                    self.candidate(&suites[at].exercise, &source, true).score(&suites[at])?
                }
                None => {
                    let cause = "the submission changed while it was being graded".into();
                    uniformly(
                        &suites[at],
                        Fail::new(Verdict::NotGraded, Problem::Machine { cause }),
                    )
                }
            };
            Ok(((at, digest), Arc::new(criteria)))
        };
        let scored: BTreeMap<_, _> =
            work.par_iter().with_max_len(1).map(score).collect::<Result<_>>()?;

        let assemble = |(answers, notes): (Vec<Answer>, Vec<Note>)| {
            let report = |(at, answer): (usize, Answer)| {
                let criteria = match answer.program {
                    Ok((digest, main, cells)) => localised(
                        &scored[&(at, digest)],
                        &main,
                        answer.file.as_deref().unwrap_or(&main),
                        &cells,
                    ),
                    Err((verdict, problem)) => {
                        Arc::new(uniformly(&suites[at], Fail::new(verdict, problem)))
                    }
                };
                let exercise = &suites[at].exercise;
                ExerciseReport {
                    id: exercise.id.clone(),
                    score: criteria.iter().map(|criterion| criterion.score).sum(),
                    max: exercise.points(),
                    title: Some(exercise.title.clone()),
                    selector: Some(exercise.selector.clone())
                        .filter(|selector| *selector != exercise.id),
                    file: answer.file,
                    notes: answer.notes,
                    criteria,
                }
            };
            let exercises: Vec<ExerciseReport> =
                answers.into_iter().enumerate().map(report).collect();
            let (score, max) = (
                exercises.iter().map(|exercise| exercise.score).sum(),
                exercises.iter().map(|exercise| exercise.max).sum(),
            );
            SubmissionReport { score, max, notes, exercises, ..SubmissionReport::default() }
        };
        Ok(surveys.into_iter().map(assemble).collect())
    }
}
