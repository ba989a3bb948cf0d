//! Text as people save it, and text in the reader's language.

use super::Blob;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
    pub fn get(&self, lang: Lang) -> &str {
        match (self, lang) {
            (Text::Same(text), _) => text,
            (
                Text::Each {
                    en: first,
                    pt: second,
                },
                Lang::En,
            )
            | (
                Text::Each {
                    pt: first,
                    en: second,
                },
                Lang::Pt,
            ) => first.as_deref().or(second.as_deref()).unwrap_or(""),
        }
    }
}

/// A file's text, with what is needed to write it back the same way.
pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    pub bom: bool,
}

impl Decoded {
    pub fn new(bytes: &[u8]) -> Decoded {
        let (encoding, skip) = Encoding::for_bom(bytes).unwrap_or_else(|| (sniff(bytes), 0));
        let text = encoding
            .decode_without_bom_handling(&bytes[skip..])
            .0
            .into_owned();
        Decoded {
            text,
            encoding,
            bom: skip > 0,
        }
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.bom {
            format!("\u{feff}{text}")
        } else {
            text.to_string()
        };
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&text).0.into_owned()
        }
    }

    pub fn clean(&self) -> String {
        match self.text.contains('\n') {
            true => self.text.replace("\r\r\n", "\n").replace("\r\n", "\n"),
            false => self.text.replace('\r', "\n"),
        }
    }
}

/// Without a mark, UTF-16 shows as a NUL beside most letters.
fn sniff(bytes: &[u8]) -> &'static Encoding {
    let nuls = |side: usize| {
        bytes
            .iter()
            .take(4096)
            .skip(side)
            .step_by(2)
            .filter(|&&b| b == 0)
            .count()
    };
    let most = bytes.len().min(4096) / 3;
    match (nuls(0), nuls(1)) {
        (0, odd) if odd > most => UTF_16LE,
        (even, 0) if even > most => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The file as UTF-8 with LF, however it was saved.
pub fn clean(bytes: &[u8]) -> String {
    Decoded::new(bytes).clean()
}

/// Undoes git's `autocrlf`, leaving every other byte alone.
pub fn without_crlf(data: &Blob) -> Blob {
    let kept = data
        .iter()
        .enumerate()
        .filter(|&(at, _)| !data[at..].starts_with(b"\r\n"));
    kept.map(|(_, &byte)| byte).collect::<Vec<u8>>().into()
}

/// Lower case without accents, for matching names as people type them.
pub fn fold(text: &str) -> String {
    text.nfd()
        .filter(|&c| !is_combining_mark(c))
        .flat_map(char::to_lowercase)
        .collect()
}

/// The runs of letters, digits and underscores.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// The word that the text ends in.
pub fn last_word(text: &str) -> Option<&str> {
    text.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .next()
        .filter(|word| !word.is_empty())
}

/// A name as its runs of letters and its runs of digits, folded: `Ex1 (Cópia)` is `ex 1 copia`.
pub fn name_parts(name: &str) -> Vec<String> {
    let letters: Vec<char> = fold(name).chars().collect();
    let runs = letters.chunk_by(|a, b| {
        a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric()
    });
    runs.filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .collect()
}

/// `CalculaMedia` as `Calcula Media`.
pub fn parted_at_capitals(name: &str) -> String {
    let mut parted = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && parted.ends_with(char::is_lowercase) {
            parted.push(' ');
        }
        parted.push(letter);
    }
    parted
}

/// Equal for the spellings of one name: `grade_point` and `GradePoint`, but not `ex1_1` and `ex11`.
pub fn name_key(parts: &[String]) -> String {
    let mut key = String::new();
    for part in parts {
        if key.ends_with(char::is_numeric) && part.starts_with(char::is_numeric) {
            key.push('_');
        }
        key += part;
    }
    key
}

pub fn has_word(text: &str, word: &str) -> bool {
    let part = |c: char| c.is_alphanumeric() || c == '_';
    let alone =
        |at: usize| !text[..at].ends_with(part) && !text[at + word.len()..].starts_with(part);
    !word.is_empty() && text.match_indices(word).any(|(at, _)| alone(at))
}

/// The name that `wanted` is most likely a slip for.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let short = |name: &str| fold(&name.chars().take(80).collect::<String>());
    let scored = names
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&short(wanted), &short(name)), name));
    scored
        .filter(|(score, _)| *score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// A pattern, compiled on first use: most are needed only when something fails.
pub fn pattern(source: &str) -> Option<Arc<regex::Regex>> {
    static COMPILED: Mutex<BTreeMap<String, Option<Arc<regex::Regex>>>> =
        Mutex::new(BTreeMap::new());
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    compiled
        .entry(source.into())
        .or_insert_with(|| regex::Regex::new(source).ok().map(Arc::new))
        .clone()
}

/// The groups of a pattern's first match, the whole match first.
pub fn captures<'a>(source: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let found = pattern(source)?.captures(text)?;
    Some(
        found
            .iter()
            .map(|group| group.map_or("", |group| group.as_str()))
            .collect(),
    )
}

/// At most `most` characters, with an ellipsis if that cut any.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.into(),
    }
}
