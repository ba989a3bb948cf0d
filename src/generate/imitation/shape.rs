//! What the values in one place of a call are like.

use super::habit::Habit;
use crate::calls::Value;
use crate::generate::draws::Draws;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// A collection gets no more items than this, unless every case has more.
const MOST_ITEMS: i64 = 12;
/// A loosened range of numbers reaches at least this far down.
const LOWEST_LOOSE: i64 = -2;

/// A value that a case has.
#[derive(Clone, Copy)]
pub struct Seen<'a> {
    pub value: &'a Value,
    /// A hidden case's values tell their range and their habits, but are never copied.
    pub is_hidden: bool,
}

pub enum Shape {
    /// A whole number within the range of those seen.
    Whole(RangeInclusive<i64>),
    /// Any of the values seen, such as a name, which cannot be made up.
    OneOf(Vec<Value>),
    /// A tuple whose every field has a meaning of its own.
    Fields(Vec<Shape>),
    /// A list or a tuple of any length.
    Items(Box<Collection>),
}

pub struct Collection {
    /// Whether each kind that was seen is a tuple.
    kinds: Vec<bool>,
    lengths: RangeInclusive<i64>,
    item: Shape,
    habits: Vec<Habit>,
}

impl Shape {
    pub fn of(seen: &[Seen]) -> Shape {
        let numbers: Option<Vec<i64>> = seen.iter().map(|it| it.value.as_int()).collect();
        if let Some(range) = numbers.and_then(range_of) {
            return Shape::Whole(range);
        }
        let is_a_sequence = |it: &Seen| matches!(it.value, Value::List(_) | Value::Tuple(_));
        if seen.is_empty() || !seen.iter().all(is_a_sequence) {
            let public = seen
                .iter()
                .filter(|it| !it.is_hidden)
                .map(|it| it.value.clone());
            return Shape::OneOf(public.unique_by(Value::to_string).collect());
        }
        match width_as_records(seen) {
            Some(width) => Shape::Fields(
                (0..width)
                    .map(|index| Shape::of(&column(seen, index)))
                    .collect(),
            ),
            None => Shape::Items(Box::new(Collection::of(seen))),
        }
    }

    pub fn loosen(&mut self) {
        match self {
            Shape::Whole(range) => *range = LOWEST_LOOSE.min(*range.start())..=*range.end(),
            Shape::OneOf(_) => {}
            Shape::Fields(fields) => fields.iter_mut().for_each(Shape::loosen),
            Shape::Items(collection) => {
                collection.lengths = 0..=*collection.lengths.end();
                collection.habits.retain(|habit| *habit != Habit::Distinct);
                collection.item.loosen();
            }
        }
    }

    /// Returns `None` if there is nothing to choose from, or if the draw breaks a habit.
    pub fn draw(&self, draws: &mut Draws) -> Option<Value> {
        match self {
            Shape::Whole(range) => Some(Value::Int(
                draws.int(*range.start(), *range.end()).to_string(),
            )),
            Shape::OneOf(values) => draws.sample(Vec::from_iter(values), 1).pop().cloned(),
            Shape::Fields(fields) => {
                let values = fields.iter().map(|field| field.draw(draws));
                values.collect::<Option<_>>().map(Value::Tuple)
            }
            Shape::Items(collection) => collection.draw(draws),
        }
    }
}

impl Collection {
    fn of(seen: &[Seen]) -> Collection {
        let mut items = Vec::new();
        for Seen { value, is_hidden } in seen.iter().copied() {
            items.extend(value.items().iter().map(|value| Seen { value, is_hidden }));
        }
        let lists = Vec::from_iter(seen.iter().map(|it| it.value.items()));
        let lengths =
            range_of(lists.iter().map(|list| list.len() as i64).collect()).unwrap_or(0..=0);
        let kinds = seen.iter().map(|it| matches!(it.value, Value::Tuple(_)));
        Collection {
            kinds: kinds.unique().sorted().collect(),
            lengths: *lengths.start()..=MOST_ITEMS.clamp(*lengths.start(), *lengths.end()),
            item: Shape::of(&items),
            habits: Habit::all_of(&lists),
        }
    }

    fn draw(&self, draws: &mut Draws) -> Option<Value> {
        let length = draws.int(*self.lengths.start(), *self.lengths.end());
        let items = (0..length).map(|_| self.item.draw(draws));
        let mut items: Vec<Value> = items.collect::<Option<_>>()?;
        for habit in &self.habits {
            habit.impose(&mut items);
        }
        let is_long_enough = items.len() as i64 >= *self.lengths.start();
        if !is_long_enough || !self.habits.iter().all(|habit| habit.holds(&items)) {
            return None;
        }
        let is_a_tuple = draws.sample(self.kinds.clone(), 1).pop()?;
        Some(if is_a_tuple {
            Value::Tuple(items)
        } else {
            Value::List(items)
        })
    }
}

fn range_of(numbers: Vec<i64>) -> Option<RangeInclusive<i64>> {
    let (low, high) = numbers.into_iter().minmax().into_option()?;
    Some(low..=high)
}

/// Returns the number of fields, if the values are all tuples of one length, and not of numbers alone.
fn width_as_records(seen: &[Seen]) -> Option<usize> {
    let are_tuples = seen.iter().all(|it| matches!(it.value, Value::Tuple(_)));
    let width = seen
        .iter()
        .map(|it| it.value.items().len())
        .all_equal_value()
        .ok()?;
    let are_numbers = seen[0]
        .value
        .items()
        .iter()
        .all(|it| it.as_number().is_some());
    (are_tuples && !are_numbers).then_some(width)
}

fn column<'a>(seen: &[Seen<'a>], index: usize) -> Vec<Seen<'a>> {
    let fields = seen.iter().map(|it| Seen {
        value: &it.value.items()[index],
        ..*it
    });
    fields.collect()
}
