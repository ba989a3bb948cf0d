//! Cases that an exercise does not have, for a search to try programs on.
//!
//! They are drawn from its templates. Where it has none, its own calls are imitated. Either way a
//! case is a function of the numbers drawn, so it can be shrunk.

use super::recorder::Recorder;
use crate::calls::Answer;
use crate::engine::grade::ReadyExercise;
use crate::engine::run::{Engine, Memo};
use crate::generate::{self, CEILINGS, CallPattern, Draws, Specimen};
use crate::model::{Case, Digest, Input, Kind, Recipe, Result, Transcript, stop_if_interrupted};
use itertools::Itertools;
use rayon::prelude::*;
use std::{collections::BTreeMap, sync::Arc};

/// How many draws are made for each case wanted, since some repeat and some are turned down.
const DRAWS_FOR_A_CASE: usize = 4;

pub struct FreshCases<'a> {
    pub recorder: Recorder<'a>,
    origins: Vec<Origin>,
    /// The smallest come first.
    pub cases: Vec<FreshCase>,
    /// The cases that shrinking has asked for. Students with one bug ask for the same ones.
    replays: Memo<Option<FreshCase>>,
    seed: u64,
}

#[derive(Clone)]
pub struct FreshCase {
    pub case: Case,
    pub standing: Standing,
    origin: usize,
    numbers_drawn: Vec<u64>,
}

/// How sure it is that the statement allows an input. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// One of the author's templates drew it.
    FromTemplate,
    /// It keeps to all that the exercise's cases have in common.
    LikeTheCases,
    /// It may have what no case has, such as a repeat, an empty list or a negative number.
    BeyondTheCases,
}

enum Origin {
    Template(Arc<Recipe>),
    /// Calls like those of the cases, of which this is one.
    Imitation(CallPattern, Case),
    /// The same, by a pattern that has been loosened.
    Stretching(CallPattern, Case),
    /// This case, with other numbers in it.
    Nudging(Case),
}

/// How far from its templates an exercise's inputs may be drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// They keep to all that the cases have in common.
    Careful,
    /// Where there is no template they also go beyond that, so an author has to judge the result.
    Bold,
}

impl<'a> FreshCases<'a> {
    /// Draws up to `count` different cases. There are none if the exercise has no reference to ask.
    pub fn draw(
        engine: &'a Engine,
        ready: &'a ReadyExercise,
        count: usize,
        reach: Reach,
    ) -> Result<Self> {
        let mut fresh = FreshCases {
            recorder: Recorder::fresh(engine, &ready.exercise)?,
            origins: origins_of(ready, reach),
            cases: Vec::new(),
            replays: Memo::default(),
            seed: engine.settings().seed.unwrap_or(ready.exercise.seed),
        };
        if fresh.origins.is_empty() {
            return Ok(fresh);
        }
        let inputs = (0..count * DRAWS_FOR_A_CASE).filter_map(|index| fresh.draw_input(index));
        let distinct = inputs.unique_by(|it| format!("{:?}", it.case.input));
        let new = distinct.filter(|it| !ready.all_cases().any(|own| is_part_of(&it.case, own)));
        let inputs = Vec::from_iter(new.take(count));
        fresh.cases = inputs
            .into_par_iter()
            .filter_map(|it| fresh.answered(it))
            .collect();
        fresh.cases.sort_by_key(|it| it.case.input.size());
        stop_if_interrupted()?;
        Ok(fresh)
    }

    /// The origins take turns, and each round of them has the next ceiling.
    fn draw_input(&self, index: usize) -> Option<FreshCase> {
        let round = index / self.origins.len();
        let draws = Draws::seeded(self.seed, "fresh", &index.to_string());
        self.input_from(
            index % self.origins.len(),
            draws.at_most(CEILINGS[round % CEILINGS.len()]),
        )
    }

