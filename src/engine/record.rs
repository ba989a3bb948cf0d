//! Makes cases: draws their inputs, and asks the reference for what is not given.

use super::{Engine, Memo, cache::Shelf, candidate::Candidate, program::pack_source};
use crate::calls::write_session;
use crate::compare::{self, Failed};
use crate::generate::{self, Draws};
use crate::model::{
    Blob, Case, Digest, Ending, Error, Exercise, Input, Mistake, Observation, Problem, Recipe,
    Result, Source, Transcript, Verdict,
};
use std::sync::Arc;

const MAX_DRAWS: usize = 2000;
const MAX_DIALOGUE_LINES: usize = 60;

pub struct Recorder<'a> {
    engine: &'a Engine,
    exercise: &'a Exercise,
    pub reference: Option<Candidate<'a>>,
    /// What the reference prints with no input at all, if that is a prompt.
    openings: Memo<Result<Option<Blob>>>,
}

pub fn reference_of(exercise: &Exercise) -> Result<Option<Source>> {
    exercise
        .reference
        .as_ref()
        .map(|path| pack_source(exercise, path))
        .transpose()
}

pub fn no_reference(exercise: &Exercise, need: &str) -> Mistake {
    Mistake::new(format!("`{}` has no reference, {need}", exercise.id)).help(format!(
        "add reference/{}.py, or one in another language",
        exercise.id
    ))
}

/// A failure of the reference is its author's mistake, unless it was the machine's.
pub fn blame(case: &Case, what: &str, fail: Failed) -> Error {
    match fail.verdict {
        Verdict::NotGraded => Error::Fault(fail.failure.problem),
        Verdict::CompileError | Verdict::Skipped => Mistake::new("the reference cannot be run")
            .showing(*fail.failure)
            .into(),
        _ => {
            let mistake = Mistake::new(format!("the reference {what} case `{}`", case.id))
                .at(&case.recipe.place);
            mistake.showing(*fail.given(&case.input).failure).into()
        }
    }
}

impl<'a> Recorder<'a> {
    pub fn new(
        engine: &'a Engine,
        exercise: &'a Exercise,
        reference: Option<&'a Source>,
        remember: bool,
    ) -> Self {
        let reference = reference.map(|source| engine.candidate(exercise, source, remember));
        Recorder {
            engine,
            exercise,
            reference,
            openings: Memo::default(),
        }
    }

    /// The input that these draws give, with whatever of its transcript is given.
    pub fn draw(
        &self,
        recipe: &Arc<Recipe>,
        id: &str,
        seed: u64,
        draws: &mut Draws,
    ) -> Result<Case> {
        let generated = recipe.generator.as_ref().map(|path| {
            let size = draws.up_to(100);
            let input = Input {
                args: vec![
                    draws.up_to(u32::MAX.into()).to_string(),
                    size.to_string(),
                    recipe.id.clone(),
                ],
                ..Input::default()
            };
            let output = self.engine.tool(self.exercise, path)?.ask(
                self.engine,
                &Shelf::open(&self.engine.cache, None),
                input,
            )?;
            output.map_err(|cause| {
                Error::from(
                    Mistake::new(format!("reference/{path} failed: {}", cause.trim()))
                        .at(&recipe.place),
                )
            })
        });
        let crate::model::Example { input, expected } =
            generate::draw(recipe, draws, generated.transpose()?)?;
        Ok(Case {
            id: id.into(),
            recipe: recipe.clone(),
            input,
            expected,
            seed: generate::program_seed(seed, &self.exercise.id, id),
        })
    }

