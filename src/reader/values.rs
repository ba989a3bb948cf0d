//! How each type of value is read: single values by serde, and lists and maps an item at a time.

use super::{
    advice::value_mistake,
    document::{Document, FromToml, TomlValue},
};
use crate::model::{EquivalentMutant, Ignore, Matching, Mistake, Place, Points, Scoring, Text};
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::collections::BTreeMap;
use toml::de::{DeTable, DeValue};

/// Reads a value whole, so at most one mistake in it is found.
pub fn read_with_serde<T: DeserializeOwned>(
    value: &TomlValue,
    document: &mut Document,
) -> Option<T> {
    match T::deserialize(value.clone().into_deserializer()) {
        Ok(read) => Some(read),
        Err(error) => {
            let span = error.span().unwrap_or(value.span());
            document.report(span, value_mistake(&error, value.get_ref()));
            None
        }
    }
}

/// Returns the value as a table, or `None` after reporting that it is not one.
pub fn as_table<'a, 'text>(
    value: &'a TomlValue<'text>,
    document: &mut Document,
) -> Option<&'a DeTable<'text>> {
    let table = value.get_ref().as_table();
    if table.is_none() {
        let mistake = Mistake::new("expected a table").help("write { name = ... }");
        document.report(value.span(), mistake);
    }
    table
}

macro_rules! read_by_serde {
    ($($type:ty),*) => {$(
        impl FromToml for $type {
            fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
                read_with_serde(value, document)
            }
        }
    )*};
}

read_by_serde!(String, bool, i32, u64, usize, f64);
read_by_serde!(Text, Ignore, Matching, Scoring, EquivalentMutant);

/// Points are read from their digits, since a float would not hold them exactly.
impl FromToml for Points {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let digits = document.text_of(value).unwrap_or("").replace('_', "");
        match digits.parse::<Points>() {
            Ok(points) => Some(points),
            Err(message) => {
                let example = points_in_quotes(value).unwrap_or(Points::ONE);
                let help = format!("write it as {example}, without quotes");
                document.report(value.span(), Mistake::new(message).help(help));
                None
            }
        }
    }
}

/// Returns the points that the author of `points = "1,5"` meant.
fn points_in_quotes(value: &TomlValue) -> Option<Points> {
    let text = value.get_ref().as_str()?;
    text.trim().replace(',', ".").parse().ok()
}

/// A value with where it was written, for mistakes that show only after the file is read.
pub struct Placed<T> {
    pub value: T,
    place: Place,
}

impl<T> Placed<T> {
    /// Makes the mistake point at this value.
    pub fn blame(&self, mistake: Mistake) -> Mistake {
        mistake.at(&Some(self.place.clone()))
    }
}

impl<T: FromToml> FromToml for Placed<T> {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        Some(Placed {
            value: T::from_toml(value, document)?,
            place: document.place(value.span()),
        })
    }
}

impl<T: FromToml> FromToml for Vec<T> {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let Some(items) = value.get_ref().as_array() else {
            let mistake = Mistake::new("expected a list").help(how_to_list(value, document));
            document.report(value.span(), mistake);
            return None;
        };
        let read = items.iter().filter_map(|item| T::from_toml(item, document));
        Some(read.collect())
    }
}

fn how_to_list(value: &TomlValue, document: &Document) -> String {
    match value.get_ref() {
        DeValue::Table(_) => "use double brackets, as in [[criterion]] or [[student]]".into(),
        _ => format!("write [{}]", document.text_of(value).unwrap_or("...")),
    }
}

impl<T: FromToml> FromToml for BTreeMap<String, T> {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let mut map = BTreeMap::new();
        for (key, item) in as_table(value, document)? {
            if let Some(read) = T::from_toml(item, document) {
                map.insert(key.to_string(), read);
            }
        }
        Some(map)
    }
}
