//! Writes a long collection of collections one item a line, so that a diff can point at one item.
//!
//! Goldens hold values in this layout.

use super::value::Value;

/// A value that ends by this column stays on one line.
const WIDTH: usize = 72;

/// Writes a value in Python's notation, over several lines if it is long and nested.
pub fn pretty(value: &Value) -> String {
    laid_out(value, 1)
}

/// Writes a value that lies `depth` levels deep, where the whole value is at 1. `depth` is also the
/// indent of the items, since each level opens with one bracket.
fn laid_out(value: &Value, depth: usize) -> String {
    let flat = value.to_string();
    if flat.chars().count() + depth <= WIDTH {
        return flat;
    }
    let Some(lines) = item_lines(value, depth) else {
        return flat;
    };
    let opening = &flat[..1];
    let closing = &flat[flat.len() - 1..];
    let separator = format!(",\n{}", " ".repeat(depth));
    format!("{opening}{}{closing}", lines.join(&separator))
}

/// Returns the text of each item, or `None` if the value reads better on one line at any length.
fn item_lines(value: &Value, depth: usize) -> Option<Vec<String>> {
    if let Value::Dict(pairs) = value {
        let is_outermost = depth == 1;
        if is_outermost || pairs.iter().any(|(_, item)| is_collection(item)) {
            let lines = pairs.iter().map(|(key, item)| format!("{key}: {item}"));
            return Some(lines.collect());
        }
    }
    let items = value.items();
    if items.len() > 1 && items.iter().any(is_collection) {
        let lines = items.iter().map(|item| laid_out(item, depth + 1));
        return Some(lines.collect());
    }
    None
}

/// Whether the value is a dict, or a list, tuple or set that is not empty.
fn is_collection(value: &Value) -> bool {
    !value.items().is_empty() || matches!(value, Value::Dict(_))
}

#[cfg(test)]
mod tests {
    use super::pretty;
    use crate::calls::value::Value;

    fn row(length: usize) -> Value {
        Value::List(vec![Value::Int("100".into()); length])
    }

    #[test]
    fn a_long_table_has_a_row_a_line() {
        let table = Value::List(vec![row(8), row(8)]);
        assert_eq!(pretty(&table), format!("[{0},\n {0}]", row(8)));
    }

    #[test]
    fn a_short_table_and_a_long_plain_list_stay_on_one_line() {
        for value in [Value::List(vec![row(2), row(2)]), row(40)] {
            assert_eq!(pretty(&value), value.to_string());
        }
    }
}
