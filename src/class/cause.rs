//! The cause of a student's lost points, in terms that are equal for everyone who has that bug.

use crate::model::{CriterionReport, ExerciseReport, Failure, Hint, Problem, text::captures};

/// What a compiler says is wrong, without the file and line that it is at.
const COMPLAINT: &str =
    r"(?m)(?:\berror(?:\[\w+\])?: (.+)|^(\w+Error: .+)|(undefined reference.+))$";

#[derive(Debug, PartialEq)]
pub enum Cause<'a> {
    Hint(&'a Hint),
    Problem(&'a Problem),
    /// The compiler's first complaint.
    Complaint(String),
}

/// Yields the criteria whose cases cost points, or closed a gate, whatever the teacher gave later.
pub fn failed_criteria(exercise: &ExerciseReport) -> impl Iterator<Item = &CriterionReport> {
    exercise.criteria.iter().filter(|it| {
        let has_lost = it
            .automatic_score()
            .is_some_and(|score| score < it.max || it.gate);
        has_lost && it.failing().count() > 0
    })
}

/// Returns the failure that a student is shown first.
pub fn first_failure(exercise: &ExerciseReport) -> Option<&Failure> {
    let failure = failed_criteria(exercise).find_map(CriterionReport::cause)?;
    Some(failure)
}

/// Returns `None` if all that is known is that the answers are wrong.
pub fn cause_of(exercise: &ExerciseReport) -> Option<Cause<'_>> {
    let failure = first_failure(exercise)?;
    match (&failure.problem, &failure.hint) {
        (_, Some(hint @ (Hint::EmptySource | Hint::Python2))) => Some(Cause::Hint(hint)),
        (Problem::Differs, hint) => hint
            .as_ref()
            .filter(|it| it.names_a_cause())
            .map(Cause::Hint),
        (Problem::TestFailed, _) => None,
        (Problem::DoesNotCompile, _) => {
            Some(Cause::Complaint(complaint_in(&failure.message.text())))
        }
        (problem, _) => Some(Cause::Problem(problem)),
    }
}

fn complaint_in(message: &str) -> String {
    match captures(COMPLAINT, message) {
        Some(groups) => groups[1..].concat(),
        None => message.trim().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::complaint_in;

    #[test]
    fn a_complaint_has_no_file_and_no_line() {
        let python = "  File \"a.py\", line 1\n    if x\nSyntaxError: expected ':'\n";
        assert_eq!(complaint_in(python), "SyntaxError: expected ':'");
        let c = "a.c: In function 'main':\na.c:3:9: error: expected ';'\na.c:4:1: error: more";
        assert_eq!(complaint_in(c), "expected ';'");
    }
}