    fn input_from(&self, origin: usize, mut draws: Draws) -> Option<FreshCase> {
        let case = match &self.origins[origin] {
            Origin::Template(recipe) => self
                .recorder
                .draw(recipe, "fresh", self.seed, &mut draws)
                .ok()?,
            Origin::Imitation(pattern, model) | Origin::Stretching(pattern, model) => {
                let calls = vec![pattern.draw(&mut draws)?];
                with_input(
                    model,
                    Input {
                        calls,
                        ..model.input.clone()
                    },
                )
            }
            Origin::Nudging(model) => {
                with_input(model, generate::nudged(&model.input, &mut draws)?)
            }
        };
        Some(FreshCase {
            case,
            standing: self.origins[origin].standing(),
            origin,
            numbers_drawn: draws.taken,
        })
    }

    /// Returns `None` if the reference fails on the input, or the recipe's `keep` turns it down.
    fn answered(&self, fresh: FreshCase) -> Option<FreshCase> {
        let case = self.recorder.complete(fresh.case).ok()??;
        Some(FreshCase { case, ..fresh })
    }

    /// Returns the smallest case found, in at most so many `steps`, of which `is_wanted` holds too.
    pub fn shrink(
        &self,
        start: &FreshCase,
        mut steps: usize,
        is_wanted: impl Fn(&Case) -> bool,
    ) -> FreshCase {
        let mut best = start.clone();
        generate::shrink(start.numbers_drawn.clone(), |numbers| {
            let input = self.input_from(start.origin, Draws::replaying(numbers.into()))?;
            if input.case.input.size() > best.case.input.size()
                || input.case.input == best.case.input
            {
                return None;
            }
            steps = steps.checked_sub(1)?;
            let key = Digest::default().data(&(input.origin, &input.numbers_drawn));
            let smaller = self.replays.get(key, || self.answered(input))?;
            is_wanted(&smaller.case).then(|| {
                best = smaller;
                best.numbers_drawn.clone()
            })
        });
        best
    }
}

impl Origin {
    fn standing(&self) -> Standing {
        match self {
            Origin::Template(_) => Standing::FromTemplate,
            Origin::Imitation(..) => Standing::LikeTheCases,
            Origin::Stretching(..) | Origin::Nudging(_) => Standing::BeyondTheCases,
        }
    }
}

fn origins_of(ready: &ReadyExercise, reach: Reach) -> Vec<Origin> {
    let drawn = Vec::from_iter(ready.exercise.recipes().filter(|recipe| recipe.is_drawn()));
    let mut origins = Vec::from_iter(drawn.iter().map(|&recipe| Origin::Template(recipe.clone())));
    let mut fixed = Vec::from_iter(ready.all_cases());
    fixed.retain(|case| matches!(case.kind(), Kind::Transcript(_)) && !case.recipe.is_drawn());

    let covered = Vec::from_iter(drawn.iter().flat_map(|it| it.script.called_functions()));
    let mut specimens = Vec::from_iter(fixed.iter().flat_map(|case| Specimen::all_in(case)));
    specimens.retain(|it| !covered.iter().any(|name| name == it.function));
    let by_function = specimens
        .into_iter()
        .into_group_map_by(|it| (it.function, it.arguments.len()));
    for specimens in BTreeMap::from_iter(by_function).into_values() {
        let model = specimens[0].case;
        origins.push(Origin::Imitation(
            CallPattern::of(&specimens),
            model.clone(),
        ));
        if reach == Reach::Bold {
            let loose = CallPattern::of(&specimens).loosened();
            origins.push(Origin::Stretching(loose, model.clone()));
        }
    }

    if origins.is_empty() && reach == Reach::Bold {
        origins.extend(fixed.into_iter().cloned().map(Origin::Nudging));
    }
    origins
}

/// Whether a case has another's input, or is just one of its calls.
pub fn is_part_of(case: &Case, other: &Case) -> bool {
    let is_one_of_its_calls = match &case.input.calls[..] {
        [only] => other.input.calls.iter().any(|call| call.is_same_as(only)),
        _ => false,
    };
    other.input == case.input || (is_one_of_its_calls && other.input.stdin == case.input.stdin)
}

/// Makes a case of the same recipe with another input, whose answers are yet to be recorded.
pub fn with_input(model: &Case, input: Input) -> Case {
    let expected = Transcript {
        answers: input
            .calls
            .iter()
            .map(|call| call.quiet.then_some(Answer::Quiet))
            .collect(),
        ..Transcript::default()
    };
    Case {
        input,
        expected,
        ..model.clone()
    }
}
