//! What stops a command. A student's failure is never one of these: it is data in the report.

use super::{Failure, Problem};
use std::{fmt::Display, ops::Range, path::Path, sync::Arc};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// A mistake in the command.
    #[error("{0}")]
    Usage(String),
    /// A mistake that a student may make too, so it is worded in their language.
    #[error("{0:?}")]
    Refused(Problem),
    #[error("{}", .0.iter().map(|mistake| mistake.message.as_str()).collect::<Vec<_>>().join("; "))]
    Pack(Vec<Mistake>),
    /// The machine's fault or ours.
    #[error("{0:?}")]
    Fault(Problem),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn machine(cause: impl Display) -> Self {
        Error::Fault(Problem::Machine {
            cause: cause.to_string(),
        })
    }

    pub fn write(path: &Path, cause: impl Display) -> Self {
        Error::machine(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn read(path: &Path, cause: impl Display) -> Self {
        Error::Usage(format!("cannot read {}: {cause}", path.display()))
    }

    /// Gathers every pack mistake among `results`, so that the author sees them all at once.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let (mut values, mut mistakes) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(Error::Pack(found)) => mistakes.extend(found),
                Err(other) => return Err(other),
            }
        }
        mistakes.dedup();
        if mistakes.is_empty() {
            Ok(values)
        } else {
            Err(Error::Pack(mistakes))
        }
    }
}

/// An author's mistake, at its place in the pack where it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
    /// What one of the pack's own programs did wrong.
    pub failure: Option<Arc<Failure>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: Arc<str>,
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

    pub fn help(self, help: impl Into<String>) -> Self {
        Mistake {
            help: Some(help.into()),
            ..self
        }
    }

    pub fn showing(self, failure: Failure) -> Self {
        Mistake {
            failure: Some(Arc::new(failure)),
            ..self
        }
    }

    pub fn at(self, place: &Option<Place>) -> Self {
        Mistake {
            place: place.clone(),
            ..self
        }
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Error::Pack(vec![mistake])
    }
}
