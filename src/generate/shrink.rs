//! Makes a failing input small by making its draws small.
//!
//! Any list of draws replays to a valid input, and fewer or smaller draws give a simpler one. So
//! three passes edit the list, keep each edit under which the program still fails, and repeat until
//! none finds anything more.

use std::{collections::HashSet, ops::Range};

/// A stretch up to this long is tried at every position. Longer ones are tried end to end.
const SHORT_STRETCH: usize = 3;
/// How many draws at the start are tried as the length of a list.
const LEADING_LENGTHS: usize = 3;
/// The values that each draw is tried at first, before it is lowered by steps.
const SMALLEST_DRAWS: [u64; 3] = [0, 1, 2];
/// Two draws are lowered together only if they are at most this far apart.
const FARTHEST_PAIR: usize = 8;

/// Returns the simplest draws found that still fail, beginning from `start`.
///
/// `fails` tries a list of draws. If the program fails, it answers with the draws that the input
/// really took, which may be fewer than it was given.
pub fn shrink(start: Vec<u64>, fails: impl FnMut(&[u64]) -> Option<Vec<u64>>) -> Vec<u64> {
    let mut shrinker = Shrinker {
        best: start,
        tried: HashSet::new(),
        fails,
    };
    loop {
        let before = shrinker.best.clone();
        shrinker.remove_stretches();
        shrinker.lower_each();
        shrinker.lower_pairs();
        if shrinker.best == before {
            return before;
        }
    }
}

struct Shrinker<F> {
    /// The simplest failing draws so far. They may get shorter in the middle of a pass.
    best: Vec<u64>,
    /// The lists of draws tried so far. A try runs programs, so none is made twice.
    tried: HashSet<Vec<u64>>,
    fails: F,
}

impl<F: FnMut(&[u64]) -> Option<Vec<u64>>> Shrinker<F> {
    /// The first pass: leaves out stretches of draws, from long to short.
    fn remove_stretches(&mut self) {
        for size in stretch_sizes(self.best.len()) {
            let stride = if size > SHORT_STRETCH { size } else { 1 };
            let mut position = 0;
            while position + size <= self.best.len() {
                // After a removal, other draws have moved into this place.
                if !self.try_removing(position..position + size) {
                    position += stride;
                }
            }
        }
    }

    /// Tries the draws without this stretch, and returns whether that gave a new best.
    ///
    /// Dropping items of a list means dropping their draws, and also lowering the length that was
    /// drawn before them. Which draw that is cannot be known, so the likely ones are tried.
    fn try_removing(&mut self, stretch: Range<usize>) -> bool {
        let mut without = self.best.clone();
        without.drain(stretch.clone());
        let leading = 0..stretch.start.min(LEADING_LENGTHS);
        let just_before = stretch.start.checked_sub(1);
        for length_position in leading.chain(just_before) {
            // The stretch may be an item for each draw, or all one item.
            for items in [stretch.len() as u64, 1] {
                let mut draws = without.clone();
                draws[length_position] = draws[length_position].saturating_sub(items);
                if self.try_draws(draws) {
                    return true;
                }
            }
        }
        self.try_draws(without)
    }

    /// The second pass: lowers one draw at a time.
    fn lower_each(&mut self) {
        for position in 0..self.best.len() {
            for small in SMALLEST_DRAWS {
                let mut draws = self.best.clone();
                if let Some(draw) = draws.get_mut(position) {
                    *draw = small.min(*draw);
                }
                self.try_draws(draws);
            }
            self.lower(&[position]);
        }
    }

    /// The third pass: lowers two nearby draws together, since some failures need two values to
    /// keep their distance, or to stay equal.
    fn lower_pairs(&mut self) {
        for first in 0..self.best.len() {
            let end = self.best.len().min(first + 1 + FARTHEST_PAIR);
            for second in first + 1..end {
                self.lower(&[first, second]);
            }
        }
    }

    /// Lowers the draws at these positions by equal steps, halving the step whenever it does not
    /// work. Steps are powers of two, since an even step keeps the sign of a drawn number.
    fn lower(&mut self, positions: &[usize]) {
        let Some(highest_bit) = self.least_at(positions).checked_ilog2() else {
            return;
        };
        let mut step = 1 << highest_bit;
        while step > 0 {
            if !self.try_lowering(positions, step) {
                step /= 2;
            }
        }
    }

    fn try_lowering(&mut self, positions: &[usize], step: u64) -> bool {
        if step > self.least_at(positions) {
            return false;
        }
        let mut draws = self.best.clone();
        for &position in positions {
            draws[position] -= step;
        }
        self.try_draws(draws)
    }

    /// Returns the least of the draws at these positions. A position past the end counts as 0.
    fn least_at(&self, positions: &[usize]) -> u64 {
        let draws = positions
            .iter()
            .map(|&position| self.best.get(position).unwrap_or(&0));
        draws.min().copied().unwrap_or(0)
    }

    /// Whether these draws fail in a simpler way. If so, that is the new best.
    fn try_draws(&mut self, draws: Vec<u64>) -> bool {
        if draws == self.best || !self.tried.insert(draws.clone()) {
            return false;
        }
        match (self.fails)(&draws) {
            Some(taken) if is_simpler(&taken, &self.best) => {
                self.best = taken;
                true
            }
            _ => false,
        }
    }
}

/// Lists the sizes of stretch to remove: half of the draws, a quarter and so on, and then each
/// short size.
fn stretch_sizes(draw_count: usize) -> Vec<usize> {
    let mut sizes = Vec::new();
    let mut size = draw_count / 2;
    while size > SHORT_STRETCH {
        sizes.push(size);
        size /= 2;
    }
    sizes.extend((1..=SHORT_STRETCH).rev());
    sizes
}

/// Whether `draws` is the shorter list or, at equal length, has the smaller draw where the two
/// first differ.
fn is_simpler(draws: &[u64], other: &[u64]) -> bool {
    (draws.len(), draws) < (other.len(), other)
}

#[cfg(test)]
mod tests {
    use super::shrink;
    use crate::generate::draws::Draws;

    #[test]
    fn two_draws_that_must_stay_equal_are_lowered_together() {
        let least = shrink(vec![700, 700], |draws| match draws {
            [a, b] if a == b && *a >= 5 => Some(draws.to_vec()),
            _ => None,
        });
        assert_eq!(least, [5, 5]);
    }

    #[test]
    fn a_list_shrinks_to_the_least_one_that_fails() {
        let least = shrink(vec![6, 3, 900, 12, 450, 0, 77], |draws| {
            let mut draws = Draws::replaying(draws.into());
            let length = draws.int(0, 20);
            let list: Vec<i64> = (0..length).map(|_| draws.int(0, 1000)).collect();
            list.iter().any(|&item| item >= 37).then_some(draws.taken)
        });
        assert_eq!(least, [1, 37]);
    }
}
