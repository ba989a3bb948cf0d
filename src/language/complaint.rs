//! What went wrong in the graded run, and so what a second run is to look out for.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Complaint {
    /// The program ended by an error or a signal.
    Crash,
    /// The last call returned another value than the one expected.
    WrongResult,
    /// Something else that the program printed, wrote or raised is wrong.
    WrongAnswer,
    /// The program passed a limit, as one that never ends does.
    Timeout,
}

impl Complaint {
    /// Returns the word for it in an adapter's request.
    pub(super) fn name(self) -> &'static str {
        match self {
            Complaint::Crash => "crash",
            Complaint::WrongResult => "wrong-result",
            Complaint::WrongAnswer => "wrong-answer",
            Complaint::Timeout => "timeout",
        }
    }
}
