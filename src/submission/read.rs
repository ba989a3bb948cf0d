//! Reads a submission into memory, within limits. Nothing of it is ever written by its own name.

use super::{Submission, archive};
use crate::model::*;
use std::{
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

const LITTER: [&str; 9] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
    "Thumbs.db",
    "desktop.ini",
    "CACHEDIR.TAG",
    "pyvenv.cfg",
];
/// A folder that holds one of these is a virtual environment or a build cache.
const MARKERS: [&str; 2] = ["pyvenv.cfg", "CACHEDIR.TAG"];

pub fn is_litter(path: &str) -> bool {
    path.split('/')
        .any(|part| part.starts_with('.') || part.ends_with('~') || LITTER.contains(&part))
}

/// Accents composed, as they would be typed.
pub fn tidy(name: &str) -> String {
    name.nfc().collect()
}

pub fn name_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    tidy(&str::from_utf8(bytes).map_or_else(|_| text::Decoded::new(bytes).text, String::from))
}

pub struct Reader<'a> {
    submission: Submission,
    /// Folders inside the submission that are not part of it, such as the pack.
    excluded: &'a [PathBuf],
    bytes: u64,
    marked: Vec<String>,
    keeps_archives: bool,
}

impl<'a> Reader<'a> {
    pub fn new(excluded: &'a [PathBuf]) -> Self {
        Reader {
            submission: Submission::default(),
            excluded,
            bytes: 0,
            marked: Vec::new(),
            keeps_archives: false,
        }
    }

    /// Unpacks only the outermost archive, since those inside it are different students'.
    pub fn keeping_archives(self) -> Self {
        Reader { keeps_archives: true, ..self }
    }

    pub fn finish(mut self, outcome: Result<(), Problem>) -> Submission {
        self.submission
            .files
            .retain(|path, _| !self.marked.iter().any(|folder| path.starts_with(folder)));
        Submission {
            obstacle: outcome.err().or(self.submission.obstacle.take()),
            ..self.submission
        }
    }

    pub fn note(&mut self, note: Note) {
        if self.submission.notes.len() < 20 {
            self.submission.notes.push(note);
        }
    }

    /// Whether the file is worth reading.
    pub fn wants(&mut self, name: &str) -> bool {
        if MARKERS.contains(&file_name(name)) && name.contains('/') && self.marked.len() < 100 {
            self.marked.push(folder_of(name).into());
        }
        !is_litter(name)
    }

    /// Refuses a file before it is read, if it would take the submission past its limit.
    pub fn admit(&mut self, container: &str, size: u64) -> Result<(), Problem> {
        self.bytes = self.bytes.saturating_add(size);
        match self.bytes <= MAX_TOTAL_MIB << 20 {
            true => Ok(()),
            false => Err(Problem::TooLarge { file: container.into(), mib: MAX_TOTAL_MIB }),
        }
    }

    pub fn add(&mut self, name: &str, data: Blob, nesting: usize) -> Result<(), Problem> {
        let file = text::shorten(name, 200);
        if name.matches('/').count() > MAX_FOLDER_DEPTH {
            return Err(Problem::TooDeep { file, limit: MAX_FOLDER_DEPTH });
        }
        if archive::is_archive(name) && !(self.keeps_archives && nesting > 0) {
            if nesting >= MAX_ARCHIVE_NESTING {
                return Err(Problem::TooDeep { file, limit: MAX_ARCHIVE_NESTING });
            }
            return match archive::unpack(self, name, &data, nesting + 1) {
                // The rest is still read: the program itself may lie beside it.
                Err(problem @ Problem::UnsupportedArchive { .. }) => {
                    self.submission.obstacle = Some(problem);
                    Ok(())
                }
                outcome => outcome.map(|()| self.note(Note::Unpacked { file })),
            };
        }
        if self.submission.files.len() >= MAX_FILES {
            return Err(Problem::TooManyFiles { file, limit: MAX_FILES });
        }
        self.submission.files.insert(name.into(), data);
        Ok(())
    }

