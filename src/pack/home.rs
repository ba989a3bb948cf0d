//! What every exercise takes from the pack that it lives in: `gabarito.toml` and `reference/`.

use super::{
    format::check_format, keys::PackFile, languages::LanguageTable, reader::Document, store::Store,
};
use crate::model::{Files, Mistake, Recipe, Result, prefixed, text};
use std::{path::PathBuf, sync::Arc};

/// Finds a mistake in a recipe's templates or calls, so that it is listed with the rest. It is
/// handed in because it belongs to `generate`, which this module does not import.
pub type Lint = fn(&Recipe) -> Option<Mistake>;

#[derive(Clone)]
pub struct Home {
    /// The pack's folder; empty for the bundled pack.
    root: PathBuf,
    /// The text of `gabarito.toml`; empty if there is none.
    pub settings: String,
    pub languages: LanguageTable,
    /// Further paths that programs may read.
    pub readable: Vec<PathBuf>,
    /// Everything under `reference/`, with the kit.
    pub programs: Arc<Files>,
    pub lint: Lint,
}

impl Home {
    pub fn open(root: &Store, lint: Lint) -> Result<Home> {
        let mut home = Home {
            root: root.on_disk().cloned().unwrap_or_default(),
            settings: String::new(),
            languages: LanguageTable::built_in(),
            readable: Vec::new(),
            programs: Arc::new(programs_of(root)?),
            lint,
        };
        let settings = root.join("gabarito.toml");
        if let Some(bytes) = settings.read()? {
            home.settings = text::clean(&bytes);
            home.apply(Document::new(&settings.label(), &bytes))?;
        }
        Ok(home)
    }

    fn apply(&mut self, mut document: Document) -> Result<()> {
        let file: PackFile = document.read()?;
        check_format(file.format, &file.spans, &mut document);
        if let Some(changes) = file.language {
            self.languages.change(changes, &file.spans, &mut document);
        }
        self.readable = self.resolve(&file.readable.unwrap_or_default());
        document.finish()
    }

    /// The paths of a `readable` key, which are written relative to the pack.
    pub fn resolve(&self, paths: &[String]) -> Vec<PathBuf> {
        paths.iter().map(|path| self.root.join(path)).collect()
    }

    pub fn without_programs(&self) -> Home {
        Home {
            programs: Arc::default(),
            ..self.clone()
        }
    }
}

/// A pack that has no copy of the kit gets the bundled one.
fn programs_of(root: &Store) -> Result<Files> {
    let mut programs = root.join("reference").files()?;
    if !programs.contains_key("kit/mod.rs") {
        let kit = Store::Bundled("reference/kit".into()).files()?;
        programs.extend(prefixed(kit, "kit/"));
    }
    Ok(programs)
}
