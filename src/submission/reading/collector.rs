//! Gathers the files of one submission as they are read, and holds them to the limits.

use super::{
    archive::{is_archive, unpack},
    destination::Destination,
    limits::{
        MAX_ARCHIVE_NESTING, MAX_FILES, MAX_FOLDER_DEPTH, MAX_SHOWN_PATH_CHARS, MAX_TOTAL_MIB, MIB,
        too_large,
    },
    litter::LitterFilter,
    merge::merge,
};
use crate::language::project::{FileTree, depth};
use crate::model::{Blob, Files, Note, Problem, text::shorten};
use std::{collections::BTreeMap, mem};

const MAX_NOTES: usize = 20;

#[derive(Default)]
pub struct Collector {
    /// Whether an archive inside another is kept as a plain file.
    keeps_inner_archives: bool,
    /// The paths of the archives being unpacked, the innermost last.
    open_archives: Vec<String>,
    /// The files that were in no archive.
    loose: Files,
    /// The files of each archive, by the archive's path.
    unpacked: BTreeMap<String, Files>,
    litter: LitterFilter,
    file_count: usize,
    reserved_bytes: u64,
    notes: Vec<Note>,
    /// The problem of the last archive whose format cannot be unpacked, such as a `.rar`.
    unsupported: Option<Problem>,
}

/// The files that could be read, with the notes made on the way.
pub struct Collected {
    pub tree: FileTree,
    pub notes: Vec<Note>,
    /// Why some files may be missing from `tree`.
    pub obstacle: Option<Problem>,
}

impl Collector {
    /// Makes a collector for a whole class. It unpacks only the outer archive, since the inner ones
    /// belong to different students.
    pub fn keeping_inner_archives() -> Collector {
        Collector {
            keeps_inner_archives: true,
            ..Collector::default()
        }
    }

    /// Merges the files into one tree. `outcome` is how the reading ended: its error becomes the
    /// obstacle.
    pub fn finish(mut self, outcome: Result<(), Problem>) -> Collected {
        let loose = mem::take(&mut self.loose);
        let unpacked = mem::take(&mut self.unpacked);
        let merged = merge(loose, unpacked, &self.litter);
        for file in merged.overridden_archives {
            self.note(Note::LooseFilesWin { file });
        }
        Collected {
            tree: merged.tree,
            notes: self.notes,
            obstacle: outcome.err().or(self.unsupported),
        }
    }

    fn add_archive(&mut self, path: &str, data: &[u8]) -> Result<(), Problem> {
        let file = shorten(path, MAX_SHOWN_PATH_CHARS);
        if self.open_archives.len() >= MAX_ARCHIVE_NESTING {
            let limit = MAX_ARCHIVE_NESTING;
            return Err(Problem::TooDeep { file, limit });
        }
        self.open_archives.push(path.into());
        let outcome = unpack(self, path, data);
        self.open_archives.pop();
        match outcome {
            Ok(()) => self.note(Note::Unpacked { file }),
            // Reading goes on, since the program may lie beside this archive.
            Err(problem @ Problem::UnsupportedArchive { .. }) => self.unsupported = Some(problem),
            Err(problem) => return Err(problem),
        }
        Ok(())
    }

    fn add_plain_file(&mut self, path: &str, data: Blob) -> Result<(), Problem> {
        self.file_count += 1;
        if self.file_count > MAX_FILES {
            return Err(Problem::TooManyFiles {
                file: shorten(path, MAX_SHOWN_PATH_CHARS),
                limit: MAX_FILES,
            });
        }
        let files = match self.open_archives.last() {
            Some(archive) => self.unpacked.entry(archive.clone()).or_default(),
            None => &mut self.loose,
        };
        files.insert(path.into(), data);
        Ok(())
    }
}

impl Destination for Collector {
    fn notice(&mut self, path: &str) {
        self.litter.notice(path);
    }

    fn wants(&self, path: &str) -> bool {
        self.litter.lets_through(path)
    }

    fn reserve(&mut self, container: &str, size: u64) -> Result<(), Problem> {
        self.reserved_bytes = self.reserved_bytes.saturating_add(size);
        if self.reserved_bytes > MAX_TOTAL_MIB * MIB {
            return Err(too_large(container));
        }
        Ok(())
    }

    fn add(&mut self, path: &str, data: Blob) -> Result<(), Problem> {
        if depth(path) > MAX_FOLDER_DEPTH {
            return Err(Problem::TooDeep {
                file: shorten(path, MAX_SHOWN_PATH_CHARS),
                limit: MAX_FOLDER_DEPTH,
            });
        }
        let is_kept_packed = self.keeps_inner_archives && !self.open_archives.is_empty();
        if is_archive(path) && !is_kept_packed {
            self.add_archive(path, &data)
        } else {
            self.add_plain_file(path, data)
        }
    }

    fn note(&mut self, note: Note) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(note);
        }
    }
}
