//! The `tables!` macro, which declares a TOML table once for both the reader and the JSON Schema.
//!
//! ```text
//! struct CaseTable {                 pub struct CaseTable {
//!     count: usize,          =>          pub count: Option<usize>,
//!     ..rules: RuleKeys                  pub rules: RuleKeys,
//! }                                      pub spans: Spans,
//!                                    }
//! ```
//!
//! A key is `None` if it is not written, or if its value is wrong. `..rules: RuleKeys` lets the
//! keys of `RuleKeys` be written directly in the table. Any other key is a mistake.

use super::{
    advice::unknown_name,
    document::{Document, FromToml},
};
use crate::model::Mistake;
use toml::de::DeTable;

macro_rules! tables {
    ($(
        $(#[$table_doc:meta])*
        struct $table:ident {
            $( $(#[$key_doc:meta])* $key:ident: $key_type:ty, )*
            $( ..$included:ident: $included_type:ty )?
        }
    )*) => {$(
        #[derive(Clone, Debug, Default, schemars::JsonSchema)]
        $(#[$table_doc])*
        #[serde(deny_unknown_fields)]
        pub struct $table {
            $( $(#[$key_doc])* pub $key: Option<$key_type>, )*
            $( #[serde(flatten)] pub $included: $included_type, )?
            #[serde(skip)]
            pub spans: Spans,
        }

        impl $table {
            /// Lists the table's own keys, and those that it includes.
            fn known_keys() -> Vec<&'static str> {
                let own = vec![$( stringify!($key) ),*];
                [own, $( <$included_type>::known_keys() )?].concat()
            }

            /// Reads the table's known keys, and passes over any others.
            fn read_known_keys(value: &TomlValue, document: &mut Document) -> Option<Self> {
                let entries = as_table(value, document)?;
                Some($table {
                    $( $key: read_key(entries, stringify!($key), document), )*
                    $( $included: <$included_type>::read_known_keys(value, document)?, )?
                    spans: Spans::new(value.span(), entries),
                })
            }
        }

        impl FromToml for $table {
            fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
                let entries = as_table(value, document)?;
                report_unknown_keys(entries, &Self::known_keys(), document);
                Self::read_known_keys(value, document)
            }
        }
    )*};
}

pub(crate) use tables;

/// Reads one key's value. Returns `None` if the key is absent, or after reporting a wrong value.
pub fn read_key<T: FromToml>(entries: &DeTable, key: &str, document: &mut Document) -> Option<T> {
    T::from_toml(entries.get(key)?, document)
}

pub fn report_unknown_keys(entries: &DeTable, known: &[&str], document: &mut Document) {
    for key in entries.keys() {
        let name: &str = key.get_ref();
        if known.contains(&name) {
            continue;
        }
        let message = format!("unknown key `{key}`");
        let mistake = if name == "case" {
            Mistake::new(message).help("did you mean `[[criterion.case]]`?")
        } else {
            unknown_name(message, name, known.iter().copied())
        };
        document.report(key.span(), mistake);
    }
}
