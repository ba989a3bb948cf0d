//! What every exercise takes from the pack that it lives in: `gabarito.toml` and `reference/`.

use super::{format::check_format, keys::PackFile, languages::LanguageTable, store::Store};
use crate::model::{Exercise, Files, Mistake, Recipe, Result, prefixed, text};
use crate::reader::Document;
use std::{path::PathBuf, sync::Arc};

/// Finds a mistake in a recipe's templates or calls, so that it is listed with the rest. It is
/// handed in because it belongs to `generate`, which this module does not import.
pub type Lint = fn(&Recipe, &Exercise) -> Option<Mistake>;

/// What all of a pack's exercises share. It is read once, when the pack is opened.
#[derive(Clone)]
pub struct PackShared {
    /// The pack's folder; empty for the bundled pack.
    root: PathBuf,
    /// The raw text of `gabarito.toml`, or empty if there is none. It is kept only to be hashed
    /// into each rubric's record; what it sets is in `languages` and `readable`.
    pub settings_text: String,
    pub languages: LanguageTable,
    /// Further paths that programs may read.
    pub readable: Vec<PathBuf>,
    /// Everything under `reference/`: references, judges, generators, and the kit (the Rust helpers
    /// in `kit/`, which drivers and judges are built with).
    pub programs: Arc<Files>,
    pub lint: Lint,
}

impl PackShared {
    pub fn open(root: &Store, lint: Lint) -> Result<PackShared> {
        let mut shared = PackShared {
            root: root.on_disk().cloned().unwrap_or_default(),
            settings_text: String::new(),
            languages: LanguageTable::built_in(),
            readable: Vec::new(),
            programs: Arc::new(read_programs(root)?),
            lint,
        };
        let settings_file = root.join("gabarito.toml");
        if let Some(bytes) = settings_file.read()? {
            shared.settings_text = text::clean(&bytes);
            shared.apply_settings(Document::new(&settings_file.label(), &bytes))?;
        }
        Ok(shared)
    }

    fn apply_settings(&mut self, mut document: Document) -> Result<()> {
        let file: PackFile = document.read()?;
        check_format(file.format, &file.spans, &mut document);
        if let Some(changes) = file.language {
            self.languages.change(changes, &file.spans, &mut document);
        }
        self.readable = self.resolve_readable(&file.readable.unwrap_or_default());
        document.finish()
    }

    /// Turns the entries of a `readable` key, which are relative to the pack's folder, into paths.
    pub fn resolve_readable(&self, paths: &[String]) -> Vec<PathBuf> {
        paths.iter().map(|path| self.root.join(path)).collect()
    }

    /// Returns the same settings with an empty `reference/`, for an exercise folder that is in no
    /// pack. References are found by id, so such a folder would otherwise take the reference of a
    /// pack's exercise that happens to have its name.
    pub fn without_programs(&self) -> PackShared {
        PackShared {
            programs: Arc::default(),
            ..self.clone()
        }
    }
}

/// Reads the pack's `reference/`. A pack that has no `kit/` there gets the one in the binary.
fn read_programs(root: &Store) -> Result<Files> {
    let mut programs = root.join("reference").files()?;
    if !programs.contains_key("kit/mod.rs") {
        let kit = Store::Bundled("reference/kit".into()).files()?;
        programs.extend(prefixed(kit, "kit/"));
    }
    Ok(programs)
}
