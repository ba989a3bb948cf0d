//! From verdicts to points: each criterion of an exercise, with stand-ins where one builds on another.

use super::{Progress, Suite, candidate::Candidate, evaluate::Outcome};
use crate::compare::Failed;
use crate::language::capabilities;
use crate::model::{
    Blob, Case, CaseReport, Criterion, CriterionReport, Note, Points, Problem, Result, Scoring,
    Verdict, file_name, text,
};
use rayon::prelude::*;
use std::sync::Arc;

/// When this many cases open an all-or-nothing criterion with a timeout, waiting for more tells nothing.
const TIMEOUTS_ENOUGH: usize = 3;
const MOST_NOTES: usize = 3;

/// One program's results on one exercise.
pub struct Scored {
    pub criteria: Arc<Vec<CriterionReport>>,
    pub notes: Vec<Note>,
}

/// Every case of the suite fails in the same way, and nothing is run.
pub fn uniformly(suite: &Suite, fail: Failed) -> Vec<CriterionReport> {
    let outcome = Outcome::failed(fail);
    let report = |(criterion, cases): (&Criterion, &Vec<Case>)| {
        let outcomes = vec![
            Outcome {
                failure: None,
                ..outcome.clone()
            };
            cases.len()
        ];
        CriterionReport {
            failure: outcome.failure.clone(),
            ..tally(criterion, cases, outcomes, 0)
        }
    };
    suite
        .exercise
        .criteria
        .iter()
        .zip(&suite.cases)
        .map(report)
        .collect()
}

impl Candidate<'_> {
    pub fn score(&self, suite: &Suite) -> Result<Scored> {
        let criteria = &suite.exercise.criteria;
        let first = criteria
            .par_iter()
            .zip(&suite.cases)
            .map(|(criterion, cases)| self.criterion(criterion, cases, &[]));
        let mut reports = first.collect::<Result<Vec<_>>>()?;
        for (at, criterion) in criteria.iter().enumerate() {
            let has_lost =
                |report: &CriterionReport| report.score.is_some_and(|score| score < report.max);
            let is_base = |(base, report): &(&Criterion, &CriterionReport)| {
                criterion.builds_on.contains(&base.id) && has_lost(report)
            };
            let bases: Vec<&Criterion> = criteria
                .iter()
                .zip(&reports)
                .filter(is_base)
                .map(|(base, _)| base)
                .collect();
            if !bases.is_empty()
                && has_lost(&reports[at])
                && reports[at]
                    .cases
                    .iter()
                    .all(|case| case.verdict != Verdict::CompileError)
            {
                reports[at] =
                    self.with_stand_ins(criterion, &suite.cases[at], &bases, reports[at].clone())?;
            }
        }
        Ok(Scored {
            criteria: Arc::new(reports),
            notes: self.notes(),
        })
    }

    /// Tries each combination of the bases' stand-ins; the best result counts.
    fn with_stand_ins(
        &self,
        criterion: &Criterion,
        cases: &[Case],
        bases: &[&Criterion],
        mut best: CriterionReport,
    ) -> Result<CriterionReport> {
        let (id, before) = (criterion.id.clone(), best.score.unwrap_or_default());
        let stand_ins = bases
            .iter()
            .map(|base| base.id.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        if !capabilities(&self.source.language).answers_calls {
            best.notes.push(Note::NoStandIn {
                criterion: id,
                stand_ins,
                language: self.source.language.name.clone(),
            });
            return Ok(best);
        }
        let extend = |combinations: Vec<Vec<Blob>>, base: &&Criterion| {
            let variants = base
                .stand_ins
                .iter()
                .filter_map(|path| self.exercise.support.get(path));
            variants
                .flat_map(|variant| {
                    combinations
                        .iter()
                        .map(move |others| [others.clone(), vec![variant.clone()]].concat())
                })
                .collect()
        };
        for combination in bases.iter().fold(vec![Vec::new()], extend) {
            self.engine.advance(Progress::Planned(cases.len()));
            let again = self.criterion(criterion, cases, &combination)?;
            let merit = |report: &CriterionReport| {
                (
                    report.score.is_none(),
                    report.score,
                    report.count(Verdict::Pass),
                )
            };
            // At the same score, another failure is the criterion's own bug, and so the one to show.
            let is_news = !best
                .notes
                .iter()
                .any(|note| matches!(note, Note::StoodIn { .. }))
                && again
                    .cases
                    .iter()
                    .zip(&best.cases)
                    .any(|(a, b)| a.signature != b.signature);
            if merit(&again) > merit(&best) || merit(&again) == merit(&best) && is_news {
                best = CriterionReport {
                    notes: vec![Note::StoodIn {
                        criterion: id.clone(),
                        stand_ins: stand_ins.clone(),
                        before,
                    }],
                    ..again
                };
            }
            if best.is_full() {
                break;
            }
        }
        Ok(best)
    }

    fn criterion(
        &self,
        criterion: &Criterion,
        cases: &[Case],
        stand_ins: &[Blob],
    ) -> Result<CriterionReport> {
        let evaluate = |case: &Case| {
            self.evaluate(case, stand_ins)
                .inspect(|_| self.engine.advance(Progress::Done(1)))
        };
        let (opening, rest) = cases.split_at(if criterion.scoring == Scoring::All {
            cases.len().min(TIMEOUTS_ENOUGH)
        } else {
            0
        });
        let mut outcomes = opening
            .par_iter()
            .map(evaluate)
            .collect::<Result<Vec<_>>>()?;
        if !opening.is_empty()
            && outcomes
                .iter()
                .all(|outcome| outcome.verdict == Verdict::Timeout)
        {
            outcomes.resize(
                cases.len(),
                Outcome::failed(Failed::new(Verdict::Skipped, Problem::AfterTimeouts)),
            );
            self.engine.advance(Progress::Done(rest.len()));
        } else {
            outcomes.extend(rest.par_iter().map(evaluate).collect::<Result<Vec<_>>>()?);
        }
        Ok(tally(
            criterion,
            cases,
            outcomes,
            self.engine.options.details,
        ))
    }
}

