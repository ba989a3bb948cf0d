//! The files of a pack that a package carries: its exercises, their programs, and those programs'
//! `builds`.

use super::{
    builds::{builds_of_judges, spare_builds},
    handout::{refuse_a_reference, refused_by_windows},
};
use crate::engine::grade::ReadyExercise;
use crate::engine::run::{Engine, has_our_kit, pack_source, reference_of};
use crate::model::{Exercise, Files, Recipe, Result, Source, prefixed, under};
use crate::pack::{self, Pack, StandIns};
use std::collections::{BTreeMap, BTreeSet};

const PACK_FILE: &str = "gabarito.toml";

/// Who can read the package.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Only teachers, so the package holds everything.
    Teachers,
    /// Students too, so the package holds only what the public cases cannot do without.
    Public,
    /// Students, each on their own computer. They get no stand-in, and no build for one system.
    Students,
}

#[derive(Default)]
pub struct Export {
    /// The exported files, which are a pack in their own right.
    pub files: Files,
    /// The builds that only `--seed` and `--explain` would run, and that grading can do without.
    pub spare_builds: Files,
    /// The files that may give answers away, but that students get all the same.
    pub revealing: BTreeSet<String>,
    /// The criteria that students lack, since all their cases are hidden, as `exercise/criterion`.
    pub left_out: Vec<String>,
    /// For students: each judge's path, with the language that it needs, unless it is built in.
    pub judges: BTreeMap<String, Option<String>>,
    /// For students: the files of public cases whose names Windows cannot have.
    pub refused_by_windows: BTreeSet<String>,
}

/// Gathers the files that a package of these exercises carries for this audience.
pub fn export(
    engine: &Engine,
    pack: &Pack,
    exercises: &[ReadyExercise],
    audience: Audience,
) -> Result<Export> {
    let mut export = Export::default();
    if let Some(settings) = pack.root.join(PACK_FILE).read()? {
        export.files.insert(PACK_FILE.into(), settings);
    }
    for ready in exercises {
        export.add_folder(pack, &ready.exercise, audience)?;
        export.add_programs(engine, ready, audience)?;
    }
    if engine.settings().seed.is_some() {
        export.files.append(&mut export.spare_builds);
    }
    if audience == Audience::Students {
        refuse_a_reference(&export.files, exercises)?;
        export.refused_by_windows = refused_by_windows(exercises);
    }
    if audience != Audience::Teachers {
        let paths = export.files.keys().filter(|path| may_reveal_answers(path));
        export.revealing = paths.cloned().collect();
    }
    Ok(export)
}

impl Export {
    /// Adds the exercise's own files, under `cases/`.
    fn add_folder(&mut self, pack: &Pack, exercise: &Exercise, audience: Audience) -> Result<()> {
        let mut files = pack.folder(exercise).files()?;
        if audience != Audience::Teachers {
            let stand_ins = match audience {
                Audience::Students => StandIns::LeftOut,
                _ => StandIns::Kept,
            };
            let public = pack::public(exercise, &files, stand_ins)?;
            files = public.files;
            for criterion in public.left_out {
                self.left_out.push(format!("{}/{criterion}", exercise.id));
            }
        }
        self.files
            .extend(prefixed(files, &format!("cases/{}/", exercise.id)));
        Ok(())
    }

    /// Adds the exercise's files under `reference/` and `prebuilt/`.
    fn add_programs(
        &mut self,
        engine: &Engine,
        ready: &ReadyExercise,
        audience: Audience,
    ) -> Result<()> {
        let exercise = &*ready.exercise;
        let mut recipes = Vec::from_iter(exercise.recipes().map(|recipe| &**recipe));
        recipes.retain(|recipe| audience == Audience::Teachers || !recipe.hidden);
        let mut reference = None;
        if audience == Audience::Teachers {
            reference = reference_of(exercise)?;
        }

        // Without one, a student's gabarito uses its own kit, and so its built-in judges too.
        if audience != Audience::Students || !has_our_kit(&exercise.programs) {
            self.files.extend(prefixed(
                under(&exercise.programs, "kit/"),
                "reference/kit/",
            ));
        }
        for recipe in &recipes {
            for path in recipe.kind.judge().into_iter().chain(&recipe.generator) {
                self.files
                    .extend(sources_of(&pack_source(exercise, path)?, exercise));
            }
        }
        if let Some(source) = &reference {
            self.files.extend(sources_of(source, exercise));
        }
        if audience == Audience::Students {
            return self.list_judges(engine, exercise, &recipes);
        }
        self.files
            .extend(builds_of_judges(engine, exercise, &recipes)?);
        self.spare_builds
            .extend(spare_builds(engine, ready, &recipes, reference.as_ref())?);
        Ok(())
    }

    fn list_judges(
        &mut self,
        engine: &Engine,
        exercise: &Exercise,
        recipes: &[&Recipe],
    ) -> Result<()> {
        for path in recipes.iter().filter_map(|recipe| recipe.kind.judge()) {
            let judge = engine.tool(exercise, path)?;
            let language = judge.target.source.language.name.clone();
            let needs = (!judge.is_built_in()).then_some(language);
            self.judges.insert(format!("reference/{path}"), needs);
        }
        Ok(())
    }
}

fn may_reveal_answers(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    match parts[..] {
        ["reference", "kit", _, ..] | ["cases", _, "support", "starters", _, ..] => false,
        ["reference", ..] | ["cases", _, "fixtures" | "support", _, ..] => true,
        _ => false,
    }
}

/// Returns the pack's files that the source was gathered from, under `reference/`.
fn sources_of(source: &Source, exercise: &Exercise) -> Files {
    let mut files = Files::clone(&exercise.programs);
    files.retain(|path, _| source.origins.contains(path));
    prefixed(files, "reference/")
}

#[cfg(test)]
mod tests {
    use super::may_reveal_answers;

    #[test]
    fn a_judge_or_stand_in_may_reveal_answers_but_not_the_kit_or_a_starter() {
        assert!(may_reveal_answers("reference/judges/dice.py"));
        assert!(may_reveal_answers("cases/dice/support/roll.py"));
        assert!(!may_reveal_answers("reference/kit/mod.rs"));
        assert!(!may_reveal_answers("cases/dice/support/starters/dice.py"));
        assert!(!may_reveal_answers("cases/dice/exercise.toml"));
    }
}
