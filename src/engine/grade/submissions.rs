//! Grades submissions: finds each one's programs, runs each distinct program once, and adds up.
//!
//! Of a class's files, only the text of the answers is ever all in memory. Each submission is read
//! once to see which programs it holds, and again only if it is the first to hold one of them.

use super::{
    attempt::Attempt,
    exercise::{GradedProgram, fail_every_case, grade_exercise},
    own_names::OwnNames,
    ready::ReadyExercise,
};
use crate::compare::Failed;
use crate::engine::run::{Engine, Progress};
use crate::model::{
    ExerciseReport, Note, Problem, Result, Source, SubmissionReport, Unmarked, Verdict,
    stop_if_interrupted,
};
use crate::submission::{Code, Finder, Naming, Submission, Unfit};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Names one distinct program for one exercise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ProgramId {
    /// The exercise's index among those being graded.
    exercise_index: usize,
    digest: u128,
}

type GradedPrograms = BTreeMap<ProgramId, GradedProgram>;

/// What is kept of a submission while the class is graded.
struct Survey {
    /// What the submission holds for each exercise, in the order of the exercises.
    answers: Vec<SurveyedAnswer>,
    notes: Vec<Note>,
}

/// What a submission holds for one exercise.
struct SurveyedAnswer {
    file: Option<String>,
    candidates: Vec<String>,
    code: Code,
    notes: Vec<Note>,
    program: Result<SurveyedProgram, Unfit>,
}

struct SurveyedProgram {
    id: ProgramId,
    names: OwnNames,
}

/// Grades each owner's submission, and returns the reports in the same order, as yet without names.
/// An owner is a student or a sample, say, and `read` gives what one handed in.
pub fn grade_submissions<Owner: Sync>(
    engine: &Engine,
    exercises: &[ReadyExercise],
    owners: &[Owner],
    read: impl Fn(&Owner) -> Submission + Sync,
) -> Result<Vec<SubmissionReport>> {
    let surveys: Vec<Survey> = owners
        .par_iter()
        .map(|owner| survey(read(owner), exercises))
        .collect::<Result<_>>()?;

    let new_programs = first_held_by_each(&surveys);
    let case_counts = new_programs
        .iter()
        .flatten()
        .map(|id| exercises[id.exercise_index].case_count());
    engine.advance(Progress::Planned(case_counts.sum()));

    // One submission at a time for each thread, since one can take far longer than the next.
    let graded: Vec<GradedPrograms> = owners
        .par_iter()
        .zip(&new_programs)
        .with_max_len(1)
        .filter(|(_, programs)| !programs.is_empty())
        .map(|(owner, programs)| grade_programs(engine, exercises, read(owner), programs))
        .collect::<Result<_>>()?;
    stop_if_interrupted()?;

    let results: GradedPrograms = graded.into_iter().flatten().collect();
    let reports = surveys
        .into_iter()
        .map(|survey| submission_report(survey, exercises, &results));
    Ok(reports.collect())
}

/// A student's program for one exercise.
pub struct Found {
    pub source: Source,
    pub names: OwnNames,
}

/// Finds the program that a submission was graded by, for the exercise at `index`.
pub fn program_in(
    submission: Submission,
    exercises: &[ReadyExercise],
    index: usize,
) -> Option<Found> {
    let naming = Naming::for_exercise_count(exercises.len());
    let found = Finder::new(submission).find(&exercises[index].exercise, naming);
    let source = found.source.ok()?;
    let names = OwnNames::of(&source, found.file.as_ref());
    Some(Found { source, names })
}

