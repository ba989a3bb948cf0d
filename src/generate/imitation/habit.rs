//! What may be true of every list that the cases give in one place.

use crate::calls::Value;
use itertools::Itertools;
use std::cmp::Ordering;

/// The fields of a list's items that are each looked at for repeats.
const MOST_FIELDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    /// No item is there twice.
    Distinct,
    /// No two items agree in this field.
    DistinctField(usize),
    Ascending,
    Descending,
    /// The items are rows of one length.
    Rectangular,
    /// The items are as many rows as each is long.
    Square,
}

impl Habit {
    pub fn all_of(lists: &[&[Value]]) -> Vec<Habit> {
        let mut habits = vec![Habit::Distinct];
        habits.extend((0..MOST_FIELDS).map(Habit::DistinctField));
        habits.extend([
            Habit::Ascending,
            Habit::Descending,
            Habit::Square,
            Habit::Rectangular,
        ]);
        habits.retain(|habit| lists.iter().all(|items| habit.holds(items)));
        habits
    }

    pub fn holds(self, items: &[Value]) -> bool {
        let mut rows = items
            .iter()
            .filter(|item| matches!(item, Value::List(_) | Value::Tuple(_)));
        match self {
            Habit::Distinct => items.iter().map(Value::to_string).all_unique(),
            Habit::DistinctField(index) => rows
                .filter_map(|row| row.items().get(index))
                .map(Value::to_string)
                .all_unique(),
            Habit::Ascending => items.is_sorted_by(|a, b| order(a, b).is_le()),
            Habit::Descending => items.is_sorted_by(|a, b| order(a, b).is_ge()),
            Habit::Rectangular => rows.map(|row| row.items().len()).all_equal(),
            Habit::Square => rows.all(|row| row.items().len() == items.len()),
        }
    }

    /// Brings a list into the habit, where dropping or moving items can.
    pub fn impose(self, items: &mut Vec<Value>) {
        match self {
            Habit::Ascending => items.sort_by(order),
            Habit::Descending => items.sort_by(|a, b| order(b, a)),
            Habit::Distinct | Habit::DistinctField(_) | Habit::Rectangular => {
                for item in std::mem::take(items) {
                    items.push(item);
                    if !self.holds(items) {
                        items.pop();
                    }
                }
            }
            Habit::Square => {}
        }
    }
}

/// Puts numbers in their order, before all else in the order of its text.
fn order(one: &Value, other: &Value) -> Ordering {
    match (one.as_number(), other.as_number()) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => one.to_string().cmp(&other.to_string()),
    }
}
