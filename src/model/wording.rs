//! An author's own words, in the languages that students read.

use serde::{Deserialize, Serialize};

// What `--lang` chooses. A programming language is a `Language`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    En,
    Pt,
}

/// An author's words: the same for everyone, or one for each language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected text, or { en = \"...\", pt = \"...\" }")]
pub enum Text {
    Same(String),
    Each {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        en: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pt: Option<String>,
    },
}

impl Text {
    /// Returns the text in the reader's language or, failing that, in the other.
    pub fn get(&self, lang: Lang) -> &str {
        let written = match (self, lang) {
            (Text::Same(text), _) => Some(text),
            (Text::Each { en, pt }, Lang::En) => en.as_ref().or(pt.as_ref()),
            (Text::Each { en, pt }, Lang::Pt) => pt.as_ref().or(en.as_ref()),
        };
        written.map_or("", String::as_str)
    }
}

/// The three columns that describe a criterion in the points table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Text>,
    /// Whether all its cases are rules, which the stock phrases for a missing column then say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_rules: bool,
}
