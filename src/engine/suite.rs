//! An exercise with its cases ready: from the goldens, or drawn afresh under `--seed`.

use super::{
    Engine,
    program::{pack_source, pack_source_in},
    record::{Recorder, reference_of},
};
use crate::generate::{self, Draws, program_seed};
use crate::language::as_first_released;
use crate::model::{
    Case, Criterion, Digest, Error, Example, Exercise, Files, Language, Mistake, Recipe, Result,
    Source, text,
};
use crate::pack::golden::{self, Manifest};
use crate::submission::without_commands;
use rayon::prelude::*;
use std::sync::Arc;

#[derive(Clone)]
pub struct Suite {
    pub exercise: Arc<Exercise>,
    /// For each criterion.
    pub cases: Vec<Vec<Case>>,
}

/// The programs that a recipe's goldens come from. Stored, so it never changes.
pub fn provenance(
    exercise: &Exercise,
    reference: Option<&Source>,
    recipe: &Recipe,
) -> Result<String> {
    let generator = recipe
        .generator
        .as_ref()
        .map(|path| pack_source(exercise, path))
        .transpose()?;
    Ok(digest_of_programs(exercise, reference, generator))
}

/// Whether goldens with this provenance came from the programs as they are now. The first release
/// gathered a program's files by patterns, which could bring along more than it needs.
pub fn is_provenance(
    stored: &str,
    exercise: &Exercise,
    reference: Option<&Source>,
    recipe: &Recipe,
) -> Result<bool> {
    if stored == provenance(exercise, reference, recipe)? {
        return Ok(true);
    }
    let languages = exercise
        .languages
        .iter()
        .map(|language| as_first_released(language).into());
    let languages: Vec<Arc<Language>> = languages.collect();
    let gathered = |path: &Option<String>| {
        path.as_ref()
            .map(|path| pack_source_in(exercise, path, &languages))
            .transpose()
    };
    let mut reference = gathered(&exercise.reference)?;
    if let Some(notebook) = reference.as_mut().filter(|source| !source.cells.is_empty()) {
        *notebook = notebook.with_text(&without_commands(&notebook.text()));
    }
    Ok(stored == digest_of_programs(exercise, reference.as_ref(), gathered(&recipe.generator)?))
}

fn digest_of_programs(
    exercise: &Exercise,
    reference: Option<&Source>,
    generator: Option<Source>,
) -> String {
    let add = |digest: Digest, source: &Source| {
        let others = source
            .files
            .iter()
            .filter(|(name, _)| **name != source.main);
        others.fold(digest.text(source.text()), |digest, (name, data)| {
            digest.text(name).field(data)
        })
    };
    let supplied = reference.map(|source| format!("supplied.{}", source.language.extensions[0]));
    let driver = reference.and_then(|source| Some(source.language.calls.as_ref()?.driver.clone()));
    let support = supplied
        .into_iter()
        .chain(driver)
        .filter_map(|name| exercise.support.get(&name));
    let digest = reference
        .into_iter()
        .chain(&generator)
        .fold(Digest::default(), add);
    support
        .fold(digest, |digest, data| digest.text(text::clean(data)))
        .hex()
}

pub fn checksum(files: &Files) -> String {
    Digest::default().files(files).hex()
}

impl Suite {
    /// Uses the committed goldens, and runs nothing.
    pub fn recorded(exercise: Exercise) -> Result<Suite> {
        let reference = reference_of(&exercise)?;
        let manifest = Manifest::read(&exercise.goldens)
            .map_err(|cause| stale(&exercise, &format!("have a damaged manifest ({cause})")))?;
        let of_criterion = |criterion: &Criterion| {
            let cases = criterion
                .recipes
                .iter()
                .map(|recipe| recorded(&exercise, reference.as_ref(), &manifest, recipe));
            Ok(cases.collect::<Result<Vec<_>>>()?.concat())
        };
        let cases = exercise
            .criteria
            .iter()
            .map(of_criterion)
            .collect::<Result<_>>()?;
        Ok(Suite {
            exercise: Arc::new(exercise),
            cases,
        })
    }

    /// The cases as the committed goldens have them, stale or not. Those that they lack are left out.
    pub fn as_blessed(exercise: Exercise) -> Suite {
        let manifest = Manifest::read(&exercise.goldens).unwrap_or_default();
        let mut cases = Vec::new();
        for criterion in &exercise.criteria {
            let recipes = criterion.recipes.iter();
            cases.push(
                recipes
                    .flat_map(|it| blessed_cases(&exercise, &manifest, it))
                    .collect(),
            );
        }
        Suite {
            exercise: Arc::new(exercise),
            cases,
        }
    }

    pub fn size(&self) -> usize {
        self.cases.iter().map(Vec::len).sum()
    }
}

