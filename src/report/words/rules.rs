//! The sentences about a rule: what it asks, and how a program broke it.

use super::catalogue::Words;
use crate::model::RuleCase;

impl Words {
    /// Words each thing that the rule asks, as a sentence.
    pub fn rule(self, rule: &RuleCase) -> Vec<String> {
        let mut sentences = Vec::new();
        for (key, constructs) in [("must-use", &rule.require), ("must-not-use", &rule.forbid)] {
            for construct in constructs {
                sentences.push(self.about("say", key, &construct.to_string(), &rule.within));
            }
        }
        sentences
    }
}
