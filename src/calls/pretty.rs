//! Writes a long collection of collections one item a line, so that a diff can point at one item.
//!
//! Goldens hold values in this layout.

use super::value::{Record, Value};

/// A value that ends by this column stays on one line.
const WIDTH: usize = 72;

/// Writes a value in Python's notation, over several lines if it is long and nested.
pub fn pretty(value: &Value) -> String {
    laid_out(&value.plain(), 1)
}

/// Writes a value that starts in this column, counted from 1. Its items stand under one another,
/// after its opening bracket.
fn laid_out(value: &Value, column: usize) -> String {
    let flat = value.to_string();
    if flat.chars().count() + column <= WIDTH {
        return flat;
    }
    let opening = match value {
        Value::Built(class, _) | Value::Record(Record { class, .. }) => &flat[..=class.len()],
        _ if is_collection(value) => &flat[..1],
        _ => return flat,
    };
    let indent = column - 1 + opening.chars().count();
    let Some(lines) = item_lines(value, indent) else {
        return flat;
    };
    let closing = &flat[flat.len() - 1..];
    let separator = format!(",\n{}", " ".repeat(indent));
    format!("{opening}{}{closing}", lines.join(&separator))
}

/// Returns the text of each item, or `None` if the value reads better on one line at any length.
fn item_lines(value: &Value, indent: usize) -> Option<Vec<String>> {
    match value {
        Value::Dict(pairs) => {
            let is_outermost = indent == 1;
            let is_nested = pairs.iter().any(|(_, item)| is_collection(item));
            let lines = pairs.iter().map(|(key, item)| format!("{key}: {item}"));
            (is_outermost || is_nested).then(|| lines.collect())
        }
        Value::Record(record) => {
            let fields = record.fields.iter();
            Some(fields.map(|(name, it)| field(name, it, indent)).collect())
        }
        Value::Built(_, args) if args.len() == 1 => Some(vec![laid_out(&args[0], indent + 1)]),
        _ => nested_lines(value.items(), indent),
    }
}

fn field(name: &str, value: &Value, indent: usize) -> String {
    let column = indent + name.chars().count() + "=".len() + 1;
    format!("{name}={}", laid_out(value, column))
}

fn nested_lines(items: &[Value], indent: usize) -> Option<Vec<String>> {
    if items.len() > 1 && items.iter().any(is_collection) {
        let lines = items.iter().map(|item| laid_out(item, indent + 1));
        return Some(lines.collect());
    }
    None
}

/// Whether the value is a dict or a record, or a list, tuple or set that is not empty.
fn is_collection(value: &Value) -> bool {
    !value.items().is_empty() || matches!(value, Value::Dict(_) | Value::Record(_))
}

#[cfg(test)]
mod tests {
    use super::pretty;
    use crate::calls::{Value, parse_value};

    fn row(length: usize) -> Value {
        Value::List(vec![Value::Int("100".into()); length])
    }

    #[test]
    fn a_long_table_has_a_row_a_line() {
        let table = Value::List(vec![row(8), row(8)]);
        assert_eq!(pretty(&table), format!("[{0},\n {0}]", row(8)));
    }

    #[test]
    fn a_long_record_has_a_field_a_line_and_its_table_a_row_a_line() {
        let text = format!("T(size=2, data=array([{0}, {0}]))", row(8));
        let expected = format!(
            "T(size=2,\n  data=array([{0},\n{1}{0}]))",
            row(8),
            " ".repeat(14)
        );
        assert_eq!(pretty(&parse_value(&text).unwrap()), expected);
    }

    #[test]
    fn a_short_table_and_a_long_plain_list_stay_on_one_line() {
        for value in [Value::List(vec![row(2), row(2)]), row(40)] {
            assert_eq!(pretty(&value), value.to_string());
        }
    }
}
