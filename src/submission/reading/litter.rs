//! What systems, editors and builds leave in a submission, and is no part of it.
//!
//! Most litter is known by its name. A venv or a build cache can have any name, and is known by a
//! marker: a file that its tool always puts there.

use crate::model::{file_name, folder_of, lowercase_extension};

const NAMES: [&str; 10] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
    "CMakeFiles",
    "Thumbs.db",
    "desktop.ini",
    "CACHEDIR.TAG",
    "pyvenv.cfg",
];
/// How the names of other litter begin: hidden files, CLion's build folders, and VS Code's copy of
/// the selected lines.
const NAME_PREFIXES: [&str; 3] = [".", "cmake-build-", "tempCodeRunnerFile."];
const BUILT_ENDINGS: [&str; 5] = ["class", "o", "obj", "pyc", "pdb"];

/// How many marked prefixes are enough. Every path is compared with each, so they are kept few.
const MAX_MARKED_PREFIXES: usize = 500;

/// A file that marks its folder as made by a tool.
pub struct LitterMarker {
    /// The marker's path from that folder.
    pub name: &'static str,
    /// The prefixes, from that folder, of the paths that the tool made.
    made_prefixes: &'static [&'static str],
}

/// The empty prefix, which every path in the folder has.
const EVERYTHING: &[&str] = &[""];

pub const MARKERS: [LitterMarker; 3] = [
    // `python -m venv .` puts a venv in the project's own folder, so the rest is the student's.
    LitterMarker {
        name: "pyvenv.cfg",
        made_prefixes: &[
            "bin/",
            "Scripts/",
            "lib/python",
            "lib64",
            "include/",
            "Include/",
            "share/",
            "etc/",
        ],
    },
    LitterMarker {
        name: "CACHEDIR.TAG",
        made_prefixes: EVERYTHING,
    },
    LitterMarker {
        name: "conda-meta/history",
        made_prefixes: EVERYTHING,
    },
];

/// Whether a path is litter by its file's name, or by the name of a folder around it.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(is_litter_name)
        || BUILT_ENDINGS.contains(&lowercase_extension(path).as_str())
}

fn is_litter_name(name: &str) -> bool {
    NAMES.contains(&name)
        || NAME_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || name.ends_with('~')
}

/// Tells litter by its name, and by the markers that it has been shown.
#[derive(Default)]
pub struct LitterFilter {
    /// The prefixes of the paths that belong to a venv or a build cache.
    marked_prefixes: Vec<String>,
}

impl LitterFilter {
    /// Checks whether this file is a marker. If so, what its tool made is litter from now on.
    pub fn notice(&mut self, path: &str) {
        if self.marked_prefixes.len() >= MAX_MARKED_PREFIXES {
            return;
        }
        for marker in &MARKERS {
            if file_name(path) == file_name(marker.name) && path.ends_with(marker.name) {
                let marker_start = path.len() - marker.name.len();
                self.mark(folder_of(&path[..marker_start]), marker);
            }
        }
    }

    fn mark(&mut self, folder: &str, marker: &LitterMarker) {
        for prefix in marker.made_prefixes {
            let full_prefix = format!("{folder}{prefix}");
            // A marker at the top never makes litter of the whole submission.
            if !full_prefix.is_empty() {
                self.marked_prefixes.push(full_prefix);
            }
        }
    }

    /// Whether a path is litter neither by its name nor by a marker.
    pub fn lets_through(&self, path: &str) -> bool {
        !is_litter(path) && !self.is_marked(path)
    }

    /// Whether a marker has shown that a tool made this path.
    pub fn is_marked(&self, path: &str) -> bool {
        self.marked_prefixes
            .iter()
            .any(|prefix| path.starts_with(prefix))
    }
}

#[cfg(test)]
mod tests {
    use super::{LitterFilter, is_litter};

    #[test]
    fn litter_is_known_by_any_name_along_its_path() {
        for path in ["a/.git/config", "__MACOSX/a.py", "a.py~", "bin/Main.class"] {
            assert!(is_litter(path), "{path}");
        }
        for path in ["bin/Main.java", "my_venv.py", "a.b/c.py"] {
            assert!(!is_litter(path), "{path}");
        }
    }

    #[test]
    fn a_venv_in_the_projects_own_folder_spares_the_students_files() {
        let mut filter = LitterFilter::default();
        filter.notice("game/pyvenv.cfg");
        assert!(!filter.lets_through("game/bin/activate_this.py"));
        assert!(filter.lets_through("game/main.py"));
        assert!(filter.lets_through("game/lib/dice.py"));
    }

    #[test]
    fn a_cache_is_all_litter_unless_it_is_the_whole_submission() {
        let mut filter = LitterFilter::default();
        filter.notice("CACHEDIR.TAG");
        filter.notice("target/CACHEDIR.TAG");
        assert!(!filter.lets_through("target/debug/out.rs"));
        assert!(filter.lets_through("src/main.rs"));
    }
}
