//! What stops a command. A student's failure is never one of these: it is data in the report.

use super::{mistake::Mistake, problem::Problem};
use std::{fmt::Display, path::Path};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The command is wrong, in a way that only a teacher meets. Exit code 2.
    #[error("{0}")]
    Usage(String),
    /// The command is wrong, in a way that a student may meet, so it is translated. Exit code 2.
    #[error("{0:?}")]
    Refused(Problem),
    /// The pack's author has these mistakes to mend. Exit code 2.
    #[error("{}", messages(.0))]
    Pack(Vec<Mistake>),
    /// The teacher's marks have these mistakes. Exit code 2.
    #[error("{}", messages(.0))]
    Marks(Vec<Mistake>),
    /// The machine's fault, or ours. Exit code 3; within a case, it becomes `not-graded`.
    #[error("{0:?}")]
    Fault(Problem),
    /// The user pressed Ctrl-C. Exit code 130.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn usage(message: impl Into<String>) -> Self {
        Error::Usage(message.into())
    }

    /// Makes a fault of the machine, or of ours.
    pub fn machine(cause: impl Display) -> Self {
        let cause = cause.to_string();
        Error::Fault(Problem::Machine { cause })
    }

    /// Makes the error for a failed write, which is put down to the machine.
    pub fn write(path: &Path, cause: impl Display) -> Self {
        Error::machine(format!("cannot write {}: {cause}", path.display()))
    }

    /// Makes the error for a failed read, which is put down to the command.
    pub fn read(path: &Path, cause: impl Display) -> Self {
        Error::Usage(format!("cannot read {}: {cause}", path.display()))
    }

    /// Collects the values of `results`, or fails with all their mistakes in the pack or the marks,
    /// so that they are seen at once. Any other error is returned as soon as it is met.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        let mut mistakes = Vec::new();
        let mut to_error: fn(Vec<Mistake>) -> Error = Error::Pack;
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(Error::Pack(found)) => mistakes.extend(found),
                Err(Error::Marks(found)) => {
                    mistakes.extend(found);
                    to_error = Error::Marks;
                }
                Err(other) => return Err(other),
            }
        }
        if mistakes.is_empty() {
            return Ok(values);
        }
        mistakes.dedup();
        Err(to_error(mistakes))
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Error::Pack(vec![mistake])
    }
}

fn messages(mistakes: &[Mistake]) -> String {
    let messages: Vec<&str> = mistakes.iter().map(|it| it.message.as_str()).collect();
    messages.join("; ")
}