    /// Fills in what is not given. `None` if the recipe does not keep this draw.
    pub fn complete(&self, mut case: Case) -> Result<Option<Case>> {
        let recipe = case.recipe.clone();
        if !case.is_incomplete() && recipe.keep.is_none() {
            return Ok(Some(case));
        }
        let Some(reference) = &self.reference else {
            return Err(no_reference(
                self.exercise,
                &format!("and case `{}` needs one", recipe.id),
            )
            .at(&recipe.place)
            .into());
        };
        let run = reference
            .run(&case, 0, &[])?
            .map_err(|fail| blame(&case, "fails on", fail))?;
        let Transcript {
            stdout,
            answers,
            files,
            ..
        } = &run.transcript;
        let is_kept = |pattern: &regex::bytes::Regex| {
            let session = write_session(&case.input.calls, answers);
            stdout
                .iter()
                .chain(files.values())
                .map(|data| &**data)
                .chain([session.as_bytes()])
                .any(|text| pattern.is_match(text))
        };
        if !recipe.keep.as_ref().is_none_or(is_kept) {
            return Ok(None);
        }
        if recipe.kind.is_judged() {
            return Ok(Some(case));
        }
        if let Some(fail) = compare::compare(&case, &case.expected, &run)
            .err()
            .filter(|fail| fail.failure.problem == Problem::Differs)
        {
            return Err(blame(&case, "disagrees with what is given in", fail));
        }
        let expected = &mut case.expected;
        expected.stdout = expected.stdout.take().or(stdout
            .clone()
            .filter(|_| recipe.kind.comparison().includes_stdout));
        for (given, answer) in expected.answers.iter_mut().zip(answers) {
            *given = given.take().or(answer.clone());
        }
        expected.files = files
            .clone()
            .into_iter()
            .chain(std::mem::take(&mut expected.files))
            .collect();
        match recipe
            .kind
            .comparison()
            .output_files
            .iter()
            .find(|name| !files.contains_key(*name))
        {
            Some(file) => Err(blame(
                &case,
                "fails on",
                Failed::new(
                    Verdict::Wrong,
                    Problem::FileNotWritten { file: file.clone() },
                ),
            )),
            None => Ok(Some(case)),
        }
    }

    /// The case that a seed gives.
    pub fn case(&self, recipe: &Arc<Recipe>, id: &str, seed: u64) -> Result<Case> {
        let mut draws = Draws::seeded(seed, &self.exercise.id, id);
        for _ in 0..MAX_DRAWS {
            if let Some(mut case) = self.complete(self.draw(recipe, id, seed, &mut draws)?)? {
                case.expected.reads = self.reads(&case)?;
                return Ok(case);
            }
        }
        let mistake = Mistake::new(format!(
            "none of {MAX_DRAWS} draws of `{}` matches its `keep`",
            recipe.id
        ));
        Err(mistake
            .help("make the template draw such inputs more often")
            .at(&recipe.place)
            .into())
    }

    /// Where the reference reads each line. Given only the lines before it, a program in any
    /// language stops right there, having printed its prompt.
    fn reads(&self, case: &Case) -> Result<Vec<usize>> {
        let lines: Vec<&[u8]> = case
            .input
            .stdin
            .split_inclusive(|&byte| byte == b'\n')
            .collect();
        let is_possible =
            (1..=MAX_DIALOGUE_LINES).contains(&lines.len()) && case.input.calls.is_empty();
        let (Some(reference), Some(whole), true) =
            (&self.reference, &case.expected.stdout, is_possible)
        else {
            return Ok(Vec::new());
        };
        let with = |count: usize| {
            let mut shorter = case.clone();
            shorter.input.stdin = lines[..count].concat().into();
            reference.observe(&shorter, 0, &[]).map(Result::ok)
        };
        let opening = self.openings.get(
            Digest::default()
                .data(&case.input.args)
                .files(&case.input.fixtures),
            || {
                let is_prompt = |seen: &Observation| {
                    !seen.stdout.is_empty()
                        && (!seen.stdout.ends_with(b"\n") || seen.ending != Ending::Exited(0))
                };
                Ok(with(0)?.filter(is_prompt).map(|seen| seen.stdout))
            },
        )?;
        let Some(opening) =
            opening.filter(|opening| whole.starts_with(opening) && opening.len() < whole.len())
        else {
            return Ok(Vec::new());
        };
        let mut reads = vec![opening.len()];
        for count in 1..lines.len() {
            let Some(seen) = with(count)?
                .filter(|seen| seen.stdout != *whole || seen.ending != Ending::Exited(0))
            else {
                break;
            };
            reads.push(
                seen.stdout
                    .iter()
                    .zip(whole.iter())
                    .take_while(|(a, b)| a == b)
                    .count(),
            );
        }
        Ok(reads)
    }
}
