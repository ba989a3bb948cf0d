//! Reads and validates a pack, from disk or from the binary, and stores its goldens.

mod conflicts;
mod exercise;
pub mod golden;
mod languages;
mod pairs;
mod public;
mod raw;
mod reader;
mod rubric;
pub mod scaffold;
mod store;

pub use public::public;
pub use raw::schema;
pub use rubric::is_id;
pub use store::Store;

use crate::model::{Error, Exercise, Files, Mistake, Recipe, Result, Sample, text};
use reader::{Document, did_you_mean};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

const FORMAT: u64 = 1;

/// Finds the mistakes in a recipe's templates and calls, so that they are listed with the rest.
pub type Lint = fn(&Recipe) -> Option<Mistake>;

#[derive(Clone)]
pub struct Pack {
    pub root: Store,
    languages: languages::Table,
    readable: Vec<PathBuf>,
    programs: Arc<Files>,
    /// The text of `gabarito.toml`.
    settings: String,
    lint: Lint,
}

impl Pack {
    pub fn bundled() -> Store {
        Store::Bundled(PathBuf::new())
    }

    pub fn open(root: Store, lint: Lint) -> Result<Pack> {
        let mut programs = root.join("reference").files()?;
        if !programs.contains_key("kit/mod.rs") {
            let kit = Pack::bundled().join("reference/kit").files()?;
            programs.extend(
                kit.into_iter()
                    .map(|(name, data)| (format!("kit/{name}"), data)),
            );
        }
        let languages = languages::Table::built_in();
        let settings = text::clean(&root.join("gabarito.toml").read()?.unwrap_or_default());
        let programs = Arc::new(programs);
        let mut pack = Pack {
            root,
            languages,
            readable: Vec::new(),
            programs,
            settings,
            lint,
        };
        let Some(mut document) = Document::open(&pack.root.join("gabarito.toml"))? else {
            return Ok(pack);
        };
        let file: raw::PackFile = document.read()?;
        exercise::check_format(file.format, &file.spans, &mut document);
        pack.languages.change(
            file.language.unwrap_or_default(),
            &file.spans,
            &mut document,
        );
        pack.readable = pack.paths(file.readable);
        document.finish(pack)
    }

    fn paths(&self, written: Option<Vec<String>>) -> Vec<PathBuf> {
        let root = self.root.on_disk().cloned().unwrap_or_default();
        written
            .into_iter()
            .flatten()
            .map(|path| root.join(path))
            .collect()
    }

    pub fn languages(&self) -> Vec<Arc<crate::model::Language>> {
        self.languages.languages()
    }

    pub fn ids(&self) -> Vec<String> {
        let cases = self.root.join("cases");
        let is_exercise = |name: &String| {
            let folder = cases.join(name);
            pairs::any(&folder)
                || folder
                    .list()
                    .iter()
                    .any(|(name, _)| name.starts_with("exercise.") || name == "golden")
        };
        cases
            .list()
            .into_iter()
            .filter(|(_, is_folder)| *is_folder)
            .map(|(name, _)| name)
            .filter(is_exercise)
            .collect()
    }

    /// The exercises that `-e` names, or all of them.
    pub fn exercises(&self, selectors: &[String]) -> Result<Vec<Exercise>> {
        let ids = self.ids();
        if selectors.is_empty() && ids.is_empty() {
            let mistake = Mistake::new(format!(
                "{} holds no exercise",
                self.root.join("cases").label()
            ));
            return Err(mistake
                .help("add one with `gabarito new ID`, or name another pack with --pack")
                .into());
        }
        let wanted = if selectors.is_empty() {
            &ids
        } else {
            selectors
        };
        let mut seen = BTreeSet::new();
        let once = wanted.iter().filter(|selector| seen.insert(*selector));
        let mut exercises = Error::gather(once.map(|selector| self.exercise(selector, &ids)))?;
        let mut taken = BTreeSet::new();
        if let Some(twice) = exercises
            .iter()
            .find(|exercise| !taken.insert(&exercise.id))
        {
            return Err(Error::Usage(format!(
                "two exercises are called `{}`",
                twice.id
            )));
        }
        // A folder named by its path has nothing to do with the pack's other exercises.
        let graded = keys_of(taken.into_iter());
        let in_pack = keys_of(
            ids.iter()
                .chain(exercises.iter().map(|exercise| &exercise.id)),
        );
        for exercise in &mut exercises {
            let is_in_pack = ids.binary_search(&exercise.selector).is_ok();
            exercise.rivals = if is_in_pack {
                in_pack.clone()
            } else {
                graded.clone()
            };
        }
        Ok(exercises)
    }

    /// The exercise as it was when it was last blessed, if that can be told.
    pub fn as_blessed(&self, exercise: &Exercise) -> Option<Exercise> {
        let home = self.home_of(&exercise.selector, &self.ids()).ok()?;
        exercise::as_blessed(&home, &self.folder(exercise), exercise)
    }

    fn exercise(&self, selector: &String, ids: &[String]) -> Result<Exercise> {
        if ids.binary_search(selector).is_ok() {
            return exercise::load(
                self,
                &self.root.join("cases").join(selector),
                selector,
                selector,
            );
        }
        let home = self.home_of(selector, ids)?;
        let path = Path::new(selector).canonicalize().unwrap_or_default();
        let id = path.file_name().unwrap_or_default().to_string_lossy();
        exercise::load(&home, &Store::Disk(selector.into()), &id, selector)
    }

    /// The pack whose references and languages an exercise has.
    fn home_of(&self, selector: &String, ids: &[String]) -> Result<Pack> {
        if ids.binary_search(selector).is_ok() {
            return Ok(self.clone());
        }
        let Some(path) = Path::new(selector)
            .canonicalize()
            .ok()
            .filter(|path| path.is_dir())
        else {
            let help = did_you_mean(selector, ids.iter().map(String::as_str)).unwrap_or_default();
            return Err(Error::Usage(format!(
                "no exercise or folder is called `{selector}`; {help}"
            )));
        };
        match path
            .parent()
            .filter(|parent| parent.ends_with("cases"))
            .and_then(Path::parent)
        {
            Some(root) => Pack::open(Store::Disk(root.into()), self.lint),
            None => Ok(Pack {
                programs: Arc::default(),
                ..self.clone()
            }),
        }
    }

    /// The folder that an exercise came from.
    pub fn folder(&self, exercise: &Exercise) -> Store {
        exercise
            .folder
            .clone()
            .map_or_else(|| self.root.join("cases").join(&exercise.id), Store::Disk)
    }

    pub fn samples(&self, exercise: &Exercise) -> Result<Vec<Sample>> {
        exercise::samples(&self.folder(exercise))
    }
}

fn keys_of<'a>(ids: impl Iterator<Item = &'a String>) -> Arc<BTreeSet<String>> {
    Arc::new(
        ids.map(|id| text::name_key(&text::name_parts(id)))
            .collect(),
    )
}

#[cfg(test)]
pub fn parse_for_tests(bytes: &[u8]) -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("exercise.toml"), bytes).unwrap();
    let pack = Pack::open(Store::Disk(folder.path().into()), crate::generate::lint)?;
    exercise::load(&pack, &pack.root, "any", "any").map(drop)
}
