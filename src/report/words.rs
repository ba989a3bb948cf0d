//! The catalogue of each language, and the wording of typed problems, hints and notes.

use crate::model::{Hint, Lang, Note, Points, Problem, Text, Verdict};
use serde::Serialize;
use std::{collections::BTreeMap, fmt::Display, sync::LazyLock};

type Catalogue = BTreeMap<String, BTreeMap<String, String>>;

fn load(source: &str) -> Catalogue {
    toml::from_str(source).expect("the catalogues are valid TOML")
}

static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| load(include_str!("en.toml")));
static PORTUGUESE: LazyLock<Catalogue> = LazyLock::new(|| load(include_str!("pt.toml")));

#[derive(Clone, Copy)]
pub struct Words(pub Lang);

/// `say!(words, "key", name = value)` words an entry of the `say` section.
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.entry("say", $key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}
pub(crate) use say;

impl Words {
    pub fn catalogue(self) -> &'static Catalogue {
        if self.0 == Lang::Pt {
            &PORTUGUESE
        } else {
            &ENGLISH
        }
    }

    /// Fills in `{name}`; `{name|one|many}` picks a form by that number. Values are never read as templates.
    pub fn entry(self, section: &str, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let template = self
            .catalogue()
            .get(section)
            .and_then(|entries| entries.get(key));
        debug_assert!(
            template.is_some(),
            "{section}.{key} is not in the catalogue"
        );
        let mut parts = template.map_or(key, String::as_str).split(['{', '}']);
        let mut text = parts.next().unwrap_or("").to_string();
        while let (Some(field), Some(literal)) = (parts.next(), parts.next()) {
            let forms: Vec<&str> = field.split('|').collect();
            let value = values
                .iter()
                .find(|(name, _)| *name == forms[0])
                .map(|(_, value)| value.to_string());
            debug_assert!(value.is_some(), "{section}.{key} is not given {field}");
            match (value.unwrap_or_default(), &forms[..]) {
                (value, [_, one, many]) => text += if value == "1" { one } else { many },
                (value, _) => text += &value,
            }
            text += literal;
        }
        text
    }

    /// A variant's name is its key, and its fields are the values.
    fn typed(self, section: &str, item: &impl Serialize) -> String {
        let item = serde_json::to_value(item).unwrap_or_default();
        let shown = |value: &serde_json::Value| match serde_json::from_value::<Text>(value.clone())
        {
            Ok(text) => text.get(self.0).to_string(),
            Err(_) => value.to_string(),
        };
        let fields: Vec<(&str, String)> = item
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| (name.as_str(), shown(value)))
            .collect();
        let values: Vec<(&str, &dyn Display)> = fields
            .iter()
            .map(|(name, value)| (*name, value as &dyn Display))
            .collect();
        self.entry(
            section,
            item["kind"].as_str().or(item.as_str()).unwrap_or(""),
            &values,
        )
    }

    pub fn problem(self, problem: &Problem) -> String {
        self.typed("problem", problem)
    }

    pub fn hint(self, hint: &Hint) -> String {
        self.typed("hint", hint)
    }

    pub fn note(self, note: &Note) -> String {
        self.typed("note", note)
    }

    pub fn verdict(self, verdict: Verdict) -> String {
        self.typed("verdict", &verdict)
    }

    pub fn score(self, score: Option<Points>, max: Points) -> String {
        match score {
            Some(score) => say!(self, "score", score = score, max = max),
            None => self.verdict(Verdict::NotGraded),
        }
    }

    pub fn text(self, text: &Option<Text>) -> Option<&str> {
        text.as_ref().map(|text| text.get(self.0))
    }
}
