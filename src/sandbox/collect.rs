//! Brings back the files that a run wrote.
//!
//! The worker can read what the program cannot, so it must not be led to a golden by a link. Only
//! regular files count, reached through real folders.

use super::{folders::MAX_DEPTH, job::Collect, paths::WorkerPaths, system::files::open_written};
use crate::model::{Files, with_slashes};
use std::{
    fs::Metadata,
    io::{self, Read},
    path::Path,
};
use walkdir::WalkDir;

/// Reads the wanted files from the working directory. `None` if one is larger than `limit` bytes.
///
/// Call it only when the run's processes are gone: one of them could swap a file for a link after
/// the check.
pub fn collect(wanted: &Collect, paths: &WorkerPaths, limit: u64) -> io::Result<Option<Files>> {
    let names = match wanted {
        Collect::Named(names) => names.clone(),
        Collect::Folder(folder) => names_under(&paths.work.join(folder)),
    };
    let mut files = Files::new();
    for name in names {
        let path = match wanted {
            Collect::Named(_) => paths.work.join(&name),
            Collect::Folder(folder) => paths.work.join(format!("{folder}/{name}")),
        };
        let Some(metadata) = regular_file(&path, &paths.root) else {
            continue;
        };
        if metadata.len() > limit {
            return Ok(None);
        }
        let mut data = Vec::new();
        open_written(&path, &metadata)?
            .take(limit)
            .read_to_end(&mut data)?;
        files.insert(name, data.into());
    }
    Ok(Some(files))
}

/// Lists the paths of everything in a folder, relative to it.
fn names_under(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    let entries = WalkDir::new(folder).max_depth(MAX_DEPTH);
    for entry in entries.into_iter().flatten() {
        if let Ok(relative) = entry.path().strip_prefix(folder)
            && let Some(name) = relative.to_str()
        {
            names.push(with_slashes(name));
        }
    }
    names
}

/// Returns the metadata of a regular file. `None` for anything else, or if there is a link on the
/// way from `root` to it.
fn regular_file(path: &Path, root: &Path) -> Option<Metadata> {
    let parents = path.ancestors().skip(1);
    let is_direct = parents
        .take_while(|parent| *parent != root)
        .all(is_real_folder);
    let metadata = path.symlink_metadata().ok()?;
    (is_direct && metadata.is_file()).then_some(metadata)
}

fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_dir())
}
