//! The files of one language, with who uses whom.
//!
//! It answers two kinds of question. While the program is being chosen: which files are programs,
//! and which only help another? Once it is chosen: which files does it need?

use super::{
    layout::Layout,
    link::{Link, LinkKind},
    path_index::PathIndex,
    plan::{BuildPlan, PlannedSource},
    ranking::AmbiguousFiles,
    sources::Sources,
};
use crate::model::lowercase_extension;
use crate::syntax::EntryPoint;
use std::{collections::BTreeSet, sync::OnceLock};

pub struct Project {
    pub sources: Sources,
    layout: &'static dyn Layout,
    /// For each file, those that use it directly.
    users: OnceLock<PathIndex>,
    /// The files that use, directly or not, one that mentions the standard input.
    indirect_readers: OnceLock<BTreeSet<String>>,
}

impl Project {
    pub fn new(sources: Sources, layout: &'static dyn Layout) -> Project {
        Project {
            sources,
            layout,
            users: OnceLock::new(),
            indirect_readers: OnceLock::new(),
        }
    }

    /// Returns the other files that this one uses directly.
    pub fn uses(&self, path: &str) -> Vec<String> {
        let mut used = self.layout.uses(&self.sources, path);
        used.retain(|other| other != path);
        used
    }

    /// Lists the files that this one uses, directly or not.
    pub fn dependencies(&self, path: &str) -> impl Iterator<Item = String> {
        reachable_from(path, |file| self.uses(file))
    }

    /// Returns the files that use this one directly.
    pub fn direct_users(&self, path: &str) -> &[String] {
        self.users.get_or_init(|| self.index_users()).get(path)
    }

    fn index_users(&self) -> PathIndex {
        let mut users = PathIndex::default();
        for path in self.sources.tree.files.keys() {
            if self.sources.language.owns(path) {
                for used in self.uses(path) {
                    users.add(used, path);
                }
            }
        }
        users
    }

    /// Lists the files that use this one, directly or not.
    pub fn all_users(&self, path: &str) -> impl Iterator<Item = String> {
        reachable_from(path, |file| self.direct_users(file).to_vec())
    }

    /// Whether the file can start a program, if only by importing a script.
    pub fn is_program(&self, path: &str) -> bool {
        match self.sources.outline(path).entry {
            EntryPoint::Present | EntryPoint::OnImport => true,
            EntryPoint::Absent | EntryPoint::Conditional => self.imports_a_script(path),
        }
    }

    fn imports_a_script(&self, path: &str) -> bool {
        self.uses(path)
            .iter()
            .any(|used| self.sources.outline(used).entry == EntryPoint::OnImport)
    }

    /// Whether running the file may read the standard input, itself or through another.
    pub fn may_read_input(&self, path: &str) -> bool {
        if self.sources.outline(path).reads_input_when_run() {
            return true;
        }
        self.indirect_readers
            .get_or_init(|| self.find_indirect_readers())
            .contains(path)
    }

    fn find_indirect_readers(&self) -> BTreeSet<String> {
        let mut pending: Vec<&String> = Vec::new();
        for path in self.sources.paths() {
            if self.sources.outline(path).mentions_input() {
                pending.extend(self.direct_users(path));
            }
        }
        let mut found = BTreeSet::new();
        while let Some(user) = pending.pop() {
            if found.insert(user.clone()) {
                pending.extend(self.direct_users(user));
            }
        }
        found
    }

    /// Makes a copy in which the teacher's sources, at `paths`, fit the student's program. Returns
    /// `None` if they fit as they are.
    pub fn fit_provided(&self, main_file: &str, paths: &[&str]) -> Option<Project> {
        if paths.is_empty() {
            return None;
        }
        let changed = self.layout.fit_provided(&self.sources, main_file, paths);
        if changed.is_empty() {
            return None;
        }
        Some(Project::new(self.sources.with_files(changed), self.layout))
    }

    /// Gathers all the files of the program that starts in `main_file`, by following their links.
    pub fn gather(&self, main_file: &str) -> Result<BuildPlan, AmbiguousFiles> {
        // A lone file needs no other, which spares parsing it.
        let has_other_files = self.sources.tree.files.len() > 1;
        let mut plan = BuildPlan::new(&self.sources.language, main_file);
        let mut pending = vec![Link::to(main_file)];
        while let Some(link) = pending.pop() {
            if let Some(folder) = &link.search {
                plan.make_room_for(folder);
                plan.search.insert(folder.clone());
            }
            plan.make_room_for(&link.path);
            if link.kind == LinkKind::Resource {
                plan.resources.insert(link.path);
            } else if !plan.parts.contains_key(&link.path) {
                if has_other_files {
                    pending.extend(self.layout.links(&self.sources, main_file, &link.origin)?);
                }
                plan.parts.insert(link.path.clone(), self.planned(link));
            }
        }
        Ok(plan)
    }

    pub fn links_by_definition(&self) -> bool {
        self.layout.links_by_definition()
    }

    /// Adds to a program a file that it does not ask for, with all that this file needs.
    pub fn join(&self, plan: &mut BuildPlan, path: &str) -> Result<(), AmbiguousFiles> {
        if !plan.origins().any(|origin| origin == path) {
            plan.absorb(self.as_a_module(self.gather(path)?));
        }
        Ok(())
    }

    /// Makes the program start from `entry`, with its own main file as one more module.
    pub fn start_from(&self, plan: &mut BuildPlan, entry: &str) -> Result<(), AmbiguousFiles> {
        let mut own = self.as_a_module(std::mem::replace(plan, self.gather(entry)?));
        // The entry may include the file whole, under another name.
        if plan.origins().any(|origin| *origin == own.main)
            && let Some(part) = own.parts.get_mut(&own.main)
        {
            part.is_extra_compiler_input = false;
        }
        plan.absorb(own);
        Ok(())
    }

    /// Has the plan's first file compiled like the others, where nothing else would bring it in.
    fn as_a_module(&self, mut plan: BuildPlan) -> BuildPlan {
        let endings = &self.sources.language.headers;
        let is_header = endings.contains(&lowercase_extension(&plan.main));
        if let Some(part) = plan.parts.get_mut(&plan.main) {
            part.is_extra_compiler_input = self.links_by_definition() && !is_header;
        }
        plan
    }

    fn planned(&self, link: Link) -> PlannedSource {
        PlannedSource {
            text: self.sources.text(&link.origin).into(),
            origin: link.origin,
            is_extra_compiler_input: link.kind == LinkKind::Compiled,
            may_be_renamed: true,
        }
    }

    /// Makes the gathered files build together. The plan's root has to be final.
    pub fn arrange(&self, plan: &mut BuildPlan) {
        self.layout.arrange(&self.sources, plan);
    }
}

/// Lists each other file that `next` leads to from `start`, finding each only as it is asked for.
fn reachable_from(start: &str, next: impl Fn(&str) -> Vec<String>) -> impl Iterator<Item = String> {
    let mut seen = BTreeSet::from([start.to_string()]);
    let mut pending = vec![start.to_string()];
    let with_the_start = std::iter::from_fn(move || {
        let file = pending.pop()?;
        for other in next(&file) {
            if seen.insert(other.clone()) {
                pending.push(other);
            }
        }
        Some(file)
    });
    with_the_start.skip(1)
}
