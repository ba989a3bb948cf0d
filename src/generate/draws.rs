//! A case's stream of chance. Every draw is recorded, and a smaller draw gives a simpler value.
//!
//! The goldens in users' packs were drawn this way, so what a seed gives never changes.
//! `docs/templates.md` states the method.

use crate::model::Digest;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// The most that a search's draws may give, in turn. Small values meet in edge cases that wide
/// ranges all but never hit, so every other round is kept small.
pub const CEILINGS: [u64; 4] = [u64::MAX, 4, u64::MAX, 12];

#[derive(Clone)]
pub struct Draws {
    supply: Supply,
    /// No draw is larger than this.
    ceiling: u64,
    /// Every draw so far. Replaying them gives the same input again.
    pub taken: Vec<u64>,
}

/// Where the draws come from.
#[derive(Clone)]
enum Supply {
    Random(Box<ChaCha8Rng>),
    Replayed(Vec<u64>),
}

impl Draws {
    /// Starts the random draws of one case. Each case has a stream of its own, so adding a case
    /// changes no other.
    pub fn seeded(seed: u64, exercise: &str, case: &str) -> Self {
        let stream = ChaCha8Rng::from_seed(case_digest(seed, exercise, case).bytes());
        Draws::new(Supply::Random(Box::new(stream)))
    }

    /// Hands out these draws in place of random ones. Any list replays to a valid input: a draw
    /// that is too large is lowered, and a missing one is 0.
    pub fn replaying(draws: Vec<u64>) -> Self {
        Draws::new(Supply::Replayed(draws))
    }

    fn new(supply: Supply) -> Self {
        Draws {
            supply,
            ceiling: u64::MAX,
            taken: Vec::new(),
        }
    }

    /// Keeps every draw small, which gives small inputs.
    pub fn at_most(self, ceiling: u64) -> Self {
        Draws { ceiling, ..self }
    }

    /// Takes one draw, uniform in `0..=most`.
    pub fn up_to(&mut self, most: u64) -> u64 {
        let most = most.min(self.ceiling);
        let draw = match &mut self.supply {
            Supply::Random(stream) => uniform(stream, most),
            Supply::Replayed(draws) => {
                let next = draws.get(self.taken.len()).copied();
                next.unwrap_or(0).min(most)
            }
        };
        self.taken.push(draw);
        draw
    }

    /// Draws a number, uniform in `low..=high`. The smaller the draw, the nearer the number is to
    /// zero: in `-2..=4` the draws 0 to 6 give 0, 1, -1, 2, -2, 3 and 4.
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        let draw = i128::from(self.up_to(high.abs_diff(low)));
        let simplest = i128::from(0.clamp(low, high));
        let room_below = simplest - i128::from(low);
        let room_above = i128::from(high) - simplest;
        (simplest + offset_for(draw, room_below, room_above)) as i64
    }

    /// Picks `count` of the items, in random order, by a Fisher-Yates shuffle that stops early.
    pub fn sample<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        for index in 0..count.min(items.len()) {
            let items_after = items.len() - 1 - index;
            let chosen = index + self.up_to(items_after as u64) as usize;
            items.swap(index, chosen);
        }
        items.truncate(count);
        items
    }
}

/// Returns the seed for the program's own random numbers. It gives away nothing of the input's
/// draws.
pub fn program_seed(seed: u64, exercise: &str, case: &str) -> u128 {
    case_digest(seed, exercise, case).text("program").short()
}

fn case_digest(seed: u64, exercise: &str, case: &str) -> Digest {
    Digest::default().text(seed).text(exercise).text(case)
}

/// Returns a number that is uniform in `0..=most`. It takes as many bits as `most` has, and tries
/// again while they come to more, since taking a remainder would favour the small numbers.
fn uniform(stream: &mut ChaCha8Rng, most: u64) -> u64 {
    let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
    loop {
        let draw = stream.next_u64() & mask;
        if draw <= most {
            return draw;
        }
    }
}

/// Turns a draw into a signed distance from the simplest value: 0, 1, -1, 2, -2 and so on while
/// there is room on both sides, then on along the side that has room left.
fn offset_for(draw: i128, room_below: i128, room_above: i128) -> i128 {
    let room_on_both = room_below.min(room_above);
    if draw <= 2 * room_on_both {
        let is_odd = draw % 2 == 1;
        return if is_odd { (draw + 1) / 2 } else { -draw / 2 };
    }
    let distance = draw - room_on_both;
    if room_above > room_below {
        distance
    } else {
        -distance
    }
}

#[cfg(test)]
mod tests {
    use super::Draws;

    fn values_in_order(low: i64, high: i64) -> Vec<i64> {
        let mut draws = Draws::replaying((0..=high.abs_diff(low)).collect());
        (low..=high).map(|_| draws.int(low, high)).collect()
    }

    #[test]
    fn smaller_draws_give_values_nearer_to_zero() {
        assert_eq!(values_in_order(-2, 4), [0, 1, -1, 2, -2, 3, 4]);
        assert_eq!(values_in_order(-3, 1), [0, 1, -1, -2, -3]);
        assert_eq!(values_in_order(-7, -5), [-5, -6, -7]);
    }

    #[test]
    fn a_replay_lowers_large_draws_and_makes_up_missing_ones() {
        let mut draws = Draws::replaying(vec![99]);
        assert_eq!([draws.up_to(5), draws.up_to(5)], [5, 0]);
        assert_eq!(draws.taken, [5, 0]);
    }

    /// Worked out apart from this code, from the method in `docs/templates.md`.
    #[test]
    fn the_stream_of_a_seed_never_changes() {
        let mut draws = Draws::seeded(7, "hitbox", "random-1");
        let numbers: Vec<i64> = (0..4).map(|_| draws.int(-99, 99)).collect();
        assert_eq!(numbers, [-24, -49, -49, 17]);
        assert_eq!(draws.sample(vec![1, 2, 3, 4, 5], 5), [5, 2, 3, 1, 4]);
    }
}
