//! The likeness of two works, from what they share in each kind of evidence.
//!
//! Each kind gives a part from 0 to 1. A kind can only add to the score, by making up some of what
//! the others leave unexplained. So no one disguise, such as renaming, hides the rest.

/// How one kind of evidence counts.
struct Measure {
    /// The weight added to the works' own, so that a few shared trifles are not all of it.
    doubt: f32,
    /// How far the larger work counts. Near 0, padding a copy hides little.
    pull_of_the_larger: f32,
    /// The most that it can give.
    most: f32,
}

const STRUCTURE: Measure = Measure {
    doubt: 30.0,
    pull_of_the_larger: 0.15,
    most: 1.0,
};
const WORDS: Measure = Measure {
    doubt: 6.0,
    pull_of_the_larger: 0.15,
    most: 0.6,
};
const CONSTANTS: Measure = Measure {
    doubt: 1.0,
    pull_of_the_larger: 0.5,
    most: 0.6,
};
const MOST_FOR_ANSWERS: f32 = 0.25;

/// A feature that this part of the class has counts for nothing.
const NEARLY_EVERYONE: f32 = 0.85;
const NEARLY_EVERYONE_FOR_CONSTANTS: f32 = 0.9;

#[derive(Clone, Copy, Default)]
pub struct Weights {
    pub structure: f32,
    pub words: f32,
    /// Strings and numbers, which no disguise can change without changing what the program does.
    pub constants: f32,
}

/// `answers` is the rarity of the wrong answers that the two have in common.
pub fn likeness(shared: Weights, a: Weights, b: Weights, answers: f32) -> f32 {
    let parts = [
        STRUCTURE.part(shared.structure, a.structure, b.structure),
        WORDS.part(shared.words, a.words, b.words),
        CONSTANTS.part(shared.constants, a.constants, b.constants),
        MOST_FOR_ANSWERS * answers,
    ];
    let unexplained: f32 = parts.iter().map(|part| 1.0 - part).product();
    1.0 - unexplained
}

impl Measure {
    fn part(&self, shared: f32, a: f32, b: f32) -> f32 {
        let pull = self.pull_of_the_larger;
        let size = a.min(b).powf(1.0 - pull) * a.max(b).powf(pull);
        self.most * shared / (size + self.doubt)
    }
}

/// Returns 1 for a feature that only a pair has. It falls quickly with the first few others.
pub fn surprise(holders: u32, population: usize) -> f32 {
    let others = holders.saturating_sub(2) as f32;
    let crowd = NEARLY_EVERYONE * population.max(2) as f32;
    ((crowd / (others + 0.5)).ln() / (crowd / 0.5).ln()).max(0.0)
}

/// Returns 1 for a feature that only a pair has, and falls evenly. It suits features of which a
/// work has so few that it is their combination that tells.
pub fn scarcity(holders: u32, population: usize) -> f32 {
    let others = holders.saturating_sub(2) as f32;
    let crowd = NEARLY_EVERYONE_FOR_CONSTANTS * population.saturating_sub(2).max(1) as f32;
    (1.0 - others / crowd).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::{scarcity, surprise};

    #[test]
    fn a_feature_counts_less_the_more_have_it_and_not_at_all_if_nearly_everyone_does() {
        for weight in [surprise, scarcity] {
            assert_eq!(weight(2, 30), 1.0);
            assert!(weight(3, 30) > weight(10, 30) && weight(10, 30) > 0.0);
            assert_eq!(weight(28, 30), 0.0);
        }
    }
}
