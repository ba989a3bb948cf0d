//! What systems, editors and builds leave in a submission, and is no part of it.

use crate::model::{extension, file_name, folder_of};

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
const BUILT: [&str; 5] = ["class", "o", "obj", "pyc", "pdb"];

/// A file that marks its folder as made by a tool.
pub struct Marker {
    pub name: &'static str,
    /// How the paths that the tool made there begin.
    pub made: &'static [&'static str],
}

pub const MARKERS: [Marker; 3] = [
    // `python -m venv .` puts a venv in the project's own folder, so the rest is the student's.
    Marker {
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
    Marker {
        name: "CACHEDIR.TAG",
        made: &[""],
    },
    Marker {
        name: "conda-meta/history",
        made: &[""],
    },
];

pub fn is_litter(path: &str) -> bool {
    let is_litter_name = |part: &str| {
        part.starts_with('.')
            || part.starts_with("cmake-build-")
            || part.starts_with("tempCodeRunnerFile.")
            || part.ends_with('~')
            || NAMES.contains(&part)
    };
    path.split('/').any(is_litter_name) || BUILT.contains(&extension(path).as_str())
}

/// If this file is a marker, the beginnings of the paths that it marks as litter.
pub fn marked_by(path: &str) -> Vec<String> {
    let marker = MARKERS
        .iter()
        .find(|marker| file_name(marker.name) == file_name(path) && path.ends_with(marker.name));
    let Some(marker) = marker else {
        return Vec::new();
    };
    let folder = folder_of(&path[..=path.len() - marker.name.len()]);
    let made = marker.made.iter().map(|start| format!("{folder}{start}"));
    made.filter(|start| !start.is_empty()).collect()
}
