//! What `grade`, `diff` and `fuzz` all start from: one submission, and the exercises it is for.

use super::{
    context::Context,
    setup::{Details, asking_for_a_pack, open_pack, pack_name, require_existing, start_engine},
};
use crate::engine::cases::prepare;
use crate::engine::explain::explain_submissions;
use crate::engine::grade::{ExerciseChoice, ReadyExercise, choose_for_one, grade_one, report_of};
use crate::engine::run::Engine;
use crate::model::{Report, Result};
use crate::pack::Pack;
use crate::submission::Submission;
use std::{path::Path, slice};

/// Which of the pack's exercises count, where `-e` names none.
#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    /// The exercises that the submission has a file for.
    HandedIn,
    /// Every exercise.
    All,
}

/// One submission, with the pack, the engine and the exercises to grade it on.
pub struct Sitting<'a> {
    pub pack: Pack,
    pub engine: Engine,
    pub submission: Submission,
    pub choice: ExerciseChoice,
    path: &'a Path,
}

impl<'a> Sitting<'a> {
    /// Opens the pack, starts the engine, reads the submission at `path` and chooses its exercises.
    pub fn open(context: &Context, path: &'a Path, counted: Counted) -> Result<Self> {
        require_existing(path)?;
        let selectors = &context.options.exercises;
        let pack = open_pack(context, Some(path))?;
        let exercises = pack.exercises(selectors)?;
        let engine = start_engine(context, &pack, &[path], Details::All)?;
        let pack_folders = pack.own_folders(&exercises);
        let submission = Submission::read(path, &exercises[0].languages, &pack_folders);
        let choice = if counted == Counted::All || !selectors.is_empty() {
            ExerciseChoice::all(exercises)
        } else {
            choose_for_one(exercises, &submission, path)
                .map_err(|error| asking_for_a_pack(error, &pack))?
        };
        Ok(Sitting {
            pack,
            engine,
            submission,
            choice,
            path,
        })
    }

    /// Gets the cases of the chosen exercises ready.
    pub fn prepare(&self) -> Result<Vec<ReadyExercise>> {
        prepare(&self.engine, self.choice.exercises.clone())
    }

    /// Adds what the searches of `--explain` find to the report that `grade` gave.
    pub fn explain(&self, exercises: &[ReadyExercise], report: &mut Report) -> Result<()> {
        let submissions = slice::from_ref(&self.submission);
        explain_submissions(
            &self.engine,
            exercises,
            submissions,
            Submission::clone,
            &mut report.submissions,
        )
    }

    pub fn grade(&self, exercises: &[ReadyExercise]) -> Result<Report> {
        let mut graded = grade_one(&self.engine, exercises, &self.submission, self.path)?;
        graded.absent = self.choice.absent.clone();
        Ok(report_of(
            &self.engine,
            pack_name(&self.pack),
            exercises,
            vec![graded],
        ))
    }
}
