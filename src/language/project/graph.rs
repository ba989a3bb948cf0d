//! The files of one language, with who uses whom.

use super::{
    layout::{Layout, Part, Plan},
    sources::{Link, Sources, Tie, shared_folder},
};
use crate::model::folder_of;
use crate::syntax::EntryPoint;
use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry::Vacant},
    sync::OnceLock,
};

pub struct Project {
    pub sources: Sources,
    layout: &'static dyn Layout,
    users: OnceLock<BTreeMap<String, Vec<String>>>,
    reader_users: OnceLock<BTreeSet<String>>,
}

impl Project {
    pub fn new(sources: Sources, layout: &'static dyn Layout) -> Project {
        Project {
            sources,
            layout,
            users: OnceLock::new(),
            reader_users: OnceLock::new(),
        }
    }

    /// Whether the file can start a program, if only by importing a script.
    pub fn is_program(&self, path: &str) -> bool {
        let entry_of = |path: &str| self.sources.outline(path).entry;
        matches!(entry_of(path), EntryPoint::Present | EntryPoint::OnImport)
            || self
                .uses(path)
                .iter()
                .any(|used| entry_of(used) == EntryPoint::OnImport)
    }

    /// The files that this one uses, directly or not.
    pub fn reach(&self, path: &str) -> impl Iterator<Item = String> {
        spread(path, |file| self.uses(file))
    }

    /// The files that use this one, directly or not.
    pub fn dependants(&self, path: &str) -> impl Iterator<Item = String> {
        spread(path, |file| self.users(file).to_vec())
    }

    /// Whether running the file may read the standard input, itself or through another.
    pub fn may_read_input(&self, path: &str) -> bool {
        self.sources.outline(path).reads_input_when_run()
            || self
                .reader_users
                .get_or_init(|| self.all_reader_users())
                .contains(path)
    }

    fn all_reader_users(&self) -> BTreeSet<String> {
        let readers = self
            .sources
            .paths()
            .filter(|path| self.sources.outline(path).mentions_input());
        let mut pending: Vec<&String> = readers.flat_map(|path| self.users(path)).collect();
        let mut found = BTreeSet::new();
        while let Some(user) = pending.pop() {
            if found.insert(user.clone()) {
                pending.extend(self.users(user));
            }
        }
        found
    }

    /// The files that this one uses directly.
    pub fn uses(&self, path: &str) -> Vec<String> {
        let mut used = self.layout.uses(&self.sources, path);
        used.retain(|other| other != path);
        used
    }

    /// The files that use this one directly.
    pub fn users(&self, path: &str) -> &[String] {
        self.users
            .get_or_init(|| self.all_users())
            .get(path)
            .map_or(&[], Vec::as_slice)
    }

    fn all_users(&self) -> BTreeMap<String, Vec<String>> {
        let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let files = self.sources.tree.files.keys();
        for path in files.filter(|path| self.sources.language.owns(path)) {
            for used in self.uses(path) {
                users.entry(used).or_default().push(path.clone());
            }
        }
        users
    }

    /// All the sources of the program that starts at `main`.
    pub fn gather(&self, main: &str) -> Result<Plan, Tie> {
        let mut plan = Plan {
            language: (*self.sources.language).clone(),
            main: main.into(),
            parts: BTreeMap::new(),
            resources: BTreeSet::new(),
            search: BTreeSet::new(),
            root: folder_of(main).into(),
        };
        let mut pending = vec![Link::to(main)];
        while let Some(link) = pending.pop() {
            for path in link.search.iter().chain([&link.path]) {
                plan.root = shared_folder(&plan.root, path).into();
            }
            plan.search.extend(link.search);
            if link.is_resource {
                plan.resources.insert(link.path);
            } else if let Vacant(place) = plan.parts.entry(link.path) {
                if self.sources.tree.files.len() > 1 {
                    pending.extend(self.layout.links(&self.sources, main, &link.origin)?);
                }
                let text = self.sources.text(&link.origin).to_string();
                let Link {
                    origin,
                    is_compiled,
                    ..
                } = link;
                place.insert(Part {
                    origin,
                    text,
                    is_compiled,
                    may_be_renamed: true,
                });
            }
        }
        Ok(plan)
    }

    /// Makes the gathered files build together. The plan's root has to be final.
    pub fn arrange(&self, plan: &mut Plan) {
        self.layout.arrange(&self.sources, plan);
    }
}

/// Each file that `next` leads to from `start`, found only as it is asked for.
fn spread(start: &str, next: impl Fn(&str) -> Vec<String>) -> impl Iterator<Item = String> {
    let mut seen = BTreeSet::from([start.to_string()]);
    let mut pending = vec![start.to_string()];
    let files = std::iter::from_fn(move || {
        let file = pending.pop()?;
        pending.extend(
            next(&file)
                .into_iter()
                .filter(|other| seen.insert(other.clone())),
        );
        Some(file)
    });
    files.skip(1)
}
