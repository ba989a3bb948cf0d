//! Finds, in one submission, the program that answers each exercise.

use super::{
    Submission, candidates,
    catalogue::Catalogue,
    choose,
    facts::Facts,
    names::{Claim, is_allowed, is_exact, wanted_name},
    source::{self, Purpose, Unfit},
    unnamed::{ONLINE_TEXT, text_of_page},
};
use crate::model::{Digest, Exercise, Language, Note, Problem, Source, Verdict, file_name};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

const MOST_NAMED: usize = 5;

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
        Finder {
            submission,
            catalogues: Mutex::default(),
        }
    }

    fn catalogue(&self, languages: &[Arc<Language>]) -> Arc<Catalogue> {
        let key = Digest::default().data(&languages).short();
        let mut catalogues = self
            .catalogues
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let new = || Arc::new(Catalogue::new(&self.submission, languages));
        catalogues.entry(key).or_insert_with(new).clone()
    }

    pub fn has_file_for(&self, exercise: &Exercise, alone: bool) -> bool {
        let catalogue = self.catalogue(&exercise.languages);
        let facts = Facts::new(&catalogue, exercise);
        if !self.candidates(&facts, alone).is_empty() {
            return true;
        }
        // A helper, or one function of many, may share a name with another week's exercise.
        candidates::by_definition(&facts).into_iter().any(|path| {
            self.is_handed_in(&catalogue, path)
                && facts.count_offered(path) * 2 >= facts.wanted.len()
                && !facts.has_users(path)
        })
    }

    /// One of the pack's own programs, by its path.
    pub fn program(&self, path: &str, languages: &[Arc<Language>]) -> Result<Source, Unfit> {
        let catalogue = self.catalogue(languages);
        if catalogue
            .sources
            .binary_search_by(|source| source.as_str().cmp(path))
            .is_err()
        {
            return Err(Unfit::new(
                Verdict::Missing,
                Problem::NoFile {
                    wanted: path.into(),
                },
            ));
        }
        source::assemble(&catalogue, path, Purpose::Pack, &mut Vec::new())
    }

    /// When the exercise is `alone` in being graded, a program under any name will do.
    pub fn find(&self, exercise: &Exercise, alone: bool) -> Found {
        let catalogue = self.catalogue(&exercise.languages);
        let facts = Facts::new(&catalogue, exercise);
        let mut candidates = self.candidates(&facts, alone);
        // The top-level code of a file found by its functions may be any exercise's.
        if candidates.is_empty() && !exercise.has_runs() {
            candidates = candidates::by_definition(&facts);
            candidates.retain(|path| self.is_handed_in(&catalogue, path));
        }
        let Choice { main, library } = match self.choose(&facts, &candidates) {
            Ok(choice) => choice,
            Err(unfit) => {
                return Found {
                    file: None,
                    source: Err(unfit),
                    notes: Vec::new(),
                };
            }
        };
        let mut notes = Vec::new();
        let purpose = Purpose::Answer { exercise, library };
        let source = source::assemble(&catalogue, main, purpose, &mut notes);
        let file = self.shown_name(&catalogue, main);
        let used = source.as_ref().map_or(&[][..], |source| &source.origins);
        for other in passed_over(&facts, &candidates, main, used) {
            notes.push(Note::PassedOver {
                file: other.into(),
                chosen: file.clone(),
            });
        }
        let has_its_name = is_exact(&file, exercise)
            || used
                .iter()
                .any(|path| is_exact(&catalogue.as_authored(path), exercise));
        let was_searched_for = self.submission.named.is_none();
        if (was_searched_for && !has_its_name) || catalogue.recognised.contains_key(main) {
            let wanted = wanted_name(exercise, Some(main));
            notes.push(Note::OtherName {
                file: file.clone(),
                wanted,
            });
        }
        Found {
            file: Some(file),
            source,
            notes,
        }
    }

    fn shown_name(&self, catalogue: &Catalogue, path: &str) -> String {
        let path = catalogue.recognised.get(path).map_or(path, String::as_str);
        if self.submission.named.is_some() {
            file_name(path).into()
        } else {
            path.into()
        }
    }

    /// Where one file was named, its neighbours are there only to serve it.
    fn is_handed_in(&self, catalogue: &Catalogue, path: &str) -> bool {
        let Some(named) = &self.submission.named else {
            return true;
        };
        path == named || catalogue.recognised.get(path) == Some(named)
    }

    fn candidates<'a>(&self, facts: &Facts<'a>, alone: bool) -> Vec<&'a str> {
        if self.submission.named.is_none() {
            return candidates::by_name(facts, alone);
        }
        let mut paths: Vec<&str> = facts.catalogue.sources.iter().map(String::as_str).collect();
        paths.retain(|path| self.is_handed_in(facts.catalogue, path));
        paths.retain(|path| is_allowed(path, facts.exercise));
        paths.retain(|path| alone || facts.claim(path) == Claim::Name);
        paths
    }

    fn choose<'a>(&self, facts: &Facts<'a>, candidates: &[&'a str]) -> Result<Choice<'a>, Unfit> {
        let Facts {
            catalogue,
            exercise,
            ..
        } = *facts;
        if let Some(problem) = self.obstacle(catalogue, exercise, candidates) {
            return Err(Unfit::new(Verdict::NotGraded, problem));
        }
        let Some(&first) = candidates.first() else {
            return Err(self.without_a_candidate(facts));
        };
        if self.submission.named.is_some() {
            return Ok(Choice {
                main: first,
                library: None,
            });
        }
        if !exercise.has_calls() {
            return Ok(Choice {
                main: choose::program(facts, candidates)?,
                library: None,
            });
        }
        let library = choose::library(facts, candidates)?;
        if exercise.has_runs()
            && let Ok(main) = choose::program(facts, candidates)
            && facts.is_built_on(main, &[library].into())
        {
            return Ok(Choice {
                main,
                library: Some(library),
            });
        }
        Ok(Choice {
            main: library,
            library: None,
        })
    }

    fn without_a_candidate(&self, facts: &Facts) -> Unfit {
        let mut strays = candidates::strays(facts);
        strays.retain(|path| self.is_handed_in(facts.catalogue, path));
        strays.truncate(MOST_NAMED);
        let wanted = wanted_name(facts.exercise, strays.first().copied());
        if strays.is_empty() {
            return Unfit::new(Verdict::Missing, Problem::NoFile { wanted });
        }
        let names = strays
            .iter()
            .map(|path| self.shown_name(facts.catalogue, path));
        let files = Vec::from_iter(names).join(", ");
        Unfit::new(Verdict::NotGraded, Problem::Misnamed { files, wanted })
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
        let page = catalogue
            .tree
            .files
            .get(ONLINE_TEXT)
            .filter(|_| candidates.is_empty())?;
        let has_uploads = catalogue.sources.len() > catalogue.recognised.len();
        (!has_uploads && !text_of_page(page).trim().is_empty()).then_some(Problem::OnlineText)
    }
}

/// The unused candidates worth naming: those that a teacher might have taken for the answer.
fn passed_over<'a>(
    facts: &Facts,
    candidates: &[&'a str],
    main: &str,
    used: &[String],
) -> Vec<&'a str> {
    let mut others = candidates.to_vec();
    others.retain(|path| *path != main && !used.iter().any(|it| it == path));
    if facts.has_its_name(main) {
        others.retain(|path| facts.claim(path) == Claim::Name);
    }
    others.retain(|path| {
        facts.claim(path) == Claim::Name || facts.is_program(path) || facts.defines_any_wanted(path)
    });
    others.truncate(MOST_NAMED);
    others
}
