//! The filter `py`, which writes a template's value in the notation of calls:
//! `solve({{ names | py }})` gives `solve(['ana', 'bia'])`.

use super::functions::{MAX_ITEMS, refusal};
use crate::calls::{Value, pretty};
use minijinja::{Error, Value as JinjaValue, value::ValueKind};

/// How deep a value may nest, which is as deep as the notation can be read back.
const MAX_DEPTH: usize = 64;

pub fn py(value: JinjaValue) -> Result<String, Error> {
    Ok(pretty(&convert(&value, 0)?))
}

fn convert(value: &JinjaValue, depth: usize) -> Result<Value, Error> {
    if depth >= MAX_DEPTH {
        return Err(refusal("this value is nested too deeply"));
    }
    Ok(match value.kind() {
        ValueKind::None => Value::None,
        ValueKind::Bool => Value::Bool(value.is_true()),
        ValueKind::Number if value.is_integer() => Value::Int(value.to_string()),
        ValueKind::Number => Value::Float(f64::try_from(value.clone())?),
        ValueKind::String => Value::Str(value.to_string()),
        ValueKind::Map => convert_map(value, depth)?,
        _ => convert_sequence(value, depth)?,
    })
}

fn convert_map(map: &JinjaValue, depth: usize) -> Result<Value, Error> {
    let mut pairs = Vec::new();
    for key in map.try_iter()? {
        let converted_key = convert(&key, depth + 1)?;
        let converted_item = convert(&map.get_item(&key)?, depth + 1)?;
        pairs.push((converted_key, converted_item));
    }
    Ok(Value::Dict(pairs))
}

fn convert_sequence(sequence: &JinjaValue, depth: usize) -> Result<Value, Error> {
    let mut items = Vec::new();
    for item in sequence.try_iter()?.take(MAX_ITEMS) {
        items.push(convert(&item, depth + 1)?);
    }
    if sequence.is_tuple() {
        Ok(Value::Tuple(items))
    } else {
        Ok(Value::List(items))
    }
}
