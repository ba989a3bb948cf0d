//! Finds, in one submission, the program that answers each exercise.
//!
//! It lists the candidates, and has one chosen and assembled.

use super::{
    assembling::{Purpose, assemble},
    choice_notes::{MOST_NAMED, other_name_note, passed_over_notes, replaced_notes},
    choosing::{
        ChosenFiles, Facts, Inventory, candidates, choose,
        names::{before_renumbering, has_exact_name, wanted_name},
    },
    handed_in::Submission,
    handout::files_of_a_handout,
    listings::{Code, code_of},
    unfit::Unfit,
};
use crate::model::{Digest, Exercise, Language, Note, Problem, Source};
use itertools::Itertools;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

/// What a file has to be called, to be taken for an exercise's answer.
#[derive(Clone, Copy)]
pub enum Naming {
    /// Any name will do.
    Free,
    /// The file has to be named for the exercise, since it might otherwise answer another.
    ForTheExercise,
}

impl Naming {
    /// Picks the rule for grading this many exercises together.
    pub fn for_exercise_count(exercise_count: usize) -> Naming {
        match exercise_count {
            1 => Naming::Free,
            _ => Naming::ForTheExercise,
        }
    }
}

/// What a submission has for one exercise.
pub struct Found {
    /// The file that was chosen, as its student knows it.
    pub file: Option<String>,
    /// The program, ready to build, or why there is none.
    pub source: Result<Source, Unfit>,
    pub notes: Vec<Note>,
    /// The files among which the teacher has chosen, or has to choose.
    pub candidates: Vec<String>,
    /// The paths of the files that are worth reading, the chosen one first.
    paths: Vec<String>,
}

impl Found {
    fn nothing(unfit: Unfit) -> Found {
        Found {
            file: None,
            source: Err(unfit),
            notes: Vec::new(),
            candidates: Vec::new(),
            paths: Vec::new(),
        }
    }
}

/// Finds the programs in one submission. What it parses is kept for the next exercise.
pub struct Finder {
    pub submission: Submission,
    /// The inventories made so far. Exercises may differ in their languages, and in the files that
    /// they provide.
    inventories: Mutex<HashMap<u128, Arc<Inventory>>>,
}

impl Finder {
    pub fn new(submission: Submission) -> Finder {
        Finder {
            submission,
            inventories: Mutex::default(),
        }
    }

    /// Returns the program that answers this exercise, or why there is none.
    pub fn find(&self, exercise: &Exercise, naming: Naming) -> Found {
        let inventory = self.inventory_for(exercise);
        let facts = Facts::new(&inventory, exercise);
        let mut candidates = candidates_by_name(&facts, naming);
        // Finding a file by its functions is safe only if no case runs it as a whole program:
        // its top-level code may answer any exercise.
        if candidates.is_empty() && !exercise.has_runs() {
            candidates = candidates::by_definition(&facts);
        }
        let teachers_choice = self.teachers_choice(&facts);
        let answer = match teachers_choice {
            Some(chosen) => Ok(answer_from(&facts, &[chosen], ChosenFiles::just(chosen))),
            None => self.answer_among(&facts, &candidates),
        };
        let mut found = answer.unwrap_or_else(Found::nothing);
        if found.file.is_none() || teachers_choice.is_some() {
            if candidates.is_empty() {
                candidates = candidates::strays(&facts);
            }
            for path in candidates {
                found.candidates.push(inventory.shown_name(path).into());
                found.paths.push(path.into());
            }
        }
        found.notes.extend(replaced_notes(&facts, &self.submission));
        found
    }

    /// Copies the code of what was found for this exercise.
    pub fn code(&self, exercise: &Exercise, found: &Found) -> Code {
        code_of(
            &self.inventory_for(exercise),
            &exercise.languages,
            &found.paths,
        )
    }

