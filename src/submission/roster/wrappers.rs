//! Looks through the folders and archives that wrap a whole class.
//!
//! A class that has a single entry is either wrapped in it, or is a class of one student. What is
//! inside that entry tells which: more students, or the parts of one project.

use super::{entry::ClassEntry, ownership::Ownership};
use crate::language::project::is_build_file;
use crate::model::{Exercise, Result, lowercase_extension, stem};
use crate::submission::choosing::names::{accepted_stems, key_of};
use std::{collections::BTreeSet, path::PathBuf};

/// A folder that directly holds one of these is a project, and so one student's.
const PROJECT_PARTS: [&str; 2] = ["src", "main"];
const HEADER_ENDINGS: [&str; 2] = ["h", "hpp"];
const MAX_WRAPPERS: usize = 8;

pub struct Unwrapper<'a> {
    /// The file names that the exercises accept, each as `key_of` gives it.
    exercise_names: BTreeSet<String>,
    /// Folders that are no student's, such as the pack.
    excluded: &'a [PathBuf],
}

impl<'a> Unwrapper<'a> {
    pub fn new(exercises: &[Exercise], excluded: &'a [PathBuf]) -> Self {
        let names = exercises.iter().flat_map(accepted_stems);
        Unwrapper {
            exercise_names: names.map(key_of).collect(),
            excluded,
        }
    }

    /// Looks through any wrappers, and decides whose each entry inside them is.
    pub fn ownership_in(&self, class: &ClassEntry) -> Result<Ownership> {
        let outer = Ownership::of(class.children()?, self.excluded);
        Ok(self.unwrapped(&outer, MAX_WRAPPERS).unwrap_or(outer))
    }

    /// Returns the class inside the only entry of `outer`. Returns `None` if there are several
    /// entries, or if the only one is a lone student and no wrapper.
    fn unwrapped(&self, outer: &Ownership, depth_left: usize) -> Option<Ownership> {
        let [only] = &outer.owned[..] else {
            return None;
        };
        if outer.is_from_a_platform || depth_left == 0 {
            return None;
        }
        let mut inner = Ownership::of(only.entry.children().ok()?, self.excluded);
        if !inner.is_from_a_platform {
            if self.is_one_project(&inner) {
                return None;
            }
            if inner.owned.len() < 2 {
                inner = self.unwrapped(&inner, depth_left - 1)?;
            }
        }
        inner.strays.extend(outer.strays.iter().cloned());
        inner.wrappers.insert(0, only.entry.name.clone());
        Some(inner)
    }

    /// Whether a folder's entries are the parts of one student's project, and not many students.
    fn is_one_project(&self, level: &Ownership) -> bool {
        let mut entries = level.owned.iter().map(|owned| &owned.entry);
        entries.any(|entry| self.is_part_of_a_project(entry))
    }

    fn is_part_of_a_project(&self, entry: &ClassEntry) -> bool {
        let name = entry.name.as_str();
        let key = key_of(if entry.is_folder() { name } else { stem(name) });
        self.exercise_names.contains(&key)
            || PROJECT_PARTS.contains(&key.as_str())
            || is_build_file(name)
            || HEADER_ENDINGS.contains(&lowercase_extension(name).as_str())
    }
}
