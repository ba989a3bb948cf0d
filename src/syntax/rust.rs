//! Rust: `main`, the items of a file, and the modules that it keeps in other files.

use super::{
    outline::{EntryPoint, Outline, Symbol},
    tree::{Parsed, children},
};

/// The length of path at which nested modules are no longer followed. No submission is that deep.
const PATH_LIMIT_BYTES: usize = 1000;

pub fn outline(parsed: &Parsed) -> Outline {
    let mut outline = Outline::default();
    for item in children(parsed.root()) {
        match parsed.field(item, "name") {
            "main" if item.kind() == "function_item" => outline.entry = EntryPoint::Present,
            "" => {}
            name => outline.defines.push(Symbol::named(name)),
        }
    }
    outline.imports = modules_in_other_files(parsed);
    outline
}

/// Lists the modules whose code is in other files: `a` for `mod a;`, `b/c` for `mod b { mod c; }`.
fn modules_in_other_files(parsed: &Parsed) -> Vec<String> {
    let mut paths = Vec::new();
    let mut pending = vec![(parsed.root(), String::new())];
    while let Some((body, folder)) = pending.pop() {
        for item in children(body) {
            if item.kind() != "mod_item" {
                continue;
            }
            let path = format!("{folder}{}", parsed.field(item, "name"));
            match item.child_by_field_name("body") {
                None => paths.push(path),
                Some(inner) if path.len() < PATH_LIMIT_BYTES => pending.push((inner, path + "/")),
                Some(_) => {}
            }
        }
    }
    paths
}
