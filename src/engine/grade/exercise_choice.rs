//! Decides which of a pack's exercises to grade, when the user has not said: those handed in.

use crate::model::{Error, Exercise, Problem, Result, stop_if_interrupted};
use crate::submission::{Finder, Naming, Roster, Submission};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::Path;

/// The exercises to grade one student on.
#[derive(Default)]
pub struct ExerciseChoice {
    pub exercises: Vec<Exercise>,
    /// The ids of the exercises left out, for which the student has no file.
    pub absent: Vec<String>,
}

/// An exercise that someone in a class has a file for.
pub struct HandedIn {
    pub exercise: Exercise,
    /// How many students have a file for it.
    pub count: usize,
}

impl ExerciseChoice {
    pub fn all(exercises: Vec<Exercise>) -> ExerciseChoice {
        ExerciseChoice {
            exercises,
            absent: Vec::new(),
        }
    }
}

/// Chooses the exercises that the submission has a file for, and fails if there are none. `path` is
/// where the submission was read from, for that error's message.
pub fn choose_for_one(
    exercises: Vec<Exercise>,
    submission: &Submission,
    path: &Path,
) -> Result<ExerciseChoice> {
    let has_file = has_file_for_each(&exercises, submission.clone())?;
    if !has_file.contains(&true) {
        // An unreadable submission may hold any exercise, so each one reports the obstacle.
        if submission.obstacle.is_some() {
            return Ok(ExerciseChoice::all(exercises));
        }
        return Err(nothing_to_grade(path, &exercises));
    }
    let mut choice = ExerciseChoice::default();
    for (exercise, has_file) in exercises.into_iter().zip(has_file) {
        if has_file {
            choice.exercises.push(exercise);
        } else {
            choice.absent.push(exercise.id);
        }
    }
    Ok(choice)
}

/// Chooses the exercises that any student has a file for, and fails if there are none. Looks at the
/// whole roster, so that every shard is graded on the same exercises.
pub fn choose_for_a_class(
    exercises: Vec<Exercise>,
    roster: &Roster,
    path: &Path,
) -> Result<Vec<HandedIn>> {
    let by_student: Vec<Vec<bool>> = roster
        .students
        .par_iter()
        .map(|student| has_file_for_each(&exercises, roster.read(student)))
        .collect::<Result<_>>()?;
    if !by_student.iter().any(|has_file| has_file.contains(&true)) {
        return Err(nothing_to_grade(path, &exercises));
    }
    let mut handed_in = Vec::new();
    for (index, exercise) in exercises.into_iter().enumerate() {
        let count = by_student.iter().filter(|has_file| has_file[index]).count();
        if count > 0 {
            handed_in.push(HandedIn { exercise, count });
        }
    }
    Ok(handed_in)
}

fn has_file_for_each(exercises: &[Exercise], submission: Submission) -> Result<Vec<bool>> {
    stop_if_interrupted()?;
    let naming = Naming::for_exercise_count(exercises.len());
    let finder = Finder::new(submission);
    let has_file = exercises.iter().map(|it| finder.has_file_for(it, naming));
    Ok(has_file.collect())
}

fn nothing_to_grade(path: &Path, exercises: &[Exercise]) -> Error {
    let mut names = exercises
        .iter()
        .filter_map(|exercise| exercise.file_names.first());
    Error::Refused(Problem::NothingToGrade {
        path: path.display().to_string(),
        wanted: names.join(", "),
    })
}
