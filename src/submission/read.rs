//! Reads a submission into memory, within limits. Nothing of it is ever written by its own name.

use super::{
    Submission, archive,
    litter::{MARKERS, is_litter, marked_by},
};
use crate::language::project::FileTree;
use crate::model::{Blob, Files, Note, Problem, extension, folder_of, text};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

pub const MAX_FILES: usize = 2000;
pub const MAX_TOTAL_MIB: u64 = 64;
const MAX_ARCHIVE_NESTING: usize = 3;
const MAX_FOLDER_DEPTH: usize = 32;
const MAX_MARKED: usize = 500;
const MAX_NOTES: usize = 20;

/// Accents composed, as they would be typed.
pub fn tidy(name: &str) -> String {
    name.nfc().collect()
}

pub fn name_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    tidy(&str::from_utf8(bytes).map_or_else(|_| text::Decoded::new(bytes).text, String::from))
}

#[derive(Default)]
pub struct Reader<'a> {
    /// Folders inside the submission that are not part of it, such as the pack.
    excluded: &'a [PathBuf],
    keeps_archives: bool,
    loose: Files,
    /// The files of each archive, by the archive's name.
    unpacked: BTreeMap<String, Files>,
    /// The archive being unpacked.
    archive: Option<String>,
    /// How the paths begin that belong to a venv or a build cache.
    marked: Vec<String>,
    count: usize,
    bytes: u64,
    notes: Vec<Note>,
    obstacle: Option<Problem>,
}

impl<'a> Reader<'a> {
    pub fn new(excluded: &'a [PathBuf]) -> Self {
        Reader {
            excluded,
            ..Reader::default()
        }
    }

    /// Unpacks only the outermost archive, since those inside it are different students'.
    pub fn keeping_archives(self) -> Self {
        Reader {
            keeps_archives: true,
            ..self
        }
    }

    pub fn finish(mut self, outcome: Result<(), Problem>) -> Submission {
        let mut tree = FileTree {
            files: std::mem::take(&mut self.loose),
            ..FileTree::default()
        };
        for (archive, files) in self.archives_kept_apart() {
            let mut is_outdone = false;
            for (path, data) in files.into_iter().filter(|(path, _)| self.wants(path)) {
                match tree.files.get(&path) {
                    Some(loose) => is_outdone |= *loose != data,
                    None => {
                        tree.unpacked.insert(path.clone());
                        tree.files.insert(path, data);
                    }
                }
            }
            if is_outdone {
                self.note(Note::LooseFilesWin { file: archive });
            }
        }
        tree.files.retain(|path, _| !self.is_marked(path));
        Submission {
            tree: Arc::new(tree),
            notes: self.notes,
            obstacle: outcome.err().or(self.obstacle),
            ..Submission::default()
        }
    }

    /// Archives that hold different files under one name each get a folder of their own.
    fn archives_kept_apart(&mut self) -> BTreeMap<String, Files> {
        let mut archives = std::mem::take(&mut self.unpacked);
        let mut seen = BTreeMap::new();
        let mut all = archives.values().flatten();
        if all.all(|(path, data)| *seen.entry(path).or_insert(data) == data) {
            return archives;
        }
        for (archive, files) in &mut archives {
            files.retain(|path, _| self.wants(path));
            let outer = folder_of(archive);
            let moved = files.iter().map(|(path, data)| {
                let inner = path.strip_prefix(outer).unwrap_or(path);
                (format!("{archive}/{inner}"), data.clone())
            });
            *files = moved.collect();
        }
        archives
    }

    pub fn note(&mut self, note: Note) {
        if self.notes.len() < MAX_NOTES {
            self.notes.push(note);
        }
    }

    /// Takes note of a file that marks others as litter.
    pub fn notice(&mut self, name: &str) {
        if self.marked.len() < MAX_MARKED {
            self.marked.extend(marked_by(name));
        }
    }

    /// Whether the file is worth reading.
    pub fn wants(&self, name: &str) -> bool {
        !is_litter(name) && !self.is_marked(name)
    }

    fn is_marked(&self, name: &str) -> bool {
        self.marked.iter().any(|start| name.starts_with(start))
    }

