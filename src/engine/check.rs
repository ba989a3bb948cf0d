//! Proves an exercise: its reference, goldens and samples, and that nothing cheap earns points.

use super::{Engine, Suite, candidate::Candidate, record::reference_of};
use crate::calls::{Answer, Expr, Statement};
use crate::compare::{self, Run};
use crate::model::{
    Blob, Case, CriterionReport, Error, Exercise, Files, Input, Language, Mistake, Observation,
    Points, Result, Sample, Source, SubmissionReport, Transcript, under,
};
use crate::submission::Submission;
use rayon::prelude::*;

/// The part of a limit that the reference may use, so that a slower right program still fits.
const HEADROOM: f64 = 0.5;

/// One thing that was checked: what holds, or each way in which it does not.
pub struct Finding {
    pub claim: String,
    pub faults: Vec<Mistake>,
}

fn finding(claim: impl Into<String>, faults: impl IntoIterator<Item = Mistake>) -> Finding {
    Finding {
        claim: claim.into(),
        faults: faults.into_iter().collect(),
    }
}

impl Engine {
    /// Also gives the cases as the reference now has them, if it could be run.
    pub fn check(
        &self,
        exercise: Exercise,
        samples: &[Sample],
    ) -> Result<(Vec<Finding>, Option<Suite>)> {
        let claim = match exercise.reference {
            Some(_) => "the reference passes the given cases, and repeats itself",
            None => "every case is given, so no reference is needed",
        };
        let (mut findings, suite) = match self.bless(exercise.clone()) {
            Ok(blessing) => {
                let stale = (!blessing.is_current()).then(|| {
                    Mistake::new("the goldens are stale")
                        .help("see how with `gabarito bless --check`")
                });
                (
                    vec![
                        finding(claim, []),
                        finding("the goldens are current", stale),
                    ],
                    Some(blessing.suite),
                )
            }
            Err(Error::Pack(mistakes)) => (
                vec![finding(claim, mistakes)],
                Suite::recorded(exercise).ok(),
            ),
            Err(other) => return Err(other),
        };
        let Some(suite) = suite else {
            return Ok((findings, None));
        };
        let source = reference_of(&suite.exercise)?;
        let reference = source
            .as_ref()
            .filter(|_| findings[0].faults.is_empty())
            .map(|source| self.candidate(&suite.exercise, source, false));
        if !samples.is_empty() {
            findings.push(finding(
                format!(
                    "each sample gets its declared score ({} in all)",
                    samples.len()
                ),
                self.misgraded(&suite, samples)?,
            ));
        }
        findings.push(finding(
            "starters and an empty program score nothing",
            self.misgraded(&suite, &worthless(&suite.exercise, samples))?,
        ));
        if suite
            .exercise
            .criteria
            .iter()
            .any(|criterion| !criterion.stand_ins.is_empty())
        {
            findings.push(finding(
                "each stand-in passes its own criterion",
                self.broken_stand_ins(&suite)?,
            ));
        }
        let mut constant = Vec::new();
        for (criterion, cases) in suite.exercise.criteria.iter().zip(&suite.cases) {
            if is_won_by_a_constant(cases, reference.as_ref())? {
                let mistake = Mistake::new(format!(
                    "always giving the same answer wins `{}`",
                    criterion.id
                ));
                constant.push(
                    mistake
                        .help("add a case with another answer")
                        .at(&cases[0].recipe.place),
                );
            }
        }
        findings.push(finding(
            "no criterion is won by a constant answer",
            constant,
        ));
        findings.extend(
            reference
                .as_ref()
                .map(|reference| headroom(&suite, reference))
                .transpose()?,
        );
        let is_sound = reference.is_some();
        drop(reference);
        Ok((findings, is_sound.then_some(suite)))
    }

