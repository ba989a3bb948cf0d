//! Gathers the work that `gabarito similar` compares.
//!
//! With a pack of the teacher's, the class is graded as `class` would grade it, which gives each
//! exercise's answer and its wrong outputs. Without one, each student's files are taken together.

use super::{
    context::Context,
    setup::{Details, open_pack, pack_name, start_engine},
};
use crate::class::{Cohort, Work, cohorts_of};
use crate::engine::cases::prepare;
use crate::engine::grade::{choose_for_a_class, grade_students, report_of};
use crate::model::{Error, Exercise, Listing, Result, stem};
use crate::pack::Pack;
use crate::submission::{Finder, Naming, Roster, Student, every_source, given_code};
use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

/// One term's students.
struct Term {
    roster: Roster,
    /// Its folder, if it is a past one.
    earlier: Option<String>,
}

pub fn gather_cohorts(context: &Context, path: &Path, earlier: &[PathBuf]) -> Result<Vec<Cohort>> {
    let pack = open_pack(context, Some(path))?;
    let exercises = pack.exercises(&context.options.exercises)?;
    let mut excluded = pack.own_folders(&exercises);
    // A past term may be kept inside this one's folder.
    excluded.extend(earlier.iter().filter_map(|it| it.canonicalize().ok()));
    let mut terms = vec![Term {
        roster: Roster::open(path, &exercises, &excluded)?,
        earlier: None,
    }];
    for folder in earlier {
        terms.push(Term {
            roster: Roster::open(folder, &exercises, &pack.own_folders(&exercises))?,
            earlier: Some(folder.display().to_string()),
        });
    }
    let to_grade = exercises_to_grade(context, &pack, &exercises, &terms[0].roster, path)?;
    let cohorts = if to_grade.is_empty() {
        vec![whole_submissions(&pack, &exercises, &terms)]
    } else {
        let private = Vec::from_iter(
            [path]
                .into_iter()
                .chain(earlier.iter().map(PathBuf::as_path)),
        );
        graded_answers(context, &pack, to_grade, &terms, &private)?
    };
    warn_of_unread(context, &cohorts);
    Ok(cohorts)
}

/// Returns none unless the teacher has named exercises or a pack, or works in a pack that fits.
fn exercises_to_grade(
    context: &Context,
    pack: &Pack,
    exercises: &[Exercise],
    roster: &Roster,
    path: &Path,
) -> Result<Vec<Exercise>> {
    let is_the_teachers = pack_name(pack).is_some();
    if !context.options.exercises.is_empty() || (is_the_teachers && exercises.len() == 1) {
        return Ok(exercises.into());
    }
    if !is_the_teachers {
        return Ok(Vec::new());
    }
    match choose_for_a_class(exercises.into(), roster, path) {
        Ok(chosen) => Ok(chosen.into_iter().map(|it| it.exercise).collect()),
        Err(Error::Refused(_)) => Ok(Vec::new()),
        Err(other) => Err(other),
    }
}

fn whole_submissions(pack: &Pack, exercises: &[Exercise], terms: &[Term]) -> Cohort {
    let languages = pack.languages();
    let mut cohort = Cohort::default();
    for term in terms {
        let works = term.works(|student| every_source(&term.roster.read(student), &languages));
        cohort.works.extend(works);
    }
    let files = cohort.works.iter().flat_map(|work| &work.files);
    let stems = Vec::from_iter(files.map(|it| stem(&it.file).to_lowercase()).unique());
    let answered = exercises
        .iter()
        .filter(|it| stems.contains(&it.id.to_lowercase()));
    cohort.given = answered.flat_map(given_code).collect();
    cohort
}

fn graded_answers(
    context: &Context,
    pack: &Pack,
    exercises: Vec<Exercise>,
    terms: &[Term],
    private: &[&Path],
) -> Result<Vec<Cohort>> {
    let engine = start_engine(context, pack, private, Details::Few)?;
    let ready = prepare(&engine, exercises.clone())?;
    let roster = &terms[0].roster;
    let graded = grade_students(&engine, &ready, roster, &Vec::from_iter(&roster.students))?;
    let mut report = report_of(&engine, None, &ready, graded);
    report.hide();
    let mut cohorts = cohorts_of(&report);
    let naming = Naming::for_exercise_count(exercises.len());
    for exercise in &exercises {
        let cohort = cohorts.iter_mut().find(|it| it.exercise == exercise.id);
        let Some(cohort) = cohort else { continue };
        for term in &terms[1..] {
            cohort.works.extend(term.works(|student| {
                let finder = Finder::new(term.roster.read(student));
                finder
                    .code(exercise, &finder.find(exercise, naming))
                    .listings
            }));
        }
    }
    Ok(cohorts)
}

impl Term {
    fn works(&self, files_of: impl Fn(&Student) -> Vec<Listing> + Sync) -> Vec<Work> {
        let works = self.roster.students.par_iter().map(|student| Work {
            name: student.name.clone(),
            id: student.id.clone(),
            earlier: self.earlier.clone(),
            files: files_of(student),
            wrong_answers: None,
        });
        works.collect()
    }
}

fn has_code(work: &Work) -> bool {
    let mut files = work.files.iter();
    files.any(|file| file.grammar.is_some() && !file.text.trim().is_empty())
}

fn warn_of_unread(context: &Context, cohorts: &[Cohort]) {
    let works = cohorts.iter().flat_map(|cohort| &cohort.works);
    let read: HashSet<_> = works
        .clone()
        .filter(|it| has_code(it))
        .map(Work::person)
        .collect();
    let cut = works
        .clone()
        .filter(|it| it.files.iter().any(|file| file.more > 0));
    let names = cut.map(|it| &it.name).unique().join(", ");
    if !names.is_empty() {
        context.console.warn(&format!(
            "the code is too long to compare whole for: {names}"
        ));
    }
    let unread = works
        .filter(|it| !read.contains(&it.person()))
        .map(|it| &it.name);
    let names = unread.unique().join(", ");
    if !names.is_empty() {
        context
            .console
            .warn(&format!("found no code to compare for: {names}"));
    }
}
