//! Makes cases: draws their inputs, and asks the reference for whatever the author has not given.

use super::{blame::blame_the_reference, prompts::PromptFinder};
use crate::calls::{Answer, write_session};
use crate::compare::{Failed, Run, compare};
use crate::engine::grade::{Attempt, Setback, Trial};
use crate::engine::run::{Engine, Shelf, ToolReply, reference_of};
use crate::generate::{self, Draws, program_seed};
use crate::model::{
    Blob, Case, Error, Exercise, Input, Kind, Mistake, Problem, Recipe, Result, Transcript, Verdict,
};
use regex::bytes::Regex;
use std::sync::Arc;

/// How many draws a recipe's `keep` may turn down, for one case.
const MOST_DRAWS: usize = 2000;
/// The largest size that a generator is asked for.
const LARGEST_SIZE: u64 = 100;

pub struct Recorder<'a> {
    engine: &'a Engine,
    exercise: &'a Exercise,
    pub reference: Option<Attempt<'a>>,
    prompts: PromptFinder,
}

impl<'a> Recorder<'a> {
    pub fn new(engine: &'a Engine, exercise: &'a Exercise, reference: Option<Attempt<'a>>) -> Self {
        Recorder {
            engine,
            exercise,
            reference,
            prompts: PromptFinder::default(),
        }
    }

    /// Makes a recorder that takes no run of the reference from the cache.
    pub fn fresh(engine: &'a Engine, exercise: &'a Exercise) -> Result<Self> {
        let source = reference_of(exercise)?;
        let reference = source.map(|source| Attempt::fresh(engine, exercise, &source));
        Ok(Recorder::new(engine, exercise, reference))
    }

    /// Makes the case `id` from `seed`, with its expected transcript. Draws again until the
    /// recipe's `keep` accepts the input.
    pub fn record(&self, recipe: &Arc<Recipe>, id: &str, seed: u64) -> Result<Case> {
        let mut draws = Draws::seeded(seed, &self.exercise.id, id);
        for _ in 0..MOST_DRAWS {
            let drawn = self.draw(recipe, id, seed, &mut draws)?;
            let Some(mut case) = self.complete(drawn)? else {
                continue;
            };
            if let Some(reference) = &self.reference {
                case.expected.reads = self.prompts.find_reads(reference, &case)?;
            }
            return Ok(case);
        }
        let message = format!(
            "none of {MOST_DRAWS} draws of `{}` matches its `keep`",
            recipe.id
        );
        let mistake = Mistake::new(message).help("make the template draw such inputs more often");
        Err(mistake.at(&recipe.place).into())
    }

    /// Makes a case's input from `draws`, with as much of its transcript as the recipe gives.
    /// `seed` decides only the seed that the program is run with.
    pub fn draw(
        &self,
        recipe: &Arc<Recipe>,
        id: &str,
        seed: u64,
        draws: &mut Draws,
    ) -> Result<Case> {
        let generated = match &recipe.generator {
            Some(path) => Some(self.run_generator(path, recipe, draws)?),
            None => None,
        };
        let example = generate::draw(recipe, draws, generated)?;
        Ok(Case {
            id: id.into(),
            recipe: recipe.clone(),
            input: example.input,
            expected: example.expected,
            seed: program_seed(seed, &self.exercise.id, id),
        })
    }

    fn run_generator(&self, path: &str, recipe: &Recipe, draws: &mut Draws) -> Result<Blob> {
        let size = draws.up_to(LARGEST_SIZE);
        let seed = draws.up_to(u32::MAX.into());
        let input = Input {
            args: vec![seed.to_string(), size.to_string(), recipe.id.clone()],
            ..Input::default()
        };
        match self
            .engine
            .tool(self.exercise, path)?
            .ask(&Shelf::none(), input)?
        {
            ToolReply::Printed(output) => Ok(output),
            ToolReply::Broke(cause) => {
                let message = format!("reference/{path} failed: {}", cause.trim());
                Err(Mistake::new(message).at(&recipe.place).into())
            }
        }
    }

