//! One student's results, with all else that is needed to show them.

use crate::model::{PackInfo, Report, SubmissionReport};
use crate::report::view::View;

#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub view: &'a View,
    pub pack: &'a PackInfo,
    pub submission: &'a SubmissionReport,
}

impl<'a> Sheet<'a> {
    pub fn new(view: &'a View, report: &'a Report, submission: &'a SubmissionReport) -> Self {
        Sheet {
            view,
            pack: &report.pack,
            submission,
        }
    }
}
