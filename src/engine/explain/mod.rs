//! The slower searches of `--explain`, which are made once a submission has its grade.
//!
//! `submissions` finds the programs that fail. For each, `smallest` looks for an input to try, and
//! `fix` for a change that mends it. That goes through the `candidates`, some of which borrow from
//! `donors`, and gives each an `assessment`. Both searches run programs at a `bench`.
//!
//! Every budget is counted in runs, and never in time, so a search finds the same on any machine.

mod assessment;
mod bench;
mod candidates;
mod changes;
mod donors;
mod fix;
mod smallest;
mod submissions;

pub use submissions::explain_submissions;
