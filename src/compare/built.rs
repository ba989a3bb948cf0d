//! Compares the values that can be written in more than one way: `Decimal('1.5')` is
//! `Decimal('1.50')`, and `range(3)` is `range(0, 3)`.

use super::numbers::is_close;
use crate::calls::Value;
use crate::model::Tolerance;

/// Compares the arguments that build two values of this class. Returns `None` if they are simply
/// to be compared one by one.
pub fn same_arguments(
    class: &str,
    expected: &[Value],
    actual: &[Value],
    tolerance: &Tolerance,
) -> Option<bool> {
    match class {
        "Fraction" => same_fraction(expected, actual, tolerance),
        "Decimal" => same_decimal(expected.first()?, actual.first()?, tolerance),
        "complex" => same_complex(expected, actual, tolerance),
        "range" => Some(Steps::of(expected)? == Steps::of(actual)?),
        _ => None,
    }
}

fn same_fraction(expected: &[Value], actual: &[Value], tolerance: &Tolerance) -> Option<bool> {
    // Python keeps a fraction in its lowest terms.
    let is_near = is_close(quotient(expected)?, quotient(actual)?, tolerance);
    Some(expected == actual || (tolerance.allows_error() && is_near))
}

fn quotient(terms: &[Value]) -> Option<f64> {
    Some(terms.first()?.as_number()? / terms.get(1)?.as_number()?)
}

fn same_decimal(expected: &Value, actual: &Value, tolerance: &Tolerance) -> Option<bool> {
    let expected = expected.as_str()?;
    let actual = actual.as_str()?;
    let is_equal = without_zeros(expected)? == without_zeros(actual)?;
    let is_near = is_close(expected.parse().ok()?, actual.parse().ok()?, tolerance);
    Some(is_equal || (tolerance.allows_error() && is_near))
}

/// Writes a decimal as its significant digits and a power of ten: `-1.50` gives `-15e-1`.
fn without_zeros(decimal: &str) -> Option<String> {
    let (number, exponent) = decimal.split_once(['e', 'E']).unwrap_or((decimal, "0"));
    let sign = if number.starts_with('-') { "-" } else { "" };
    let number = number.trim_start_matches(['-', '+']);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let all_digits = format!("{whole}{fraction}");
    let digits = all_digits.trim_end_matches('0');
    let shift = whole.len() as i64 - digits.len() as i64;
    let exponent = exponent.parse::<i64>().ok()?.checked_add(shift)?;
    Some(match digits.trim_start_matches('0') {
        "" => "0".into(),
        digits => format!("{sign}{digits}e{exponent}"),
    })
}

fn same_complex(expected: &[Value], actual: &[Value], tolerance: &Tolerance) -> Option<bool> {
    let ([_, _], [_, _]) = (expected, actual) else {
        return None;
    };
    let mut is_same = true;
    for (wanted, given) in expected.iter().zip(actual) {
        let wanted = wanted.as_number().filter(|part| !part.is_nan())?;
        let given = given.as_number()?;
        is_same &= wanted == given || is_close(wanted, given, tolerance);
    }
    Some(is_same)
}

/// The numbers of a range, in a form that equal ranges share.
#[derive(Default, PartialEq)]
struct Steps {
    count: i128,
    first: i128,
    step: i128,
}

impl Steps {
    fn of(args: &[Value]) -> Option<Steps> {
        let numbers = args.iter().map(|arg| arg.as_int().map(i128::from));
        let (first, stop, step) = match numbers.collect::<Option<Vec<_>>>()?[..] {
            [stop] => (0, stop, 1),
            [first, stop] => (first, stop, 1),
            [first, stop, step] => (first, stop, step),
            _ => return None,
        };
        let count = (stop - first + step - step.signum()).checked_div(step)?;
        Some(match count {
            ..=0 => Steps::default(),
            1 => Steps {
                count,
                first,
                step: 1,
            },
            _ => Steps { count, first, step },
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::calls::parse_value;
    use crate::compare::values::same;
    use crate::model::Tolerance;

    fn are_same(expected: &str, actual: &str, absolute: Option<f64>) -> bool {
        let tolerance = Tolerance {
            absolute,
            ..Tolerance::default()
        };
        let expected = parse_value(expected).unwrap();
        same(&expected, &parse_value(actual).unwrap(), &tolerance)
    }

    #[test]
    fn what_python_calls_equal_is_equal() {
        for (one, other) in [
            ("Decimal('1.50')", "Decimal('1.5')"),
            ("Decimal('1E+2')", "Decimal('100.0')"),
            ("Decimal('-0.00')", "Decimal('0')"),
            ("range(0, 10, 2)", "range(0, 9, 2)"),
            ("range(5, 1)", "range(0)"),
            ("complex(1, 2)", "complex(1.0, 2.0)"),
        ] {
            assert!(are_same(one, other, None), "{one}");
        }
    }

    #[test]
    fn a_small_difference_counts_unless_a_tolerance_allows_it() {
        for (one, other) in [
            ("Decimal('0.1')", "Decimal('0.10000000000000000001')"),
            ("Fraction(1, 3)", "Fraction(3333, 10000)"),
            ("complex(1.0, 0.0)", "complex(1.0, 0.0001)"),
            ("array([[1.0]])", "array([[1.0001]])"),
            ("Point(x=1.0)", "Point(x=1.0001)"),
        ] {
            assert!(!are_same(one, other, None), "{one}");
            assert!(are_same(one, other, Some(0.001)), "{one}");
        }
        assert!(!are_same("range(3)", "range(4)", Some(5.0)));
        assert!(!are_same("Decimal('10')", "Decimal('1')", None));
    }
}
