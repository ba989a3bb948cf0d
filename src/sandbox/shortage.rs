//! What a run may lack because of how the grader itself was started.

/// A hard limit that the grader inherited, and that is below what a run is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortage {
    /// The option of `ulimit` that sets the limit, such as `-v`.
    pub option: &'static str,
    pub symptom: Symptom,
}

/// How a right program may fail for want of a resource.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows has no `ulimit`"))]
pub enum Symptom {
    /// It may fail in any way, since C takes a refused `malloc` quietly.
    Any,
    /// It stops with an error, as when it cannot start a thread or open a file.
    Crash,
    /// The kernel kills it.
    Signal,
}
