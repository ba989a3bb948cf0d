//! Reads TOML one value at a time, so that one mistake does not hide the next.

use super::store::Store;
use crate::model::{Error, Mistake, Place, Points, Result, text};
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::{collections::BTreeMap, ops::Range, sync::Arc};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

pub type Node<'a> = Spanned<DeValue<'a>>;

/// One TOML file, and the mistakes found in it so far.
pub struct Document {
    file: Arc<str>,
    source: Arc<str>,
    pub mistakes: Vec<Mistake>,
}

impl Document {
    pub fn new(file: &str, bytes: &[u8]) -> Self {
        Document {
            file: file.into(),
            source: text::clean(bytes).into(),
            mistakes: Vec::new(),
        }
    }

    pub fn open(store: &Store) -> Result<Option<Self>> {
        Ok(store
            .read()?
            .map(|bytes| Document::new(&store.label(), &bytes)))
    }

    pub fn read<T: Read>(&mut self) -> Result<T> {
        let source = self.source.clone();
        let (root, errors) = DeTable::parse_recoverable(&source);
        for error in errors {
            let span = error.span().unwrap_or(0..0);
            // The parser tends to report one slip several times over.
            let line = |at: usize| {
                source
                    .as_bytes()
                    .iter()
                    .take(at)
                    .filter(|&&b| b == b'\n')
                    .count()
            };
            let last = self
                .mistakes
                .last()
                .and_then(|mistake| mistake.place.as_ref());
            if last.is_none_or(|place| line(place.span.start) != line(span.start)) {
                let help = syntax_help(source.lines().nth(line(span.start)).unwrap_or(""));
                self.report(span, error.message(), help.map(String::from));
            }
        }
        let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
        let value = if self.mistakes.is_empty() {
            T::read(&root, self)
        } else {
            None
        };
        value.ok_or_else(|| Error::Pack(std::mem::take(&mut self.mistakes)))
    }

    pub fn place(&self, span: Range<usize>) -> Option<Place> {
        Some(Place {
            file: self.file.clone(),
            source: self.source.clone(),
            span,
        })
    }

    pub fn report(&mut self, span: Range<usize>, message: impl Into<String>, help: Option<String>) {
        self.mistakes.push(Mistake {
            help,
            place: self.place(span),
            ..Mistake::new(message)
        });
    }

    pub fn finish<T>(mut self, value: T) -> Result<T> {
        self.mistakes
            .sort_by_key(|mistake| mistake.place.as_ref().map(|place| place.span.start));
        self.mistakes.dedup();
        if self.mistakes.is_empty() {
            Ok(value)
        } else {
            Err(Error::Pack(self.mistakes))
        }
    }
}

fn syntax_help(line: &str) -> Option<&'static str> {
    let value = line.split_once('=')?.1.trim();
    if value.contains(['“', '”', '‘', '’']) {
        Some("use straight quotes: \"...\"")
    } else if value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(',') {
        Some("write decimals with a point, such as 1.5")
    } else {
        value
            .contains('\\')
            .then_some("put text with backslashes in single quotes: '\\d+'")
    }
}

pub fn did_you_mean<'a>(
    wanted: &str,
    names: impl IntoIterator<Item = &'a str> + Clone,
) -> Option<String> {
    let listed = names.clone().into_iter().collect::<Vec<_>>().join(", ");
    match text::nearest(wanted, names) {
        Some(name) => Some(format!("did you mean `{name}`?")),
        None => (!listed.is_empty()).then(|| format!("the choices are: {listed}")),
    }
}

pub trait Read: Sized {
    fn read(node: &Node, document: &mut Document) -> Option<Self>;
}

pub fn leaf<T: DeserializeOwned>(node: &Node, document: &mut Document) -> Option<T> {
    let error = match T::deserialize(node.clone().into_deserializer()) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let message = error.message().replace("variant", "choice");
    let message = ["u64", "usize", "i32"]
        .iter()
        .fold(message, |m, t| m.replace(t, "a whole number"));
    let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let help = match names.split_first() {
        Some((wrong, known)) if message.starts_with("unknown") => {
            did_you_mean(wrong, known.to_vec())
        }
        _ if message.ends_with("map, expected a string") => {
            Some("a name with a dot needs quotes, as in fixtures.\"a.txt\"".into())
        }
        _ if message.ends_with("expected a string") => Some("put the text in quotes".into()),
        _ if node.get_ref().is_str() => Some("numbers, true and false take no quotes".into()),
        _ => None,
    };
    document.report(
        error.span().unwrap_or(node.span()),
        message.replace("f64", "a number"),
        help,
    );
    None
}