fn tally(
    criterion: &Criterion,
    cases: &[Case],
    mut outcomes: Vec<Outcome>,
    details: usize,
) -> CriterionReport {
    for outcome in &mut outcomes {
        // The other cases cannot speak for functions that were never tried.
        let problem = outcome.failure.as_ref().map(|failure| &failure.problem);
        if matches!(problem, Some(Problem::CannotCall { .. })) {
            outcome.verdict = Verdict::NotGraded;
        }
    }
    let credit = |outcome: &Outcome| match outcome.verdict {
        Verdict::Pass => Points::ONE,
        Verdict::Presentation => criterion.presentation,
        _ => Points::ZERO,
    };
    let credits: Vec<Points> = outcomes
        .iter()
        .filter(|outcome| outcome.verdict != Verdict::Skipped)
        .map(credit)
        .collect();
    let has = |verdict: Verdict| outcomes.iter().find(|outcome| outcome.verdict == verdict);
    let score = credits
        .iter()
        .min()
        .filter(|_| has(Verdict::NotGraded).is_none())
        .map(|&worst| match criterion.scoring {
            Scoring::All => criterion.points.share(worst, Points::ONE),
            Scoring::Share => criterion
                .points
                .share(credits.iter().copied().sum(), Points::whole(credits.len())),
        });
    let general = [Verdict::NotGraded, Verdict::CompileError, Verdict::Skipped]
        .into_iter()
        .find_map(has);

    let mut explained: Vec<usize> = (0..cases.len())
        .filter(|&at| outcomes[at].failure.is_some() && !outcomes[at].verdict.is_general())
        .collect();
    explained.sort_by_key(|&at| {
        (
            cases[at].recipe.hidden,
            outcomes[at].verdict == Verdict::Presentation,
        )
    });
    explained.truncate(details);
    let report = |(at, (case, outcome)): (usize, (&Case, &Outcome))| CaseReport {
        id: case.id.clone(),
        verdict: if credits.is_empty() {
            Verdict::NotGraded
        } else {
            outcome.verdict
        },
        hidden: case.recipe.hidden,
        signature: outcome.signature,
        failure: outcome.failure.clone().filter(|_| explained.contains(&at)),
    };
    CriterionReport {
        id: criterion.id.clone(),
        score,
        max: criterion.points,
        wording: criterion.wording.clone(),
        failure: general.and_then(|outcome| outcome.failure.clone()),
        notes: outcomes
            .iter()
            .filter_map(|outcome| outcome.note.clone())
            .take(MOST_NOTES)
            .collect(),
        cases: cases
            .iter()
            .zip(&outcomes)
            .enumerate()
            .map(report)
            .collect(),
    }
}

/// Puts the student's own file name, or notebook cell, into messages, and finds the line at fault.
pub fn localised(
    criteria: &Arc<Vec<CriterionReport>>,
    main: &str,
    origin: &str,
    cells: &[usize],
) -> Arc<Vec<CriterionReport>> {
    let failures = |criterion: &CriterionReport| {
        criterion
            .failure
            .iter()
            .chain(criterion.cases.iter().flat_map(|case| &case.failure))
            .any(|failure| !failure.message.is_empty())
    };
    if !criteria.iter().any(failures) {
        return criteria.clone();
    }
    let mut criteria = (**criteria).clone();
    let Some(place) = text::pattern(&format!(r#"\b{}(", line |:)(\d+)?"#, regex::escape(main)))
    else {
        return Arc::new(criteria);
    };
    for criterion in &mut criteria {
        let failures = criterion.failure.iter_mut().chain(
            criterion
                .cases
                .iter_mut()
                .flat_map(|case| &mut case.failure),
        );
        for failure in failures.filter(|failure| place.is_match(&failure.message.text())) {
            let (failure, mut line) = (Arc::make_mut(failure), None);
            let rewrite = |found: &regex::Captures| {
                let number = found
                    .get(2)
                    .and_then(|number| number.as_str().parse::<usize>().ok());
                // A traceback ends at the fault; a compiler starts with it.
                line = if &found[1] == ":" {
                    line.or(number)
                } else {
                    number
                };
                match number.and_then(|number| {
                    Some((number, cells.iter().rposition(|&start| start <= number)?))
                }) {
                    Some((number, cell)) => format!(
                        "{}\", cell {}, line {}",
                        file_name(origin),
                        cell + 1,
                        number - cells[cell] + 1
                    ),
                    None => format!("{}{}", file_name(origin), &found[0][main.len()..]),
                }
            };
            failure.message = place
                .replace_all(&failure.message.text(), rewrite)
                .as_bytes()
                .into();
            failure.line = line.filter(|_| cells.is_empty());
        }
    }
    Arc::new(criteria)
}
