//! Which types a Java file may mean by the names in it.
//!
//! An outline does not tell a type from a variable, so every name is tried as one. A name that no
//! source defines as a type links to nothing, and does no harm.

use crate::language::project::Sources;
use crate::syntax::Outline;
use std::collections::BTreeSet;

/// Their full names, as in `shop.Item`.
pub fn types_named(sources: &Sources, outline: &Outline) -> BTreeSet<String> {
    let mut types = BTreeSet::new();
    let mut imported = BTreeSet::new();
    for import in &outline.imports {
        types.extend(types_imported_by(import).map(String::from));
        imported.insert(simple_name(import));
    }
    let packages = visible_packages(outline);
    for name in &outline.names {
        if !imported.contains(name.as_str()) {
            types.insert(full_name(sources, &packages, name));
        }
    }
    types
}

/// `Item` of `shop.Item`.
pub fn simple_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap_or(qualified)
}

/// `a.B` and `a.B.c` for `a.B.c`, since an import may name a member of a type.
fn types_imported_by(import: &str) -> impl Iterator<Item = &str> {
    let later_dots = import.match_indices('.').skip(1);
    later_dots.map(|(at, _)| &import[..at]).chain([import])
}

/// What may stand before a simple name: first the file's own package, then each `import a.*`.
fn visible_packages(outline: &Outline) -> Vec<String> {
    let own = match outline.package.as_str() {
        "" => String::new(),
        package => format!("{package}."),
    };
    let mut packages = vec![own];
    for import in &outline.imports {
        if let Some(package) = import.strip_suffix('*') {
            packages.push(package.into());
        }
    }
    packages
}

/// In the first of the packages that has such a type, or else in the file's own.
fn full_name(sources: &Sources, packages: &[String], name: &str) -> String {
    if name.contains('.') {
        return name.into();
    }
    for package in packages {
        let reading = format!("{package}{name}");
        if !sources.definers(&reading).is_empty() {
            return reading;
        }
    }
    format!("{}{name}", packages[0])
}
