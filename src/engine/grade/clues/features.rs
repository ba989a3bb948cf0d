//! What a case's input has that programs often get wrong, such as an empty list.

use crate::calls::{Expr, Value, value_of};
use crate::model::{Feature, Input};
use itertools::Itertools;
use std::collections::BTreeSet;

pub fn features_of(input: &Input) -> BTreeSet<Feature> {
    let mut features = BTreeSet::new();
    if input.calls.is_empty() {
        add_of_text(&mut features, &input.stdin.text());
        if input.stdin.trim_ascii().is_empty() && input.args.is_empty() && input.fixtures.is_empty()
        {
            features.insert(Feature::NoInput);
        }
    }
    for expr in input.calls.iter().flat_map(|call| call.exprs()) {
        if let Expr::Call(_, arguments) | Expr::Method(_, _, arguments) = expr {
            let arguments = Vec::from_iter(arguments.iter().cloned().filter_map(value_of));
            add_of_arguments(&mut features, &arguments);
        }
    }
    features
}

fn add_of_text(features: &mut BTreeSet<Feature>, text: &str) {
    let words = Vec::from_iter(text.split_whitespace());
    for word in &words {
        match word.parse::<f64>() {
            Ok(number) if number.is_finite() => features.extend(of_number(number)),
            _ => features.extend(of_string(word)),
        }
    }
    // The first number is often only a count of the others.
    let items = if text.trim().contains('\n') { 1 } else { 0 };
    if !words.iter().skip(items).all_unique() {
        features.insert(Feature::Repeats);
    }
}

fn add_of_arguments(features: &mut BTreeSet<Feature>, arguments: &[Value]) {
    for value in arguments.iter().flat_map(Value::walk) {
        features.extend(of_value(value));
    }
    for one in arguments {
        features.extend(
            arguments
                .iter()
                .filter_map(|other| relation(one, other.items())),
        );
    }
}

fn of_value(value: &Value) -> Vec<Feature> {
    match value {
        Value::Str(text) => of_string(text),
        Value::Dict(pairs) if pairs.is_empty() => vec![Feature::EmptyList],
        Value::List(items) | Value::Tuple(items) | Value::Set(items) => match items.len() {
            0 => vec![Feature::EmptyList],
            1 => vec![Feature::SingleItem],
            _ if !items.iter().map(Value::to_string).all_unique() => vec![Feature::Repeats],
            _ => Vec::new(),
        },
        _ => value.as_number().map(of_number).unwrap_or_default(),
    }
}

fn of_number(number: f64) -> Vec<Feature> {
    those_that_hold(&[
        (Feature::Zero, number == 0.0),
        (Feature::Negative, number < 0.0),
        (Feature::Fraction, number.fract() != 0.0),
        (Feature::HugeNumber, number.abs() > i32::MAX.into()),
    ])
}

fn of_string(text: &str) -> Vec<Feature> {
    let has_accents = text.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
    those_that_hold(&[
        (Feature::EmptyText, text.is_empty()),
        (Feature::Capitals, text.contains(char::is_uppercase)),
        (Feature::Accents, has_accents),
    ])
}

fn those_that_hold(claims: &[(Feature, bool)]) -> Vec<Feature> {
    let true_claims = claims.iter().filter(|(_, holds)| *holds);
    true_claims.map(|(feature, _)| *feature).collect()
}

/// Says how one argument stands to the items of another.
fn relation(argument: &Value, items: &[Value]) -> Option<Feature> {
    if items.contains(argument) {
        return Some(Feature::Member);
    }
    let number = argument.as_number().filter(|_| !items.is_empty())?;
    let others: Vec<f64> = items.iter().map(Value::as_number).collect::<Option<_>>()?;
    if others.iter().all(|other| number > *other) {
        return Some(Feature::AboveAll);
    }
    others
        .iter()
        .all(|other| number < *other)
        .then_some(Feature::BelowAll)
}
