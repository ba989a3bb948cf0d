//! The values that cross a call, and how they are written: as Python writes them.

use super::expr::Expr;
use super::notation::parse_expr;
use super::scanner::{Parsed, Reader, write_string};
use std::fmt;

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

    /// A record such as `Point(x=1, y=2)`. It is a dict of the fields, after an entry for the class.
    pub fn of_class<K: ToString>(
        class: &str,
        fields: impl IntoIterator<Item = (K, Value)>,
    ) -> Value {
        let mut pairs = vec![(Value::Object(class.into()), Value::Object(RECORD.into()))];
        pairs.extend(fields.into_iter().map(|(name, value)| (Value::Str(name.to_string()), value)));
        Value::Dict(pairs)
    }

    /// The class of a record; nothing for any other value.
    pub fn record_class(&self) -> Option<&str> {
        let Value::Dict(pairs) = self else { return None };
        match pairs.first()? {
            (Value::Object(class), Value::Object(mark)) if mark == RECORD => Some(class),
            _ => None,
        }
    }
}

/// Marks the first entry of a dict that stands for a record. No class can have this name.
const RECORD: &str = "a record";

pub fn parse_value(text: &str) -> Parsed<Value> {
    match literal(&parse_expr(text)?) {
        Some(value) => Ok(value),
        None => Reader::new(text).fail("expected a plain value"),
    }
}

/// The value of an expression that needs no evaluating.
pub(super) fn literal(expr: &Expr) -> Option<Value> {
    Some(match expr {
        Expr::None => Value::None,
        Expr::Bool(truth) => Value::Bool(*truth),
        Expr::Int(digits) => Value::Int(digits.clone()),
        Expr::Float(number) => Value::Float(*number),
        Expr::Str(text) => Value::Str(text.clone()),
        Expr::Object(class) => Value::Object(class.clone()),
        Expr::List(items) => Value::List(literals(items)?),
        Expr::Tuple(items) => Value::Tuple(literals(items)?),
        Expr::Set(items) => Value::Set(literals(items)?),
        Expr::Dict(pairs) => {
            let pairs = pairs.iter().map(|(key, item)| Some((literal(key)?, literal(item)?)));
            Value::Dict(pairs.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn literals(items: &[Expr]) -> Option<Vec<Value>> {
    items.iter().map(literal).collect()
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
            Value::Dict(pairs) => match self.record_class() {
                Some(class) => write_record(class, &pairs[1..], out),
                None => write_dict(pairs, out),
            },
            Value::Object(class) => write!(out, "<{class} object>"),
        }
    }
}

fn write_dict(pairs: &[(Value, Value)], out: &mut fmt::Formatter) -> fmt::Result {
    let written: Vec<String> = pairs.iter().map(|(key, item)| format!("{key}: {item}")).collect();
    write!(out, "{{{}}}", written.join(", "))
}

fn write_record(class: &str, fields: &[(Value, Value)], out: &mut fmt::Formatter) -> fmt::Result {
    let mut written = Vec::new();
    for (name, value) in fields {
        written.push(format!("{}={value}", name.as_str().unwrap_or("_")));
    }
    write!(out, "{class}({})", written.join(", "))
}
