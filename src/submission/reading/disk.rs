//! Reads a file or a folder from the disk. No link is followed out of the submission.

use super::{destination::Destination, file_names::name_of, limits::MIB, litter::MARKERS};
use crate::model::{Note, Problem, lowercase_extension};
use std::{
    fs, io,
    path::{Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

/// The endings of files that are skipped when large, so that a report or a video beside the program
/// does not take the submission past its limit.
const DOCUMENT_ENDINGS: [&str; 9] = [
    "pdf", "mp4", "mov", "mkv", "docx", "pptx", "exe", "png", "jpg",
];
const MAX_DOCUMENT_BYTES: u64 = 4 * MIB;

/// Reads the file at `path`, unless it is a large document. `name` is the path that it gets in the
/// submission.
pub fn read_file(into: &mut impl Destination, path: &Path, name: &str) -> Result<(), Problem> {
    let metadata = path.metadata().map_err(|error| unreadable(name, &error))?;
    let is_document = DOCUMENT_ENDINGS.contains(&lowercase_extension(name).as_str());
    if is_document && metadata.len() > MAX_DOCUMENT_BYTES {
        into.note(Note::LargeFileIgnored { file: name.into() });
        return Ok(());
    }
    into.reserve(name, metadata.len())?;
    let data = fs::read(path).map_err(|error| unreadable(name, &error))?;
    into.add(name, data.into())
}

/// Reads the files in and below `root`. Skips litter and the `excluded` paths, such as the pack's.
pub fn read_folder(
    into: &mut impl Destination,
    root: &Path,
    excluded: &[PathBuf],
) -> Result<(), Problem> {
    let folder = SubmittedFolder {
        root: root.canonicalize().unwrap_or(root.into()),
        excluded,
    };
    let mut walk = WalkDir::new(&folder.root)
        .sort_by(|a, b| a.file_name().cmp(b.file_name()))
        .into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| folder.problem_of(&error))?;
        if !entry.file_type().is_dir() {
            folder.take_file(into, &entry)?;
            continue;
        }
        folder.notice_markers_in(into, entry.path());
        let is_the_root = entry.depth() == 0;
        if !is_the_root && !folder.is_worth_entering(into, entry.path()) {
            walk.skip_current_dir();
        }
    }
    Ok(())
}

struct SubmittedFolder<'a> {
    root: PathBuf,
    excluded: &'a [PathBuf],
}

impl SubmittedFolder<'_> {
    /// Turns a path on disk into the path that the file has in the submission.
    fn submitted_path(&self, path: &Path) -> String {
        name_of(path.strip_prefix(&self.root).unwrap_or(path))
    }

    fn is_excluded(&self, path: &Path) -> bool {
        self.excluded.iter().any(|excluded| excluded == path)
    }

    /// Looks for litter markers before the folder is walked, so that a venv's thousands of files
    /// are never read.
    fn notice_markers_in(&self, into: &mut impl Destination, folder: &Path) {
        for marker in &MARKERS {
            let path = folder.join(marker.name);
            if path.exists() {
                into.notice(&self.submitted_path(&path));
            }
        }
    }

    fn is_worth_entering(&self, into: &impl Destination, folder: &Path) -> bool {
        !self.is_excluded(folder) && into.wants(&format!("{}/", self.submitted_path(folder)))
    }

    fn take_file(&self, into: &mut impl Destination, entry: &DirEntry) -> Result<(), Problem> {
        let path = entry.path();
        let name = self.submitted_path(path);
        if self.is_excluded(path) || !into.wants(&name) {
            return Ok(());
        }
        if entry.file_type().is_symlink() && !self.leads_to_a_submitted_file(path) {
            into.note(Note::LinkIgnored { file: name });
        } else if path.is_file() {
            read_file(into, path, &name)?;
        }
        Ok(())
    }

    /// Whether a link's target is a file that belongs to the submission.
    fn leads_to_a_submitted_file(&self, link: &Path) -> bool {
        let Ok(target) = link.canonicalize() else {
            return false;
        };
        // An excluded folder that is around the whole submission does not count.
        let is_in_an_excluded_folder = self
            .excluded
            .iter()
            .any(|folder| folder.starts_with(&self.root) && target.starts_with(folder));
        target.is_file() && target.starts_with(&self.root) && !is_in_an_excluded_folder
    }

    fn problem_of(&self, error: &walkdir::Error) -> Problem {
        let file = error.path().map(|path| self.submitted_path(path));
        let cause = error.io_error().map(|error| error.kind().to_string());
        Problem::Unreadable {
            file: file.unwrap_or_default(),
            cause: cause.unwrap_or_default(),
        }
    }
}

fn unreadable(name: &str, error: &io::Error) -> Problem {
    Problem::Unreadable {
        file: name.into(),
        cause: error.kind().to_string(),
    }
}

/// Makes the problem of finding a pipe, a device or a link where a file was expected.
pub fn not_a_regular_file(name: &str) -> Problem {
    Problem::Unreadable {
        file: name.into(),
        cause: "not a regular file".into(),
    }
}
