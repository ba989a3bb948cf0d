//! The files of a pack that a package carries: its exercises, their programs, and those programs'
//! builds, so that the platform needs no compiler for them.

use crate::engine::grade::{Attempt, ReadyExercise};
use crate::engine::run::{Engine, Program, pack_source, reference_of};
use crate::language::{Build, Role};
use crate::model::{Exercise, Failure, Files, Mistake, Problem, Result, Source, prefixed, under};
use crate::pack::{self, Pack};
use itertools::Itertools;
use std::collections::BTreeSet;

const PACK_FILE: &str = "gabarito.toml";

/// Who can read the package.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Only teachers, so the package holds everything.
    Teachers,
    /// Students too, so the package holds only what the public cases cannot do without.
    Students,
}

#[derive(Default)]
pub struct Export {
    /// The exported files, which are a pack in their own right.
    pub files: Files,
    /// The files that may give answers away, but that students get all the same.
    pub revealing: BTreeSet<String>,
    /// The criteria that students lack, since all their cases are hidden, as `exercise/criterion`.
    pub left_out: Vec<String>,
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
        let exercise = &ready.exercise;
        let mut own_files = pack.folder(exercise).files()?;
        export.files.extend(programs(engine, ready, audience)?);
        if audience == Audience::Students {
            let public = pack::public(exercise, &own_files)?;
            own_files = public.files;
            for criterion in public.left_out {
                export.left_out.push(format!("{}/{criterion}", exercise.id));
            }
        }
        export
            .files
            .extend(prefixed(own_files, &format!("cases/{}/", exercise.id)));
    }
    if audience == Audience::Students {
        let paths = export.files.keys().filter(|path| may_reveal_answers(path));
        export.revealing = paths.cloned().collect();
    }
    Ok(export)
}

fn may_reveal_answers(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    match parts[..] {
        ["reference", "kit", _, ..] | ["cases", _, "support", "starters", _, ..] => false,
        ["reference", ..] | ["cases", _, "fixtures" | "support", _, ..] => true,
        _ => false,
    }
}

/// Gathers the exercise's files under `reference/` and `prebuilt/`.
fn programs(engine: &Engine, ready: &ReadyExercise, audience: Audience) -> Result<Files> {
    let exercise = &*ready.exercise;
    let mut files = prefixed(under(&exercise.programs, "kit/"), "reference/kit/");
    for recipe in exercise.recipes() {
        if recipe.hidden && audience == Audience::Students {
            continue;
        }
        for path in recipe.kind.judge().into_iter().chain(&recipe.generator) {
            files.extend(build_of(&*engine.tool(exercise, path)?, exercise)?);
            files.extend(sources_of(&pack_source(exercise, path)?, exercise));
        }
    }
    if let Some(source) = reference_of(exercise)?
        && audience == Audience::Teachers
    {
        let reference = Attempt::fresh(engine, exercise, &source);
        let running = ready.all_cases().filter(|case| !case.kind().is_rule());
        for case in running.unique_by(|case| Role::in_case(case)) {
            if let Some(program) = reference.program_for(case) {
                files.extend(build_of(&program, exercise)?);
            }
        }
        files.extend(sources_of(&source, exercise));
    }
    Ok(files)
}

/// Returns the pack's files that the source was gathered from, under `reference/`.
fn sources_of(source: &Source, exercise: &Exercise) -> Files {
    let mut files = Files::clone(&exercise.programs);
    files.retain(|path, _| source.origins.contains(path));
    prefixed(files, "reference/")
}

/// Builds the program, and returns its files under `prebuilt/`. Returns no files for a program that
/// would need its toolchain to run anyway.
fn build_of(program: &Program, exercise: &Exercise) -> Result<Files> {
    if !program.target.is_compiled() || !program.target.runs_without_toolchain() {
        return Ok(Files::new());
    }
    match program.build()? {
        Build::Ready(bundle) => {
            let folder = format!("prebuilt/{}/", program.key);
            Ok(prefixed(bundle.files.clone(), &folder))
        }
        Build::Refused(message) => {
            let failure = Failure {
                message,
                ..Problem::DoesNotCompile.into()
            };
            let mistake = Mistake::new(format!("a program of `{}` does not compile", exercise.id));
            Err(mistake.showing(failure).into())
        }
    }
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
