//! Finds the functions that some calls cannot get to, where no edit can mend those calls.

use super::scope::{Scope, scopes};
use crate::model::Grammar;
use crate::syntax::tree::Parsed;
use std::{collections::BTreeSet, ops::Range};

/// Lists the bytes of each plain function that is named neither in `names`, nor by any function that
/// is. Methods are never listed, since operators and constructors call them by no name.
pub fn unreached_functions(grammar: Grammar, text: &str, names: &[&str]) -> Vec<Range<usize>> {
    let Some(parsed) = Parsed::new(grammar, text) else {
        return Vec::new();
    };
    let (mut unreached, methods): (Vec<Scope>, Vec<Scope>) = scopes(&parsed, grammar)
        .into_iter()
        .skip(1)
        .partition(|scope| scope.node.parent() == Some(parsed.root()));
    let mut named = BTreeSet::from_iter(names.iter().copied());
    named.extend(methods.iter().flat_map(names_in));
    while let Some(index) = unreached
        .iter()
        .position(|scope| named.contains(scope.name))
    {
        named.extend(names_in(&unreached.remove(index)));
    }
    unreached
        .iter()
        .map(|scope| scope.node.byte_range())
        .collect()
}

fn names_in<'a>(scope: &Scope<'a>) -> Vec<&'a str> {
    let names = scope
        .nodes
        .iter()
        .filter(|node| node.kind() == "identifier");
    names.map(|node| scope.text(*node)).collect()
}

#[cfg(test)]
mod tests {
    use super::{Grammar, unreached_functions};

    #[test]
    fn a_helper_is_reached_and_another_task_is_not() {
        let text = "def helper(): pass\ndef one(): helper()\ndef two(): one()";
        let places = unreached_functions(Grammar::Python, text, &["one"]);
        let texts = Vec::from_iter(places.into_iter().map(|place| &text[place]));
        assert_eq!(texts, ["def two(): one()"]);
    }
}
