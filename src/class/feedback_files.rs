//! Names each student's file of feedback.
//!
//! A name is valid on every system, and differs from the others in more than case or accents,
//! which some file systems ignore.

use crate::model::{SubmissionReport, text::fold};
use std::collections::HashSet;

const MOST_NAME_CHARS: usize = 50;
const MOST_ID_CHARS: usize = 20;

/// Returns a file name for each submission, in order.
pub fn feedback_file_names(submissions: &[SubmissionReport]) -> Vec<String> {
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
    stem.trim_matches([' ', '.', '-']).into()
}

fn is_valid_everywhere(c: char) -> bool {
    c.is_alphanumeric() || " -_.'".contains(c)
}

/// Returns `Ana.txt` for number 1, then `Ana_2.txt`. An empty stem is always numbered, so that no
/// file is a bare `.txt`.
fn numbered(stem: &str, number: usize) -> String {
    if number == 1 && !stem.is_empty() {
        format!("{stem}.txt")
    } else {
        format!("{stem}_{number}.txt")
    }
}

#[cfg(test)]
mod tests {
    use super::feedback_file_names;
    use crate::model::SubmissionReport;

    fn student(name: &str) -> SubmissionReport {
        SubmissionReport {
            name: name.into(),
            ..SubmissionReport::default()
        }
    }

    #[test]
    fn names_that_differ_only_in_case_or_accents_are_numbered() {
        let names = feedback_file_names(&["José", "jose", "JOSE"].map(student));
        assert_eq!(names, ["José.txt", "jose_2.txt", "JOSE_3.txt"]);
    }

    #[test]
    fn a_name_is_never_a_path_or_a_hidden_file() {
        let names = feedback_file_names(&["../ana", ".."].map(student));
        assert_eq!(names, ["_ana.txt", "_1.txt"]);
    }
}