    /// Runs the reference to fill in what the case does not give. Returns `None` if the recipe's
    /// `keep` turns this draw down.
    pub fn complete(&self, mut case: Case) -> Result<Option<Case>> {
        if !case.is_incomplete() && case.recipe.keep.is_none() {
            return Ok(Some(case));
        }
        let run = self.run_reference(&case)?;
        if let Some(keep) = &case.recipe.keep
            && !matches_anywhere(keep, &case, &run)
        {
            return Ok(None);
        }
        match case.kind() {
            Kind::Transcript(_) => {
                check_against_what_is_given(&case, &run)?;
                fill_in(&mut case, run.transcript);
            }
            Kind::Suite(suite) if run.transcript.tests.is_empty() => {
                let mistake = Mistake::new(format!("support/{} has no test that runs", suite.path));
                return Err(mistake.at(&case.recipe.place).into());
            }
            Kind::Suite(_) => case.expected.tests = run.transcript.tests,
            // Nothing is recorded: the judge works out what is expected at each grading.
            Kind::Judged(_) | Kind::Rule(_) => {}
        }
        Ok(Some(case))
    }

    fn run_reference(&self, case: &Case) -> Result<Run> {
        let Some(reference) = &self.reference else {
            return Err(no_reference(self.exercise, &case.recipe).into());
        };
        match Trial::new(reference, case).run(0) {
            Ok(run) => Ok(run),
            Err(Setback::Failed(failed)) => Err(blame(case, "fails on", failed)),
            Err(Setback::Error(error)) => Err(error),
        }
    }
}

fn no_reference(exercise: &Exercise, recipe: &Recipe) -> Mistake {
    let id = &exercise.id;
    Mistake::new(format!(
        "`{id}` has no reference, and case `{}` needs one",
        recipe.id
    ))
    .help(format!("add reference/{id}.py, or one in another language"))
    .at(&recipe.place)
}

/// Whether the pattern matches anything that the run printed, wrote or answered.
fn matches_anywhere(pattern: &Regex, case: &Case, run: &Run) -> bool {
    let session = write_session(&case.input.calls, &run.transcript.answers);
    pattern.is_match(run.stdout())
        || run
            .transcript
            .files
            .values()
            .any(|data| pattern.is_match(data))
        || pattern.is_match(session.as_bytes())
}

/// Blames the reference if its run contradicts what the author gave, or lacks an output file.
fn check_against_what_is_given(case: &Case, run: &Run) -> Result<()> {
    if let Err(failed) = compare(case, &case.expected, run)
        && failed.failure.problem == Problem::Differs
    {
        return Err(blame(case, "disagrees with what is given in", failed));
    }
    for file in &case.comparison().output_files {
        if !run.transcript.files.contains_key(file) {
            let problem = Problem::FileNotWritten { file: file.clone() };
            return Err(blame(
                case,
                "fails on",
                Failed::new(Verdict::Wrong, problem),
            ));
        }
    }
    Ok(())
}

/// Copies into the case the parts of `recorded` that it lacks. What the author gave is kept.
fn fill_in(case: &mut Case, recorded: Transcript) {
    if case.expected.stdout.is_none() && case.comparison().includes_stdout {
        case.expected.stdout = recorded.stdout;
    }
    for (given, answer) in case.expected.answers.iter_mut().zip(recorded.answers) {
        if given.is_none() {
            *given = answer.as_ref().map(Answer::plain);
        }
    }
    for (name, data) in recorded.files {
        case.expected.files.entry(name).or_insert(data);
    }
}

/// Blames the reference, and shows the case's input if the failure depends on it.
fn blame(case: &Case, deed: &str, mut failed: Failed) -> Error {
    if !failed.verdict.is_general() {
        failed = failed.given(&case.input);
    }
    blame_the_reference(case, deed, failed.verdict, *failed.failure)
}
