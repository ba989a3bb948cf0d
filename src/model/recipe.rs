//! One `[[criterion.case]]` as its author wrote it: a single case, or a way to draw several.

use super::{
    blob::{Blob, Files},
    kind::Kind,
    mistake::Place,
    points::Points,
    text::last_word,
};
use regex::bytes::Regex;

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The id of the criterion that the recipe belongs to.
    pub criterion: String,
    pub id: String,
    pub kind: Kind,
    /// How many cases to draw. With a count, the script's texts are templates.
    pub count: Option<usize>,
    pub hidden: bool,
    pub worth: Worth,
    pub script: Script,
    /// The exercise's own `fixtures/`, which are never templates.
    pub shared_fixtures: Files,
    /// A template that runs first, to set variables for the others.
    pub setup: String,
    /// The path in `reference/` of a program that makes the input.
    pub generator: Option<String>,
    /// A draw is kept only if the reference's output matches this.
    pub keep: Option<Regex>,
    /// The path of the expected output's file, if the recipe is a pair.
    pub answer_file: Option<String>,
    /// Where the recipe stands in `exercise.toml`, for mistakes to point at.
    pub place: Option<Place>,
}

/// What each of a recipe's cases counts for in its criterion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// A share of the points, in proportion to this.
    Weight(Points),
    /// Failing it takes off these points, down to zero.
    Deduction(Points),
}

impl Default for Worth {
    fn default() -> Self {
        Worth::Weight(Points::ONE)
    }
}

impl Recipe {
    /// Returns the ids of the recipe's cases: its own or, with a `count`, `ID-1`, `ID-2` and so on.
    pub fn case_ids(&self) -> Vec<String> {
        match self.count {
            None => vec![self.id.clone()],
            Some(count) => (1..=count)
                .map(|index| format!("{}-{index}", self.id))
                .collect(),
        }
    }

    /// Whether the recipe's inputs depend on the seed.
    pub fn is_drawn(&self) -> bool {
        self.count.is_some() || self.generator.is_some()
    }

    /// Whether a generator or the reference has to run before even the inputs are known.
    pub fn needs_a_program_to_draw(&self) -> bool {
        self.generator.is_some() || self.keep.is_some()
    }

    /// Whether the cases call the program's functions, in place of running the whole program.
    pub fn has_calls(&self) -> bool {
        !self.script.calls.is_empty()
    }

    pub fn has_code(&self) -> bool {
        !self.script.code.is_empty()
    }

    /// Whether the cases run the program from its own entry point.
    pub fn runs_whole_program(&self) -> bool {
        !self.has_calls() && !self.has_code() && self.kind.has_transcript()
    }

    pub fn has_stdin(&self) -> bool {
        !self.script.stdin.is_empty() || self.generator.is_some()
    }

    pub fn has_fixtures(&self) -> bool {
        !self.script.fixtures.is_empty() || !self.shared_fixtures.is_empty()
    }
}

/// The texts of a recipe: its inputs, and any outputs that the author gives.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub stdin: Blob,
    pub args: Vec<String>,
    pub calls: String,
    pub code: String,
    pub fixtures: Files,
    pub stdout: Option<Blob>,
    /// The files that the program is to write, with their expected content.
    pub files: Files,
}

impl Script {
    /// Returns every name that stands before a `(` in the calls. The text is scanned and not
    /// parsed, since it may still be a template.
    pub fn called_names(&self) -> Vec<String> {
        before_each(&self.calls, '(')
            .filter_map(last_word)
            .map(String::from)
            .collect()
    }

    /// Returns the called names that the program has to define: neither methods, which come after a
    /// dot, nor a template's own functions.
    pub fn called_functions(&self) -> Vec<String> {
        outermost_words_before(&self.calls, '(')
    }

    /// Returns the functions that the calls or the code call, and the classes whose members they use.
    pub fn needed_names(&self) -> Vec<String> {
        [names_needed_by(&self.calls), names_needed_by(&self.code)].concat()
    }
}

pub(super) fn names_needed_by(text: &str) -> Vec<String> {
    let mut names = outermost_words_before(text, '(');
    let owners = outermost_words_before(text, '.').into_iter();
    names.extend(owners.filter(|name| name.starts_with(char::is_uppercase)));
    names
}

/// Lists each word that stands before this mark, but neither after a dot nor in a template's tag.
fn outermost_words_before(text: &str, mark: char) -> Vec<String> {
    let mut words = Vec::new();
    for before in before_each(text, mark) {
        let Some(word) = last_word(before) else {
            continue;
        };
        let is_member = before.ends_with(&format!(".{word}"));
        if !is_member && !ends_inside_a_tag(before) {
            words.push(word.into());
        }
    }
    words
}

/// Yields, for each of these marks in the text, all that stands before it.
fn before_each(text: &str, mark: char) -> impl Iterator<Item = &str> {
    text.match_indices(mark).map(|(offset, _)| &text[..offset])
}

/// Whether the text ends after a `{{` or `{%` that is not yet closed.
fn ends_inside_a_tag(template: &str) -> bool {
    let opened = template.rfind("{{").max(template.rfind("{%"));
    let closed = template.rfind("}}").max(template.rfind("%}"));
    opened > closed
}

#[cfg(test)]
mod tests {
    use super::Script;

    #[test]
    fn methods_and_draws_are_not_functions_of_the_program() {
        let script = Script {
            calls: "a = Account({{ int(1, 9) }})\na.pay(fee(2))".into(),
            ..Script::default()
        };
        assert_eq!(script.called_names(), ["Account", "int", "pay", "fee"]);
        assert_eq!(script.called_functions(), ["Account", "fee"]);
    }
}
