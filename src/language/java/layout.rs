//! Java. A source is needed when it defines a type that the program names and can see.

use crate::language::project::{
    layout::{Layout, Plan},
    sources::{Link, Sources, Tie, ancestors, old_copy_marks},
};
use crate::model::{folder_of, joined, stem, under};
use crate::syntax::Outline;
use std::collections::BTreeSet;

/// The methods that read a file from the class path.
const LOADERS: [&str; 3] = ["getResource", "getResourceAsStream", "getBundle"];
/// They are copied into every run.
const MAX_RESOURCES: usize = 100;

pub struct JavaLayout;

impl Layout for JavaLayout {
    fn links_by_definition(&self) -> bool {
        true
    }

    fn links(&self, sources: &Sources, main: &str, file: &str) -> Result<Vec<Link>, Tie> {
        let outline = sources.outline(file);
        let mut links = Vec::new();
        for name in types_named(sources, outline) {
            if outline.defines.iter().any(|own| own.name == name) {
                continue;
            }
            let mut definers = Vec::from_iter(sources.definers(&name).iter().map(String::as_str));
            definers.retain(|path| {
                has_an_old_package(sources, path) || !sources.is_superseded(main, path)
            });
            let best = sources.best(definers, |path| {
                (
                    path == main,
                    sources.closeness(main, path),
                    stem(path) == simple_name(&name),
                    sources.outline(path).is_sound,
                )
            })?;
            let unread = || unread_source(sources, file, simple_name(&name));
            if let Some(path) = best.map(String::from).or_else(unread) {
                links.push(Link {
                    is_compiled: true,
                    ..Link::to(&path)
                });
            }
        }
        if LOADERS.iter().any(|loader| outline.calls.contains(*loader)) {
            links.extend(resources(sources, file, &outline.package));
        }
        Ok(links)
    }

    /// A file has to be named after its public class, whatever a browser or platform made of it.
    fn arrange(&self, sources: &Sources, plan: &mut Plan) {
        let folders: String = plan
            .search_paths()
            .iter()
            .map(|it| format!(":{it}"))
            .collect();
        for class_path in plan.language.run.iter_mut().filter(|part| *part == "{out}") {
            *class_path += &folders;
        }
        let mut renamings = Vec::new();
        for (path, part) in &mut plan.parts {
            if let Some(class) = &sources.outline(&part.origin).public_class {
                part.may_be_renamed = false;
                renamings.push((path.clone(), format!("{}{class}.java", folder_of(path))));
            }
        }
        for (old, new) in renamings {
            plan.rename(&old, new);
        }
    }
}

/// What an IDE copies beside the classes: the other files of the source folder, and Maven's resources.
fn resources(sources: &Sources, file: &str, package: &str) -> Vec<Link> {
    let depth = package.split_terminator('.').count();
    let source_folder = ancestors(file).nth(depth).unwrap_or("");
    let beside = joined(source_folder, "../resources").map(|folder| folder + "/");
    let mut links = Vec::new();
    for folder in [source_folder.to_string()].into_iter().chain(beside) {
        let files = under(&sources.tree.files, &folder).into_keys();
        for name in files
            .filter(|name| !sources.language.owns(name))
            .take(MAX_RESOURCES)
        {
            let search = Some(folder.clone());
            links.push(Link {
                is_resource: true,
                search,
                ..Link::to(&format!("{folder}{name}"))
            });
        }
    }
    links
}

/// A folder called `backup` may be a package like any other.
fn has_an_old_package(sources: &Sources, path: &str) -> bool {
    old_copy_marks(&sources.outline(path).package) > 0
}

fn simple_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap_or(qualified)
}

/// The full names of the types that a file may mean.
fn types_named(sources: &Sources, outline: &Outline) -> BTreeSet<String> {
    let mut types = BTreeSet::new();
    for import in &outline.imports {
        // It may name a member of the type, or a type nested in it.
        let prefixes = import
            .match_indices('.')
            .map(|(at, _)| &import[..at])
            .skip(1);
        types.extend(prefixes.chain([import.as_str()]).map(String::from));
    }
    let imported: BTreeSet<&str> = outline.imports.iter().map(|it| simple_name(it)).collect();
    let wildcards = outline
        .imports
        .iter()
        .filter_map(|import| import.strip_suffix('*'));
    let own = if outline.package.is_empty() {
        "".into()
    } else {
        format!("{}.", outline.package)
    };
    let visible: Vec<&str> = [own.as_str()].into_iter().chain(wildcards).collect();
    for name in outline
        .names
        .iter()
        .filter(|name| !imported.contains(name.as_str()))
    {
        if name.contains('.') {
            types.insert(name.clone());
            continue;
        }
        let mut readings = visible.iter().map(|package| format!("{package}{name}"));
        let defined = readings.find(|reading| !sources.definers(reading).is_empty());
        types.insert(defined.unwrap_or_else(|| format!("{own}{name}")));
    }
    types
}

/// The file beside this one that is named like a type, where the grammar could not read it.
fn unread_source(sources: &Sources, file: &str, name: &str) -> Option<String> {
    let link = sources.at(&format!("{}{name}.java", folder_of(file)))?;
    (!sources.outline(&link.origin).is_sound).then_some(link.origin)
}
