//! The one place that finds and decodes a student's files: folders, notebooks and archives.

mod archive;
mod find;
mod notebook;
mod read;
mod roster;
mod source;

pub use find::Found;
pub use roster::{Roster, Student};
pub use source::program;

use crate::model::{Files, Note, Problem};

/// The files that one student handed in, without litter, and with archives unpacked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Submission {
    files: Files,
    /// The file that was named on the command line, whatever it is called.
    named: Option<String>,
    pub notes: Vec<Note>,
    /// Why not all of it could be read. It is then not graded.
    pub obstacle: Option<Problem>,
}

impl Submission {
    pub fn of(files: Files) -> Self {
        Submission { files, ..Submission::default() }
    }
}

#[cfg(test)]
pub fn parse_for_tests(name: &str, bytes: &[u8]) {
    let mut reader = read::Reader::new(&[]);
    let _ = reader.add(name, bytes.into(), 0);
    let _ = notebook::convert(&String::from_utf8_lossy(bytes));
}
