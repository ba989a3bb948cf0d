//! Which files of `src/` each one imports. A name that a `mod.rs` passes on leads to its own file.

use crate::PROJECT;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};
use syn::{Item, UseTree};
use walkdir::WalkDir;

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    /// Its tests' own imports do not count.
    pub imports: BTreeSet<PathBuf>,
}

pub fn source_files() -> Vec<SourceFile> {
    let mut files = Vec::new();
    for entry in WalkDir::new(source_root()) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|ending| ending == "rs") {
            let imports = used_paths(&path)
                .into_iter()
                .filter_map(|used| resolve(&path, &used));
            files.push(SourceFile {
                text: fs::read_to_string(&path).unwrap(),
                imports: imports.filter(|other| *other != path).collect(),
                path,
            });
        }
    }
    files
}

fn source_root() -> PathBuf {
    Path::new(PROJECT).join("src")
}

/// `use a::{b, c::d}` gives `[a, b]` and `[a, c, d]`.
fn used_paths(file: &Path) -> Vec<Vec<String>> {
    let parsed = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap();
    let mut paths = Vec::new();
    for item in parsed.items {
        if let Item::Use(import) = item {
            flatten(&import.tree, Vec::new(), &mut paths);
        }
    }
    paths
}

fn flatten(tree: &UseTree, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path, paths);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, path.clone(), paths);
            }
            return;
        }
        UseTree::Name(name) => path.push(name.ident.to_string()),
        UseTree::Rename(name) => path.push(name.ident.to_string()),
        UseTree::Glob(_) => {}
    }
    paths.push(path);
}

/// The file that a path leads to, from this one. `None` for another crate's.
fn resolve(from: &Path, path: &[String]) -> Option<PathBuf> {
    let mut module = from.with_extension("");
    if module.ends_with("mod") {
        module.pop();
    }
    for (depth, name) in path.iter().enumerate() {
        let child = module.join(name);
        match name.as_str() {
            "crate" => module = source_root(),
            "super" => module = module.parent()?.into(),
            "self" => {}
            // The sandbox gives these names to the folders of the system that it is built for.
            "system" if module.ends_with("sandbox") => module.push("unix"),
            "os" if module.ends_with("unix") => module.push("linux"),
            _ if child.is_dir() => module = child,
            _ if child.with_extension("rs").is_file() => return Some(child.with_extension("rs")),
            _ if depth == 0 => return None,
            _ => return origin_of(name, &module.join("mod.rs")),
        }
    }
    Some(module.join("mod.rs"))
}

/// The file that a `mod.rs` has this name from. It stands in itself for the kit's, outside `src/`.
fn origin_of(name: &String, mod_file: &Path) -> Option<PathBuf> {
    let mut passed_on = used_paths(mod_file).into_iter();
    let path = passed_on.find(|path| path.last() == Some(name))?;
    Some(resolve(mod_file, &path).unwrap_or(mod_file.into()))
}
