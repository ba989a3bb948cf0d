//! Rust: `main`, the items of a file, and the modules that it keeps in other files.

use super::{
    outline::{Entry, Outline, Symbol},
    tree::{Parsed, children},
};

/// No folder of a submission is deeper.
const LONGEST_PATH: usize = 1000;

pub fn outline(parsed: &Parsed) -> Outline {
    let mut outline = Outline::default();
    for item in children(parsed.root()) {
        match parsed.field(item, "name") {
            "main" if item.kind() == "function_item" => outline.entry = Entry::Present,
            "" => {}
            name => outline.defines.push(Symbol::named(name)),
        }
    }
    let mut pending = vec![(parsed.root(), String::new())];
    while let Some((body, folder)) = pending.pop() {
        for module in children(body)
            .into_iter()
            .filter(|item| item.kind() == "mod_item")
        {
            let path = format!("{folder}{}", parsed.field(module, "name"));
            match module.child_by_field_name("body") {
                Some(body) if path.len() < LONGEST_PATH => pending.push((body, path + "/")),
                Some(_) => {}
                None => outline.imports.push(path),
            }
        }
    }
    outline
}
