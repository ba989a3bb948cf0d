//! The files outside `exercise.toml` that its criteria and cases use, or may name.

use crate::model::Files;
use crate::pack::{checks::check_exists, store::Store};
use crate::reader::Document;
use std::ops::Range;

pub struct Resources<'a> {
    /// The exercise's folder, which `pairs` is relative to.
    pub folder: &'a Store,
    /// The exercise's `fixtures/`, which every case gets.
    pub fixtures: Files,
    /// The exercise's `support/`, where stand-ins are.
    pub support: &'a Files,
    /// The pack's `reference/`, where judges and generators are.
    pub programs: &'a Files,
    pub has_reference: bool,
}

impl Resources<'_> {
    pub fn check_in_support(&self, path: &str, span: Range<usize>, document: &mut Document) {
        check_exists(path, "support", self.support, span, document);
    }

    pub fn check_in_programs(&self, path: &str, span: Range<usize>, document: &mut Document) {
        check_exists(path, "reference", self.programs, span, document);
    }
}
