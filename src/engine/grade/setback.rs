//! Why the grading of a case went no further. With one type for both reasons, `?` stops at either.

use crate::compare::Failed;
use crate::model::{Error, Result};

pub enum Setback {
    /// The case has its verdict, which is not a pass.
    Failed(Failed),
    /// The machine failed, the pack has a mistake, or the user pressed Ctrl-C.
    Error(Error),
}

impl From<Failed> for Setback {
    fn from(failed: Failed) -> Self {
        Setback::Failed(failed)
    }
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Setback::Error(error)
    }
}

/// Returns the value, or `None` if the case failed. An error stays an error.
pub fn unless_failed<T>(result: Result<T, Setback>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Setback::Failed(_)) => Ok(None),
        Err(Setback::Error(error)) => Err(error),
    }
}
