//! One program's source, decoded and ready to build. `submission` makes it from what was handed in.

use super::{
    blob::{Blob, Files},
    digest::Digest,
    language::Language,
};
use std::{borrow::Cow, sync::Arc};

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub language: Arc<Language>,
    /// The path in `files` of the file that starts it.
    pub main: String,
    /// The file whose functions are called, where that is not `main`.
    pub library: Option<String>,
    /// The sources that the compiler is given beside `main`.
    pub linked: Vec<String>,
    pub files: Files,
    /// For a notebook, the line at which each code cell starts.
    pub cells: Vec<usize>,
    /// Where its sources were found. They make no difference to how it runs.
    pub origins: Vec<String>,
}

impl Source {
    /// A program of one file.
    pub fn single(language: &Arc<Language>, stem: &str, text: &str) -> Source {
        let main = language.file_named(stem);
        let files = Files::from([(main.clone(), text.into())]);
        Source {
            language: language.clone(),
            main,
            files,
            ..Source::default()
        }
    }

    /// Equal for programs that must behave alike.
    pub fn digest(&self) -> Digest {
        Digest::default()
            .data(&*self.language)
            .data(&(&self.main, &self.library, &self.linked, &self.cells))
            .files(&self.files)
    }

    pub fn is_notebook(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The same files, seen from the one whose functions are called.
    pub fn as_library(&self) -> Source {
        let mut source = self.clone();
        if let Some(library) = &self.library {
            source.main = library.clone();
            source.cells.clear();
        }
        source
    }

    /// The text of the file that starts it.
    pub fn text(&self) -> Cow<'_, str> {
        self.files
            .get(&self.main)
            .map(Blob::text)
            .unwrap_or_default()
    }

    /// The same program, with another text in the file that starts it.
    pub fn with_text(&self, text: &str) -> Source {
        let mut source = self.clone();
        source.files.insert(self.main.clone(), text.into());
        source
    }
}