macro_rules! leaves {
    ($($kind:ty),*) => {$(
        impl Read for $kind {
            fn read(node: &Node, document: &mut Document) -> Option<Self> {
                leaf(node, document)
            }
        }
    )*};
}

leaves!(String, bool, i32, u64, usize, f64, toml::Table);
leaves!(
    crate::model::Text,
    crate::model::Ignore,
    crate::model::Scoring,
    crate::model::EquivalentMutant
);

impl Read for Points {
    fn read(node: &Node, document: &mut Document) -> Option<Self> {
        let written = document
            .source
            .get(node.span())
            .unwrap_or("")
            .replace('_', "");
        let problem = match written.parse() {
            Ok(points) => return Some(points),
            Err(problem) => problem,
        };
        let mended = node
            .get_ref()
            .as_str()
            .and_then(|text| text.trim().replace(',', ".").parse().ok());
        let example: Points = mended.unwrap_or(Points::ONE);
        document.report(
            node.span(),
            problem,
            Some(format!("write it as {example}, without quotes")),
        );
        None
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(node: &Node, document: &mut Document) -> Option<Self> {
        let Some(items) = node.get_ref().as_array() else {
            let help = match node.get_ref() {
                DeValue::Table(_) => "use double brackets, as in [[criterion]]".to_string(),
                _ => format!(
                    "write [{}]",
                    document.source.get(node.span()).unwrap_or("...")
                ),
            };
            document.report(node.span(), "expected a list", Some(help));
            return None;
        };
        Some(
            items
                .iter()
                .filter_map(|item| T::read(item, document))
                .collect(),
        )
    }
}

impl<T: Read> Read for BTreeMap<String, T> {
    fn read(node: &Node, document: &mut Document) -> Option<Self> {
        let entries = table(node, document)?.iter();
        Some(
            entries
                .filter_map(|(key, item)| Some((key.to_string(), T::read(item, document)?)))
                .collect(),
        )
    }
}

pub fn table<'a, 'i>(node: &'a Node<'i>, document: &mut Document) -> Option<&'a DeTable<'i>> {
    let found = node.get_ref().as_table();
    if found.is_none() {
        document.report(
            node.span(),
            "expected a table",
            Some("write { name = ... }".into()),
        );
    }
    found
}

/// Where a table and each of its values stand in the file.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    pub whole: Range<usize>,
    pub values: BTreeMap<String, Range<usize>>,
}

impl Spans {
    pub fn of(&self, key: &str) -> Range<usize> {
        self.values.get(key).unwrap_or(&self.whole).clone()
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }
}

/// Declares a table once, for both the reader and the JSON Schema. Every key is optional here;
/// `..field: Type` takes in the keys of another table.
macro_rules! tables {
    ($(
        $(#[$doc:meta])*
        struct $name:ident { $($(#[$about:meta])* $key:ident: $kind:ty,)* $(..$rest:ident: $more:ty)? }
    )*) => {$(
        #[derive(Clone, Debug, Default, schemars::JsonSchema)]
        $(#[$doc])*
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$about])* pub $key: Option<$kind>,)*
            $(#[serde(flatten)] pub $rest: $more,)?
            #[serde(skip)]
            pub spans: Spans,
        }

        #[allow(dead_code)] // The keys of a table that is only ever taken in are not read alone.
        impl $name {
            fn keys() -> Vec<&'static str> {
                [vec![$(stringify!($key)),*], $(<$more>::keys())?].concat()
            }

            fn fields(node: &Node, document: &mut Document) -> Option<Self> {
                let entries = table(node, document)?;
                let values = entries.iter().map(|(key, item)| (key.to_string(), item.span())).collect();
                Some($name {
                    $($key: entries.get(stringify!($key)).and_then(|item| Read::read(item, document)),)*
                    $($rest: <$more>::fields(node, document)?,)?
                    spans: Spans { whole: node.span(), values },
                })
            }
        }

        impl Read for $name {
            fn read(node: &Node, document: &mut Document) -> Option<Self> {
                for key in table(node, document)?.keys() {
                    if !Self::keys().contains(&key.get_ref().as_ref()) {
                        let nested = (key.get_ref() == "case").then(|| "did you mean `[[criterion.case]]`?".into());
                        let help = nested.or_else(|| did_you_mean(key.get_ref(), Self::keys()));
                        document.report(key.span(), format!("unknown key `{key}`"), help);
                    }
                }
                Self::fields(node, document)
            }
        }
    )*};
}

pub(super) use tables;
