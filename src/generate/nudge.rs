//! Makes an input like a given one, with other numbers in it.
//!
//! That reaches inputs that no recipe draws. Unlike a draw, it may break the statement's rules.

use super::draws::Draws;
use crate::calls::{Expr, Statement, parse_session, write_session};
use crate::model::{Input, text::pattern};
use regex::{Captures, Regex};

/// A whole number, short enough that the sum of two cannot overflow.
const NUMBER: &str = r"\b\d{1,15}\b";
/// The largest number that `Tactic::AllSmall` gives.
const LARGEST_SMALL: u64 = 4;
/// `Tactic::FewMoved` changes about one number in this many, or one in all if there are fewer.
const CHANGE_ONE_IN: u64 = 4;

/// Returns the input with other numbers in its stdin and calls. Returns `None` if it has no
/// numbers, or if its calls cannot be read with the new ones.
pub fn nudged(input: &Input, draws: &mut Draws) -> Option<Input> {
    let number = pattern(NUMBER)?;
    let stdin = input.stdin.text();
    let calls = write_session(&input.calls, &[]);
    let originals = [numbers_in(&stdin, &number), numbers_in(&calls, &number)].concat();
    if originals.is_empty() {
        return None;
    }
    let mut nudger = Nudger::new(originals, draws);
    let stdin = nudger.nudge_text(&stdin, &number);
    nudger.kept = counts_in(&input.calls);
    let calls = nudger.nudge_text(&calls, &number);
    Some(Input {
        stdin: stdin.into(),
        calls: parse_session(&calls).ok()?.statements,
        ..input.clone()
    })
}

/// Finds the arguments that may be the length of a list, as C's are. With another, a call would
/// read past the list's end, and its answer would mean nothing.
fn counts_in(calls: &[Statement]) -> Vec<u64> {
    let mut lengths = Vec::new();
    let mut arguments = Vec::new();
    for expr in calls.iter().flat_map(Statement::exprs) {
        match expr {
            Expr::List(items) => lengths.push(items.len() as u64),
            Expr::Call(_, args) => arguments.extend(args),
            _ => {}
        }
    }
    lengths.retain(|length| arguments.contains(&&Expr::Int(length.to_string())));
    lengths
}

fn numbers_in(text: &str, number: &Regex) -> Vec<u64> {
    number
        .find_iter(text)
        .filter_map(|found| found.as_str().parse().ok())
        .collect()
}

/// How one input is changed. Both ways tend to make numbers equal or adjacent, which is where
/// programs most often differ.
#[derive(Clone, Copy)]
enum Tactic {
    /// Every number becomes a small one.
    AllSmall,
    /// A few numbers move by one, or onto or next to another of the input's numbers.
    FewMoved,
}

struct Nudger<'a> {
    /// The input's numbers as they were. There is at least one.
    originals: Vec<u64>,
    /// The numbers that are not to change.
    kept: Vec<u64>,
    tactic: Tactic,
    draws: &'a mut Draws,
}

impl<'a> Nudger<'a> {
    fn new(originals: Vec<u64>, draws: &'a mut Draws) -> Self {
        let tactic = pick(draws, &[Tactic::AllSmall, Tactic::FewMoved]);
        Nudger {
            originals,
            kept: Vec::new(),
            tactic,
            draws,
        }
    }

    fn nudge_text(&mut self, text: &str, number: &Regex) -> String {
        let changed = number.replace_all(text, |found: &Captures| {
            let original = found[0].parse().unwrap_or(0);
            self.nudge_number(original).to_string()
        });
        changed.into_owned()
    }

    fn nudge_number(&mut self, original: u64) -> u64 {
        if self.kept.contains(&original) {
            return original;
        }
        let other = pick(self.draws, &self.originals);
        let new = match self.tactic {
            Tactic::AllSmall => 1 + self.draws.up_to(LARGEST_SMALL - 1),
            Tactic::FewMoved => self.perhaps_moved(original, other),
        };
        // A size or a count that was positive stays so.
        if original > 0 { new.max(1) } else { new }
    }

    fn perhaps_moved(&mut self, original: u64, other: u64) -> u64 {
        let one_in = CHANGE_ONE_IN.min(self.originals.len() as u64);
        if self.draws.up_to(one_in - 1) != 0 {
            return original;
        }
        let nearby = [
            original + 1,
            original.saturating_sub(1),
            other,
            other + 1,
            other + original,
        ];
        pick(self.draws, &nearby)
    }
}

fn pick<T: Copy>(draws: &mut Draws, choices: &[T]) -> T {
    let last = choices.len() as u64 - 1;
    choices[draws.up_to(last) as usize]
}

#[cfg(test)]
mod tests {
    use super::{Draws, nudged, parse_session};
    use crate::model::Input;

    fn nudged_stdin(stdin: &str, seed: u64) -> Option<String> {
        let input = Input {
            stdin: stdin.into(),
            ..Input::default()
        };
        let changed = nudged(&input, &mut Draws::seeded(seed, "", ""))?;
        Some(changed.stdin.text().into_owned())
    }

    #[test]
    fn a_positive_number_stays_positive_and_words_stay_as_they_are() {
        for seed in 0..50 {
            let stdin = nudged_stdin("size 1", seed).unwrap();
            assert!(["size 1", "size 2", "size 3", "size 4"].contains(&stdin.as_str()));
        }
    }

    #[test]
    fn a_count_stays_the_length_of_its_list() {
        let input = Input {
            calls: parse_session("f([7, 8], 2)").unwrap().statements,
            ..Input::default()
        };
        for seed in 0..50 {
            let changed = nudged(&input, &mut Draws::seeded(seed, "", "")).unwrap();
            assert!(changed.calls[0].text.ends_with("], 2)"));
        }
    }

    #[test]
    fn an_input_without_numbers_cannot_be_nudged() {
        assert_eq!(nudged_stdin("room b12", 0), None);
    }
}
