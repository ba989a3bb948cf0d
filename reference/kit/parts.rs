//! Reads and replaces the parts of a value: its items, slices and fields.

use super::stop::raise;
use super::value::Value;

pub fn item(target: &Value, index: &Value) -> Value {
    match target {
        Value::Dict(pairs) => {
            let found = pairs.iter().find(|(key, _)| key == index);
            found.unwrap_or_else(|| raise("KeyError")).1.clone()
        }
        Value::Str(text) => item(&letters(text), index),
        _ => target.items()[position(index, target.items().len())].clone(),
    }
}

/// Returns a field of a record, and nothing for any other value.
pub fn field(target: &Value, name: &str) -> Option<Value> {
    let (Some(_), Value::Dict(fields)) = (target.record_class(), target) else { return None };
    let (_, value) = fields.iter().find(|(key, _)| key.as_str() == Some(name))?;
    Some(value.clone())
}

/// Returns a copy of a list, dict or record, with `new` under this index or field's name.
pub fn with_item(mut target: Value, index: Value, new: Value) -> Value {
    match &mut target {
        Value::Dict(pairs) => match pairs.iter_mut().find(|(key, _)| *key == index) {
            Some((_, old)) => *old = new,
            None => pairs.push((index, new)),
        },
        Value::List(items) => {
            let at = position(&index, items.len());
            items[at] = new;
        }
        _ => raise("TypeError"),
    }
    target
}

pub fn slice(target: &Value, start: &Value, end: &Value) -> Value {
    if let Value::Str(text) = target {
        let part = slice(&letters(text), start, end);
        return Value::Str(part.items().iter().filter_map(Value::as_str).collect());
    }
    let items = target.items();
    let start = bound(start, items.len()).unwrap_or(0);
    let end = bound(end, items.len()).unwrap_or(items.len());
    let part = items.get(start..end).unwrap_or_default().to_vec();
    match target {
        Value::Tuple(_) => Value::Tuple(part),
        _ => Value::List(part),
    }
}

fn letters(text: &str) -> Value {
    Value::List(text.chars().map(Value::from).collect())
}

fn position(index: &Value, length: usize) -> usize {
    let index = index.as_int().unwrap_or_else(|| raise("TypeError"));
    match usize::try_from(from_the_start(index, length)) {
        Ok(position) if position < length => position,
        _ => raise("IndexError"),
    }
}

fn bound(index: &Value, length: usize) -> Option<usize> {
    Some(from_the_start(index.as_int()?, length).clamp(0, length as i64) as usize)
}

/// A negative index counts from the end.
fn from_the_start(index: i64, length: usize) -> i64 {
    if index < 0 { index + length as i64 } else { index }
}
