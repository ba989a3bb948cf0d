//! A run that came to a proper end, and so has something to compare.

use crate::calls::Value;
use crate::model::{Blob, Transcript};

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub transcript: Transcript,
    pub stderr: Blob,
    pub exit_code: i32,
    /// Whether a suite's runner said that its test passed, or listed the tests; or a doctest's, that
    /// it came to its end.
    pub has_reported: bool,
    /// The traceback of the first exception that was not of the class expected.
    pub other_exception: Option<Blob>,
    /// The calls that the program made to the functions of `watch`, in order.
    pub watched: Vec<WatchedCall>,
    /// The functions of `must_call` that the program called.
    pub called: Vec<String>,
    /// The first argument that a call changed, where `keeps_arguments` forbids that.
    pub changed: Option<ChangedArgument>,
}

#[derive(Clone, Debug)]
pub struct WatchedCall {
    pub name: Value,
    pub args: Value,
    pub result: Value,
}

#[derive(Clone, Debug)]
pub struct ChangedArgument {
    /// The argument's position in the call, from 1.
    pub position: usize,
    pub before: Value,
    pub after: Value,
}

impl Run {
    /// Returns all that the program printed.
    pub fn stdout(&self) -> &[u8] {
        self.transcript.stdout.as_deref().unwrap_or_default()
    }
}
