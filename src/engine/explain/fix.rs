//! Searches for one or two edits with which a program passes every case, and fresh ones too.
//!
//! Nearly every candidate is ruled out by one run, on a case that the program fails. The few that
//! get past it and fail later are given a second edit.

use super::{
    bench::{Bench, Tried, try_on},
    candidates::{Candidate, Lead},
    changes::{fix_of, with_file},
};
use crate::engine::grade::Outcome;
use crate::model::{Case, Fix, Result, Source, Verdict};
use crate::syntax::edits::Skeleton;
use rayon::prelude::*;
use std::{cmp::Reverse, collections::HashSet};

/// The runs for first edits, and those for all the edits that follow each of `MOST_HALF_FIXES`.
const FIRST_ROUND_RUNS: usize = 400;
const SECOND_ROUND_RUNS: usize = 100;
const MOST_HALF_FIXES: usize = 4;
const MOST_EDITS: usize = 2;
/// What a build counts for in a budget, in runs.
const COST_OF_A_BUILD: usize = 6;
/// How many candidates are tried side by side. It does not depend on the machine, so neither does
/// the result.
const BATCH: usize = 8;

/// A graded program that fails.
pub struct Patient<'a> {
    pub source: &'a Source,
    pub failing: Vec<&'a Case>,
    pub passing: Vec<&'a Case>,
}

/// A candidate that got further than the program, but not through.
struct HalfFix<'a> {
    candidate: Candidate,
    /// How many of the program's failing cases it passes, before the one that stopped it.
    mended: usize,
    /// Whether it was stopped by a case that the program passes.
    does_harm: bool,
    case: &'a Case,
    outcome: Outcome,
}

enum Assessment<'a> {
    Mends(Candidate),
    Helps(HalfFix<'a>),
    Useless,
}

struct Search<'a, 'engine> {
    bench: &'a Bench<'a, 'engine>,
    patient: &'a Patient<'a>,
    donors: &'a [Skeleton],
    texts_tried: HashSet<String>,
    half_fixes: Vec<HalfFix<'a>>,
}

/// `donors` are the functions of right programs, to borrow from.
pub fn find_fix(bench: &Bench, patient: &Patient, donors: &[Skeleton]) -> Result<Option<Fix>> {
    let mut search = Search {
        bench,
        patient,
        donors,
        texts_tried: HashSet::new(),
        half_fixes: Vec::new(),
    };
    let Some(found) = search.run()? else {
        return Ok(None);
    };
    Ok(fix_of(
        patient.source,
        &found.file,
        &found.text,
        bench.fresh.cases.len(),
    ))
}

