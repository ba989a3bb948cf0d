//! Python's built-in names, and when a case asks for the student's own function of such a name.

use super::{
    expr::{Expr, Step},
    statement::Statement,
};
use std::collections::BTreeSet;

const BUILT_INS: &str = "abs all any ascii bin bool bytearray bytes callable chr complex dict dir \
    divmod enumerate eval exec filter float format frozenset getattr hasattr hash hex id input int \
    isinstance issubclass iter len list map max min next object oct open ord pow print range repr \
    reversed round set setattr slice sorted str sum tuple type vars zip";

/// The usual methods of a string, list, dict and set.
const BUILT_IN_METHODS: &str = "add append capitalize clear copy count difference discard endswith \
    extend find format get index insert intersection isalpha isdigit issubset items join keys \
    lower lstrip pop remove replace reverse rstrip setdefault sort split splitlines startswith \
    strip title union update upper values";

pub fn is_built_in_method(name: &str) -> bool {
    BUILT_IN_METHODS
        .split_whitespace()
        .any(|other| other == name)
}

pub fn is_built_in(name: &str) -> bool {
    BUILT_INS.split_whitespace().any(|other| other == name)
}

/// Whether every adapter has this built-in function.
pub fn is_in_every_language(name: &str) -> bool {
    matches!(name, "len" | "str" | "repr")
}

/// Finds the built-in names that have to be the student's own, because the case would otherwise
/// test only Python. In `max(1, 2)` it is the student's; in `max(scores())` it need not be.
pub fn built_ins_under_test(statements: &[Statement]) -> BTreeSet<&str> {
    let mut under_test = BTreeSet::new();
    // The variables that hold literals, which the student's code has not yet seen.
    let mut untouched = BTreeSet::new();
    for statement in statements {
        match statement.step() {
            Some(Step::Assign {
                target: Expr::Name(name),
                value,
            }) if is_literal(value, &untouched) => {
                untouched.insert(name.as_str());
                continue;
            }
            Some(Step::Show(Expr::Call(name, args)))
                if is_built_in(name) && args.iter().all(|arg| is_literal(arg, &untouched)) =>
            {
                under_test.insert(name.as_str());
            }
            _ => {}
        }
        for name in statement.names() {
            untouched.remove(name);
        }
    }
    under_test.retain(|name| !is_in_every_language(name));
    under_test
}

fn is_literal(expr: &Expr, untouched: &BTreeSet<&str>) -> bool {
    let mut names = expr.walk().into_iter().filter_map(Expr::name);
    names.all(|name| untouched.contains(name))
}

#[cfg(test)]
mod tests {
    use super::built_ins_under_test;
    use crate::calls::parse_session;

    fn count_under_test(text: &str) -> usize {
        built_ins_under_test(&parse_session(text).unwrap().statements).len()
    }

    #[test]
    fn a_built_in_that_sees_nothing_of_the_students_is_theirs_to_write() {
        assert_eq!(count_under_test("max(1, 2)"), 1);
        assert_eq!(count_under_test("items = [2, 1]\nsum(items)"), 1);
        assert_eq!(count_under_test("max(scores())"), 0);
        assert_eq!(count_under_test("a = [2, 1]\nmix(a);\nsorted(a)"), 0);
        assert_eq!(count_under_test("a = range(3)\nmix(range(2))"), 0);
    }
}
