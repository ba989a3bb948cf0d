//! The builds that a package carries, so that the platform needs no compiler for them.

use crate::engine::grade::{Attempt, ReadyExercise};
use crate::engine::run::{Engine, Program};
use crate::language::{Build, Role};
use crate::model::{
    Error, Exercise, Failure, Files, Mistake, Problem, Recipe, Result, Source, prefixed,
};
use itertools::Itertools;

pub fn builds_of_judges(
    engine: &Engine,
    exercise: &Exercise,
    recipes: &[&Recipe],
) -> Result<Files> {
    let mut files = Files::new();
    for path in recipes.iter().filter_map(|recipe| recipe.kind.judge()) {
        let judge = engine.tool(exercise, path)?;
        if !judge.is_built_in() {
            files.extend(build_of(&judge, exercise)?);
        }
    }
    Ok(files)
}

/// Builds the generators and the reference. The goldens hold what these gave, so one whose compiler
/// is missing here is passed over.
pub fn spare_builds(
    engine: &Engine,
    ready: &ReadyExercise,
    recipes: &[&Recipe],
    reference: Option<&Source>,
) -> Result<Files> {
    let exercise = &*ready.exercise;
    let mut programs = Vec::new();
    for path in recipes
        .iter()
        .filter_map(|recipe| recipe.generator.as_ref())
    {
        programs.push(engine.tool(exercise, path)?);
    }
    if let Some(source) = reference {
        let attempt = Attempt::fresh(engine, exercise, source);
        let running = ready.all_cases().filter(|case| !case.kind().is_rule());
        for case in running.unique_by(|case| Role::in_case(case)) {
            programs.extend(attempt.program_for(case));
        }
    }
    let mut files = Files::new();
    for program in programs {
        match build_of(&program, exercise) {
            Err(Error::Fault(Problem::MissingTool { .. })) => {}
            built => files.extend(built?),
        }
    }
    Ok(files)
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
