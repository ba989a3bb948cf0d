//! What one student handed in, held in memory.

use super::{
    decoding::language_of,
    reading::{
        Collected, Collector, Neighbourhood, file_name_of, is_archive, not_a_regular_file,
        read_file, read_folder,
    },
};
use crate::language::project::FileTree;
use crate::model::{Files, Language, Note, Problem};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// One student's files, with litter left out and archives unpacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submission {
    pub(super) tree: Arc<FileTree>,
    /// The path in `tree` of the file that was named on the command line, if a single file was.
    pub(super) named: Option<String>,
    /// Whether the files came from a platform that renames a second upload of `a.py` to `a-1.py`.
    pub(super) is_renumbered: bool,
    /// The file that the teacher chose as the answer, by the exercise's id.
    pub(super) choices: BTreeMap<String, String>,
    pub notes: Vec<Note>,
    /// Why part of the submission could not be read. An exercise whose answer may be in that part
    /// is not graded.
    pub obstacle: Option<Problem>,
}

impl Submission {
    /// Makes a submission of files that are already in memory, such as a pack's own.
    pub fn of(files: Files) -> Submission {
        Submission {
            tree: Arc::new(FileTree::of(files)),
            ..Submission::default()
        }
    }

    /// Reads a file, a folder or an archive. Skips the `excluded` paths, such as the pack's, which
    /// may lie inside it.
    pub fn read(path: &Path, languages: &[Arc<Language>], excluded: &[PathBuf]) -> Submission {
        if !path.is_dir() {
            return Submission::read_one_file(path, languages, excluded);
        }
        let mut collector = Collector::default();
        let outcome = read_folder(&mut collector, path, excluded);
        collector.finish(outcome).into()
    }

    /// Reads an archive or a single file. A source brings along the neighbours that it may need.
    fn read_one_file(path: &Path, languages: &[Arc<Language>], excluded: &[PathBuf]) -> Submission {
        let name = file_name_of(path);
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
            let neighbourhood = Neighbourhood::of(path, data, language, excluded);
            submission = Submission::of(neighbourhood.files);
            submission.named = Some(neighbourhood.named);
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
