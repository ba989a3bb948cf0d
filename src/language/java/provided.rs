//! Makes the teacher's provided classes compile with a student's project.
//!
//! An IDE puts every class in a package, and a student may paste a provided type into their own
//! file. No line moves, so the compiler's messages stay true.

use super::type_names::simple_name;
use crate::language::project::{Layout, Sources};
use crate::model::{Files, text::has_word};
use crate::syntax::{EntryPoint, Outline, java::span_of_type};
use std::collections::BTreeSet;

/// Returns the new text of each file that has to change.
pub fn fit(layout: &dyn Layout, sources: &Sources, main_file: &str, provided: &[&str]) -> Files {
    let package = package_for(layout, sources, main_file, provided);
    let mut changed = Files::new();
    let mut types = Vec::new();
    for &path in provided {
        let outline = sources.outline(path);
        let mut prefix = String::new();
        if outline.package.is_empty() && !outline.is_compact && !package.is_empty() {
            let text = format!("package {package}; {}", sources.text(path));
            changed.insert(path.into(), text.into());
            prefix = format!("{package}.");
        }
        // The student's own `Main` is no copy of a provided one, and may hold their answer.
        if outline.entry != EntryPoint::Present {
            let defined = outline.defines.iter();
            types.extend(defined.map(|symbol| format!("{prefix}{}", symbol.name)));
        }
    }
    for path in sources.paths() {
        if !provided.contains(&path.as_str())
            && let Some(text) = without_copies(sources, path, &types)
        {
            changed.insert(path.clone(), text.into());
        }
    }
    changed
}

/// Chooses the package for the provided files that have none: one in which every file that uses
/// them would look, and the main file's if that will do.
fn package_for(
    layout: &dyn Layout,
    sources: &Sources,
    main_file: &str,
    provided: &[&str],
) -> String {
    let own = &sources.outline(main_file).package;
    let mut names = Vec::new();
    for &path in provided {
        let outline = sources.outline(path);
        // A file that imports the student's package is meant to stand outside it.
        if outline.imports.iter().any(|it| package_of(it) == own) {
            return String::new();
        }
        if outline.package.is_empty() && outline.entry != EntryPoint::Present {
            names.extend(outline.defines.iter().map(|symbol| symbol.name.as_str()));
        }
    }
    let mut wishes = Vec::new();
    for path in files_of_the_program(layout, sources, main_file) {
        let outline = sources.outline(&path);
        if !provided.contains(&path.as_str()) {
            let used = names.iter().filter(|name| outline.has(name));
            wishes.extend(used.map(|name| packages_searched(outline, name)));
        }
    }
    let mut candidates = [own.as_str()].into_iter().chain(wishes.concat());
    let agreed = candidates.find(|package| wishes.iter().all(|wish| wish.contains(package)));
    agreed.unwrap_or(own).into()
}

fn files_of_the_program(layout: &dyn Layout, sources: &Sources, main: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut pending = vec![main.to_string()];
    while let Some(path) = pending.pop() {
        if sources.language.owns(&path) && found.insert(path.clone()) {
            pending.extend(layout.uses(sources, &path));
        }
    }
    found
}

/// Lists the packages, other than Java's own, in which a file looks for a type.
fn packages_searched<'a>(outline: &'a Outline, name: &str) -> Vec<&'a str> {
    let mut packages = vec![outline.package.as_str()];
    for import in &outline.imports {
        if import.starts_with("java.") || import.starts_with("javax.") {
            continue;
        }
        if simple_name(import) == name {
            return vec![package_of(import)];
        }
        if simple_name(import) == "*" {
            packages.push(package_of(import));
        }
    }
    packages
}

fn package_of(import: &str) -> &str {
    import.rsplit_once('.').map_or("", |(package, _)| package)
}

/// Takes these types out of a student's file, so that the teacher's are the ones that count.
/// Returns `None` if it defines none of them.
fn without_copies(sources: &Sources, path: &str, types: &[String]) -> Option<String> {
    let original = sources.text(path);
    let mut text = original.to_string();
    for full_name in types {
        let name = simple_name(full_name);
        if has_word(original, name)
            && defines(sources.outline(path), full_name)
            && let Some(span) = span_of_type(&text, name)
        {
            let line_breaks: String = text[span.clone()].matches('\n').collect();
            text.replace_range(span, &line_breaks);
        }
    }
    (text != original).then_some(text)
}

fn defines(outline: &Outline, full_name: &str) -> bool {
    let mut symbols = outline.defines.iter();
    symbols.any(|symbol| symbol.name == full_name)
}
