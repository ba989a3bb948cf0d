//! Finds, in one submission, the program that answers each exercise.
//!
//! It lists the candidates, has one chosen and assembled, and notes what a teacher might question
//! about that choice.

use super::{
    assembling::{Purpose, assemble},
    choosing::{
        Facts, Inventory, candidates, choose,
        names::{Claim, is_exact, wanted_name},
    },
    handed_in::Submission,
    unfit::Unfit,
};
use crate::model::{Digest, Exercise, Language, Note, Problem, Source};
use itertools::Itertools;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

/// A message or the notes of one exercise name no more files than this.
const MOST_NAMED: usize = 5;

/// What a file has to be called, to be taken for an exercise's answer.
#[derive(Clone, Copy)]
pub enum Naming {
    /// Any name will do.
    Free,
    /// It has to be named for the exercise, or it might be another's.
    ForTheExercise,
}

impl Naming {
    /// The rule when this many exercises are graded together.
    pub fn among(exercises: usize) -> Naming {
        match exercises {
            1 => Naming::Free,
            _ => Naming::ForTheExercise,
        }
    }
}

/// What a submission has for one exercise.
pub struct Found {
    /// The file that was chosen, as its student knows it.
    pub file: Option<String>,
    pub source: Result<Source, Unfit>,
    pub notes: Vec<Note>,
}

/// Keeps what it has parsed, so that many exercises cost one reading of the files.
pub struct Finder {
    pub submission: Submission,
    /// By the digest of a set of languages, which exercises may change.
    inventories: Mutex<HashMap<u128, Arc<Inventory>>>,
}

impl Finder {
    pub fn new(submission: Submission) -> Finder {
        Finder {
            submission,
            inventories: Mutex::default(),
        }
    }

    /// The program that answers this exercise, or why there is none.
    pub fn find(&self, exercise: &Exercise, naming: Naming) -> Found {
        let inventory = self.inventory(&exercise.languages);
        let facts = Facts::new(&inventory, exercise);
        let mut candidates = candidates_by_name(&facts, naming);
        // The top-level code of a file found by its functions may be any exercise's.
        if candidates.is_empty() && !exercise.has_runs() {
            candidates = candidates::by_definition(&facts);
        }
        match self.answer_among(&facts, &candidates) {
            Ok(found) => found,
            Err(unfit) => Found {
                file: None,
                source: Err(unfit),
                notes: Vec::new(),
            },
        }
    }

    /// Whether the student seems to have answered this exercise at all.
    pub fn has_file_for(&self, exercise: &Exercise, naming: Naming) -> bool {
        let inventory = self.inventory(&exercise.languages);
        let facts = Facts::new(&inventory, exercise);
        if !candidates_by_name(&facts, naming).is_empty() {
            return true;
        }
        // A helper, or one function of many, may share a name with another week's exercise.
        candidates::by_definition(&facts)
            .into_iter()
            .any(|path| facts.offers_half_or_more(path) && !facts.has_users(path))
    }

    /// One of the pack's own programs, by its path.
    pub fn program(&self, path: &str, languages: &[Arc<Language>]) -> Result<Source, Unfit> {
        let inventory = self.inventory(languages);
        if !inventory.has_source(path) {
            return Err(Unfit::missing(path.into()));
        }
        assemble(&inventory, path, Purpose::Pack, &mut Vec::new())
    }

    fn inventory(&self, languages: &[Arc<Language>]) -> Arc<Inventory> {
        let key = Digest::default().data(&languages).short();
        self.inventories
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_insert_with(|| Arc::new(Inventory::new(&self.submission, languages)))
            .clone()
    }

