//! Which types a Java file may mean by the names in it.
//!
//! An outline does not tell a type from a variable, so every name is tried as one. A name that no
//! source defines as a type links to nothing, and does no harm.

use crate::language::project::Sources;
use crate::syntax::Outline;
use std::collections::BTreeSet;

/// Returns the full names, as in `shop.Item`, of the types that a file may refer to.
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

/// Drops the package from a name: `shop.Item` gives `Item`.
pub fn simple_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap_or(qualified)
}

/// Lists the types that an import may name. `a.B.c` gives `a.B` and `a.B.c`, since the last part
/// may be a member of a type.
fn types_imported_by(import: &str) -> impl Iterator<Item = &str> {
    let later_dots = import.match_indices('.').skip(1);
    later_dots.map(|(dot, _)| &import[..dot]).chain([import])
}

/// Lists the prefixes that a simple name may have: first the file's own package, then the `a.` of
/// each `import a.*`.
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

/// Puts a package before a simple name: the first of `packages` that has such a type, or else the
/// file's own.
fn full_name(sources: &Sources, packages: &[String], name: &str) -> String {
    if name.contains('.') {
        return name.into();
    }
    for package in packages {
        let candidate = format!("{package}{name}");
        if !sources.definers(&candidate).is_empty() {
            return candidate;
        }
    }
    format!("{}{name}", packages[0])
}
