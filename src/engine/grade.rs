//! Grades submissions: finds each one's programs, runs each distinct program once, and adds up.
//!
//! A class is never all in memory. Each submission is read once to see which programs it holds, and
//! again when it is the first to hold one that has to run.

use super::{
    Engine, Progress, Suite,
    score::{Scored, localised, uniformly},
};
use crate::compare::Failed;
use crate::model::{
    Error, Exercise, ExerciseReport, Note, Problem, Result, SubmissionReport, Verdict, interrupted,
};
use crate::submission::{Finder, Found, Submission, Unfit};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// One distinct program for one exercise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Work {
    suite: usize,
    digest: u128,
}

/// What is kept of a submission while the class is graded.
struct Survey {
    /// One for each exercise.
    entries: Vec<Entry>,
    notes: Vec<Note>,
}

struct Entry {
    file: Option<String>,
    notes: Vec<Note>,
    program: Result<Sketch, Unfit>,
}

/// Enough of a program to find its results, and to put the student's own names into them.
struct Sketch {
    work: Work,
    main: String,
    cells: Vec<usize>,
}

impl Engine {
    /// For each exercise, how many submissions have a file for it. The only one needs no name.
    pub fn answered(
        &self,
        exercises: &[Exercise],
        count: usize,
        read: impl Fn(usize) -> Submission + Sync,
    ) -> Result<Vec<usize>> {
        let mut counts = vec![0; exercises.len()];
        let answers = (0..count)
            .into_par_iter()
            .map(|index| answered_by(read(index), exercises));
        for at in answers.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            counts[at] += 1;
        }
        Ok(counts)
    }

    pub fn grade(
        &self,
        suites: &[Suite],
        count: usize,
        read: impl Fn(usize) -> Submission + Sync,
    ) -> Result<Vec<SubmissionReport>> {
        let surveys = (0..count)
            .into_par_iter()
            .map(|index| survey(read(index), suites));
        let surveys: Vec<Survey> = surveys.collect::<Result<_>>()?;
        let shares = first_held_by_each(&surveys);
        let cases = shares
            .iter()
            .flatten()
            .map(|work| suites[work.suite].size())
            .sum();
        self.advance(Progress::Planned(cases));
        let holders = shares.par_iter().enumerate().with_max_len(1);
        let holders = holders.filter(|(_, share)| !share.is_empty());
        let scored = holders.map(|(index, share)| self.score_share(read(index), share, suites));
        let scored = scored
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        stop_if_interrupted()?;
        Ok(surveys
            .into_iter()
            .map(|survey| report(survey, suites, &scored))
            .collect())
    }

    fn score_share(
        &self,
        submission: Submission,
        share: &[Work],
        suites: &[Suite],
    ) -> Result<Vec<(Work, Scored)>> {
        let finder = Finder::new(submission);
        let each = share.par_iter().with_max_len(1);
        each.map(|&work| Ok((work, self.score_work(&finder, work, suites)?)))
            .collect()
    }

    fn score_work(&self, finder: &Finder, work: Work, suites: &[Suite]) -> Result<Scored> {
        let suite = &suites[work.suite];
        let found = finder.find(&suite.exercise, suites.len() == 1);
        stop_if_interrupted()?;
        match found.source {
            Ok(source) if source.digest().short() == work.digest => {
                self.candidate(&suite.exercise, &source, true).score(suite)
            }
            _ => {
                let cause = "the submission changed while it was being graded".into();
                let fail = Failed::new(Verdict::NotGraded, Problem::Machine { cause });
                Ok(Scored {
                    criteria: Arc::new(uniformly(suite, fail)),
                    notes: Vec::new(),
                })
            }
        }
    }
}

fn stop_if_interrupted() -> Result<()> {
    if interrupted() {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}

/// The places of the exercises that it has a file for.
fn answered_by(submission: Submission, exercises: &[Exercise]) -> Result<Vec<usize>> {
    stop_if_interrupted()?;
    let alone = exercises.len() == 1;
    let may_hold_anything = alone && submission.obstacle.is_some();
    let finder = Finder::new(submission);
    let places = 0..exercises.len();
    Ok(places
        .filter(|&at| may_hold_anything || finder.has_file_for(&exercises[at], alone))
        .collect())
}

fn survey(submission: Submission, suites: &[Suite]) -> Result<Survey> {
    let finder = Finder::new(submission);
    let mut entries = Vec::new();
    for (at, suite) in suites.iter().enumerate() {
        let Found {
            file,
            source,
            notes,
        } = finder.find(&suite.exercise, suites.len() == 1);
        stop_if_interrupted()?;
        let program = source.map(|source| Sketch {
            work: Work {
                suite: at,
                digest: source.digest().short(),
            },
            main: source.main,
            cells: source.cells,
        });
        entries.push(Entry {
            file,
            notes,
            program,
        });
    }
    Ok(Survey {
        entries,
        notes: finder.submission.notes,
    })
}

/// For each submission, the programs that no earlier one holds.
fn first_held_by_each(surveys: &[Survey]) -> Vec<Vec<Work>> {
    let mut seen = BTreeSet::new();
    let mut shares = Vec::new();
    for survey in surveys {
        let programs = survey
            .entries
            .iter()
            .filter_map(|entry| entry.program.as_ref().ok());
        shares.push(
            programs
                .map(|it| it.work)
                .filter(|&work| seen.insert(work))
                .collect(),
        );
    }
    shares
}

fn report(survey: Survey, suites: &[Suite], scored: &BTreeMap<Work, Scored>) -> SubmissionReport {
    let entries = survey.entries.into_iter().zip(suites);
    let exercises: Vec<ExerciseReport> = entries
        .map(|(entry, suite)| exercise_report(entry, suite, scored))
        .collect();
    SubmissionReport {
        score: exercises.iter().map(|exercise| exercise.score).sum(),
        max: exercises.iter().map(|exercise| exercise.max).sum(),
        notes: survey.notes,
        exercises,
        ..SubmissionReport::default()
    }
}

fn exercise_report(entry: Entry, suite: &Suite, scored: &BTreeMap<Work, Scored>) -> ExerciseReport {
    let Entry {
        file,
        mut notes,
        program,
    } = entry;
    let criteria = match program {
        Ok(Sketch { work, main, cells }) => {
            notes.extend(scored[&work].notes.iter().cloned());
            localised(
                &scored[&work].criteria,
                &main,
                file.as_deref().unwrap_or(&main),
                &cells,
            )
        }
        Err(unfit) => Arc::new(uniformly(suite, Failed::new(unfit.verdict, unfit.problem))),
    };
    let exercise = &suite.exercise;
    ExerciseReport {
        id: exercise.id.clone(),
        score: criteria.iter().map(|criterion| criterion.score).sum(),
        max: exercise.points(),
        title: Some(exercise.title.clone()),
        selector: Some(exercise.selector.clone()).filter(|selector| *selector != exercise.id),
        file,
        notes,
        criteria,
    }
}