    pub fn file(&mut self, path: &Path, name: &str) -> Result<(), Problem> {
        let unreadable = |error: std::io::Error| Problem::Unreadable {
            file: name.into(),
            cause: error.kind().to_string(),
        };
        let size = path.metadata().map_err(unreadable)?.len();
        let is_document = ["pdf", "mp4", "mov", "mkv", "docx", "pptx", "exe", "png", "jpg"]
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
        let excluded = self.excluded;
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_marked = entry.file_type().is_dir()
                && MARKERS.iter().any(|marker| entry.path().join(marker).exists());
            let is_excluded = excluded.iter().any(|path| path == entry.path());
            entry.depth() == 0
                || !(is_marked || is_excluded || is_litter(&entry.file_name().to_string_lossy()))
        };
        let walk = WalkDir::new(&root).sort_by(|a, b| a.file_name().cmp(b.file_name()));
        for entry in walk.into_iter().filter_entry(is_wanted) {
            let inner = |path: &Path| name_of(path.strip_prefix(&root).unwrap_or(path));
            let entry = entry.map_err(|error| Problem::Unreadable {
                file: error.path().map(inner).unwrap_or_default(),
                cause: error.io_error().map_or(String::new(), |error| error.kind().to_string()),
            })?;
            let stays_inside = |real: PathBuf| {
                real.is_file()
                    && real.starts_with(&root)
                    && !excluded
                        .iter()
                        .any(|path| path.starts_with(&root) && real.starts_with(path))
            };
            if entry.file_type().is_symlink()
                && !entry.path().canonicalize().is_ok_and(stays_inside)
            {
                self.note(Note::LinkIgnored { file: inner(entry.path()) });
            } else if entry.path().is_file() {
                self.file(entry.path(), &inner(entry.path()))?;
            }
        }
        Ok(())
    }

    /// A file given alone brings along the sources beside it that it imports.
    fn siblings(&mut self, path: &Path, language: &Language) -> Result<(), Problem> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        loop {
            let texts: Vec<String> =
                self.submission.files.values().map(|data| text::clean(data)).collect();
            let is_named = |entry: &walkdir::DirEntry| {
                let name = name_of(entry.file_name().as_ref());
                let is_excluded =
                    || entry.path().canonicalize().is_ok_and(|real| self.excluded.contains(&real));
                entry.depth() != 1
                    || (texts.iter().any(|text| language.imports(text, &name)) && !is_excluded())
            };
            let entries = WalkDir::new(folder)
                .max_depth(4)
                .into_iter()
                .filter_entry(is_named)
                .take(MAX_FILES)
                .flatten();
            let named = |entry: walkdir::DirEntry| {
                Some((name_of(entry.path().strip_prefix(folder).ok()?), entry.into_path()))
            };
            let mut more: Vec<_> =
                entries.filter(|entry| entry.file_type().is_file()).filter_map(named).collect();
            more.retain(|(name, _)| {
                language.owns(name) && extension(name) != "ipynb" && !is_litter(name)
            });
            more.retain(|(name, _)| !self.submission.files.contains_key(name));
            if more.is_empty() {
                return Ok(());
            }
            more.iter().try_for_each(|(name, path)| self.file(path, name))?;
        }
    }
}

impl Submission {
    /// Reads a file, a folder or an archive.
    pub fn read(path: &Path, languages: &[Arc<Language>], excluded: &[PathBuf]) -> Submission {
        let mut reader = Reader::new(excluded);
        let name = name_of(path.file_name().unwrap_or_default().as_ref());
        let outcome = if path.is_dir() {
            reader.folder(path)
        } else if !path.is_file() {
            Err(Problem::Unreadable { file: name, cause: "not a regular file".into() })
        } else {
            reader.submission.named = Some(name.clone()).filter(|name| !archive::is_archive(name));
            let language = super::find::language_of(&name, languages);
            reader
                .file(path, &name)
                .and_then(|()| language.map_or(Ok(()), |language| reader.siblings(path, language)))
        };
        reader.finish(outcome)
    }
}
