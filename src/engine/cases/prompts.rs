//! Finds where a reference reads each line of its input, so that a case can be shown as a dialogue.
//!
//! The method works for any language, with no help from the program. Given only the first few
//! lines, a program stops at the next read, having printed just what comes before it.

use crate::engine::grade::{Attempt, Trial, unless_failed};
use crate::engine::run::Memo;
use crate::model::{Blob, Case, Digest, Observation, Result};

/// The longest input to show as a dialogue, since each line costs a run of the reference.
const MOST_LINES: usize = 60;

#[derive(Default)]
pub struct PromptFinder {
    /// What the reference prints with no input at all, if that is a prompt. Most cases share it.
    first_prompts: Memo<Result<Option<Blob>>>,
}

impl PromptFinder {
    /// Returns, for each line that the reference reads, how many bytes it had printed by then. The
    /// list is empty if the case is no dialogue.
    pub fn find_reads(&self, reference: &Attempt, case: &Case) -> Result<Vec<usize>> {
        let lines: Vec<&[u8]> = case
            .input
            .stdin
            .split_inclusive(|&byte| byte == b'\n')
            .collect();
        let Some(whole_output) = &case.expected.stdout else {
            return Ok(Vec::new());
        };
        if !case.runs_whole_program() || !(1..=MOST_LINES).contains(&lines.len()) {
            return Ok(Vec::new());
        }
        let Some(prompt) = self.first_prompt(reference, case)? else {
            return Ok(Vec::new());
        };
        if !whole_output.starts_with(&prompt) || prompt.len() == whole_output.len() {
            return Ok(Vec::new());
        }

        let mut reads = vec![prompt.len()];
        for count in 1..lines.len() {
            let Some(seen) = run_with_stdin(&lines[..count].concat(), reference, case)? else {
                break;
            };
            // The reference has finished without the other lines, so it never reads them.
            if seen.succeeded() && seen.stdout == *whole_output {
                break;
            }
            reads.push(common_prefix_length(&seen.stdout, whole_output));
        }
        Ok(reads)
    }

    /// Returns what the reference prints before its first read, or `None` if that is no prompt.
    fn first_prompt(&self, reference: &Attempt, case: &Case) -> Result<Option<Blob>> {
        let key = Digest::default()
            .data(&case.input.args)
            .files(&case.input.fixtures);
        self.first_prompts.get(key, || {
            let seen = run_with_stdin(b"", reference, case)?;
            Ok(seen.filter(ends_in_a_prompt).map(|seen| seen.stdout))
        })
    }
}

/// Runs the reference on the case with another stdin. Returns `None` if it cannot be started.
fn run_with_stdin(stdin: &[u8], reference: &Attempt, case: &Case) -> Result<Option<Observation>> {
    let mut shorter = case.clone();
    shorter.input.stdin = stdin.into();
    unless_failed(Trial::new(reference, &shorter).observe(0))
}

/// Whether a run with no input printed a prompt. Whole lines from a run that ended well are its
/// answer to an empty input instead.
fn ends_in_a_prompt(seen: &Observation) -> bool {
    let is_an_answer = seen.succeeded() && seen.stdout.ends_with(b"\n");
    !seen.stdout.is_empty() && !is_an_answer
}

fn common_prefix_length(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
