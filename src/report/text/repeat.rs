//! The `gabarito diff` command that shows one failing case again.

use super::{feedback::shell, sheet::Sheet};
use crate::model::{CaseReport, CriterionReport, ExerciseReport};

/// Returns the command line that shows this case again, or `None` if there is no file to run it on.
pub fn command(
    sheet: Sheet,
    exercise: &ExerciseReport,
    criterion: &CriterionReport,
    case: &CaseReport,
) -> Option<String> {
    let teachers_path = exercise.path.as_ref().filter(|_| sheet.is_the_teachers);
    let given_path = sheet.submission.path.as_ref().or(teachers_path);
    let path = never_an_option(given_path.or(exercise.file.as_ref())?);
    let selector = exercise.selector.as_ref().unwrap_or(&exercise.id);
    let name = case_name(exercise, criterion, case);
    let mut arguments = vec!["gabarito", "diff", &path, "-e", selector, "--case", &name];
    // In a class, the pack's path is the teacher's, and would mean nothing to the student.
    if let Some(pack) = &sheet.pack.path
        && pack != "."
        && given_path.is_some()
    {
        arguments.extend(["--pack", pack]);
    }
    let mut command = shell(&arguments);
    if let Some(seed) = sheet.pack.seed_of(&exercise.id) {
        command += &format!(" --seed {seed}");
    }
    if case.hidden {
        command += " --show-hidden";
    }
    Some(command)
}

/// Puts `./` before a path that starts with `-`, so that it is not read as an option.
fn never_an_option(path: &str) -> String {
    if path.starts_with('-') {
        format!("./{path}")
    } else {
        path.into()
    }
}

/// Returns the shortest name that picks this case and no other of the exercise.
fn case_name(exercise: &ExerciseReport, criterion: &CriterionReport, case: &CaseReport) -> String {
    let all_cases = exercise.criteria.iter().flat_map(|it| &it.cases);
    let namesakes = all_cases.filter(|other| other.id == case.id).count();
    if namesakes > 1 {
        format!("{}/{}", criterion.id, case.id)
    } else {
        case.id.clone()
    }
}