    /// Puts each into an empty program, with the stand-ins of what its criterion builds on.
    fn broken_stand_ins(&self, suite: &Suite) -> Result<Vec<Mistake>> {
        let exercise = &*suite.exercise;
        let python = exercise
            .languages
            .iter()
            .find(|language| crate::language::capabilities(language).answers_calls);
        let Some(python) = python else {
            return Ok(Vec::new());
        };
        let empty = Source::single(python, "submission", "pass");
        let (candidate, mut mistakes) = (self.candidate(exercise, &empty, false), Vec::new());
        for (criterion, cases) in exercise.criteria.iter().zip(&suite.cases) {
            let bases = exercise
                .criteria
                .iter()
                .filter(|base| criterion.builds_on.contains(&base.id));
            for path in &criterion.stand_ins {
                let paths = bases
                    .clone()
                    .flat_map(|base| base.stand_ins.first())
                    .chain([path]);
                let stand_ins: Vec<Blob> = paths
                    .filter_map(|path| exercise.support.get(path).cloned())
                    .collect();
                let with_calls = cases.iter().filter(|case| !case.input.calls.is_empty());
                let outcomes = with_calls
                    .map(|case| candidate.evaluate(case, &stand_ins))
                    .collect::<Result<Vec<_>>>()?;
                mistakes.extend(
                    outcomes
                        .into_iter()
                        .find(|outcome| outcome.verdict.is_failure())
                        .map(|outcome| Mistake {
                            failure: outcome.failure,
                            ..Mistake::new(format!("support/{path} fails `{}`", criterion.id))
                        }),
                );
            }
        }
        Ok(mistakes)
    }

    fn misgraded(&self, suite: &Suite, samples: &[Sample]) -> Result<Vec<Mistake>> {
        let reports = self.grade(std::slice::from_ref(suite), samples.len(), |index| {
            Submission::of(samples[index].files.clone())
        })?;
        let fault = |(sample, report): (&Sample, &SubmissionReport)| {
            let lost: Vec<&CriterionReport> = report.exercises[0]
                .criteria
                .iter()
                .filter(|criterion| !criterion.is_full())
                .collect();
            let ids: Vec<&String> = lost.iter().map(|criterion| &criterion.id).collect();
            let is_declared = |criterion: &CriterionReport| {
                sample.loses.iter().flatten().any(|id| *id == criterion.id)
            };
            let message = match (report.score, &sample.loses) {
                (None, _) => {
                    return Some(Err(report
                        .obstacle()
                        .cloned()
                        .map_or(Error::machine("a sample was not graded"), Error::Fault)));
                }
                (Some(score), _) if score != sample.score => {
                    format!(
                        "{} scores {score}, and should score {}",
                        sample.name, sample.score
                    )
                }
                (_, Some(loses))
                    if loses.len() != lost.len()
                        || !lost.iter().all(|criterion| is_declared(criterion)) =>
                {
                    format!("{} loses {ids:?}, and should lose {loses:?}", sample.name)
                }
                _ => return None,
            };
            let surprise = lost
                .iter()
                .find(|criterion| !is_declared(criterion))
                .filter(|_| report.score <= Some(sample.score));
            let failure = surprise.and_then(|criterion| criterion.cause().cloned());
            Some(Ok(Mistake {
                failure,
                ..Mistake::new(message)
            }))
        };
        samples.iter().zip(&reports).filter_map(fault).collect()
    }
}

/// The starters, and an empty program in each language that the author has written in.
fn worthless(exercise: &Exercise, samples: &[Sample]) -> Vec<Sample> {
    let starters = under(&exercise.support, "starters/");
    let written: Vec<&String> = starters
        .keys()
        .chain(&exercise.reference)
        .chain(samples.iter().flat_map(|sample| sample.files.keys()))
        .collect();
    let can_answer = |language: &Language| {
        let has_driver = language
            .calls
            .as_ref()
            .is_some_and(|adapter| exercise.support.contains_key(&adapter.driver));
        has_driver
            || crate::language::capabilities(language).answers_calls
            || exercise
                .recipes()
                .all(|recipe| recipe.script.calls.is_empty())
    };
    let is_used = |language: &Language| {
        written.iter().any(|path| language.owns(path))
            || written.is_empty() && crate::language::capabilities(language).answers_calls
    };
    let zero = |name: String, files: Files| Sample {
        name,
        files,
        score: Points::ZERO,
        loses: None,
    };
    let mut programs = Vec::new();
    for language in exercise
        .languages
        .iter()
        .filter(|language| is_used(language) && can_answer(language))
    {
        let empty = (
            format!("empty.{}", language.extensions[0]),
            language.empty_program.clone().unwrap_or_default().into(),
        );
        programs.push(zero(
            format!("an empty {} program", language.name),
            [empty].into(),
        ));
        let own: Files = starters
            .clone()
            .into_iter()
            .filter(|(name, _)| language.owns(name))
            .collect();
        programs
            .extend((!own.is_empty()).then(|| zero(format!("the {} starter", language.name), own)));
    }
    programs
}

