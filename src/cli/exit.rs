//! The exit codes, which scripts rely on.

use crate::model::{Error, Points, Report};
use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// All is well.
    Done = 0,
    /// The score fell short, goldens differ, or a check found something.
    FellShort = 1,
    /// The command or the pack has a mistake.
    Mistake = 2,
    /// Something could not be graded, through no fault of the student's.
    NotGraded = 3,
    /// The user pressed Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn fell_short_if(is_short: bool) -> Exit {
        if is_short {
            Exit::FellShort
        } else {
            Exit::Done
        }
    }

    pub fn for_error(error: &Error) -> Exit {
        match error {
            Error::Usage(_) | Error::Refused(_) | Error::Pack(_) | Error::Marks(_) => Exit::Mistake,
            Error::Fault(_) => Exit::NotGraded,
            Error::Interrupted => Exit::Interrupted,
        }
    }

    /// Returns `FellShort` if the student is below `--min-score`, which defaults to full marks.
    pub fn for_one_student(report: &Report, min_score: Option<Points>) -> Exit {
        let full_marks = report.submissions[0].max;
        Exit::for_scores(report, min_score.unwrap_or(full_marks))
    }

    /// Returns `FellShort` only if `--min-score` is given, and someone is below it.
    pub fn for_a_class(report: &Report, min_score: Option<Points>) -> Exit {
        Exit::for_scores(report, min_score.unwrap_or(Points::ZERO))
    }

    /// Returns `NotGraded` if any score is missing, or else `FellShort` if any is below `least`.
    fn for_scores(report: &Report, least: Points) -> Exit {
        if !report.is_complete() {
            return Exit::NotGraded;
        }
        let mut scores = report.submissions.iter().filter_map(|it| it.score);
        Exit::fell_short_if(scores.any(|score| score < least))
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit as u8)
    }
}
