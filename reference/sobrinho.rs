//! Finds a person's oldest nephew or niece in a family tree.

use std::collections::BTreeMap;

/// A name and an age.
pub type Person = (String, u32);
/// Each couple's children.
pub type Tree = BTreeMap<(Person, Person), Vec<Person>>;

pub fn sob_mais_velho(ag: &Tree, pessoa: &str) -> Option<String> {
    let family = ag.values().find(|children| children.iter().any(|(name, _)| name == pessoa))?;
    let is_sibling = |person: &Person| family.contains(person) && person.0 != pessoa;
    let households = ag.iter().filter(|((one, other), _)| is_sibling(one) || is_sibling(other));
    let (name, _) = households.flat_map(|(_, children)| children).max_by_key(|(_, age)| age)?;
    Some(name.clone())
}
