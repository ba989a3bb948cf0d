//! Searches for one or two edits with which a program passes every case, and fresh ones too.
//!
//! Nearly every candidate is ruled out by one run, on a case that the program fails. The few that
//! get past it and fail later are given a second edit.

use super::{
    assessment::{Patient, Reached, Stumble, assess, verify},
    bench::{BATCH, Bench, try_on},
    candidates::{Candidate, Lead},
    changes::fix_of,
};
use crate::model::{Fix, Result};
use crate::syntax::edits::Skeleton;
use itertools::Itertools;
use rayon::prelude::*;
use std::{cmp::Reverse, collections::HashSet};

/// The runs for first edits, which the program's files share.
const FIRST_ROUND_RUNS: usize = 400;
/// The runs for the edits that follow one that helped.
const SECOND_ROUND_RUNS: usize = 100;
/// How many of the edits that helped are followed up.
const MOST_FOLLOWED: usize = 4;
const MOST_EDITS: usize = 2;

struct Search<'a, 'engine> {
    bench: &'a Bench<'a, 'engine>,
    patient: &'a Patient<'a>,
    donors: &'a [Skeleton],
    texts_tried: HashSet<String>,
    /// The candidates that got further than the program, but not through.
    helpful: Vec<Stumble<'a>>,
}

/// `donors` are the functions of right programs, to borrow from.
pub fn find_fix(bench: &Bench, patient: &Patient, donors: &[Skeleton]) -> Result<Option<Fix>> {
    let mut search = Search {
        bench,
        patient,
        donors,
        texts_tried: HashSet::new(),
        helpful: Vec::new(),
    };
    let starts = search.unchanged_files()?;
    let Some(Candidate { file, text, .. }) = search.run(&starts)? else {
        return Ok(None);
    };
    let lead = lead_of(&starts[0]);
    let fresh = bench.fresh.cases.iter();
    let telling = fresh.filter(|it| lead.is_tested_by(&it.case)).count();
    Ok(fix_of(patient.source, &file, &text, telling))
}

fn lead_of<'a>(stumble: &'a Stumble) -> Lead<'a> {
    Lead {
        case: stumble.case,
        failure: stumble.outcome.failure.as_deref(),
    }
}

impl<'a> Search<'a, '_> {
    fn run(&mut self, starts: &[Stumble<'a>]) -> Result<Option<Candidate>> {
        let Some(start) = starts.first() else {
            return Ok(None);
        };
        let of_every_file = starts.iter().flat_map(|it| self.untried_edits_of(it));
        let candidates = Vec::from_iter(of_every_file.sorted_by_key(|it| it.rank));
        let found = self.try_each(&candidates, start, FIRST_ROUND_RUNS)?;
        if found.is_some() {
            return Ok(found);
        }
        let mut helpful = std::mem::take(&mut self.helpful);
        helpful.retain(|it| it.candidate.edits < MOST_EDITS);
        helpful.sort_by_key(|it| (it.does_harm, Reverse(it.mended)));
        for start in helpful.iter().take(MOST_FOLLOWED) {
            let candidates = self.untried_edits_of(start);
            let found = self.try_each(&candidates, start, SECOND_ROUND_RUNS)?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Lists each of the student's own files as it is, with how the first failing case goes.
    fn unchanged_files(&self) -> Result<Vec<Stumble<'a>>> {
        let source = self.patient.source;
        let case = self.patient.failing[0];
        let outcome = try_on(&self.bench.attempt(source), case)?.outcome;
        let mut starts = Vec::new();
        for (path, data) in &source.files {
            if !source.language.owns(path) || self.bench.ready.exercise.provides(path) {
                continue;
            }
            let candidate = Candidate {
                file: path.clone(),
                text: data.text().into(),
                edits: 0,
                rank: None,
            };
            starts.push(Stumble {
                candidate,
                case,
                outcome: outcome.clone(),
                mended: 0,
                does_harm: false,
            });
        }
        Ok(starts)
    }

    /// Tries the edits of one program, until one mends it or the runs are spent.
    fn try_each(
        &mut self,
        candidates: &[Candidate],
        start: &Stumble<'a>,
        runs: usize,
    ) -> Result<Option<Candidate>> {
        let Search { bench, patient, .. } = *self;
        let mut spent = 0;
        for batch in candidates.chunks(BATCH) {
            if spent >= runs {
                break;
            }
            let texts = batch.iter().map(|it| it.text.clone());
            self.texts_tried.extend(texts);
            let side_by_side = batch.par_iter().with_max_len(1);
            let assessments = side_by_side.map(|it| assess(bench, patient, it, start));
            for mut assessment in assessments.collect::<Result<Vec<_>>>()? {
                if let Reached::Through(candidate) = assessment.reached {
                    spent += assessment.cost;
                    assessment = verify(bench, patient, candidate)?;
                }
                spent += assessment.cost;
                match assessment.reached {
                    Reached::Through(candidate) => return Ok(Some(candidate)),
                    Reached::Further(stumble) => self.helpful.push(stumble),
                    Reached::Nowhere => {}
                }
            }
        }
        Ok(None)
    }

    fn untried_edits_of(&self, start: &Stumble) -> Vec<Candidate> {
        let lead = lead_of(start);
        let source = self.patient.source;
        let mut candidates = start.candidate.successors(source, &lead, self.donors);
        candidates.retain(|it| it.edits <= MOST_EDITS && !self.texts_tried.contains(&it.text));
        candidates
    }
}