    /// Refuses a file before it is read, if it would take the submission past its limit.
    pub fn admit(&mut self, container: &str, size: u64) -> Result<(), Problem> {
        self.bytes = self.bytes.saturating_add(size);
        match self.bytes <= MAX_TOTAL_MIB << 20 {
            true => Ok(()),
            false => Err(Problem::TooLarge {
                file: container.into(),
                mib: MAX_TOTAL_MIB,
            }),
        }
    }

    pub fn add(&mut self, name: &str, data: Blob, nesting: usize) -> Result<(), Problem> {
        let file = text::shorten(name, 200);
        if name.matches('/').count() > MAX_FOLDER_DEPTH {
            return Err(Problem::TooDeep {
                file,
                limit: MAX_FOLDER_DEPTH,
            });
        }
        if archive::is_archive(name) && !(self.keeps_archives && nesting > 0) {
            if nesting >= MAX_ARCHIVE_NESTING {
                return Err(Problem::TooDeep {
                    file,
                    limit: MAX_ARCHIVE_NESTING,
                });
            }
            let outer = self.archive.replace(name.into());
            let outcome = archive::unpack(self, name, &data, nesting + 1);
            self.archive = outer;
            return match outcome {
                // The rest is still read: the program itself may lie beside it.
                Err(problem @ Problem::UnsupportedArchive { .. }) => {
                    self.obstacle = Some(problem);
                    Ok(())
                }
                outcome => outcome.map(|()| self.note(Note::Unpacked { file })),
            };
        }
        self.count += 1;
        if self.count > MAX_FILES {
            return Err(Problem::TooManyFiles {
                file,
                limit: MAX_FILES,
            });
        }
        let files = match &self.archive {
            Some(archive) => self.unpacked.entry(archive.clone()).or_default(),
            None => &mut self.loose,
        };
        files.insert(name.into(), data);
        Ok(())
    }

    pub fn file(&mut self, path: &Path, name: &str) -> Result<(), Problem> {
        let unreadable = |error: std::io::Error| Problem::Unreadable {
            file: name.into(),
            cause: error.kind().to_string(),
        };
        let size = path.metadata().map_err(unreadable)?.len();
        let is_document = [
            "pdf", "mp4", "mov", "mkv", "docx", "pptx", "exe", "png", "jpg",
        ]
        .contains(&extension(name).as_str());
        if is_document && size > 4 << 20 {
            self.note(Note::LargeFileIgnored { file: name.into() });
            return Ok(());
        }
        self.admit(name, size)?;
        self.add(name, fs::read(path).map_err(unreadable)?.into(), 0)
    }

    pub fn folder(&mut self, root: &Path) -> Result<(), Problem> {
        let root = root.canonicalize().unwrap_or(root.into());
        let inner = |path: &Path| name_of(path.strip_prefix(&root).unwrap_or(path));
        let mut walk = WalkDir::new(&root)
            .sort_by(|a, b| a.file_name().cmp(b.file_name()))
            .into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.map_err(|error| Problem::Unreadable {
                file: error.path().map(inner).unwrap_or_default(),
                cause: error
                    .io_error()
                    .map_or(String::new(), |error| error.kind().to_string()),
            })?;
            let path = entry.path();
            let name = inner(path);
            let is_excluded = self.excluded.iter().any(|excluded| excluded == path);
            if entry.file_type().is_dir() {
                let markers = MARKERS.iter().map(|marker| path.join(marker.name));
                for marker in markers.filter(|marker| marker.exists()) {
                    self.notice(&inner(&marker));
                }
                if entry.depth() > 0 && (is_excluded || !self.wants(&format!("{name}/"))) {
                    walk.skip_current_dir();
                }
            } else if is_excluded || !self.wants(&name) {
                continue;
            } else if entry.file_type().is_symlink() && !self.stays_inside(path, &root) {
                self.note(Note::LinkIgnored { file: name });
            } else if path.is_file() {
                self.file(path, &name)?;
            }
        }
        Ok(())
    }

    /// Whether a link leads to one of the submission's own files.
    fn stays_inside(&self, link: &Path, root: &Path) -> bool {
        let Ok(real) = link.canonicalize() else {
            return false;
        };
        let mut excluded_inside = self.excluded.iter().filter(|path| path.starts_with(root));
        real.is_file() && real.starts_with(root) && !excluded_inside.any(|it| real.starts_with(it))
    }
}
