//! An exercise's new goldens, and how they differ from the committed ones.

use crate::compare;
use crate::engine::cases::{BareObjects, bare_objects};
use crate::engine::grade::ReadyExercise;
use crate::model::{Case, Difference, Exercise, Files, Result, ShownInput};
use crate::pack::golden::{self, Manifest, NewGoldens};
use std::collections::{BTreeMap, BTreeSet};

pub struct Blessing {
    /// The exercise, with the cases that the new goldens hold.
    pub ready: ReadyExercise,
    pub goldens: Files,
    pub changes: Vec<Change>,
    /// The committed cases, if the new ones differ only by telling what is inside of objects.
    pub less_detailed: Option<ReadyExercise>,
}

/// One case whose files are not as committed.
pub struct Change {
    /// The case's path, as `criterion/case`.
    pub case: String,
    pub input: ShownInput,
    old: Files,
    new: Files,
    /// The key of the case's recipe in the manifest, or `None` if the case is gone.
    recipe_key: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChangeKind {
    /// The case had no goldens.
    New,
    /// The case has different goldens now.
    Changed,
    /// The case is gone, or needs goldens no more.
    Removed,
}

impl Change {
    pub fn kind(&self) -> ChangeKind {
        if self.old.is_empty() {
            ChangeKind::New
        } else if self.new.is_empty() {
            ChangeKind::Removed
        } else {
            ChangeKind::Changed
        }
    }

    /// Compares old with new, and returns a difference for each file that has changed.
    pub fn differences(&self) -> Vec<Difference> {
        let paths: BTreeSet<&String> = self.old.keys().chain(self.new.keys()).collect();
        let mut differences = Vec::new();
        for path in paths {
            let old = self.old.get(path).cloned().unwrap_or_default();
            let new = self.new.get(path).cloned().unwrap_or_default();
            if let Some(difference) = compare::changes(path, &old, &new) {
                differences.push(difference);
            }
        }
        differences
    }
}

impl Blessing {
    pub(super) fn new(ready: ReadyExercise, goldens: Files) -> Blessing {
        let changes = changes(&ready, &goldens);
        Blessing {
            ready,
            goldens,
            changes,
            less_detailed: None,
        }
    }

    pub fn exercise(&self) -> &Exercise {
        &self.ready.exercise
    }

    /// Whether the committed goldens are the same as the new ones.
    pub fn is_current(&self) -> bool {
        self.goldens == self.exercise().goldens
    }

    /// Whether the committed goldens no longer hold, and have to be recorded again.
    pub fn is_stale(&self) -> bool {
        !self.is_current() && self.less_detailed.is_none()
    }

    /// Returns the cases that grading uses until these goldens are stored.
    pub fn in_force(&self) -> &ReadyExercise {
        self.less_detailed.as_ref().unwrap_or(&self.ready)
    }

    /// Finds what the new goldens say of a class alone, which no further `bless` would change.
    pub fn bare_objects(&self) -> Option<BareObjects> {
        let mut found = bare_objects(&self.ready)?;
        found.bless = None;
        Some(found)
    }

    pub fn bare_objects_in_force(&self) -> Option<BareObjects> {
        match &self.less_detailed {
            Some(committed) => bare_objects(committed),
            None => self.bare_objects(),
        }
    }

    /// Whether the record of the rubric has to be written, though the goldens are current. Goldens
    /// from before there was such a record stay as they are until one of them changes.
    fn has_new_rubric(&self) -> bool {
        let exercise = self.exercise();
        let may_record = exercise.blessed_rubric.is_some() || exercise.goldens.is_empty();
        may_record && exercise.rubric != exercise.blessed_rubric
    }

    /// Returns the new goldens with the `left_out` changes undone. Their recipes then stay stale.
    pub(super) fn goldens_reverting(&self, left_out: &[&Change]) -> Files {
        let committed = Manifest::read(&self.exercise().goldens).unwrap_or_default();
        let mut manifest = Manifest::read(&self.goldens).unwrap_or_default();
        let mut goldens = self.goldens.clone();
        for change in left_out {
            goldens.retain(|path, _| !change.new.contains_key(path));
            goldens.extend(change.old.clone());
            if let Some(key) = &change.recipe_key {
                match committed.recipes.get(key) {
                    Some(old) => manifest.recipes.insert(key.clone(), old.clone()),
                    None => manifest.recipes.remove(key),
                };
            }
        }
        manifest.write(&mut goldens);
        goldens
    }

    /// Returns all that `golden/` is to hold: these goldens and the record of the rubric. Returns
    /// `None` for a bundled exercise, which has no folder.
    pub(super) fn folder_with(&self, mut goldens: Files) -> Option<NewGoldens<'_>> {
        let exercise = self.exercise();
        // The rubric counts as blessed only once every golden is.
        let rubric = if goldens == self.goldens {
            &exercise.rubric
        } else {
            &exercise.blessed_rubric
        };
        if let Some(record) = rubric {
            goldens.insert(golden::RUBRIC.into(), record.clone());
        }
        Some(NewGoldens {
            folder: exercise.folder.as_deref()?,
            files: goldens,
        })
    }
}

/// Writes the goldens of every exercise that has anything new.
pub fn store(blessings: &[Blessing]) -> Result<()> {
    let mut folders = Vec::new();
    for blessing in blessings {
        let has_anything_new = !blessing.is_current() || blessing.has_new_rubric();
        if has_anything_new && let Some(folder) = blessing.folder_with(blessing.goldens.clone()) {
            folders.push(folder);
        }
    }
    golden::store(&folders)
}

fn changes(ready: &ReadyExercise, goldens: &Files) -> Vec<Change> {
    let old = files_by_case(&ready.exercise.goldens);
    let new = files_by_case(goldens);
    let cases: BTreeMap<String, &Case> = ready.all_cases().map(|it| (it.path(), it)).collect();
    let names: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let mut changes = Vec::new();
    for name in names {
        if old.get(name) == new.get(name) {
            continue;
        }
        let case = cases.get(name);
        changes.push(Change {
            case: name.clone(),
            input: case
                .map(|case| compare::input_for_display(&case.input))
                .unwrap_or_default(),
            old: old.get(name).cloned().unwrap_or_default(),
            new: new.get(name).cloned().unwrap_or_default(),
            recipe_key: case.map(|case| golden::key(&case.recipe)),
        });
    }
    changes
}

/// Groups goldens by their case. A golden's path is `criterion/case`, then a dot and what it holds.
fn files_by_case(goldens: &Files) -> BTreeMap<String, Files> {
    let mut cases: BTreeMap<String, Files> = BTreeMap::new();
    for (path, data) in goldens {
        if path != golden::MANIFEST {
            let case = path.split('.').next().unwrap_or(path);
            cases
                .entry(case.into())
                .or_default()
                .insert(path.clone(), data.clone());
        }
    }
    cases
}
