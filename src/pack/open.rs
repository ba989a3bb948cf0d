//! An open pack: which exercises it holds, and which of them a command asks for.
//!
//! A selector is what follows `-e`. It is the id of one of the pack's exercises or, failing that,
//! the path of an exercise's folder anywhere on disk.

use super::{
    exercise::{self, ExerciseFolder},
    home::{Home, Lint},
    pairs,
    reader::did_you_mean,
    samples,
    store::Store,
};
use crate::model::{
    Error, Exercise, Language, Mistake, Result, Sample,
    text::{name_key, name_parts},
};
use itertools::Itertools;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone)]
pub struct Pack {
    pub root: Store,
    home: Home,
}

impl Pack {
    /// The root of the pack that is embedded in the binary.
    pub fn bundled() -> Store {
        Store::Bundled(PathBuf::new())
    }

    /// Reads what the exercises share. Each exercise is read only when it is asked for.
    pub fn open(root: Store, lint: Lint) -> Result<Pack> {
        let home = Home::open(&root, lint)?;
        Ok(Pack { root, home })
    }

    pub fn languages(&self) -> Vec<Arc<Language>> {
        self.home.languages.languages()
    }

    /// The ids of its exercises, sorted.
    pub fn ids(&self) -> Vec<String> {
        let cases = self.cases();
        let mut ids = cases.folder_names();
        ids.retain(|id| is_exercise(&cases.join(id)));
        ids
    }

    /// The exercises that the selectors name; with no selector, all of the pack's.
    pub fn exercises(&self, selectors: &[String]) -> Result<Vec<Exercise>> {
        let ids = self.ids();
        let wanted = if selectors.is_empty() {
            &ids
        } else {
            selectors
        };
        if wanted.is_empty() {
            let message = format!("{} holds no exercise", self.cases().label());
            let help = "add one with `gabarito new ID`, or name another pack with --pack";
            return Err(Mistake::new(message).help(help).into());
        }
        let each_once = wanted.iter().unique();
        let mut exercises = Error::gather(each_once.map(|selector| self.load(selector, &ids)))?;
        if let Some(id) = exercises.iter().map(|it| &it.id).duplicates().next() {
            return Err(Error::usage(format!("two exercises are called `{id}`")));
        }
        set_rivals(&mut exercises, &ids);
        Ok(exercises)
    }

    /// The exercise as it was when it was last blessed, if that can be told.
    pub fn as_blessed(&self, exercise: &Exercise) -> Option<Exercise> {
        let home = self.home_of(&exercise.selector, &self.ids()).ok()?;
        let folder = ExerciseFolder {
            store: self.folder(exercise),
            id: &exercise.id,
            selector: &exercise.selector,
        };
        exercise::load_as_blessed(&home, &folder, exercise)
    }

    /// The folder that an exercise came from.
    pub fn folder(&self, exercise: &Exercise) -> Store {
        match &exercise.folder {
            Some(path) => Store::Disk(path.clone()),
            None => self.cases().join(&exercise.id),
        }
    }

    /// The folders that hold the cases, which are no part of a submission that surrounds them.
    pub fn own_folders(&self, exercises: &[Exercise]) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        if let Some(root) = self.root.on_disk() {
            folders.extend([root.clone(), root.join("cases"), root.join("reference")]);
        }
        folders.extend(
            exercises
                .iter()
                .filter_map(|exercise| exercise.folder.clone()),
        );
        folders
            .iter()
            .filter_map(|folder| folder.canonicalize().ok())
            .collect()
    }

    pub fn samples(&self, exercise: &Exercise) -> Result<Vec<Sample>> {
        samples::read_all(&self.folder(exercise))
    }

    fn cases(&self) -> Store {
        self.root.join("cases")
    }

    fn load(&self, selector: &String, ids: &[String]) -> Result<Exercise> {
        if is_among(selector, ids) {
            let folder = ExerciseFolder {
                store: self.cases().join(selector),
                id: selector,
                selector,
            };
            return exercise::load(&self.home, &folder);
        }
        let home = self.home_of(selector, ids)?;
        // The path may be `.`, whose name shows only once it is resolved.
        let path = Path::new(selector).canonicalize().unwrap_or_default();
        let folder = ExerciseFolder {
            store: Store::Disk(selector.into()),
            id: &path.file_name().unwrap_or_default().to_string_lossy(),
            selector,
        };
        exercise::load(&home, &folder)
    }

    /// A folder in some pack's `cases/` is at home in that pack. Any other folder has this pack's
    /// settings, but none of its references.
    fn home_of(&self, selector: &String, ids: &[String]) -> Result<Home> {
        if is_among(selector, ids) {
            return Ok(self.home.clone());
        }
        let folder = match Path::new(selector).canonicalize() {
            Ok(path) if path.is_dir() => path,
            _ => return Err(unknown_selector(selector, ids)),
        };
        match pack_around(&folder) {
            Some(root) => Home::open(&Store::Disk(root.into()), self.home.lint),
            None => Ok(self.home.without_programs()),
        }
    }
}

/// A folder with a misnamed or lost `exercise.toml` counts too. Loading it then tells the author
/// so, where skipping it would not.
fn is_exercise(folder: &Store) -> bool {
    if pairs::has_inputs(folder) {
        return true;
    }
    let names = folder.names();
    names
        .iter()
        .any(|name| name.starts_with("exercise.") || name == "golden")
}

fn is_among(selector: &String, sorted_ids: &[String]) -> bool {
    sorted_ids.binary_search(selector).is_ok()
}

/// `course` of `course/cases/sum`.
fn pack_around(folder: &Path) -> Option<&Path> {
    let parent = folder.parent()?;
    if !parent.ends_with("cases") {
        return None;
    }
    parent.parent()
}

fn unknown_selector(selector: &str, ids: &[String]) -> Error {
    let help = did_you_mean(selector, ids.iter().map(String::as_str)).unwrap_or_default();
    let message = format!("no exercise or folder is called `{selector}`; {help}");
    Error::usage(message)
}

/// Tells each exercise which others a student's file might be meant for. A folder that is named by
/// its path has nothing to do with the pack's exercises, unless they are graded with it.
fn set_rivals(exercises: &mut [Exercise], ids: &[String]) {
    let graded: BTreeSet<String> = exercises.iter().map(|it| key_of(&it.id)).collect();
    let mut all = graded.clone();
    all.extend(ids.iter().map(|id| key_of(id)));
    let graded = Arc::new(graded);
    let all = Arc::new(all);
    for exercise in exercises {
        exercise.rivals = if is_among(&exercise.selector, ids) {
            all.clone()
        } else {
            graded.clone()
        };
    }
}

fn key_of(id: &str) -> String {
    name_key(&name_parts(id))
}

/// Loads an exercise whose `exercise.toml` has these bytes.
#[cfg(test)]
pub fn parse_for_tests(bytes: &[u8]) -> Result<()> {
    let temporary = tempfile::tempdir().unwrap();
    std::fs::write(temporary.path().join("exercise.toml"), bytes).unwrap();
    let folder = ExerciseFolder {
        store: Store::Disk(temporary.path().into()),
        id: "any",
        selector: "any",
    };
    let home = Home::open(&folder.store, crate::generate::lint)?;
    exercise::load(&home, &folder)?;
    Ok(())
}
