//! A case's stream of chance. Every draw is recorded, and a smaller draw gives a simpler value.

use crate::model::Digest;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

#[derive(Clone)]
pub struct Draws {
    stream: Option<ChaCha8Rng>,
    replay: Vec<u64>,
    ceiling: u64,
    pub taken: Vec<u64>,
}

fn digest(seed: u64, exercise: &str, case: &str) -> Digest {
    Digest::default().text(seed).text(exercise).text(case)
}

/// What the program's own chance is seeded from. It gives away nothing of the input's stream.
pub fn program_seed(seed: u64, exercise: &str, case: &str) -> u128 {
    digest(seed, exercise, case).text("program").short()
}

impl Draws {
    pub fn seeded(seed: u64, exercise: &str, case: &str) -> Self {
        let stream = ChaCha8Rng::from_seed(digest(seed, exercise, case).bytes());
        Draws {
            stream: Some(stream),
            ..Draws::replaying(Vec::new())
        }
    }

    /// Any list of numbers replays to a valid input: a draw too large is lowered, a missing one is 0.
    pub fn replaying(replay: Vec<u64>) -> Self {
        Draws {
            stream: None,
            replay,
            ceiling: u64::MAX,
            taken: Vec::new(),
        }
    }

    /// Keeps every draw small, which gives small inputs.
    pub fn at_most(self, ceiling: u64) -> Self {
        Draws { ceiling, ..self }
    }

    /// Uniform in `0..=most`.
    pub fn up_to(&mut self, most: u64) -> u64 {
        let most = most.min(self.ceiling);
        let draw = match &mut self.stream {
            Some(stream) => {
                let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
                std::iter::repeat_with(|| stream.next_u64() & mask)
                    .find(|&draw| draw <= most)
                    .unwrap_or(0)
            }
            None => self
                .replay
                .get(self.taken.len())
                .map_or(0, |&draw| draw.min(most)),
        };
        self.taken.push(draw);
        draw
    }

    /// Uniform in `low..=high`, with the values ordered by their distance from zero.
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        let draw = i128::from(self.up_to(high.abs_diff(low)));
        let origin = i128::from(0.clamp(low, high));
        let (below, above) = (origin - i128::from(low), i128::from(high) - origin);
        let both = below.min(above);
        let step = match draw {
            _ if draw > 2 * both && above > below => draw - both,
            _ if draw > 2 * both => both - draw,
            _ if draw % 2 == 1 => (draw + 1) / 2,
            _ => -draw / 2,
        };
        (origin + step) as i64
    }

    /// `count` of the items, in random order.
    pub fn sample<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        for at in 0..count.min(items.len()) {
            let other = at + self.up_to((items.len() - 1 - at) as u64) as usize;
            items.swap(at, other);
        }
        items.truncate(count);
        items
    }
}