/// Finds the submission's program for each exercise, and keeps its id and its text.
fn survey(submission: Submission, exercises: &[ReadyExercise]) -> Result<Survey> {
    let finder = Finder::new(submission);
    let mut answers = Vec::new();
    for (exercise_index, ready) in exercises.iter().enumerate() {
        let found = finder.find(&ready.exercise, Naming::for_exercise_count(exercises.len()));
        stop_if_interrupted()?;
        let code = finder.code(&ready.exercise, &found);
        let program = found.source.map(|source| SurveyedProgram {
            id: ProgramId {
                exercise_index,
                digest: source.digest().short(),
            },
            names: OwnNames::of(&source, found.file.as_ref()),
        });
        answers.push(SurveyedAnswer {
            file: found.file,
            candidates: found.candidates,
            code,
            notes: found.notes,
            program,
        });
    }
    Ok(Survey {
        answers,
        notes: finder.submission.notes,
    })
}

/// Lists, for each submission, the programs that no earlier one holds.
fn first_held_by_each(surveys: &[Survey]) -> Vec<Vec<ProgramId>> {
    let mut seen = BTreeSet::new();
    let mut by_submission = Vec::new();
    for survey in surveys {
        let mut new_programs = Vec::new();
        for answer in &survey.answers {
            if let Ok(program) = &answer.program
                && seen.insert(program.id)
            {
                new_programs.push(program.id);
            }
        }
        by_submission.push(new_programs);
    }
    by_submission
}

fn grade_programs(
    engine: &Engine,
    exercises: &[ReadyExercise],
    submission: Submission,
    programs: &[ProgramId],
) -> Result<GradedPrograms> {
    let finder = Finder::new(submission);
    programs
        .par_iter()
        .with_max_len(1)
        .map(|&id| Ok((id, grade_program(engine, exercises, &finder, id)?)))
        .collect()
}

/// Finds the surveyed program in the submission again, and grades it if it is still the same.
fn grade_program(
    engine: &Engine,
    exercises: &[ReadyExercise],
    finder: &Finder,
    id: ProgramId,
) -> Result<GradedProgram> {
    let ready = &exercises[id.exercise_index];
    let found = finder.find(&ready.exercise, Naming::for_exercise_count(exercises.len()));
    stop_if_interrupted()?;
    if let Ok(source) = found.source
        && source.digest().short() == id.digest
    {
        return grade_exercise(
            &Attempt::remembered(engine, &ready.exercise, &source),
            ready,
        );
    }
    let cause = "the submission changed while it was being graded".into();
    let failed = Failed::new(Verdict::NotGraded, Problem::Machine { cause });
    Ok(fail_every_case(ready, failed))
}

fn submission_report(
    survey: Survey,
    exercises: &[ReadyExercise],
    results: &GradedPrograms,
) -> SubmissionReport {
    let mut report = SubmissionReport {
        notes: survey.notes,
        ..SubmissionReport::default()
    };
    for (answer, ready) in survey.answers.into_iter().zip(exercises) {
        report
            .exercises
            .push(exercise_report(answer, ready, results));
    }
    report.add_up(Unmarked::LeftOut);
    report
}

/// Makes one student's report on one exercise. Leaves `score` and `max` for `add_up` to fill in.
fn exercise_report(
    answer: SurveyedAnswer,
    ready: &ReadyExercise,
    results: &GradedPrograms,
) -> ExerciseReport {
    let mut notes = answer.notes;
    let criteria = match answer.program {
        Ok(program) => {
            let graded = &results[&program.id];
            notes.extend_from_slice(&graded.notes);
            let mut criteria = graded.criteria.clone();
            program.names.apply(&mut criteria);
            criteria
        }
        Err(unfit) => fail_every_case(ready, Failed::new(unfit.verdict, unfit.problem)).criteria,
    };
    let exercise = &ready.exercise;
    let has_own_selector = exercise.selector != exercise.id;
    ExerciseReport {
        id: exercise.id.clone(),
        title: Some(exercise.title.clone()),
        selector: has_own_selector.then(|| exercise.selector.clone()),
        file: answer.file,
        candidates: answer.candidates,
        notes,
        criteria,
        sources: answer.code.listings,
        digest: answer.code.digest,
        ..ExerciseReport::default()
    }
}