fn callee(statement: &Statement) -> &str {
    match &statement.expr {
        Expr::Call(name, _) | Expr::Method(_, name, _) => name,
        _ => "",
    }
}

/// Whether a program passes that always prints and writes the same, each of whose functions returns one value.
fn is_won_by_a_constant(cases: &[Case], reference: Option<&Candidate>) -> Result<bool> {
    let mut known: Vec<(&Case, Transcript)> = Vec::new();
    for case in cases {
        match (case.kind().judge(), reference) {
            (None, _) => known.push((case, case.expected.clone())),
            (Some(_), Some(reference)) => known.extend(
                reference
                    .run(case, 0, &[])?
                    .ok()
                    .map(|run| (case, run.transcript)),
            ),
            (Some(_), None) => return Ok(false),
        }
    }
    // Where nothing is asked, the answer is meant to be constant.
    if cases
        .iter()
        .all(|case| case.input == Input::default() && case.recipe.kind.judge().is_none())
    {
        return Ok(false);
    }
    let answers = || {
        known
            .iter()
            .flat_map(|(case, transcript)| case.input.calls.iter().zip(&transcript.answers))
    };
    let answer = |statement: &Statement| match statement.quiet {
        true => Some(Answer::Quiet),
        false => answers()
            .find(|(other, _)| !other.quiet && callee(other) == callee(statement))
            .and_then(|(_, answer)| answer.clone()),
    };
    let stdout = known
        .iter()
        .find_map(|(_, transcript)| transcript.stdout.clone());
    let files: Files = known
        .iter()
        .rev()
        .flat_map(|(_, transcript)| transcript.files.clone())
        .collect();
    for case in cases {
        let rules = case.conduct();
        let transcript = Transcript {
            stdout: stdout.clone(),
            answers: case.input.calls.iter().map(answer).collect(),
            files: files.clone(),
            reads: Vec::new(),
        };
        let run = Run {
            transcript,
            called: rules.must_call.clone(),
            ..Run::default()
        };
        let outcome = match case.kind().judge().zip(reference) {
            Some((judge, reference)) => {
                reference.judge(judge, case, vec![run; rules.runs], None)?
            }
            None => compare::compare(case, &case.expected, &run),
        };
        if outcome.is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn headroom(suite: &Suite, reference: &Candidate) -> Result<Finding> {
    let limits = suite.exercise.limits;
    let seen = suite.cases.par_iter().flatten().map(|case| {
        Ok(reference
            .observe(case, 0, &[])?
            .ok()
            .map(|seen| (case, seen)))
    });
    let seen: Vec<(&Case, Observation)> = seen
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    type Measure = fn(&Observation) -> f64;
    let measures: [(&str, f64, Measure); 3] = [
        ("cpu_seconds", limits.cpu_seconds, |seen| seen.cpu_seconds),
        (
            "memory_mib",
            (limits.memory_mib + reference.source.language.extra_memory_mib) as f64,
            |seen| seen.peak_mib as f64,
        ),
        ("output_mib", limits.output_mib as f64, |seen| {
            seen.files
                .values()
                .chain([&seen.stdout])
                .map(|data| data.len())
                .max()
                .unwrap_or(0) as f64
                / 1048576.0
        }),
    ];
    let fault = |(key, limit, measure): (&str, f64, Measure)| {
        let (case, used) = seen
            .iter()
            .map(|(case, seen)| (case, measure(seen)))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let mistake = Mistake::new(format!(
            "on case `{}` the reference uses {used:.2} of {key} = {limit}",
            case.id
        ));
        (used > HEADROOM * limit).then(|| {
            mistake
                .help("raise it under [limits], to at least twice that")
                .at(&case.recipe.place)
        })
    };
    Ok(finding(
        "the reference uses under half of each limit",
        measures.into_iter().filter_map(fault),
    ))
}
