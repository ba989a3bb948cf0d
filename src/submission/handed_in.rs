//! What one student handed in, held in memory.

use super::{
    decoding::language_of,
    reading::{
        Collected, Collector, Neighbourhood, is_archive, last_name_of, not_a_regular_file,
        read_file, read_folder,
    },
};
use crate::language::project::FileTree;
use crate::model::{Files, Language, Note, Problem};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Its files are without litter, and with archives unpacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submission {
    pub(super) tree: Arc<FileTree>,
    /// The file that was named on the command line, whatever it is called.
    pub(super) named: Option<String>,
    /// Whether it came from a platform that renames a file uploaded again, `a.py` to `a-1.py`.
    pub(super) is_renumbered: bool,
    pub notes: Vec<Note>,
    /// Why not all of it could be read. It is then not graded.
    pub obstacle: Option<Problem>,
}

impl Submission {
    /// Files that need no reading, such as a pack's own.
    pub fn of(files: Files) -> Submission {
        Submission {
            tree: Arc::new(FileTree::of(files)),
            ..Submission::default()
        }
    }

    /// Reads a file, a folder or an archive. What is `excluded`, such as the pack, may lie inside
    /// it and is no part of it.
    pub fn read(path: &Path, languages: &[Arc<Language>], excluded: &[PathBuf]) -> Submission {
        if !path.is_dir() {
            return Submission::read_one_file(path, languages, excluded);
        }
        let mut collector = Collector::default();
        let outcome = read_folder(&mut collector, path, excluded);
        collector.finish(outcome).into()
    }

    fn read_one_file(path: &Path, languages: &[Arc<Language>], excluded: &[PathBuf]) -> Submission {
        let name = last_name_of(path);
        let mut collector = Collector::default();
        let outcome = if path.is_file() {
            read_file(&mut collector, path, &name)
        } else {
            Err(not_a_regular_file(&name))
        };
        let mut submission = Submission::from(collector.finish(outcome));

        if let Some(data) = submission.tree.files.get(&name)
            && let Some(language) = language_of(&name, languages)
        {
            let around = Neighbourhood::of(path, data, language, excluded);
            submission = Submission::of(around.files);
            submission.named = Some(around.named);
        } else if !is_archive(&name) {
            submission.named = Some(name);
        }
        submission
    }
}

impl From<Collected> for Submission {
    fn from(collected: Collected) -> Submission {
        Submission {
            tree: Arc::new(collected.tree),
            notes: collected.notes,
            obstacle: collected.obstacle,
            ..Submission::default()
        }
    }
}
