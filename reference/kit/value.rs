//! The values that cross a call, and how they are written: as Python writes them.

use std::fmt::{self, Write};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    /// Decimal digits, so that an integer of any size fits.
    Int(String),
    Float(f64),
    Str(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Set(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// An object that stays in the program; only its class name travels.
    Object(String),
}

impl Value {
    pub fn type_name(&self) -> &str {
        match self {
            Value::None => "None",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Float(_) => "float",
            Value::Str(_) => "str",
            Value::List(_) => "list",
            Value::Tuple(_) => "tuple",
            Value::Set(_) => "set",
            Value::Dict(_) => "dict",
            Value::Object(class) => class,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Str(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self {
            Value::Int(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    /// The items of a list, tuple or set; nothing for any other value.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) | Value::Tuple(items) | Value::Set(items) => items,
            _ => &[],
        }
    }

    /// A dict's entry under a string key, or `None` where there is none.
    pub fn get(&self, key: &str) -> &Value {
        let Value::Dict(pairs) = self else {
            return &Value::None;
        };
        let found = pairs.iter().find(|(name, _)| name.as_str() == Some(key));
        found.map_or(&Value::None, |(_, value)| value)
    }

    /// A dict with string keys.
    pub fn record<K: ToString>(fields: impl IntoIterator<Item = (K, Value)>) -> Value {
        let pair = |(key, value): (K, Value)| (Value::Str(key.to_string()), value);
        Value::Dict(fields.into_iter().map(pair).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let join = |items: &[Value]| {
            let written: Vec<String> = items.iter().map(Value::to_string).collect();
            written.join(", ")
        };
        match self {
            Value::None => out.write_str("None"),
            Value::Bool(true) => out.write_str("True"),
            Value::Bool(false) => out.write_str("False"),
            Value::Int(digits) => out.write_str(digits),
            Value::Float(number) if number.is_nan() => out.write_str("nan"),
            Value::Float(number) => write!(out, "{number:?}"),
            Value::Str(text) => write_string(text, out),
            Value::List(items) => write!(out, "[{}]", join(items)),
            Value::Tuple(items) if items.len() == 1 => write!(out, "({},)", items[0]),
            Value::Tuple(items) => write!(out, "({})", join(items)),
            Value::Set(items) if items.is_empty() => out.write_str("set()"),
            Value::Set(items) => write!(out, "{{{}}}", join(items)),
            Value::Dict(pairs) => {
                let written: Vec<String> = pairs.iter().map(|(k, v)| format!("{k}: {v}")).collect();
                write!(out, "{{{}}}", written.join(", "))
            }
            Value::Object(class) => write!(out, "<{class} object>"),
        }
    }
}

fn write_string(text: &str, out: &mut fmt::Formatter) -> fmt::Result {
    let double = text.contains('\'') && !text.contains('"');
    let quote = if double { '"' } else { '\'' };
    out.write_char(quote)?;
    for c in text.chars() {
        match c {
            '\n' => out.write_str("\\n")?,
            '\r' => out.write_str("\\r")?,
            '\t' => out.write_str("\\t")?,
            c if c == quote || c == '\\' => write!(out, "\\{c}")?,
            c if c.is_control() => write!(out, "\\x{:02x}", u32::from(c))?,
            c => out.write_char(c)?,
        }
    }
    out.write_char(quote)
}
