//! A mistake of a pack's author, with where it is and how to mend it.

use super::failure::Failure;
use std::{ops::Range, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    pub place: Option<Place>,
    /// What one of the pack's own programs did wrong.
    pub failure: Option<Arc<Failure>>,
}

/// A stretch of one of the pack's files.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Arc<str>,
    /// The file's whole text, so that the line can be quoted.
    pub source: Arc<str>,
    pub span: Range<usize>,
}

impl Mistake {
    pub fn new(message: impl Into<String>) -> Self {
        Mistake {
            message: message.into(),
            help: None,
            place: None,
            failure: None,
        }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Attaches the failure of one of the pack's own programs, to be shown with the mistake.
    pub fn showing(mut self, failure: Failure) -> Self {
        self.failure = Some(Arc::new(failure));
        self
    }

    /// Sets the place that the mistake points at, replacing any that it had.
    pub fn at(mut self, place: &Option<Place>) -> Self {
        self.place = place.clone();
        self
    }
}
