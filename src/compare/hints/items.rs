//! Hints for a sequence that has the right items, but for their order or their number.

use crate::model::{Hint, text::shorten};
use itertools::Itertools;

const MOST_ITEMS_NAMED: usize = 5;
const LONGEST_ITEM: usize = 30;

/// Describes how two sequences differ, each item given as its text. Returns `None` if they are
/// equal, or if one has items that the other lacks and the other way round too.
pub fn for_wrong_items(expected: &[String], actual: &[String]) -> Option<Hint> {
    let missing = without(expected, actual);
    let extra = without(actual, expected);
    match (missing.is_empty(), extra.is_empty()) {
        (true, true) => for_wrong_order(expected, actual),
        (false, true) => Some(for_missing(expected, actual, &missing)),
        (true, false) => Some(for_extra(expected, &extra)),
        (false, false) => None,
    }
}

fn for_wrong_order(expected: &[String], actual: &[String]) -> Option<Hint> {
    if expected == actual {
        return None;
    }
    // Any two items that are out of order are also reversed.
    if expected.len() > 2 && expected.iter().eq(actual.iter().rev()) {
        return Some(Hint::Reversed);
    }
    Some(Hint::Reordered)
}

fn for_missing(expected: &[String], actual: &[String], missing: &[&String]) -> Hint {
    let items = listed(missing);
    if actual.is_empty() {
        Hint::NoItems
    } else if expected.starts_with(actual) {
        Hint::MissingAtTheEnd { items }
    } else if expected.ends_with(actual) {
        Hint::MissingAtTheStart { items }
    } else {
        Hint::MissingItems { items }
    }
}

fn for_extra(expected: &[String], extra: &[&String]) -> Hint {
    let items = listed(extra);
    let counts = expected.iter().counts();
    if extra.iter().all(|item| counts.contains_key(item)) {
        Hint::RepeatedItems { items }
    } else {
        Hint::ExtraItems { items }
    }
}

/// Returns what is left of `items` once each of `others` has been taken out, at most once each.
fn without<'a>(items: &'a [String], others: &[String]) -> Vec<&'a String> {
    let mut counts = others.iter().counts();
    let mut left = Vec::new();
    for item in items {
        match counts.get_mut(item) {
            Some(count) if *count > 0 => *count -= 1,
            _ => left.push(item),
        }
    }
    left
}

fn listed(items: &[&String]) -> String {
    let named = items.iter().take(MOST_ITEMS_NAMED);
    let list = named.map(|item| shorten(item, LONGEST_ITEM)).join(", ");
    if items.len() > MOST_ITEMS_NAMED {
        return format!("{list}, …");
    }
    list
}

#[cfg(test)]
mod tests {
    use super::{Hint, for_wrong_items};

    fn hint(expected: &str, actual: &str) -> Option<Hint> {
        let items = |text: &str| Vec::from_iter(text.chars().map(String::from));
        for_wrong_items(&items(expected), &items(actual))
    }

    #[test]
    fn the_same_items_are_reversed_or_reordered() {
        assert_eq!(hint("123", "321"), Some(Hint::Reversed));
        assert_eq!(hint("123", "132"), Some(Hint::Reordered));
        assert_eq!(hint("12", "21"), Some(Hint::Reordered));
    }

    #[test]
    fn missing_items_are_named_with_their_place() {
        let items = || "3".to_string();
        let at_the_end = Hint::MissingAtTheEnd { items: items() };
        let at_the_start = Hint::MissingAtTheStart { items: items() };
        assert_eq!(hint("123", "12"), Some(at_the_end));
        assert_eq!(hint("312", "12"), Some(at_the_start));
        assert_eq!(
            hint("132", "12"),
            Some(Hint::MissingItems { items: items() })
        );
        assert_eq!(hint("1", ""), Some(Hint::NoItems));
    }

    #[test]
    fn an_item_too_many_is_a_repeat_or_a_stranger() {
        let items = || "1".to_string();
        assert_eq!(
            hint("12", "121"),
            Some(Hint::RepeatedItems { items: items() })
        );
        assert_eq!(hint("23", "123"), Some(Hint::ExtraItems { items: items() }));
    }

    #[test]
    fn other_items_get_no_hint() {
        assert_eq!(hint("123", "124"), None);
    }
}
