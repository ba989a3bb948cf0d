//! Works out an exercise's goldens, and how they differ from the committed ones. It writes nothing.

use super::{
    Engine, Progress, Suite,
    record::{Recorder, blame, reference_of},
    suite::{checksum, is_provenance, provenance},
};
use crate::compare::{self, Failed};
use crate::generate::{self, Draws};
use crate::model::{
    Case, Criterion, Difference, Error, Exercise, Files, Problem, Recipe, Result, ShownInput,
};
use crate::pack::golden::{self, Fingerprints, Manifest};
use rayon::prelude::*;
use std::{collections::BTreeMap, sync::Arc};

pub struct Blessing {
    /// The exercise, with the cases that the new goldens hold.
    pub suite: Suite,
    pub goldens: Files,
    pub changes: Vec<Change>,
}

/// One case whose files are not as committed.
pub struct Change {
    /// `criterion/case`.
    pub case: String,
    pub old: Files,
    pub new: Files,
    pub input: ShownInput,
}

impl Change {
    /// Old against new, for each file that differs.
    pub fn differences(&self) -> Vec<Difference> {
        let names: std::collections::BTreeSet<&String> =
            self.old.keys().chain(self.new.keys()).collect();
        let text = |files: &Files, name: &str| files.get(name).cloned().unwrap_or_default();
        names
            .into_iter()
            .filter_map(|name| {
                compare::changes(name, &text(&self.old, name), &text(&self.new, name))
            })
            .collect()
    }
}

fn by_case(goldens: &Files) -> BTreeMap<String, Files> {
    let mut cases: BTreeMap<String, Files> = BTreeMap::new();
    for (path, data) in goldens.iter().filter(|(path, _)| *path != golden::MANIFEST) {
        cases
            .entry(path.split('.').next().unwrap_or(path).into())
            .or_default()
            .insert(path.clone(), data.clone());
    }
    cases
}

impl Blessing {
    pub fn is_current(&self) -> bool {
        self.goldens == self.suite.exercise.goldens
    }

    /// Whether the record of the rubric has to be written, though the goldens are current. Goldens
    /// from before there was such a record stay as they are until one of them changes.
    pub fn has_new_rubric(&self) -> bool {
        let exercise = &self.suite.exercise;
        let may_record = exercise.blessed_rubric.is_some() || exercise.goldens.is_empty();
        may_record && exercise.rubric != exercise.blessed_rubric
    }

    /// All that `golden/` is to hold with these goldens. The rubric counts as blessed once they all are.
    pub fn folder_with(&self, goldens: &Files) -> Files {
        let exercise = &self.suite.exercise;
        let rubric = if *goldens == self.goldens {
            &exercise.rubric
        } else {
            &exercise.blessed_rubric
        };
        let mut files = goldens.clone();
        files.extend(rubric.clone().map(|record| (golden::RUBRIC.into(), record)));
        files
    }

    /// The goldens with only some of the changes. A recipe with a change left out stays stale.
    pub fn with_only(&self, accepted: &[&Change]) -> Files {
        let old = &self.suite.exercise.goldens;
        let (before, mut manifest) = (
            Manifest::read(old).unwrap_or_default(),
            Manifest::read(&self.goldens).unwrap_or_default(),
        );
        let mut goldens = self.goldens.clone();
        for change in self
            .changes
            .iter()
            .filter(|change| accepted.iter().all(|other| other.case != change.case))
        {
            goldens.retain(|path, _| !change.new.contains_key(path));
            goldens.extend(change.old.clone());
            let case = self
                .suite
                .cases
                .iter()
                .flatten()
                .find(|case| case.path() == change.case);
            if let Some(key) = case.map(|case| golden::key(&case.recipe)) {
                manifest.cases.remove(&key);
                manifest
                    .cases
                    .extend(before.cases.get(&key).map(|entry| (key, entry.clone())));
            }
        }
        manifest.write(&mut goldens);
        goldens
    }
}