    /// Returns the path of the source that the teacher chose, if the submission still has it.
    fn teachers_choice<'a>(&self, facts: &Facts<'a>) -> Option<&'a str> {
        let chosen = self.submission.choices.get(&facts.exercise.id)?;
        let mut sources = facts.inventory.sources.iter().map(String::as_str);
        sources.find(|path| facts.inventory.shown_name(path) == chosen)
    }

    /// Whether the student seems to have answered this exercise at all.
    pub fn has_file_for(&self, exercise: &Exercise, naming: Naming) -> bool {
        let inventory = self.inventory_for(exercise);
        let facts = Facts::new(&inventory, exercise);
        if !candidates_by_name(&facts, naming).is_empty() {
            return true;
        }
        // A helper, or one function of many, may share a name with another week's exercise.
        candidates::by_definition(&facts)
            .into_iter()
            .any(|path| facts.offers_half_or_more(path) && !facts.has_users(path))
    }

    /// Assembles the pack's own program, such as a reference or a judge, that starts at `path`.
    pub fn program(
        &self,
        path: &str,
        languages: &[Arc<Language>],
        purpose: Purpose,
    ) -> Result<Source, Unfit> {
        let inventory = self.inventory(languages, &[], &[]);
        if !inventory.has_source(path) {
            return Err(Unfit::missing(path.into()));
        }
        assemble(&inventory, path, purpose, &mut Vec::new())
    }

    /// Returns the inventory without the student's copies of provided files, which answer nothing.
    fn inventory_for(&self, exercise: &Exercise) -> Arc<Inventory> {
        let handout = files_of_a_handout(&self.submission.tree.files, exercise);
        let mut copies = Vec::new();
        if exercise.joining_files().next().is_some() {
            let paths = self.submission.tree.files.keys();
            copies.extend(paths.filter(|path| self.is_a_copy(path, exercise)));
            copies.retain(|path| !handout.contains(path));
        }
        self.inventory(&exercise.languages, &copies, &handout)
    }

    fn is_a_copy(&self, path: &str, exercise: &Exercise) -> bool {
        let earlier_name = before_renumbering(path).filter(|_| self.submission.is_renumbered);
        exercise.provides(path) || earlier_name.is_some_and(|name| exercise.provides(&name))
    }

    /// Returns the inventory for these languages, and builds it on first use.
    fn inventory(
        &self,
        languages: &[Arc<Language>],
        left_out: &[&String],
        handout: &[&String],
    ) -> Arc<Inventory> {
        let key = Digest::default()
            .data(&languages)
            .data(&left_out)
            .data(&handout)
            .short();
        self.inventories
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_insert_with(|| {
                Arc::new(Inventory::new(
                    &self.submission,
                    languages,
                    left_out,
                    handout,
                ))
            })
            .clone()
    }

    /// Chooses one of the candidates and assembles its program. An error means that no file was
    /// chosen. A chosen file that is unfit to run has its error in `Found::source`.
    fn answer_among<'a>(&self, facts: &Facts<'a>, candidates: &[&'a str]) -> Result<Found, Unfit> {
        if let Some(problem) = self.obstacle(facts.exercise, candidates) {
            return Err(Unfit::not_graded(problem.clone()));
        }
        if candidates.is_empty() {
            return Err(why_no_candidate(facts));
        }
        Ok(answer_from(facts, candidates, choose(facts, candidates)?))
    }

    /// Returns the problem that kept part of the submission from being read, if the answer may be
    /// in that part.
    fn obstacle(&self, exercise: &Exercise, candidates: &[&str]) -> Option<&Problem> {
        let obstacle = self.submission.obstacle.as_ref()?;
        // A .rar beside the right file does not stand in its way.
        if matches!(obstacle, Problem::UnsupportedArchive { .. })
            && candidates.iter().any(|path| has_exact_name(path, exercise))
        {
            return None;
        }
        Some(obstacle)
    }
}

/// Assembles the program of the files that were chosen among the candidates.
fn answer_from<'a>(facts: &Facts<'a>, candidates: &[&'a str], choice: ChosenFiles<'a>) -> Found {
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
    let mut paths = vec![choice.main.to_string()];
    paths.extend_from_slice(used);
    if let Err(unfit) = &source
        && matches!(unfit.problem, Problem::NotSource { .. })
    {
        paths.clear();
    }
    Found {
        file: Some(facts.inventory.shown_name(choice.main).into()),
        source,
        notes,
        candidates: Vec::new(),
        paths,
    }
}

fn candidates_by_name<'a>(facts: &Facts<'a>, naming: Naming) -> Vec<&'a str> {
    match naming {
        Naming::Free => candidates::under_any_name(facts),
        Naming::ForTheExercise => candidates::named_for_the_exercise(facts),
    }
}

/// Explains why no file was found. The verdict is `missing` only if nothing else that was handed in
/// could be the answer.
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
