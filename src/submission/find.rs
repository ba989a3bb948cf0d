//! Finds, in one submission, the program that answers each exercise.

use super::{
    Submission,
    catalogue::Catalogue,
    choose::Chooser,
    names::{Claim, claim, is_allowed, is_exact, wanted_name},
    source::{self, Purpose, Unfit},
    unnamed::{ONLINE_TEXT, text_of_page},
};
use crate::language::project::Tie;
use crate::model::{
    Digest, Exercise, Language, Note, Problem, Source, Verdict, file_name, folder_of,
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

const MOST_PASSED_OVER: usize = 5;

pub struct Found {
    pub file: Option<String>,
    pub source: Result<Source, Unfit>,
    pub notes: Vec<Note>,
}

/// Keeps what it has parsed, so that many exercises cost one reading of the files.
pub struct Finder {
    pub submission: Submission,
    /// One for each set of languages, which exercises may change.
    catalogues: Mutex<HashMap<u128, Arc<Catalogue>>>,
}

/// The file that starts the program, and the one whose functions are called if that is another.
struct Choice<'a> {
    main: &'a str,
    library: Option<&'a str>,
}

impl Finder {
    pub fn new(submission: Submission) -> Finder {
        Finder { submission, catalogues: Mutex::default() }
    }

    fn catalogue(&self, languages: &[Arc<Language>]) -> Arc<Catalogue> {
        let key = Digest::default().data(&languages).short();
        let mut catalogues = self.catalogues.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(Catalogue::new(&self.submission, languages));
        catalogues.entry(key).or_insert_with(new).clone()
    }

    pub fn has_file_for(&self, exercise: &Exercise, alone: bool) -> bool {
        !self.candidates(&self.catalogue(&exercise.languages), exercise, alone).is_empty()
    }

    /// One of the pack's own programs, by its path.
    pub fn program(&self, path: &str, languages: &[Arc<Language>]) -> Result<Source, Unfit> {
        let catalogue = self.catalogue(languages);
        if catalogue.sources.binary_search_by(|source| source.as_str().cmp(path)).is_err() {
            return Err(Unfit::new(Verdict::Missing, Problem::NoFile { wanted: path.into() }));
        }
        source::assemble(&catalogue, path, Purpose::Pack, &mut Vec::new())
    }

    /// When the exercise is `alone` in being graded, a program under any name will do.
    pub fn find(&self, exercise: &Exercise, alone: bool) -> Found {
        let catalogue = self.catalogue(&exercise.languages);
        let candidates = self.candidates(&catalogue, exercise, alone);
        let Choice { main, library } = match self.choose(&catalogue, exercise, &candidates) {
            Ok(choice) => choice,
            Err(unfit) => return Found { file: None, source: Err(unfit), notes: Vec::new() },
        };
        let mut notes = Vec::new();
        let purpose = Purpose::Answer { exercise, library };
        let source = source::assemble(&catalogue, main, purpose, &mut notes);
        let file = self.shown_name(&catalogue, main);
        let used = source.as_ref().map_or(&[][..], |source| &source.origins);
        for other in passed_over(&candidates, main, used, exercise) {
            notes.push(Note::PassedOver { file: other.into(), chosen: file.clone() });
        }
        let has_its_name = is_exact(&file, exercise)
            || used.iter().any(|path| is_exact(&catalogue.as_authored(path), exercise));
        let was_searched_for = self.submission.named.is_none();
        if (was_searched_for && !has_its_name) || catalogue.recognised.contains_key(main) {
            let wanted = wanted_name(exercise, Some(main));
            notes.push(Note::OtherName { file: file.clone(), wanted });
        }
        Found { file: Some(file), source, notes }
    }

    fn shown_name(&self, catalogue: &Catalogue, path: &str) -> String {
        let path = catalogue.recognised.get(path).map_or(path, String::as_str);
        if self.submission.named.is_some() { file_name(path).into() } else { path.into() }
    }

