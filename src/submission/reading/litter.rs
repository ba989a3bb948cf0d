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
/// Hidden files, CLion's build folders, and VS Code's copy of the selected lines.
const BEGINNINGS: [&str; 3] = [".", "cmake-build-", "tempCodeRunnerFile."];
const BUILT_ENDINGS: [&str; 5] = ["class", "o", "obj", "pyc", "pdb"];

/// Every path is compared with each marked beginning, so they are kept few.
const MAX_MARKED: usize = 500;

/// A file that marks its folder as made by a tool.
pub struct LitterMarker {
    /// Its path from that folder.
    pub name: &'static str,
    /// How the paths that the tool made there begin.
    made: &'static [&'static str],
}

const EVERYTHING: &[&str] = &[""];

pub const MARKERS: [LitterMarker; 3] = [
    // `python -m venv .` puts a venv in the project's own folder, so the rest is the student's.
    LitterMarker {
        name: "pyvenv.cfg",
        made: &[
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
        made: EVERYTHING,
    },
    LitterMarker {
        name: "conda-meta/history",
        made: EVERYTHING,
    },
];

/// Whether its own name, or a folder's around it, says that it is litter.
pub fn is_litter(path: &str) -> bool {
    path.split('/').any(is_litter_name)
        || BUILT_ENDINGS.contains(&lowercase_extension(path).as_str())
}

fn is_litter_name(name: &str) -> bool {
    NAMES.contains(&name)
        || BEGINNINGS.iter().any(|start| name.starts_with(start))
        || name.ends_with('~')
}

/// Tells litter by its name, and by the markers that it has been shown.
#[derive(Default)]
pub struct LitterFilter {
    /// How the paths begin that belong to a venv or a build cache.
    marked: Vec<String>,
}

impl LitterFilter {
    /// If this file is a marker, what its tool made is litter from now on.
    pub fn notice(&mut self, path: &str) {
        if self.marked.len() >= MAX_MARKED {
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
        for made in marker.made {
            let beginning = format!("{folder}{made}");
            // A marker at the top never makes litter of the whole submission.
            if !beginning.is_empty() {
                self.marked.push(beginning);
            }
        }
    }

    pub fn lets_through(&self, path: &str) -> bool {
        !is_litter(path) && !self.is_marked(path)
    }

    pub fn is_marked(&self, path: &str) -> bool {
        self.marked.iter().any(|start| path.starts_with(start))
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
