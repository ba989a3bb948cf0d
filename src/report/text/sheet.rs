//! One student's results, with all else that is needed to show them.

use crate::model::{PackInfo, Report, SubmissionReport};
use crate::report::view::View;

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub view: &'a View,
    pub pack: &'a PackInfo,
    pub submission: &'a SubmissionReport,
    /// Whether the teacher reads it, whose commands run where the class was graded.
    pub is_the_teachers: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(view: &'a View, report: &'a Report, submission: &'a SubmissionReport) -> Self {
        Sheet {
            view,
            pack: &report.pack,
            submission,
            is_the_teachers: false,
        }
    }

    /// Whether the changes of a fix are shown. One submission's report has them only with
    /// `--show-hidden`.
    pub fn shows_changes(&self) -> bool {
        self.is_the_teachers || self.submission.path.is_some()
    }

    pub fn for_the_teacher(
        view: &'a View,
        report: &'a Report,
        submission: &'a SubmissionReport,
    ) -> Self {
        Sheet {
            is_the_teachers: true,
            ..Sheet::new(view, report, submission)
        }
    }
}
