//! Looks up a sentence in the reader's catalogue, and fills in its values.
//!
//! In an entry, `{name}` stands for a value, and `{name|one|many}` picks a form by that number.
//! A problem, hint, note or verdict is worded by its JSON form: its `kind` is the entry's key, and
//! its fields are the values.

use crate::model::{Flag, Hint, Lang, Matching, Note, Points, Problem, Text, Verdict};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    sync::LazyLock,
};

/// The entries of one language, by section and then by key.
type Sentences = BTreeMap<String, BTreeMap<String, String>>;

static ENGLISH: LazyLock<Sentences> = LazyLock::new(|| load(include_str!("en.toml")));
static PORTUGUESE: LazyLock<Sentences> = LazyLock::new(|| load(include_str!("pt.toml")));

fn load(source: &str) -> Sentences {
    toml::from_str(source).expect("the catalogues are valid TOML")
}

/// Words things in one language.
#[derive(Clone, Copy, Debug)]
pub struct Words(pub Lang);

/// `say!(words, "key", name = value)` words an entry of the `say` section.
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.entry("say", $key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}
pub(crate) use say;

impl Words {
    pub fn catalogue(self) -> &'static Sentences {
        match self.0 {
            Lang::En => &ENGLISH,
            Lang::Pt => &PORTUGUESE,
        }
    }

    /// Looks up an entry, and fills each `{name}` in it from `values`. Braces within a value are
    /// only text.
    pub fn entry(self, section: &str, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let entry = self.catalogue().get(section).and_then(|it| it.get(key));
        debug_assert!(entry.is_some(), "{section}.{key} is not in the catalogue");
        // The parts alternate: literal text, a field, literal text, and so on.
        let mut parts = entry.map_or(key, String::as_str).split(['{', '}']);
        let mut text = parts.next().unwrap_or("").to_string();
        for (field, literal) in parts.tuples() {
            let filled = fill_in(field, values);
            debug_assert!(filled.is_some(), "{section}.{key} is not given {field}");
            text += &filled.unwrap_or_default();
            text += literal;
        }
        text
    }

    pub fn problem(self, problem: &Problem) -> String {
        match problem {
            Problem::Forbidden { construct, within } => {
                self.about("problem", "forbidden", construct, within)
            }
            Problem::Required { construct, within } => {
                self.about("problem", "required", construct, within)
            }
            _ => self.variant("problem", problem),
        }
    }

    /// Words an entry about a construct, such as `call:sum`, in a function or the whole program.
    pub(super) fn about(
        self,
        section: &str,
        key: &str,
        construct: &str,
        within: &Option<String>,
    ) -> String {
        let (kind, name) = construct.split_once(':').unwrap_or((construct, ""));
        // A saved report may come from a later release, with more constructs.
        let construct = if self.catalogue()["construct"].contains_key(kind) {
            self.entry("construct", kind, &[("name", &name)])
        } else {
            construct.into()
        };
        let subject = match within {
            Some(name) => say!(self, "within", name = name),
            None => say!(self, "the-program"),
        };
        self.entry(
            section,
            key,
            &[("subject", &subject), ("construct", &construct)],
        )
    }

    pub fn hint(self, hint: &Hint) -> String {
        match hint {
            Hint::Diagnosis { name, values } if self.can_word(name, values) => {
                let values = values
                    .iter()
                    .map(|(key, it)| (key.as_str(), it as &dyn Display));
                self.entry("diagnosis", name, &Vec::from_iter(values))
            }
            Hint::SharedFeature { feature } => {
                let feature = self.variant("feature", feature);
                self.entry("hint", "shared-feature", &[("feature", &feature)])
            }
            _ => self.variant("hint", hint),
        }
    }

    /// A saved report may come from a later release, with more diagnoses.
    fn can_word(self, diagnosis: &str, values: &BTreeMap<String, String>) -> bool {
        let sentence = self.catalogue()["diagnosis"].get(diagnosis);
        sentence.is_some_and(|it| blanks(it).iter().all(|name| values.contains_key(*name)))
    }

    pub fn note(self, note: &Note) -> String {
        self.variant("note", note)
    }

    /// Says what of an output has to match.
    pub fn matching(self, matching: Matching) -> String {
        self.variant("matching", &matching)
    }

    pub fn flag(self, flag: &Flag) -> String {
        self.variant("flag", flag)
    }

    /// Writes a number with the reader's decimal sign.
    pub fn decimal(self, number: impl Display) -> String {
        match self.0 {
            Lang::En => number.to_string(),
            Lang::Pt => number.to_string().replace('.', ","),
        }
    }

    pub fn points(self, points: Points) -> String {
        self.decimal(points)
    }

    pub fn percent(self, percent: Points) -> String {
        format!("{}%", self.decimal(percent.float()))
    }

    pub fn verdict(self, verdict: Verdict) -> String {
        self.variant("verdict", &verdict)
    }

    /// Words a score as `3.0 of 4.0`, or `not graded`.
    pub fn score(self, score: Option<Points>, max: Points) -> String {
        match score {
            Some(score) => say!(
                self,
                "score",
                score = self.points(score),
                max = self.points(max)
            ),
            None => self.verdict(Verdict::NotGraded),
        }
    }

    /// Returns an author's optional text in the reader's language.
    pub fn text(self, text: &Option<Text>) -> Option<&str> {
        text.as_ref().map(|text| text.get(self.0))
    }

    /// Words an enum's variant: its `kind` picks the entry, and its fields fill that in.
    fn variant(self, section: &str, variant: &impl Serialize) -> String {
        let json = serde_json::to_value(variant).unwrap_or_default();
        let Value::Object(fields) = &json else {
            // A verdict has no fields, so its JSON is only its name.
            return self.entry(section, json.as_str().unwrap_or(""), &[]);
        };
        let texts: Vec<String> = fields.values().map(|it| self.field(it)).collect();
        let mut values: Vec<(&str, &dyn Display)> = Vec::new();
        for (name, text) in fields.keys().zip(&texts) {
            values.push((name, text));
        }
        self.entry(section, json["kind"].as_str().unwrap_or(""), &values)
    }

    /// Words a variant's field: a text or a number in the reader's language, and anything else as JSON.
    fn field(self, value: &Value) -> String {
        match Text::deserialize(value) {
            Ok(text) => text.get(self.0).into(),
            Err(_) if value.is_number() => self.decimal(value),
            Err(_) => value.to_string(),
        }
    }
}

