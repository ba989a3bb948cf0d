//! An open pack: which exercises it holds, and which of them a command asks for.
//!
//! A selector is what follows `-e`. It is the id of one of the pack's exercises or, failing that,
//! the path of an exercise's folder anywhere on disk.

use super::{
    exercise::{self, ExerciseFolder},
    pairs, samples,
    shared::{Lint, PackShared},
    store::Store,
};
use crate::model::{
    Error, Exercise, Language, Mistake, Result, Sample, stem,
    text::{name_key, name_parts},
};
use crate::reader::did_you_mean;
use itertools::Itertools;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone)]
pub struct Pack {
    pub root: Store,
    shared: PackShared,
}

impl Pack {
    /// Returns the root of the pack that is embedded in the binary.
    pub fn bundled() -> Store {
        Store::Bundled(PathBuf::new())
    }

    /// Reads what the exercises share. Each exercise is read only when it is asked for.
    pub fn open(root: Store, lint: Lint) -> Result<Pack> {
        let shared = PackShared::open(&root, lint)?;
        Ok(Pack { root, shared })
    }

    /// Opens another pack, with this one's checks.
    pub(super) fn with_root(&self, root: Store) -> Result<Pack> {
        Pack::open(root, self.shared.lint)
    }

    /// Whether the pack has an exercise, or even just a reference, that a new one would clash with.
    pub fn uses_id(&self, id: &str) -> bool {
        let names = [
            self.cases_folder().names(),
            self.root.join("reference").file_names(),
        ]
        .concat();
        names.iter().any(|name| stem(name).eq_ignore_ascii_case(id))
    }

    pub fn languages(&self) -> Vec<Arc<Language>> {
        self.shared.languages.languages()
    }

    /// Returns the ids of the pack's exercises, sorted.
    pub fn ids(&self) -> Vec<String> {
        let cases = self.cases_folder();
        let mut ids = cases.folder_names();
        ids.retain(|id| is_exercise(&cases.join(id)));
        ids
    }

    /// Loads the exercises that the selectors name or, with no selector, all of the pack's.
    pub fn exercises(&self, selectors: &[String]) -> Result<Vec<Exercise>> {
        let ids = self.ids();
        let wanted = if selectors.is_empty() {
            &ids
        } else {
            selectors
        };
        if wanted.is_empty() {
            let message = format!("{} holds no exercise", self.cases_folder().label());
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

    /// Loads the exercise as it was when it was last blessed, or `None` if that cannot be told.
    pub fn as_blessed(&self, exercise: &Exercise) -> Option<Exercise> {
        let shared = self.shared_for(&exercise.selector, &self.ids()).ok()?;
        let folder = ExerciseFolder {
            store: self.folder(exercise),
            id: &exercise.id,
            selector: &exercise.selector,
        };
        exercise::load_as_blessed(&shared, &folder, exercise)
    }

    /// Returns the folder that an exercise came from.
    pub fn folder(&self, exercise: &Exercise) -> Store {
        match &exercise.folder {
            Some(path) => Store::Disk(path.clone()),
            None => self.cases_folder().join(&exercise.id),
        }
    }

    /// Returns the canonical paths of the pack's and the exercises' folders. If a submitted folder
    /// happens to hold them, they are no part of the submission.
    pub fn own_folders(&self, exercises: &[Exercise]) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        if let Some(root) = self.root.origin() {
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

    fn cases_folder(&self) -> Store {
        self.root.join("cases")
    }

    fn load(&self, selector: &String, ids: &[String]) -> Result<Exercise> {
        if is_among(selector, ids) {
            let folder = ExerciseFolder {
                store: self.cases_folder().join(selector),
                id: selector,
                selector,
            };
            return exercise::load(&self.shared, &folder);
        }
        let shared = self.shared_for(selector, ids)?;
        // The path may be `.`, whose name shows only once it is resolved.
        let path = Path::new(selector).canonicalize().unwrap_or_default();
        let folder = ExerciseFolder {
            store: Store::Disk(selector.into()),
            id: &path.file_name().unwrap_or_default().to_string_lossy(),
            selector,
        };
        exercise::load(&shared, &folder)
    }

    /// Returns what the selected exercise takes from its pack. A folder in some pack's `cases/`
    /// takes that pack's. Any other folder gets this pack's settings, but none of its references.
    fn shared_for(&self, selector: &String, ids: &[String]) -> Result<PackShared> {
        if is_among(selector, ids) {
            return Ok(self.shared.clone());
        }
        let folder = match Path::new(selector).canonicalize() {
            Ok(path) if path.is_dir() => path,
            _ => return Err(unknown_selector(selector, ids)),
        };
        match enclosing_pack(&folder) {
            Some(root) => PackShared::open(&Store::Disk(root.into()), self.shared.lint),
            None => Ok(self.shared.without_programs()),
        }
    }
}

/// Whether a folder is meant as an exercise. One with a misnamed or lost `exercise.toml` counts
/// too: loading it then tells the author so, where skipping it would not.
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

/// Returns the root of the pack whose `cases/` holds the folder: `course/cases/sum` gives `course`.
fn enclosing_pack(folder: &Path) -> Option<&Path> {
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
    let graded: BTreeSet<String> = exercises.iter().map(|it| name_key_of(&it.id)).collect();
    let mut all = graded.clone();
    all.extend(ids.iter().map(|id| name_key_of(id)));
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

fn name_key_of(id: &str) -> String {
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
    let shared = PackShared::open(&folder.store, crate::generate::lint)?;
    exercise::load(&shared, &folder)?;
    Ok(())
}
