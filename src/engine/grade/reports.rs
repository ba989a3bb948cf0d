//! Grades one student's work or a class's, and records whose it is and how it was graded.

use super::{ready::ReadyExercise, submissions::grade_submissions};
use crate::engine::run::Engine;
use crate::model::{PackInfo, REPORT_FORMAT, Report, Result, SubmissionReport};
use crate::submission::{Roster, Student, Submission, given_code};
use std::{collections::BTreeMap, path::Path, slice};

/// Grades what was read from `path`, under the name of that file or folder.
pub fn grade_one(
    engine: &Engine,
    exercises: &[ReadyExercise],
    submission: &Submission,
    path: &Path,
) -> Result<SubmissionReport> {
    let submissions = slice::from_ref(submission);
    let mut report =
        grade_submissions(engine, exercises, submissions, Submission::clone)?.remove(0);
    report.name = name_of(path);
    report.path = Some(path.display().to_string());
    // Whoever grades one submission has its code at hand.
    for exercise in &mut report.exercises {
        exercise.sources.clear();
        exercise.digest.clear();
    }
    Ok(report)
}

fn name_of(path: &Path) -> String {
    // A path such as `.` has no name of its own.
    let canonical = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(canonical.file_name());
    name.unwrap_or_default().to_string_lossy().into()
}

/// Grades these students of the roster, each under their own name.
pub fn grade_students(
    engine: &Engine,
    exercises: &[ReadyExercise],
    roster: &Roster,
    students: &[&Student],
) -> Result<Vec<SubmissionReport>> {
    let mut reports =
        grade_submissions(engine, exercises, students, |student| roster.read(student))?;
    for (report, student) in reports.iter_mut().zip(students) {
        report.name = student.name.clone();
        report.id = student.id.clone();
        for exercise in &mut report.exercises {
            exercise.path = exercise.file.as_ref().map(|file| student.path_for(file));
        }
    }
    Ok(reports)
}

/// Wraps graded submissions in a report. `pack_path` is as the user gave it, or `None` for the
/// bundled pack.
pub fn report_of(
    engine: &Engine,
    pack_path: Option<String>,
    exercises: &[ReadyExercise],
    submissions: Vec<SubmissionReport>,
) -> Report {
    let mut fingerprints = BTreeMap::new();
    for ReadyExercise { exercise, .. } in exercises {
        fingerprints.insert(exercise.id.clone(), exercise.fingerprint.clone());
    }
    let mut given = BTreeMap::new();
    if submissions
        .iter()
        .all(|submission| submission.path.is_none())
    {
        given.extend(
            exercises
                .iter()
                .map(|it| (it.exercise.id.clone(), given_code(&it.exercise))),
        );
        given.retain(|_, listings| !listings.is_empty());
    }
    let are_all_on_disk = exercises
        .iter()
        .all(|ready| ready.exercise.folder.is_some());
    Report {
        format: REPORT_FORMAT,
        pack: PackInfo {
            // No pack was used: the bundled one was open, but every exercise came from a folder.
            none: pack_path.is_none() && are_all_on_disk,
            path: pack_path,
            fingerprints,
            seed: engine.settings().seed,
            assignments: Vec::new(),
            given,
        },
        sandbox: engine.level().into(),
        shard: None,
        download: None,
        submissions,
    }
}
