//! The one place that finds and decodes a student's files: folders, notebooks and archives.

mod archive;
mod candidates;
mod catalogue;
mod choose;
mod data;
mod decode;
mod facts;
mod find;
mod ipython;
mod litter;
mod names;
mod neighbours;
mod notebook;
mod read;
mod roster;
mod source;
mod unnamed;

pub use find::Finder;
pub use ipython::without_commands;
pub use roster::{Roster, Student};
pub use source::Unfit;

use crate::language::project::FileTree;
use crate::model::{Files, Language, Note, Problem};
use read::{Reader, name_of};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The files that one student handed in, without litter, and with archives unpacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submission {
    tree: Arc<FileTree>,
    /// The file that was named on the command line, whatever it is called.
    named: Option<String>,
    /// Whether it came from a platform that renames a file uploaded again, `a.py` to `a-1.py`.
    is_renumbered: bool,
    pub notes: Vec<Note>,
    /// Why not all of it could be read. It is then not graded.
    pub obstacle: Option<Problem>,
}

impl Submission {
    pub fn of(files: Files) -> Self {
        Submission {
            tree: Arc::new(FileTree {
                files,
                ..FileTree::default()
            }),
            ..Submission::default()
        }
    }

    /// Reads a file, a folder or an archive.
    pub fn read(path: &Path, languages: &[Arc<Language>], excluded: &[PathBuf]) -> Submission {
        let mut reader = Reader::new(excluded);
        if path.is_dir() {
            let outcome = reader.folder(path);
            return reader.finish(outcome);
        }
        let name = name_of(path.file_name().unwrap_or_default().as_ref());
        let outcome = if path.is_file() {
            reader.file(path, &name)
        } else {
            Err(Problem::Unreadable {
                file: name.clone(),
                cause: "not a regular file".into(),
            })
        };
        let mut submission = reader.finish(outcome);
        if let Some(data) = submission.tree.files.get(&name)
            && let Some(language) = decode::language_of(&name, languages)
        {
            let found = neighbours::around(path, data, language, excluded);
            submission = Submission {
                named: Some(found.named),
                ..Submission::of(found.files)
            };
        } else if !archive::is_archive(&name) {
            submission.named = Some(name);
        }
        submission
    }
}

#[cfg(test)]
pub fn parse_for_tests(name: &str, bytes: &[u8]) {
    let mut reader = Reader::new(&[]);
    let _ = reader.add(name, bytes.into(), 0);
    let _ = notebook::convert(&String::from_utf8_lossy(bytes));
    let _ = ipython::to_python(&String::from_utf8_lossy(bytes));
    let _ = unnamed::text_of_page(bytes);
}
