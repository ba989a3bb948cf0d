//! Writes a value on one line, as Python writes it. A reply is written by its usual reading.

use super::{scanner::write_string, value::Value};
use itertools::Itertools;
use std::fmt;

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::None => out.write_str("None"),
            Value::Bool(true) => out.write_str("True"),
            Value::Bool(false) => out.write_str("False"),
            Value::Int(digits) => out.write_str(digits),
            Value::Float(number) if number.is_nan() => out.write_str("nan"),
            Value::Float(number) => write!(out, "{number:?}"),
            Value::Str(text) => write_string(text, out),
            Value::Bytes(bytes) => write!(out, "b'{}'", bytes.escape_ascii()),
            Value::List(items) | Value::Sequence(items) => write!(out, "[{}]", joined(items)),
            Value::Tuple(items) if items.len() == 1 => write!(out, "({},)", items[0]),
            Value::Tuple(items) => write!(out, "({})", joined(items)),
            Value::Set(items) if items.is_empty() => out.write_str("set()"),
            Value::Set(items) => write!(out, "{{{}}}", joined(items)),
            Value::Dict(pairs) => {
                let mut written = pairs.iter().map(|(key, item)| format!("{key}: {item}"));
                write!(out, "{{{}}}", written.join(", "))
            }
            Value::Record(record) | Value::NamedTuple(record) => {
                let fields = record.fields.iter();
                let mut written = fields.map(|(name, value)| format!("{name}={value}"));
                write!(out, "{}({})", record.class, written.join(", "))
            }
            Value::Built(class, args) => write!(out, "{class}({})", joined(args)),
            Value::Member(class, name) => write!(out, "{class}.{name}"),
            Value::More => out.write_str("..."),
            Value::Object(class) => write!(out, "<{class} object>"),
            Value::Either(readings) => readings.first().unwrap_or(&Value::None).fmt(out),
        }
    }
}

fn joined(items: &[Value]) -> String {
    items.iter().join(", ")
}
