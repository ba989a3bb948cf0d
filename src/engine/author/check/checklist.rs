//! Goes through all that `check` claims of one exercise, in the order that it is shown.

use super::{
    claim::CheckedClaim,
    constant::constant_answers,
    headroom::tight_limits,
    imports::borrowed_imports,
    languages::reach,
    must_call::idle_requirements,
    samples::{score_for_failing, try_samples, worthless_programs},
    stand_ins::broken_stand_ins,
};
use crate::engine::author::{
    against::Audit,
    bless::bless,
    mutants::{Mutation, mutate},
};
use crate::engine::cases::{BareObjects, bare_objects, from_goldens};
use crate::engine::grade::{Attempt, ReadyExercise};
use crate::engine::run::{Engine, reference_of};
use crate::model::{Error, Exercise, Mistake, Points, Result, Sample};

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Usual,
    /// Also measure the strength of the cases, which takes far longer.
    WithMutants,
}

pub struct ExerciseCheck {
    pub id: String,
    /// The reference's path in `reference/`.
    pub reference: Option<String>,
    pub claims: Vec<CheckedClaim>,
    pub mutation: Option<Mutation>,
    /// What a search of a class's submissions found.
    pub audit: Option<Audit>,
    pub bare_objects: Option<BareObjects>,
    /// The samples in a language that this machine does not have.
    pub untried: Vec<String>,
}

impl ExerciseCheck {
    /// Counts the things that the author has to mend, with surviving mutants and missing cases.
    pub fn mistake_count(&self) -> usize {
        let mistakes: usize = self.claims.iter().map(|it| it.mistakes.len()).sum();
        let survivors = self.mutation.as_ref().map_or(0, |it| it.survivors.len());
        let gaps = self.audit.iter().flat_map(|it| &it.gaps);
        mistakes + survivors + gaps.filter(|gap| gap.shows_a_bug()).count()
    }

    fn add(&mut self, claim: impl Into<String>, mistakes: Vec<Mistake>) {
        self.claims.push(CheckedClaim::new(claim, mistakes));
    }
}

/// Checks each claim about the exercise. One that does not hold is a result, not an error.
pub fn check(
    engine: &Engine,
    exercise: Exercise,
    samples: &[Sample],
    depth: Depth,
) -> Result<ExerciseCheck> {
    let mut check = ExerciseCheck {
        id: exercise.id.clone(),
        reference: exercise.reference.clone(),
        claims: Vec::new(),
        mutation: None,
        audit: None,
        bare_objects: None,
        untried: Vec::new(),
    };
    let claim = match exercise.reference {
        Some(_) => "the reference passes the given cases, and repeats itself",
        None => "every case is given, so no reference is needed",
    };
    let blessing = match bless(engine, exercise.clone()) {
        Ok(blessing) => blessing,
        Err(Error::Pack(mistakes)) => {
            check.add(claim, mistakes);
            // The reference is not to be trusted, but the committed goldens may still serve.
            if let Ok(ready) = from_goldens(exercise) {
                check.bare_objects = bare_objects(&ready);
                check_cases(&mut check, engine, &ready, samples, None)?;
            }
            return Ok(check);
        }
        Err(error) => return Err(error),
    };
    check.add(claim, Vec::new());
    check.add("the goldens are current", staleness(blessing.is_stale()));

    check.bare_objects = blessing.bare_objects_in_force();
    let ready = blessing.in_force();
    let reference = reference_of(&exercise)?.map(|it| Attempt::fresh(engine, &exercise, &it));
    check_cases(&mut check, engine, ready, samples, reference.as_ref())?;
    if let Some(reference) = &reference {
        let mistakes = tight_limits(ready, reference)?;
        check.add("the reference uses under half of each limit", mistakes);
        if depth == Depth::WithMutants {
            check_mutants(&mut check, engine, ready)?;
        }
    }
    Ok(check)
}

fn staleness(is_stale: bool) -> Vec<Mistake> {
    if !is_stale {
        return Vec::new();
    }
    vec![Mistake::new("the goldens are stale").help("see how with `gabarito bless --check`")]
}

/// Checks the claims that can be checked without a sound reference.
fn check_cases(
    check: &mut ExerciseCheck,
    engine: &Engine,
    ready: &ReadyExercise,
    samples: &[Sample],
    reference: Option<&Attempt>,
) -> Result<()> {
    let exercise = &ready.exercise;
    if exercise.has_calls() {
        let reach = reach(engine, ready, samples);
        let claim = if reach.mistakes.is_empty() {
            format!("the calls can be made in {}", reach.languages.join(", "))
        } else {
            "the calls can be made in each language of the exercise".into()
        };
        check.add(claim, reach.mistakes);
        let borrowed = borrowed_imports(ready);
        if !borrowed.is_empty() {
            check.add("the cases import what they use", borrowed);
        }
    }
    if ready
        .all_cases()
        .any(|case| !case.conduct().must_call.is_empty())
    {
        check.add("a program can fail `must_call`", idle_requirements(ready));
    }
    if !samples.is_empty() {
        let tried = try_samples(engine, ready, samples)?;
        let count = samples.len() - tried.untried.len();
        let claim = format!("each sample gets its declared score ({count} in all)");
        check.add(claim, tried.mistakes);
        check.untried.extend(tried.untried);
    }

    let least = score_for_failing(ready);
    let tried = try_samples(engine, ready, &worthless_programs(exercise, samples, least))?;
    let claim = match least {
        Points::ZERO => "starters and an empty program score nothing".into(),
        left => format!("starters and an empty program score only what deductions leave ({left})"),
    };
    check.add(claim, tried.mistakes);
    check.untried.extend(tried.untried);

    if exercise
        .criteria
        .iter()
        .any(|criterion| !criterion.stand_ins.is_empty())
    {
        let mistakes = broken_stand_ins(engine, ready)?;
        check.add("each stand-in passes its own criterion", mistakes);
    }

    let mistakes = constant_answers(ready, reference)?;
    check.add("no criterion is won by a constant answer", mistakes);
    Ok(())
}

fn check_mutants(check: &mut ExerciseCheck, engine: &Engine, ready: &ReadyExercise) -> Result<()> {
    let mutation = mutate(engine, ready)?;
    let mut mistakes = Vec::new();
    for line in &mutation.needless_marks {
        let message = format!("no surviving mutant has the line `{line}`");
        mistakes.push(Mistake::new(message).help("remove its [[equivalent_mutant]]"));
    }
    if !mistakes.is_empty() {
        check.add("each mutant marked as equivalent survives", mistakes);
    }
    check.mutation = Some(mutation);
    Ok(())
}
