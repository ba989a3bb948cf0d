//! The part of a program that a rule looks at, and where each construct first stands in it.

use super::inventory::{
    Function, FunctionKind, Inventory, Mention, Place, Receiver, TOP_LEVEL, Usage,
};
use crate::model::{Construct, Grammar, text::words};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

pub struct Scope<'a> {
    inventory: &'a Inventory,
    /// Each function in the scope, with the functions that it uses and where.
    uses: BTreeMap<usize, Vec<(usize, &'a Place)>>,
}

impl<'a> Scope<'a> {
    /// Takes a function, a class or a `Class.method` with all that it reaches, or else the whole
    /// program. `None` if the program has nothing of that name.
    pub fn new(inventory: &'a Inventory, within: Option<&str>) -> Option<Scope<'a>> {
        let mut pending = Vec::from_iter(0..inventory.functions.len());
        if let Some(name) = within {
            pending.retain(|&index| is_named(&inventory.functions[index], name));
        }
        let mut uses = BTreeMap::new();
        while let Some(index) = pending.pop() {
            if let Entry::Vacant(entry) = uses.entry(index) {
                let used = used_by(inventory, index);
                pending.extend(used.iter().map(|(target, _)| target));
                entry.insert(used);
            }
        }
        (!uses.is_empty()).then_some(Scope { inventory, uses })
    }

    /// Whether the grammar could not read some of it, so that a construct may have been missed.
    pub fn has_errors(&self) -> bool {
        self.functions().any(|function| function.has_errors)
    }

    pub fn first_use(&self, construct: &Construct) -> Option<&'a Place> {
        let mut places = Vec::new();
        for (found, place) in self.functions().flat_map(|function| &function.constructs) {
            if construct.covers(found) {
                places.push(place);
            }
        }
        match construct {
            Construct::Recursion => places.extend(self.recursive_calls()),
            Construct::Global => places.extend(self.uses_of_globals()),
            Construct::Call(name) => places.extend(self.foreign_calls(name)),
            Construct::Import(name) => places.extend(self.imports(name)),
            _ => {}
        }
        places.into_iter().min()
    }

    fn functions(&self) -> impl Iterator<Item = &'a Function> {
        self.uses
            .keys()
            .map(|&index| &self.inventory.functions[index])
    }

    fn mentions(&self) -> Vec<(usize, &'a Mention)> {
        let mut mentions = Vec::new();
        for (&index, function) in self.uses.keys().zip(self.functions()) {
            mentions.extend(function.mentions.iter().map(|mention| (index, mention)));
        }
        mentions
    }

    fn recursive_calls(&self) -> Vec<&'a Place> {
        let mut places = Vec::new();
        for (&index, used) in &self.uses {
            if self.inventory.functions[index].kind != FunctionKind::Alias {
                let mut calls = used.iter();
                let back = calls.find(|(target, _)| self.reaches(*target, index));
                places.extend(back.map(|(_, place)| *place));
            }
        }
        places
    }

    fn reaches(&self, start: usize, goal: usize) -> bool {
        let mut seen = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(index) = pending.pop() {
            if seen.insert(index) {
                pending.extend(self.uses[&index].iter().map(|(target, _)| target));
            }
        }
        seen.contains(&goal)
    }

    /// In Python any script has variables at its top, so only a function that changes one counts.
    fn uses_of_globals(&self) -> Vec<&'a Place> {
        let inventory = self.inventory;
        let is_python = inventory.grammar == Grammar::Python;
        if !is_python && self.uses.contains_key(&TOP_LEVEL) {
            return inventory.globals.values().collect();
        }
        let mut mentions = self.mentions();
        mentions.retain(|&(user, mention)| {
            let counts = match mention.usage {
                Usage::Called(_) => false,
                usage => !is_python || usage == Usage::Changed,
            };
            let is_the_variable = match &mention.receiver {
                Receiver::Named(owner) => inventory.owners.contains(owner),
                _ => !inventory.is_local(mention, user),
            };
            let is_a_field = is_python && mention.receiver != Receiver::None;
            counts
                && is_the_variable
                && !is_a_field
                && user != TOP_LEVEL
                && inventory.globals.contains_key(&mention.name)
        });
        mentions.into_iter().map(|(_, it)| &it.place).collect()
    }

    fn foreign_calls(&self, name: &str) -> Vec<&'a Place> {
        let inventory = self.inventory;
        let name = words(name).last();
        let mut mentions = self.mentions();
        mentions.retain(|&(user, mention)| {
            Some(inventory.original_name(mention)) == name && inventory.is_foreign(mention, user)
        });
        mentions.into_iter().map(|(_, it)| &it.place).collect()
    }

    /// An import serves the whole program, so it counts in any scope.
    fn imports(&self, name: &str) -> Vec<&'a Place> {
        let wanted = Vec::from_iter(words(name));
        let imports = self.inventory.imports.iter();
        imports
            .filter(|(named, _)| {
                named
                    .windows(wanted.len().max(1))
                    .any(|part| part == wanted)
            })
            .map(|(_, place)| place)
            .collect()
    }
}

fn used_by(inventory: &Inventory, index: usize) -> Vec<(usize, &Place)> {
    let mut used = Vec::new();
    for mention in &inventory.functions[index].mentions {
        let targets = inventory.targets(mention, index);
        used.extend(targets.into_iter().map(|target| (target, &mention.place)));
    }
    used
}

fn is_named(function: &Function, name: &str) -> bool {
    let name = spelling(name);
    let own = spelling(&function.name);
    let class = spelling(&function.class);
    !own.is_empty() && [&own, &class, &format!("{class}.{own}")].contains(&&name)
}

/// Calls find `addMark` for `add_mark`, so a rule does too. A class keeps its capital.
fn spelling(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter();
    first
        .chain(letters.filter(|c| *c != '_').flat_map(char::to_lowercase))
        .collect()
}
