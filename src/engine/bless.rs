//! Works out an exercise's goldens, and how they differ from the committed ones. It writes nothing.

use super::{
    Engine, Progress, Suite,
    record::{Recorder, blame, reference_of},
    suite::{checksum, provenance},
};
use crate::compare::{self, Fail};
use crate::generate::{self, Draws};
use crate::model::*;
use crate::pack::golden::{self, Entry, Manifest};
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

    /// The cases as the committed goldens have them, stale or not. Those that are new are left out.
    pub fn previous(&self) -> Suite {
        let old = &self.suite.exercise.goldens;
        let before =
            |case: &Case| match self.changes.iter().find(|change| change.case == case.path()) {
                None => Some(case.clone()),
                Some(change) if change.new.is_empty() => Some(case.clone()),
                Some(change) if change.old.is_empty() => None,
                Some(_) => golden::decode(old, &case.recipe, &case.id)
                    .ok()
                    .map(|(input, expected)| Case { input, expected, ..case.clone() }),
            };
        let cases = self
            .suite
            .cases
            .iter()
            .map(|cases| cases.iter().filter_map(before).collect())
            .collect();
        Suite { cases, ..self.suite.clone() }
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
            let case = self.suite.cases.iter().flatten().find(|case| case.path() == change.case);
            if let Some(key) = case.map(|case| golden::key(&case.recipe)) {
                manifest.cases.remove(&key);
                manifest.cases.extend(before.cases.get(&key).map(|entry| (key, entry.clone())));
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
                given(case).ok().is_none_or(|(_, expected)| expected != case.expected)
            };
            if recipe.generator.is_some() || recipe.keep.is_some() || cases.iter().any(is_news) {
                let files: Files = cases.iter().flat_map(golden::encode).collect();
                let reference = provenance(&exercise, reference.as_ref(), recipe)?;
                let entry = Entry {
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
        let change = |name: &String| {
            let case = all.iter().find(|case| case.path() == *name);
            let input = case.map(|case| compare::shown(&case.input)).unwrap_or_default();
            let [old, new] = [&old, &new].map(|cases| cases.get(name).cloned().unwrap_or_default());
            Change { case: name.clone(), old, new, input }
        };
        let changes =
            names.into_iter().filter(|name| old.get(*name) != new.get(*name)).map(change).collect();
        let of = |criterion: &Criterion| {
            all.iter().filter(|case| case.recipe.criterion == criterion.id).cloned().collect()
        };
        let cases = exercise.criteria.iter().map(of).collect();
        drop(recorder);
        Ok(Blessing { suite: Suite { exercise: Arc::new(exercise), cases }, goldens, changes })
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
        let again = Case { seed: !case.seed, ..case.clone() };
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
            Problem::Differs if recipe.rules.judge.is_some() => "disagrees with the judge in",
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
        Err(blame(&case, what, Fail { verdict, failure: Box::new((*failure).clone()) }))
    }
}
