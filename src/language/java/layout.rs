//! Java. A source is needed when it defines a type that the program names and can see.

use super::{
    provided,
    type_names::{simple_name, types_named},
};
use crate::language::project::{
    AmbiguousFiles, BuildPlan, Layout, Sources, closeness::Closeness, count_old_copy_words,
    folders::ancestors, link::Link,
};
use crate::model::{Files, file_name, folder_of, joined, stem};
use std::collections::BTreeMap;

/// The methods that read a file from the class path.
const LOADERS: [&str; 3] = ["getResource", "getResourceAsStream", "getBundle"];
/// The most resources to take from one folder, since they are copied into every run.
const MAX_RESOURCES: usize = 100;

pub struct JavaLayout;

impl Layout for JavaLayout {
    fn links(
        &self,
        sources: &Sources,
        main_file: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        let outline = sources.outline(file);
        let mut links = Vec::new();
        for name in types_named(sources, outline) {
            if outline.defines.iter().any(|own| own.name == name) {
                continue;
            }
            let definer = best_definer(sources, main_file, &name)?;
            if let Some(path) = definer.or_else(|| hidden_definer(sources, file, &name)) {
                links.push(Link::compiled(path));
            }
        }
        if LOADERS.iter().any(|loader| outline.calls.contains(*loader)) {
            links.extend(resources(sources, file));
        }
        Ok(links)
    }

    fn links_by_definition(&self) -> bool {
        true
    }

    fn fit_provided(&self, sources: &Sources, main_file: &str, paths: &[&str]) -> Files {
        provided::fit(self, sources, main_file, paths)
    }

    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan) {
        extend_the_class_path(plan);
        name_files_after_their_classes(sources, plan);
        move_files_out_of_other_packages(sources, plan);
    }
}

/// Ranks the sources that define a type: the greatest wins, and earlier fields count first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ClassFileRank {
    /// The file starts the program, and so is compiled in any case.
    is_main_file: bool,
    closeness: Closeness,
    is_named_after_the_type: bool,
    /// The grammar read all of the file.
    parses_cleanly: bool,
}

fn best_definer<'a>(
    sources: &'a Sources,
    main_file: &str,
    name: &str,
) -> Result<Option<&'a str>, AmbiguousFiles> {
    let mut definers = Vec::from_iter(sources.definers(name).iter().map(String::as_str));
    definers.retain(|path| !is_an_old_copy(sources, main_file, path));
    sources.best(definers, |path| ClassFileRank {
        is_main_file: path == main_file,
        closeness: sources.closeness(main_file, path),
        is_named_after_the_type: stem(path) == simple_name(name),
        parses_cleanly: sources.outline(path).parses_cleanly,
    })
}

fn is_an_old_copy(sources: &Sources, main_file: &str, path: &str) -> bool {
    // A folder called `backup` may be a package like any other.
    let is_in_such_a_package = count_old_copy_words(&sources.outline(path).package) > 0;
    !is_in_such_a_package && sources.is_superseded(main_file, path)
}

/// Finds a source whose syntax error may hide the type's definition: one beside `file`, named like
/// the type, that the grammar could not read.
fn hidden_definer<'a>(sources: &'a Sources, file: &str, name: &str) -> Option<&'a str> {
    let namesake = format!("{}{}.java", folder_of(file), simple_name(name));
    let origin = sources.tree.origin_of(&namesake)?;
    if sources.outline(origin).parses_cleanly {
        return None;
    }
    Some(origin)
}

/// Links what an IDE copies beside the classes: the source folder's other files, and Maven's
/// resources.
fn resources(sources: &Sources, file: &str) -> Vec<Link> {
    let package_depth = sources.outline(file).package.split_terminator('.').count();
    let source_folder = ancestors(file).nth(package_depth).unwrap_or("");
    let mut links = resources_in(sources, source_folder);
    if let Some(maven_folder) = joined(source_folder, "../resources") {
        links.extend(resources_in(sources, &format!("{maven_folder}/")));
    }
    links
}

fn resources_in(sources: &Sources, folder: &str) -> Vec<Link> {
    let paths = sources.tree.starting_with(folder);
    paths
        .filter(|path| !sources.language.owns(path))
        .take(MAX_RESOURCES)
        .map(|path| Link::resource(path).found_by_searching(folder))
        .collect()
}

/// Adds the plan's search folders to the class path. In the command that runs a program, that is
/// the word `{out}` alone.
fn extend_the_class_path(plan: &mut BuildPlan) {
    let folders = plan.search_paths();
    for word in &mut plan.language.run {
        if word == "{out}" {
            for folder in &folders {
                *word += &format!(":{folder}");
            }
        }
    }
}

/// Renames each file after its public class, as `javac` demands. A browser or platform may have
/// changed the name.
fn name_files_after_their_classes(sources: &Sources, plan: &mut BuildPlan) {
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

/// Moves a file that lies in the folder of another package to that of its own, as a provided one
/// may need. `javac` would take it for a class of the other package, and refuse it.
fn move_files_out_of_other_packages(sources: &Sources, plan: &mut BuildPlan) {
    let mut homes = BTreeMap::new();
    for (path, part) in &plan.parts {
        let package = &sources.outline(&part.origin).package;
        if !package.is_empty() {
            let home = format!("{}{}/", plan.root, package.replace('.', "/"));
            homes.insert(path.clone(), home);
        }
    }
    for (path, home) in &homes {
        let folder = folder_of(path);
        if *path != plan.main && folder != home && homes.values().any(|other| other == folder) {
            plan.rename(path, format!("{home}{}", file_name(path)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{JavaLayout, Layout};
    use crate::language::project::testing::sources_of;
    use crate::model::Grammar;

    #[test]
    fn a_type_is_taken_only_from_a_package_that_the_file_can_see() {
        let files = [
            ("Main.java", "import shop.*; class Main { Item item; }"),
            ("shop/Item.java", "package shop; public class Item {}"),
            ("game/Item.java", "package game; public class Item {}"),
        ];
        let sources = sources_of(Grammar::Java, "java", &files);
        assert_eq!(JavaLayout.uses(&sources, "Main.java"), ["shop/Item.java"]);
    }
}