    /// An error means that no file was chosen. One that was may still be unfit to run.
    fn answer_among<'a>(&self, facts: &Facts<'a>, candidates: &[&'a str]) -> Result<Found, Unfit> {
        if let Some(problem) = self.obstacle(facts.exercise, candidates) {
            return Err(Unfit::not_graded(problem.clone()));
        }
        if candidates.is_empty() {
            return Err(why_no_candidate(facts));
        }
        let choice = choose(facts, candidates)?;
        let purpose = Purpose::Answer {
            exercise: facts.exercise,
            library: choice.library,
        };
        let mut notes = Vec::new();
        let source = assemble(facts.inventory, choice.main, purpose, &mut notes);

        let used = match &source {
            Ok(source) => source.origins.as_slice(),
            Err(_) => &[],
        };
        notes.extend(passed_over_notes(facts, candidates, choice.main, used));
        notes.extend(other_name_note(facts, choice.main, used));
        Ok(Found {
            file: Some(facts.inventory.shown_name(choice.main).into()),
            source,
            notes,
        })
    }

    /// Why the answer may be somewhere that could not be read.
    fn obstacle(&self, exercise: &Exercise, candidates: &[&str]) -> Option<&Problem> {
        let obstacle = self.submission.obstacle.as_ref()?;
        // A .rar beside the right file does not stand in its way.
        if matches!(obstacle, Problem::UnsupportedArchive { .. })
            && candidates.iter().any(|path| is_exact(path, exercise))
        {
            return None;
        }
        Some(obstacle)
    }
}

fn candidates_by_name<'a>(facts: &Facts<'a>, naming: Naming) -> Vec<&'a str> {
    match naming {
        Naming::Free => candidates::under_any_name(facts),
        Naming::ForTheExercise => candidates::named_for_it(facts),
    }
}

/// The exercise is missing only if nothing else that was handed in could be its answer.
fn why_no_candidate(facts: &Facts) -> Unfit {
    if facts.inventory.has_only_online_text() {
        return Unfit::not_graded(Problem::OnlineText);
    }
    let strays = candidates::strays(facts);
    let wanted = wanted_name(facts.exercise, strays.first().copied());
    if strays.is_empty() {
        return Unfit::missing(wanted);
    }
    let files = strays
        .iter()
        .take(MOST_NAMED)
        .map(|path| facts.inventory.shown_name(path))
        .join(", ");
    Unfit::not_graded(Problem::Misnamed { files, wanted })
}

/// One for each unused candidate that a teacher might have taken for the answer.
fn passed_over_notes(facts: &Facts, candidates: &[&str], main: &str, used: &[String]) -> Vec<Note> {
    let mut notes = Vec::new();
    for &path in candidates {
        if notes.len() == MOST_NAMED {
            break;
        }
        let is_used = path == main || used.iter().any(|origin| origin == path);
        if !is_used && could_pass_for_the_answer(facts, path, main) {
            notes.push(Note::PassedOver {
                file: path.into(),
                chosen: facts.inventory.shown_name(main).into(),
            });
        }
    }
    notes
}

fn could_pass_for_the_answer(facts: &Facts, path: &str, main: &str) -> bool {
    if facts.claim(path) == Claim::Name {
        return true;
    }
    // Beside a file with the right name, no one would take one with an unrelated name.
    !facts.has_its_name(main) && (facts.is_program(path) || facts.defines_any_wanted(path))
}

/// Says so if no file of the program has the name asked for, or if the program had no ending.
fn other_name_note(facts: &Facts, main: &str, used: &[String]) -> Option<Note> {
    let inventory = facts.inventory;
    let file = inventory.shown_name(main);
    let has_exact_name = is_exact(file, facts.exercise)
        || used
            .iter()
            .any(|path| is_exact(&inventory.as_authored(path), facts.exercise));
    // Whoever names a file on the command line knows what it is called.
    let is_as_expected = has_exact_name || inventory.is_of_one_named_file();
    if is_as_expected && !inventory.was_recognised(main) {
        return None;
    }
    Some(Note::OtherName {
        file: file.into(),
        wanted: wanted_name(facts.exercise, Some(main)),
    })
}