impl<'a> Search<'a, '_> {
    fn run(&mut self) -> Result<Option<Candidate>> {
        let source = self.patient.source;
        let case = self.patient.failing[0];
        let outcome = try_on(&self.bench.attempt(source), case)?.outcome;
        let starts = self.own_files();
        if let Some(found) = self.try_successors(&starts, case, &outcome, FIRST_ROUND_RUNS)? {
            return Ok(Some(found));
        }
        let mut half_fixes = std::mem::take(&mut self.half_fixes);
        half_fixes.retain(|half| half.candidate.edits < MOST_EDITS);
        half_fixes.sort_by_key(|half| (half.does_harm, Reverse(half.mended)));
        for half in half_fixes.into_iter().take(MOST_HALF_FIXES) {
            let found = self.try_successors(
                &[half.candidate],
                half.case,
                &half.outcome,
                SECOND_ROUND_RUNS,
            )?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn own_files(&self) -> Vec<Candidate> {
        let source = self.patient.source;
        let exercise = &self.bench.ready.exercise;
        let files = source.files.iter();
        let own = files.filter(|(path, _)| source.language.owns(path) && !exercise.provides(path));
        let unchanged = own.map(|(path, data)| Candidate {
            file: path.clone(),
            text: data.text().into(),
            edits: 0,
        });
        unchanged.collect()
    }

    /// Tries the edits of `starts`, which have this `outcome` on `case`, until the runs are spent.
    fn try_successors(
        &mut self,
        starts: &[Candidate],
        case: &'a Case,
        outcome: &Outcome,
        runs: usize,
    ) -> Result<Option<Candidate>> {
        let failure = outcome.failure.as_deref();
        let lead = Lead { case, failure };
        let lists = starts
            .iter()
            .map(|it| it.successors(self.patient.source, &lead, self.donors));
        let mut candidates = in_turns(lists.collect());
        candidates.retain(|it| it.edits <= MOST_EDITS && !self.texts_tried.contains(&it.text));
        let mut spent = 0;
        for batch in candidates.chunks(BATCH) {
            if spent >= runs {
                break;
            }
            self.texts_tried
                .extend(batch.iter().map(|it| it.text.clone()));
            let assessed = batch
                .par_iter()
                .with_max_len(1)
                .map(|it| self.assess(it, case, outcome));
            for (assessment, cost) in assessed.collect::<Result<Vec<_>>>()? {
                spent += cost;
                match assessment {
                    Assessment::Helps(half) => self.half_fixes.push(half),
                    Assessment::Useless => {}
                    Assessment::Mends(candidate) => match self.stumbling_block(&candidate)? {
                        Some(half) => {
                            spent += self.bench.fresh.cases.len() / 4;
                            self.half_fixes.push(half);
                        }
                        None => return Ok(Some(candidate)),
                    },
                }
            }
        }
        Ok(None)
    }

    /// Runs a candidate on `first`, and then on the exercise's other cases until one fails. Also
    /// returns what that cost.
    fn assess(
        &self,
        candidate: &Candidate,
        first: &'a Case,
        before: &Outcome,
    ) -> Result<(Assessment<'a>, usize)> {
        let Patient {
            source,
            failing,
            passing,
        } = self.patient;
        let attempt = self
            .bench
            .attempt(&with_file(source, &candidate.file, &candidate.text));
        let mut cost = if source.language.build.is_empty() {
            0
        } else {
            COST_OF_A_BUILD
        };
        let others = passing
            .iter()
            .chain(failing)
            .copied()
            .filter(|it| !std::ptr::eq(*it, first));
        let mut mended = 0;
        for case in [first].into_iter().chain(others) {
            let tried = try_on(&attempt, case)?;
            cost += tried.cost;
            let was_passed = passing.iter().any(|it| std::ptr::eq(*it, case));
            if !tried.has_failed() {
                mended += usize::from(!was_passed);
                continue;
            }
            if std::ptr::eq(case, first) && !gets_further(before, &tried) {
                return Ok((Assessment::Useless, cost));
            }
            let half = HalfFix {
                candidate: candidate.clone(),
                mended,
                does_harm: was_passed,
                case,
                outcome: tried.outcome,
            };
            return Ok((Assessment::Helps(half), cost));
        }
        Ok((Assessment::Mends(candidate.clone()), cost))
    }

    /// Finds the first fresh case that stops a candidate which passes all of the exercise's own.
    fn stumbling_block(&self, candidate: &Candidate) -> Result<Option<HalfFix<'a>>> {
        let source = with_file(self.patient.source, &candidate.file, &candidate.text);
        let attempt = self.bench.attempt(&source);
        for batch in self.bench.fresh.cases.chunks(BATCH) {
            let tries = batch.par_iter().map(|fresh| try_on(&attempt, &fresh.case));
            let tries = tries.collect::<Result<Vec<_>>>()?;
            if let Some((fresh, tried)) = batch
                .iter()
                .zip(tries)
                .find(|(_, tried)| tried.has_failed())
            {
                return Ok(Some(HalfFix {
                    candidate: candidate.clone(),
                    mended: self.patient.failing.len(),
                    does_harm: false,
                    case: &fresh.case,
                    outcome: tried.outcome,
                }));
            }
        }
        Ok(None)
    }
}

/// Whether a program that gave no answer now gives one, though a wrong one.
fn gets_further(before: &Outcome, after: &Tried) -> bool {
    match before.verdict {
        Verdict::Missing => matches!(after.outcome.verdict, Verdict::Wrong | Verdict::Crash),
        Verdict::Crash | Verdict::Timeout => after.outcome.verdict == Verdict::Wrong,
        _ => false,
    }
}

/// Merges the files' lists, so that a long file does not use up the budget of the others.
fn in_turns(lists: Vec<Vec<Candidate>>) -> Vec<Candidate> {
    let mut numbered = Vec::from_iter(
        lists
            .into_iter()
            .flat_map(|list| list.into_iter().enumerate()),
    );
    numbered.sort_by_key(|(rank, _)| *rank);
    numbered
        .into_iter()
        .map(|(_, candidate)| candidate)
        .collect()
}