impl Engine {
    pub fn bless(&self, exercise: Exercise) -> Result<Blessing> {
        let reference = reference_of(&exercise)?;
        let recorder = Recorder::new(self, &exercise, reference.as_ref(), false);
        let recipes: Vec<&Arc<Recipe>> = exercise.recipes().collect();
        self.advance(Progress::Planned(
            recipes.iter().map(|recipe| recipe.count.unwrap_or(1)).sum(),
        ));
        let record = |recipe: &&Arc<Recipe>| -> Result<Vec<Case>> {
            let cases: Vec<_> = recipe
                .case_ids()
                .par_iter()
                .map(|id| self.proven(&recorder, recipe, id, exercise.seed))
                .collect();
            cases.into_iter().collect()
        };
        let recorded = Error::gather(recipes.par_iter().map(record).collect::<Vec<_>>())?;

        let committed = Manifest::read(&exercise.goldens).unwrap_or_default();
        let (mut goldens, mut manifest) = (Files::new(), Manifest::default());
        for (recipe, cases) in recipes.iter().zip(&recorded) {
            let given = |case: &Case| {
                generate::draw(
                    recipe,
                    &mut Draws::seeded(exercise.seed, &exercise.id, &case.id),
                    None,
                )
            };
            let is_news = |case: &Case| {
                given(case)
                    .ok()
                    .is_none_or(|given| given.expected != case.expected)
            };
            if recipe.generator.is_some() || recipe.keep.is_some() || cases.iter().any(is_news) {
                let files: Files = cases.iter().flat_map(golden::encode).collect();
                let reference = match committed.cases.get(&golden::key(recipe)) {
                    Some(Fingerprints {
                        reference: stored, ..
                    }) if is_provenance(stored, &exercise, reference.as_ref(), recipe)? => {
                        stored.clone()
                    }
                    _ => provenance(&exercise, reference.as_ref(), recipe)?,
                };
                let entry = Fingerprints {
                    case: golden::fingerprint(&exercise, recipe),
                    reference,
                    files: checksum(&files),
                };
                manifest.cases.insert(golden::key(recipe), entry);
                goldens.extend(files);
            }
        }
        manifest.write(&mut goldens);

        let all = recorded.concat();
        let (old, new) = (by_case(&exercise.goldens), by_case(&goldens));
        let names: std::collections::BTreeSet<&String> = old.keys().chain(new.keys()).collect();
        let by_path: BTreeMap<String, &Case> = all.iter().map(|case| (case.path(), case)).collect();
        let change = |name: &String| {
            let case = by_path.get(name);
            let input = case
                .map(|case| compare::shown(&case.input))
                .unwrap_or_default();
            let [old, new] = [&old, &new].map(|cases| cases.get(name).cloned().unwrap_or_default());
            Change {
                case: name.clone(),
                old,
                new,
                input,
            }
        };
        let changes = names
            .into_iter()
            .filter(|name| old.get(*name) != new.get(*name))
            .map(change)
            .collect();
        let of = |criterion: &Criterion| {
            all.iter()
                .filter(|case| case.recipe.criterion == criterion.id)
                .cloned()
                .collect()
        };
        let cases = exercise.criteria.iter().map(of).collect();
        drop(recorder);
        Ok(Blessing {
            suite: Suite {
                exercise: Arc::new(exercise),
                cases,
            },
            goldens,
            changes,
        })
    }

    /// Records a case, then grades the reference on it with other chance, as if it were a student.
    fn proven(
        &self,
        recorder: &Recorder,
        recipe: &Arc<Recipe>,
        id: &str,
        seed: u64,
    ) -> Result<Case> {
        let case = recorder.case(recipe, id, seed)?;
        let again = Case {
            seed: !case.seed,
            ..case.clone()
        };
        let outcome = recorder
            .reference
            .as_ref()
            .map(|reference| reference.evaluate(&again, &[]))
            .transpose()?;
        self.advance(Progress::Done(1));
        let Some((verdict, failure)) =
            outcome.and_then(|outcome| Some((outcome.verdict, outcome.failure?)))
        else {
            return Ok(case);
        };
        let what = match failure.problem {
            Problem::CannotWatch { .. } => return Ok(case),
            Problem::Differs if recipe.kind.is_judged() => "disagrees with the judge in",
            Problem::Differs
                if recorder
                    .draw(recipe, id, seed, &mut Draws::seeded(seed, "", id))?
                    .is_incomplete() =>
            {
                "answers differently when run twice on"
            }
            Problem::Differs => "disagrees with what is given in",
            _ => "fails on",
        };
        Err(blame(
            &case,
            what,
            Failed {
                verdict,
                actual: None,
                failure: Box::new((*failure).clone()),
            },
        ))
    }
}
