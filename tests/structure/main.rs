//! The source keeps the shape that `docs/architecture.md` describes.

mod diagnoses;
mod imports;

use imports::{SourceFile, source_files};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::Item;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn the_table_of_modules_lists_each_with_just_what_it_imports() {
    let mut actual = Imports::new();
    for file in source_files() {
        let module = top_module(&file.path);
        let imported = file.imports.iter().map(|path| top_module(path));
        let others: Vec<String> = imported.filter(|other| *other != module).collect();
        actual.entry(module).or_default().extend(others);
    }
    actual.remove("main");
    actual.remove("properties");
    assert_eq!(BTreeMap::from_iter(table_of_modules()), actual);
}

#[test]
fn a_module_imports_only_those_above_it_in_the_table() {
    let mut above = BTreeSet::new();
    for (module, imports) in table_of_modules() {
        assert!(imports.is_subset(&above), "{module} imports {imports:?}");
        above.insert(module);
    }
}

#[test]
fn no_files_import_each_other() {
    let mut files = source_files();
    // Whatever cannot be peeled away is on a ring of imports, or between two.
    loop {
        let left: BTreeSet<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
        let imported: BTreeSet<PathBuf> = files.iter().flat_map(|it| it.imports.clone()).collect();
        files.retain(|file| imported.contains(&file.path) && !file.imports.is_disjoint(&left));
        if files.len() == left.len() {
            break;
        }
    }
    let on_a_ring: Vec<&PathBuf> = files.iter().map(|file| &file.path).collect();
    assert!(on_a_ring.is_empty(), "{on_a_ring:#?}");
}

#[test]
fn every_file_has_a_header_and_imports_by_name() {
    for SourceFile { path, text, .. } in source_files() {
        assert!(text.starts_with("//! "), "{path:?} has no header");
        assert!(
            !text.contains("model::*"),
            "{path:?} imports the whole model"
        );
    }
}

#[test]
fn a_mod_file_only_lists_its_folder() {
    for SourceFile { path, text, .. } in source_files() {
        if path.ends_with("mod.rs") {
            let items = syn::parse_file(&text).unwrap().items;
            let has_code = items
                .iter()
                .any(|it| !matches!(it, Item::Mod(_) | Item::Use(_)));
            assert!(!has_code, "{path:?} holds code");
        }
    }
}

/// `engine` of `src/engine/run/cache.rs`.
fn top_module(path: &Path) -> String {
    let within = path.strip_prefix(Path::new(PROJECT).join("src")).unwrap();
    let first = Path::new(within.iter().next().unwrap());
    first.file_stem().unwrap().to_string_lossy().into()
}

/// Each row's module, with those in its last column.
fn table_of_modules() -> Vec<(String, BTreeSet<String>)> {
    let page = fs::read_to_string(Path::new(PROJECT).join("docs/architecture.md")).unwrap();
    let lines = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module |"));
    let mut rows = Vec::new();
    for row in lines.skip(2).take_while(|line| line.starts_with('|')) {
        let cells: Vec<&str> = row.split('|').collect();
        let module = in_backticks(cells[1]).pop_first().unwrap();
        rows.push((module, in_backticks(cells[3])));
    }
    rows
}

fn in_backticks(cell: &str) -> BTreeSet<String> {
    cell.split('`')
        .skip(1)
        .step_by(2)
        .map(String::from)
        .collect()
}