    fn candidates<'a>(
        &self,
        catalogue: &'a Catalogue,
        exercise: &'a Exercise,
        alone: bool,
    ) -> Vec<&'a str> {
        let Some(named) = &self.submission.named else {
            return Chooser { catalogue, exercise }.candidates(alone);
        };
        let is_it =
            |path: &&String| *path == named || catalogue.recognised.get(*path) == Some(named);
        let found = catalogue.sources.iter().filter(is_it);
        let fitting = found.filter(|path| {
            is_allowed(path, exercise) && (alone || claim(path, exercise) == Claim::Name)
        });
        fitting.map(String::as_str).collect()
    }

    fn choose<'a>(
        &self,
        catalogue: &'a Catalogue,
        exercise: &'a Exercise,
        candidates: &[&'a str],
    ) -> Result<Choice<'a>, Unfit> {
        if let Some(problem) = self.obstacle(catalogue, exercise, candidates) {
            return Err(Unfit::new(Verdict::NotGraded, problem));
        }
        let Some(&first) = candidates.first() else {
            let wanted = wanted_name(exercise, None);
            return Err(Unfit::new(Verdict::Missing, Problem::NoFile { wanted }));
        };
        if self.submission.named.is_some() {
            return Ok(Choice { main: first, library: None });
        }
        let chooser = Chooser { catalogue, exercise };
        let has_calls = exercise.recipes().any(|recipe| !recipe.script.calls.is_empty());
        let has_runs = exercise.recipes().any(|recipe| recipe.script.calls.is_empty());
        if !has_calls {
            let main = only(catalogue, chooser.programs(candidates))?;
            return Ok(Choice { main, library: None });
        }
        let library = only(catalogue, chooser.libraries(candidates))?;
        if has_runs
            && let Ok(main) = only(catalogue, chooser.programs(candidates))
            && catalogue.project(main).reach(main).any(|used| used == library)
        {
            return Ok(Choice { main, library: Some(library) });
        }
        Ok(Choice { main: library, library: None })
    }

    /// Why the answer may be somewhere that could not be read.
    fn obstacle(
        &self,
        catalogue: &Catalogue,
        exercise: &Exercise,
        candidates: &[&str],
    ) -> Option<Problem> {
        match &self.submission.obstacle {
            // A .rar beside the right file does not stand in its way.
            Some(Problem::UnsupportedArchive { .. })
                if candidates.iter().any(|path| is_exact(path, exercise)) => {}
            Some(problem) => return Some(problem.clone()),
            None => {}
        }
        let page = catalogue.tree.files.get(ONLINE_TEXT).filter(|_| candidates.is_empty())?;
        let has_uploads = catalogue.sources.len() > catalogue.recognised.len();
        (!has_uploads && !text_of_page(page).trim().is_empty()).then_some(Problem::OnlineText)
    }
}

/// The unused candidates worth naming. Beside a file named like the exercise, only its like are.
fn passed_over<'a>(
    candidates: &[&'a str],
    main: &str,
    used: &[String],
    exercise: &Exercise,
) -> Vec<&'a str> {
    let mut others = candidates.to_vec();
    others.retain(|path| *path != main && !used.iter().any(|it| it == path));
    if claim(main, exercise) == Claim::Name {
        others.retain(|path| claim(path, exercise) == Claim::Name);
    }
    others.truncate(MOST_PASSED_OVER);
    others
}

/// The one file that is left. Copies of it count as one, unless their helpers could differ.
fn only<'a>(catalogue: &Catalogue, mut left: Vec<&'a str>) -> Result<&'a str, Unfit> {
    left.sort_by_key(|path| folder_of(path).len());
    match left[..] {
        [one] => Ok(one),
        [first, ..] if are_copies(catalogue, &left) => Ok(first),
        _ => Err(Tie(left.into_iter().map(String::from).collect()).into()),
    }
}

fn are_copies(catalogue: &Catalogue, paths: &[&str]) -> bool {
    let first = with_its_helpers(catalogue, paths[0]);
    paths[1..].iter().all(|other| with_its_helpers(catalogue, other) == first)
}

/// The texts of a file and of all that it needs.
fn with_its_helpers(catalogue: &Catalogue, path: &str) -> Vec<String> {
    let project = catalogue.project(path);
    let files = [path.to_string()].into_iter().chain(project.reach(path));
    files.map(|file| project.sources.text(&file).to_string()).collect()
}
