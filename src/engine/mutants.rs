//! Measures the strength of the cases: which small changes to the reference keep full marks?

use super::{
    Engine, Progress, Suite,
    candidate::Candidate,
    fuzz::{self, Budget, refute},
    record::{Recorder, reference_of},
};
use crate::generate::{self, Draws, Mutant};
use crate::model::{Case, Result, Transcript, Verdict};
use rayon::prelude::*;
use std::time::{Duration, Instant};

const SEARCH: Budget = Budget {
    seed: 0,
    count: 400,
    time: Duration::from_secs(5),
};

#[derive(Default)]
pub struct Mutation {
    pub killed: usize,
    pub equivalent: usize,
    pub survivors: Vec<Survivor>,
    /// Lines marked as equivalent that no surviving mutant has.
    pub needless_marks: Vec<String>,
}

pub struct Survivor {
    pub mutant: Mutant,
    /// A case that tells it from the reference, and whether the exercise's own templates drew it.
    pub killer: Option<(Case, bool)>,
}

impl Engine {
    pub fn mutate(&self, suite: &Suite) -> Result<Mutation> {
        let exercise = &*suite.exercise;
        let Some(reference) = reference_of(exercise)? else {
            return Ok(Mutation::default());
        };
        let mut cases: Vec<&Case> = suite.cases.iter().flatten().collect();
        cases.sort_by_key(|case| case.recipe.kind.conduct().runs);
        let mutants = generate::mutants(&reference);
        self.advance(Progress::Planned(mutants.len()));
        let first_failure = |mutant: &Mutant| {
            let candidate = self.candidate(exercise, &mutant.source, true);
            let failure = cases
                .iter()
                .find_map(|&case| refute(&candidate, case.clone(), Vec::new()).transpose())
                .transpose();
            self.advance(Progress::Done(1));
            Ok(failure?.map(|example| example.verdict))
        };
        let verdicts = mutants
            .par_iter()
            .with_max_len(1)
            .map(first_failure)
            .collect::<Result<Vec<_>>>()?;

        let mut mutation = Mutation {
            needless_marks: exercise
                .equivalent_mutants
                .iter()
                .map(|mark| mark.line.trim().into())
                .collect(),
            ..Mutation::default()
        };
        let recorder = Recorder::new(self, exercise, Some(&reference), false);
        for (mutant, verdict) in mutants.into_iter().zip(verdicts) {
            match verdict {
                Some(Verdict::CompileError) => {}
                Some(_) => mutation.killed += 1,
                None if exercise
                    .equivalent_mutants
                    .iter()
                    .any(|mark| mark.line.trim() == mutant.after) =>
                {
                    mutation.equivalent += 1;
                    mutation.needless_marks.retain(|line| *line != mutant.after);
                }
                None => {
                    let candidate = self.candidate(exercise, &mutant.source, false);
                    let killer = match fuzz::search(&recorder, &candidate, SEARCH)?.found {
                        Some(example) => Some((example.case, true)),
                        None => near(&recorder, &candidate, &cases)?.map(|case| (case, false)),
                    };
                    drop(candidate);
                    mutation.survivors.push(Survivor { mutant, killer });
                }
            }
        }
        Ok(mutation)
    }
}

/// Tries the existing cases with other numbers, for what no template of the exercise can draw.
fn near(recorder: &Recorder, candidate: &Candidate, cases: &[&Case]) -> Result<Option<Case>> {
    let cases: Vec<&&Case> = cases
        .iter()
        .filter(|case| case.recipe.kind.judge().is_none())
        .collect();
    let deadline = Instant::now() + SEARCH.time;
    let attempt = |index: usize| {
        let case = cases
            .get(index.checked_rem(cases.len())?)
            .filter(|_| Instant::now() < deadline)?;
        let input = generate::nudged(&case.input, &mut Draws::seeded(index as u64, "", ""))?;
        let expected = Transcript {
            answers: vec![None; input.calls.len()],
            ..Transcript::default()
        };
        // An input that the reference cannot take is no case.
        let case = recorder
            .complete(Case {
                input,
                expected,
                ..(**case).clone()
            })
            .ok()??;
        refute(candidate, case, Vec::new())
            .map(|found| found.map(|example| example.case))
            .transpose()
    };
    (0..SEARCH.count)
        .into_par_iter()
        .find_map_first(attempt)
        .transpose()
}
