//! Hints for a call that returned a wrong value.

use super::wrong_text::for_wrong_text;
use crate::calls::Value;
use crate::compare::values::as_printed;
use crate::model::{Hint, Tolerance};

/// Returns the likely cause of a wrong result, if one is plain. `stdout` is all that the run
/// printed.
pub fn for_wrong_value(expected: &Value, actual: &Value, stdout: &[u8]) -> Option<Hint> {
    match (expected, actual) {
        (_, Value::None) if was_printed(expected, stdout) => Some(Hint::PrintedNotReturned),
        (_, Value::None) => Some(Hint::NoReturn),
        (Value::None, _) => None,
        (Value::Str(wanted), Value::Str(given)) => {
            let hint = for_wrong_text(wanted.as_bytes(), given.as_bytes(), &Tolerance::default());
            // The other hints about a text speak of printing.
            hint.filter(|hint| matches!(hint, Hint::LookAlike { .. }))
        }
        _ if expected.type_name() == actual.type_name() => None,
        // If the number itself is wrong, a hint about its type would mislead.
        _ if are_different_numbers(expected, actual) => None,
        _ => Some(Hint::WrongType {
            expected: expected.type_name().into(),
            actual: actual.type_name().into(),
        }),
    }
}

fn was_printed(value: &Value, stdout: &[u8]) -> bool {
    let text = as_printed(value);
    !text.is_empty() && String::from_utf8_lossy(stdout).contains(&text)
}

fn are_different_numbers(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
            one.to_string().parse::<f64>() != other.to_string().parse::<f64>()
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::for_wrong_value;
    use crate::calls::Value;
    use crate::model::Hint;

    #[test]
    fn a_missing_result_is_looked_for_in_what_was_printed() {
        let seven = Value::Int("7".into());
        let printed = for_wrong_value(&seven, &Value::None, b"7\n");
        let silent = for_wrong_value(&seven, &Value::None, b"");
        assert_eq!(printed, Some(Hint::PrintedNotReturned));
        assert_eq!(silent, Some(Hint::NoReturn));
    }

    #[test]
    fn the_type_is_blamed_only_if_the_number_is_right() {
        let seven = Value::Int("7".into());
        let same_number = for_wrong_value(&seven, &Value::Float(7.0), b"");
        assert!(matches!(same_number, Some(Hint::WrongType { .. })));
        assert_eq!(for_wrong_value(&seven, &Value::Float(7.5), b""), None);
    }
}
