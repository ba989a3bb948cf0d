//! Searches a class's full-marks programs for bugs, and picks the fewest cases that show them all.

use crate::engine::cases::{FreshCase, FreshCases, Reach, Standing};
use crate::engine::grade::{Attempt, ReadyExercise, Trial, evaluate, grade_students, program_in};
use crate::engine::run::{Engine, Progress};
use crate::model::{Case, Result, Source, Verdict};
use crate::submission::Roster;
use itertools::Itertools;
use rayon::prelude::*;
use std::{cmp::Reverse, collections::BTreeSet};

const FRESH_CASES: usize = 200;
const SHRINK_STEPS: usize = 100;
/// A program is run no further after so many timeouts.
const MOST_TIMEOUTS: usize = 2;
/// With fewer programs than this, that most of them fail an input says nothing of the input.
const LEAST_FOR_A_MAJORITY: usize = 5;

/// What the search found in one exercise.
pub struct Audit {
    /// How many submissions pass every case.
    pub full_marks: usize,
    /// How many new inputs each was run on.
    pub inputs: usize,
    /// How many more were left out, since most of those submissions fail them.
    pub set_aside: usize,
    /// The cases to add. Each exposes submissions that no earlier one does, the most first.
    pub gaps: Vec<Gap>,
}

/// A case that the exercise lacks.
pub struct Gap {
    pub case: Case,
    pub standing: Standing,
    /// The students whose programs fail it, and no earlier gap's case.
    pub exposed: Vec<String>,
}

impl Gap {
    /// Whether the input is one that the statement very likely allows. On any other, a program may
    /// rightly differ from the reference.
    pub fn shows_a_bug(&self) -> bool {
        self.standing != Standing::BeyondTheCases
    }
}

/// A program that passes every case, with those who handed it in.
struct Suspect<'a> {
    attempt: Attempt<'a>,
    names: Vec<String>,
}

pub fn audit(engine: &Engine, exercises: &[ReadyExercise], roster: &Roster) -> Result<Vec<Audit>> {
    let students = Vec::from_iter(&roster.students);
    let reports = grade_students(engine, exercises, roster, &students)?;
    let mut audits = Vec::new();
    for (index, ready) in exercises.iter().enumerate() {
        let mut programs = Vec::new();
        for (student, report) in students.iter().zip(&reports) {
            if report.exercises[index].passes_every_case()
                && let Some(found) = program_in(roster.read(student), exercises, index)
            {
                programs.push((found.source, student.name.clone()));
            }
        }
        audits.push(audit_exercise(engine, ready, programs)?);
    }
    Ok(audits)
}

fn audit_exercise(
    engine: &Engine,
    ready: &ReadyExercise,
    programs: Vec<(Source, String)>,
) -> Result<Audit> {
    let full_marks = programs.len();
    let suspects = suspects_among(programs, engine, ready);
    let count = if suspects.is_empty() { 0 } else { FRESH_CASES };
    let fresh = FreshCases::draw(engine, ready, count, Reach::Bold)?;
    engine.advance(Progress::Planned(suspects.len() * fresh.cases.len()));
    let failures = suspects
        .par_iter()
        .with_max_len(1)
        .map(|it| it.failures(&fresh.cases));
    let failures: Vec<BTreeSet<usize>> = failures.collect::<Result<_>>()?;

    // For each input, the indices of the suspects that fail it.
    let mut inputs = Vec::new();
    for (index, case) in fresh.cases.iter().enumerate() {
        let failing = BTreeSet::from_iter(failures.iter().positions(|it| it.contains(&index)));
        let do_most_fail =
            suspects.len() >= LEAST_FOR_A_MAJORITY && failing.len() * 2 > suspects.len();
        if case.standing == Standing::FromTemplate || !do_most_fail {
            inputs.push((case, failing));
        }
    }
    Ok(Audit {
        full_marks,
        inputs: inputs.len(),
        set_aside: fresh.cases.len() - inputs.len(),
        gaps: cover(inputs, &suspects, &fresh),
    })
}

fn suspects_among<'a>(
    programs: Vec<(Source, String)>,
    engine: &'a Engine,
    ready: &'a ReadyExercise,
) -> Vec<Suspect<'a>> {
    let groups = programs
        .into_iter()
        .into_group_map_by(|(source, _)| source.digest().short());
    let suspects = groups.into_values().map(|group| Suspect {
        attempt: Attempt::fresh(engine, &ready.exercise, &group[0].0),
        names: group.into_iter().map(|(_, name)| name).collect(),
    });
    suspects.sorted_by(|a, b| a.names.cmp(&b.names)).collect()
}

/// Takes the input that exposes the most, the smallest if several do, until none exposes any more.
/// One that the statement may not allow is taken only when no surer one is left.
fn cover(
    mut inputs: Vec<(&FreshCase, BTreeSet<usize>)>,
    suspects: &[Suspect],
    fresh: &FreshCases,
) -> Vec<Gap> {
    let mut gaps = Vec::new();
    loop {
        inputs.retain(|(_, failing)| !failing.is_empty());
        let best = inputs.iter().min_by_key(|(case, failing)| {
            let students: usize = failing.iter().map(|&it| suspects[it].names.len()).sum();
            (case.standing, Reverse(students))
        });
        let Some((case, failing)) = best.cloned() else {
            return gaps;
        };
        for (_, others) in &mut inputs {
            others.retain(|suspect| !failing.contains(suspect));
        }
        let exposed = Vec::from_iter(failing.iter().map(|&index| &suspects[index]));
        gaps.push(gap_of(case, &exposed, fresh));
    }
}

fn gap_of(case: &FreshCase, exposed: &[&Suspect], fresh: &FreshCases) -> Gap {
    // Only the class's agreement speaks for an input that no template drew, so it stays as it is.
    let steps = match case.standing {
        Standing::FromTemplate => SHRINK_STEPS,
        Standing::LikeTheCases | Standing::BeyondTheCases => 0,
    };
    let smaller = fresh.shrink(case, steps, |case| {
        exposed
            .iter()
            .all(|it| it.verdict_on(case).is_ok_and(is_wrong))
    });
    Gap {
        case: smaller.case,
        standing: case.standing,
        exposed: exposed
            .iter()
            .flat_map(|it| it.names.clone())
            .sorted()
            .collect(),
    }
}

impl Suspect<'_> {
    /// Returns the indices of the cases that the program fails.
    fn failures(&self, cases: &[FreshCase]) -> Result<BTreeSet<usize>> {
        let mut failures = BTreeSet::new();
        let mut timeouts = 0;
        for (index, fresh) in cases.iter().enumerate() {
            self.attempt.engine.advance(Progress::Done(1));
            if timeouts == MOST_TIMEOUTS {
                continue;
            }
            let verdict = self.verdict_on(&fresh.case)?;
            timeouts += usize::from(verdict == Verdict::Timeout);
            if is_wrong(verdict) {
                failures.insert(index);
            }
        }
        Ok(failures)
    }

    fn verdict_on(&self, case: &Case) -> Result<Verdict> {
        Ok(evaluate(Trial::new(&self.attempt, case))?.verdict)
    }
}

fn is_wrong(verdict: Verdict) -> bool {
    verdict.is_failure() && !verdict.is_general()
}
