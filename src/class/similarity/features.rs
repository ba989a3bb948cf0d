//! The small things that a work is made of. Each survives some disguise that the others do not.

use super::statements::{Reading, Statement, hash};
use crate::model::{Grammar, text::words};
use std::collections::HashMap;

/// How many tokens in a row make a phrase.
const PHRASE_LENGTH: usize = 4;
/// How far apart two statements may be to count as in order. One that is put between them is seen past.
const ORDER_REACH: usize = 2;
const SHORTEST_NAME: usize = 3;
const SHORTEST_WORD: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Statement,
    /// A few tokens of a statement, which are still there when it is split or extended.
    Phrase,
    /// One statement soon after another.
    Order,
    /// One use of a name and its next, wherever the two have been moved.
    Flow,
    Name,
    Text,
    Comment,
    /// A word of a string or a comment. A misspelling is a rare one.
    Word,
    /// A string or a number.
    Constant,
}

pub struct Feature<'a> {
    pub key: u64,
    pub kind: Kind,
    pub grammar: Grammar,
    /// What to quote of it. It is empty for structure, and for a library's name.
    pub text: &'a str,
}

impl Kind {
    pub fn is_structure(self) -> bool {
        self <= Kind::Flow
    }

    /// Kinds that come many to a statement count for less each.
    pub fn worth(self) -> f32 {
        match self {
            Kind::Statement | Kind::Flow | Kind::Name | Kind::Text | Kind::Constant => 1.0,
            Kind::Order => 0.5,
            Kind::Phrase | Kind::Word => 0.3,
            Kind::Comment => 2.0,
        }
    }
}

/// Lists a work's features, some of them more than once.
pub fn features_of<'a>(readings: &[Reading<'a>]) -> Vec<Feature<'a>> {
    let mut all = Vec::new();
    for reading in readings {
        let mut list = FeatureList {
            grammar: reading.grammar,
            features: &mut all,
        };
        list.add_structure(&reading.statements);
        list.add_names(&reading.statements);
        for text in &reading.texts {
            list.add_text(text);
        }
        for line in reading.comments.iter().flat_map(|comment| comment.lines()) {
            list.add_comment(line);
        }
    }
    all
}

/// Whether a name may say anything of who chose it. Python's own, such as `__init__`, do not.
fn is_chosen(name: &str) -> bool {
    name.len() >= SHORTEST_NAME && !name.starts_with("__") && name != "self"
}

struct FeatureList<'list, 'a> {
    grammar: Grammar,
    features: &'list mut Vec<Feature<'a>>,
}

impl<'a> FeatureList<'_, 'a> {
    fn add(&mut self, kind: Kind, content: impl std::hash::Hash, text: &'a str) {
        self.features.push(Feature {
            key: hash((self.grammar as u8, kind, content)),
            kind,
            grammar: self.grammar,
            text,
        });
    }

    fn add_structure(&mut self, statements: &[Statement]) {
        for (index, statement) in statements.iter().enumerate() {
            self.features.push(Feature {
                key: statement.shape,
                kind: Kind::Statement,
                grammar: self.grammar,
                text: "",
            });
            for token in statement
                .tokens
                .iter()
                .filter(|it| it.starts_with(char::is_numeric))
            {
                self.add(Kind::Constant, token, "");
            }
            for phrase in statement.tokens.windows(PHRASE_LENGTH) {
                self.add(Kind::Phrase, phrase, "");
            }
            for later in statements[index + 1..].iter().take(ORDER_REACH) {
                self.add(Kind::Order, (statement.shape, later.shape), "");
            }
        }
    }

    fn add_names(&mut self, statements: &[Statement<'a>]) {
        let mut last_uses = HashMap::new();
        for statement in statements {
            // A library's name may be passed on too, and then looks like one of the student's.
            for token in statement
                .tokens
                .iter()
                .filter(|it| it.starts_with(char::is_alphabetic) && is_chosen(it))
            {
                self.add(Kind::Name, token, "");
            }
            for &(place, name) in &statement.names {
                let this_use = (statement.shape, place);
                match last_uses.insert(name, this_use) {
                    Some(last_use) => self.add(Kind::Flow, (last_use, this_use), ""),
                    None if is_chosen(name) => self.add(Kind::Name, name, name),
                    None => {}
                }
            }
        }
    }

    fn add_text(&mut self, text: &'a str) {
        // Either kind of quotes will do in Python.
        let content = text.trim_matches(['"', '\'']);
        if content.len() >= SHORTEST_NAME && !content.starts_with("__") {
            self.add(Kind::Text, content, text);
        }
        self.add(Kind::Constant, content, "");
        self.add_words(text);
    }

    /// Only a comment's words count, so that its style and spacing make no difference.
    fn add_comment(&mut self, line: &'a str) {
        let all_words = Vec::from_iter(words(line).map(str::to_lowercase));
        if all_words.len() > 1 {
            self.add(Kind::Comment, all_words, line.trim());
        }
        self.add_words(line);
    }

    fn add_words(&mut self, text: &'a str) {
        for word in words(text).filter(|word| word.len() >= SHORTEST_WORD && is_chosen(word)) {
            self.add(Kind::Word, word.to_lowercase(), word);
        }
    }
}