/// Returns the name in each `{name}` or `{name|one|many}`.
pub fn blanks(sentence: &str) -> BTreeSet<&str> {
    let after_braces = sentence.split('{').skip(1);
    after_braces
        .filter_map(|rest| rest.split(['}', '|']).next())
        .collect()
}

/// Returns what `name` or `name|one|many` stands for, or `None` if no value has that name.
fn fill_in(field: &str, values: &[(&str, &dyn Display)]) -> Option<String> {
    let parts: Vec<&str> = field.split('|').collect();
    let (_, value) = values.iter().find(|(name, _)| *name == parts[0])?;
    let value = value.to_string();
    Some(match parts[1..] {
        [one, _] if value == "1" => one.into(),
        [_, many] => many.into(),
        _ => value,
    })
}

#[cfg(test)]
mod tests {
    use super::{Lang, Words, blanks};
    use crate::model::{Flag, Hint, Note, Problem};
    use serde::de::DeserializeOwned;
    use std::collections::BTreeSet;

    const WORDS: Words = Words(Lang::En);

    #[test]
    fn a_count_picks_the_singular_or_the_plural() {
        assert_eq!(say!(WORDS, "students", count = 1), "1 student");
        assert_eq!(say!(WORDS, "students", count = 0), "0 students");
    }

    #[test]
    fn braces_in_a_value_are_only_text() {
        assert_eq!(say!(WORDS, "case", id = "{id}"), "case {id}");
    }

    #[test]
    fn both_languages_have_the_same_sentences_with_the_same_blanks() {
        assert_eq!(blanks_by_key(Lang::En), blanks_by_key(Lang::Pt));
    }

    fn blanks_by_key(lang: Lang) -> Vec<(&'static String, BTreeSet<&'static str>)> {
        let entries = Words(lang).catalogue().values().flatten();
        entries
            .map(|(key, sentence)| (key, blanks(sentence)))
            .collect()
    }

    #[test]
    fn every_problem_hint_and_note_has_a_sentence() {
        assert_eq!(kinds_of::<Problem>(), keys_under("problem"));
        assert_eq!(kinds_of::<Hint>(), keys_under("hint"));
        assert_eq!(kinds_of::<Note>(), keys_under("note"));
        assert_eq!(kinds_of::<Flag>(), keys_under("flag"));
    }

    fn keys_under(section: &str) -> BTreeSet<String> {
        WORDS.catalogue()[section].keys().cloned().collect()
    }

    /// Lists an enum's kinds. Given an unknown kind, serde quotes it and then lists all the known
    /// ones, each in backticks.
    fn kinds_of<T: DeserializeOwned>() -> BTreeSet<String> {
        let error = serde_json::from_str::<T>(r#"{"kind": "?"}"#)
            .err()
            .unwrap()
            .to_string();
        let quoted = error.split('`').skip(1).step_by(2);
        quoted.skip(1).map(String::from).collect()
    }
}
