//! The exit codes, which scripts rely on.

use crate::model::{Error, Points, Report};
use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// All is well.
    Done = 0,
    /// The score fell short, goldens differ, or a check found something.
    Short = 1,
    /// The command or the pack has a mistake.
    Mistake = 2,
    /// Something could not be graded, through no fault of the student's.
    NotGraded = 3,
    /// The user pressed Ctrl-C.
    Interrupted = 130,
}

impl Exit {
    pub fn short_if(is_short: bool) -> Exit {
        if is_short { Exit::Short } else { Exit::Done }
    }

    pub fn for_error(error: &Error) -> Exit {
        match error {
            Error::Usage(_) | Error::Refused(_) | Error::Pack(_) => Exit::Mistake,
            Error::Fault(_) => Exit::NotGraded,
            Error::Interrupted => Exit::Interrupted,
        }
    }

    /// One student falls short of full marks, unless `--min-score` asks for less.
    pub fn for_one_student(report: &Report, min_score: Option<Points>) -> Exit {
        let full_marks = report.submissions.first().map(|only| only.max);
        Exit::for_a_class(report, min_score.or(full_marks))
    }

    /// A class falls short only if someone is below `--min-score`.
    pub fn for_a_class(report: &Report, min_score: Option<Points>) -> Exit {
        if !report.is_complete() {
            return Exit::NotGraded;
        }
        let least = min_score.unwrap_or(Points::ZERO);
        let mut scores = report.submissions.iter().filter_map(|it| it.score);
        Exit::short_if(scores.any(|score| score < least))
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit as u8)
    }
}
