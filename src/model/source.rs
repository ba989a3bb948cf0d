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
    /// The path in `files` of the file that starts the program.
    pub main: String,
    /// The file whose functions are called, where that is not `main`.
    pub library: Option<String>,
    /// The sources that the compiler is given beside `main`.
    pub linked: Vec<String>,
    /// Where the whole program starts, if that is a provided file in place of `main`.
    pub entry: Option<Entry>,
    pub files: Files,
    /// The line at which each code cell of a notebook starts. Empty for any other source.
    pub cells: Vec<usize>,
    /// The paths at which the sources were found. They make no difference to how the program runs.
    pub origins: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub main: String,
    pub linked: Vec<String>,
}

impl Source {
    /// Makes a program of one file, called `stem` with the language's usual ending.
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

    /// Returns a digest that is equal for programs that must behave alike.
    pub fn digest(&self) -> Digest {
        let digest = Digest::default()
            .data(&*self.language)
            .data(&(&self.main, &self.library, &self.linked, &self.cells))
            .files(&self.files);
        match &self.entry {
            Some(entry) => digest.data(&(&entry.main, &entry.linked)),
            None => digest,
        }
    }

    pub fn is_notebook(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Returns a copy whose `main` is the file that starts the whole program.
    pub fn as_program(&self) -> Source {
        let mut source = self.clone();
        if let Some(entry) = source.entry.take() {
            source.main = entry.main;
            source.linked = entry.linked;
            source.cells.clear();
        }
        source
    }

    /// Returns a copy whose `main` is the file whose functions are called.
    pub fn as_library(&self) -> Source {
        let mut source = self.clone();
        source.entry = None;
        if let Some(library) = &self.library {
            source.main = library.clone();
            source.cells.clear();
            // The two change places, since the library may need what the other defines.
            if let Some(linked) = source.linked.iter_mut().find(|path| *path == library) {
                linked.clone_from(&self.main);
            }
        }
        source
    }

    /// Returns the text of the `main` file.
    pub fn text(&self) -> Cow<'_, str> {
        self.files
            .get(&self.main)
            .map(Blob::text)
            .unwrap_or_default()
    }

    /// Returns a copy with another text in the `main` file.
    pub fn with_text(&self, text: &str) -> Source {
        let mut source = self.clone();
        source.files.insert(self.main.clone(), text.into());
        source
    }
}