fn blessed_cases(exercise: &Exercise, manifest: &Manifest, recipe: &Arc<Recipe>) -> Vec<Case> {
    let is_recorded = manifest.cases.contains_key(&golden::key(recipe));
    let mut cases = Vec::new();
    for id in recipe.case_ids() {
        let parts = if is_recorded {
            golden::decode(&exercise.goldens, recipe, &id).ok()
        } else {
            generate::draw(
                recipe,
                &mut Draws::seeded(exercise.seed, &exercise.id, &id),
                None,
            )
            .ok()
        };
        let Some(Example { input, expected }) = parts else {
            continue;
        };
        let seed = program_seed(exercise.seed, &exercise.id, &id);
        cases.push(Case {
            id,
            recipe: recipe.clone(),
            input,
            expected,
            seed,
        });
    }
    cases.retain(|case| !case.is_incomplete());
    cases
}

fn stale(exercise: &Exercise, state: &str) -> Error {
    let quoted = |text: &str| shlex::try_quote(text).map_or(text.into(), String::from);
    let root = exercise
        .folder
        .as_ref()
        .and_then(|folder| folder.parent()?.parent())
        .filter(|_| exercise.selector == exercise.id);
    let pack = root
        .filter(|root| *root != ".")
        .map_or(String::new(), |root| {
            format!(" --pack {}", quoted(&root.to_string_lossy()))
        });
    let mut help = format!(
        "run `gabarito bless{pack} -e {}`",
        quoted(&exercise.selector)
    );
    let fixtures = exercise
        .recipes()
        .take(1)
        .flat_map(|recipe| recipe.shared_fixtures.values());
    if exercise
        .goldens
        .values()
        .chain(fixtures)
        .any(|data| data.windows(2).any(|pair| pair == b"\r\n"))
    {
        help += "; if git changed the line ends, put `* -text` in .gitattributes and check the files out again";
    }
    Mistake::new(format!("the goldens of `{}` {state}", exercise.id))
        .help(help)
        .into()
}

fn recorded(
    exercise: &Exercise,
    reference: Option<&Source>,
    manifest: &Manifest,
    recipe: &Arc<Recipe>,
) -> Result<Vec<Case>> {
    let case = |id: String, Example { input, expected }| Case {
        seed: program_seed(exercise.seed, &exercise.id, &id),
        id,
        recipe: recipe.clone(),
        input,
        expected,
    };
    let name = golden::key(recipe);
    let state = match manifest.cases.get(&name) {
        None => format!("are missing for `{name}`"),
        Some(entry) if entry.case != golden::fingerprint(exercise, recipe) => {
            format!("are stale: `{name}` or its fixtures have changed")
        }
        // A pack that is handed to students has goldens but no reference.
        Some(entry)
            if reference.is_some()
                && !is_provenance(&entry.reference, exercise, reference, recipe)? =>
        {
            "are stale: the reference has changed".into()
        }
        Some(entry) => {
            let mut files = golden::files_of(&exercise.goldens, recipe);
            if checksum(&files) != entry.files {
                files
                    .values_mut()
                    .for_each(|data| *data = text::without_crlf(data));
            }
            let decoded = recipe
                .case_ids()
                .into_iter()
                .map(|id| golden::decode(&files, recipe, &id).map(|parts| case(id, parts)));
            match decoded.collect::<Result<Vec<_>, _>>() {
                Ok(cases) if checksum(&files) == entry.files => return Ok(cases),
                _ => format!("were edited or are incomplete for `{name}`"),
            }
        }
    };
    if recipe.generator.is_some() || recipe.keep.is_some() {
        return Err(stale(exercise, &state));
    }
    let draw = |id: String| {
        Ok(case(
            id.clone(),
            generate::draw(
                recipe,
                &mut Draws::seeded(exercise.seed, &exercise.id, &id),
                None,
            )?,
        ))
    };
    let cases = recipe
        .case_ids()
        .into_iter()
        .map(draw)
        .collect::<Result<Vec<Case>>>()?;
    if cases.iter().any(Case::is_incomplete) {
        Err(stale(exercise, &state))
    } else {
        Ok(cases)
    }
}

impl Engine {
    pub fn suites(&self, exercises: Vec<Exercise>) -> Result<Vec<Suite>> {
        let suites = Error::gather(exercises.into_iter().map(Suite::recorded))?;
        match self.options.seed {
            Some(seed) => Error::gather(
                suites
                    .into_par_iter()
                    .map(|suite| self.redrawn(suite, seed))
                    .collect::<Vec<_>>(),
            ),
            None => Ok(suites),
        }
    }

    fn redrawn(&self, mut suite: Suite, seed: u64) -> Result<Suite> {
        let exercise = suite.exercise.clone();
        let reference = reference_of(&exercise)?;
        let recorder = Recorder::new(self, &exercise, reference.as_ref(), true);
        let redraw = |case: &mut Case| {
            case.seed = program_seed(seed, &exercise.id, &case.id);
            if case.recipe.is_drawn() {
                *case = recorder.case(&case.recipe, &case.id, seed)?;
            }
            Ok(())
        };
        suite
            .cases
            .par_iter_mut()
            .flatten()
            .map(redraw)
            .collect::<Vec<Result<()>>>()
            .into_iter()
            .collect::<Result<()>>()?;
        Ok(suite)
    }
}
