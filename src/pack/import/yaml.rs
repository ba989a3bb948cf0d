//! Reads a YAML file, and the values that may be written in it in more than one way.

use super::{draft::Remark, origin::Origin};
use serde_json::Value;
use std::path::Path;

pub fn read_yaml(file: &Path, origin: &Origin) -> Result<Value, Remark> {
    serde_saphyr::from_str(&origin.text(file)?).map_err(|error| {
        let message = error.to_string();
        Remark::new(
            file,
            format!(
                "its YAML is wrong: {}",
                message.lines().next().unwrap_or("")
            ),
        )
    })
}

/// Reads flags, which are one string or a list.
pub fn words_in(value: &Value) -> Vec<String> {
    match value {
        Value::String(line) => line.split_whitespace().map(String::from).collect(),
        Value::Array(items) => items
            .iter()
            .map(|it| it.as_str().map_or(it.to_string(), String::from))
            .collect(),
        _ => Vec::new(),
    }
}

/// Reads a number, which may be in quotes.
pub fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}
