//! Adds to a program the files that none of its own asks for: the teacher's provided ones, and
//! those with a function that only the cases call.

use super::provided::Provided;
use crate::calls::is_in_every_language;
use crate::language::project::{AmbiguousFiles, BuildPlan, Project, count_draft_or_test_words};
use crate::model::{Exercise, text::has_word};
use crate::submission::choosing::names::{NameMatch, name_match};
use std::collections::BTreeSet;

pub fn join_provided(
    project: &Project,
    plan: &mut BuildPlan,
    provided: &Provided,
) -> Result<(), AmbiguousFiles> {
    for path in &provided.other_sources {
        project.join(plan, path)?;
    }
    plan.resources.extend(provided.data.iter().cloned());
    Ok(())
}

/// Joins the sources that define what the cases call and the program lacks. A language that finds
/// its files by their imports has no need of this.
pub fn join_definers(
    project: &Project,
    plan: &mut BuildPlan,
    exercise: &Exercise,
) -> Result<(), AmbiguousFiles> {
    if !project.links_by_definition() || project.sources.tree.files.len() == 1 {
        return Ok(());
    }
    let sources = &project.sources;
    let main = plan.main.clone();
    for name in exercise.needed_names() {
        let is_there = plan.origins().any(|path| defines(project, path, &name));
        if is_there || is_in_every_language(&name) {
            continue;
        }
        let mut definers = Vec::from_iter(sources.paths().map(String::as_str));
        definers.retain(|path| {
            defines(project, path, &name)
                && name_match(path, exercise) != NameMatch::Rival
                && count_draft_or_test_words(path) <= count_draft_or_test_words(&main)
                && !clashes(project, path, plan)
        });
        if let Some(path) = sources.best(definers, |path| sources.closeness(&main, path))? {
            project.join(plan, path)?;
        }
    }
    Ok(())
}

fn defines(project: &Project, path: &str, name: &str) -> bool {
    let sources = &project.sources;
    // The file may spell a snake_case name in camelCase.
    let may_define = name.contains('_') || has_word(sources.text(path), name);
    may_define && sources.outline(path).defines_name(name)
}

/// Whether the file defines again something that the program has, as another version of it does.
fn clashes(project: &Project, path: &str, plan: &BuildPlan) -> bool {
    let mut symbols = BTreeSet::from_iter(&project.sources.outline(path).defines);
    symbols.retain(|symbol| !symbol.is_private && symbol.name != "main");
    plan.origins()
        .flat_map(|origin| &project.sources.outline(origin).defines)
        .any(|symbol| symbols.contains(symbol))
}
