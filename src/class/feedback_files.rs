//! Names each student's files of feedback.
//!
//! A name is valid on every system, and differs from the others in more than case or accents,
//! which some file systems ignore.

use crate::model::{SubmissionReport, is_valid_on_windows, text::fold};
use std::collections::HashSet;

const MOST_NAME_CHARS: usize = 50;
const MOST_ID_CHARS: usize = 20;

/// Returns what a file's name has to start with for Moodle to take it as this student's feedback.
pub fn moodle_prefix(submission: &SubmissionReport) -> Option<String> {
    let id = submission.id.as_ref()?;
    // Moodle takes whatever follows the first `_` for the id.
    let name = submission
        .name
        .replace(|c| c == '_' || !is_valid_everywhere(c), " ");
    let name = name.trim_matches([' ', '.']);
    Some(format!("{name}_{id}_assignsubmission_file_"))
}

/// Returns a file name without its ending for each submission, in order.
pub fn feedback_stems(submissions: &[SubmissionReport]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for submission in submissions {
        let stem = stem_for(submission);
        let mut number = 1;
        while !taken.insert(fold(&numbered(&stem, number))) {
            number += 1;
        }
        names.push(numbered(&stem, number));
    }
    names
}

fn stem_for(submission: &SubmissionReport) -> String {
    let mut stem: String = submission.name.chars().take(MOST_NAME_CHARS).collect();
    if let Some(id) = &submission.id {
        stem.push('_');
        stem.extend(id.chars().take(MOST_ID_CHARS));
    }
    let stem = stem.replace(|c| !is_valid_everywhere(c), "_");
    let stem = stem.trim_matches([' ', '.', '-']);
    if is_valid_on_windows(stem) {
        stem.into()
    } else {
        format!("_{stem}")
    }
}

fn is_valid_everywhere(c: char) -> bool {
    c.is_alphanumeric() || " -_.'".contains(c)
}

/// Returns `Ana` for number 1, then `Ana_2`. An empty stem is always numbered, so that no
/// file is a bare `.txt`.
fn numbered(stem: &str, number: usize) -> String {
    if number == 1 && !stem.is_empty() {
        stem.into()
    } else {
        format!("{stem}_{number}")
    }
}

#[cfg(test)]
mod tests {
    use super::feedback_stems;
    use crate::model::SubmissionReport;

    fn student(name: &str) -> SubmissionReport {
        SubmissionReport {
            name: name.into(),
            ..SubmissionReport::default()
        }
    }

    #[test]
    fn a_name_that_windows_takes_for_a_device_is_changed() {
        let names = feedback_stems(&["Con", "Conceição"].map(student));
        assert_eq!(names, ["_Con", "Conceição"]);
    }

    #[test]
    fn names_that_differ_only_in_case_or_accents_are_numbered() {
        let names = feedback_stems(&["José", "jose", "JOSE"].map(student));
        assert_eq!(names, ["José", "jose_2", "JOSE_3"]);
    }

    #[test]
    fn a_name_is_never_a_path_or_a_hidden_file() {
        let names = feedback_stems(&["../ana", ".."].map(student));
        assert_eq!(names, ["_ana", "_1"]);
    }
}
