//! Puts each student's results from several assignments together.

use super::identity::{Identity, identities};
use crate::class::confinement::weaker_confinement;
use crate::model::{
    Assignment, CriterionReport, ExerciseReport, Points, Problem, Report, SubmissionReport,
    Unmarked, Verdict,
};
use itertools::Itertools;
use std::{collections::BTreeMap, sync::Arc};

/// Returns the assignments of a term in which no student has work in another one too.
pub fn lonely_assignments(term: &Report) -> Vec<&Assignment> {
    let mut lonely = Vec::from_iter(&term.pack.assignments);
    lonely.retain(|assignment| {
        !term.submissions.iter().any(|submission| {
            let handed_in = submission.exercises.iter().filter(|it| !it.has_no_file());
            !handed_in
                .map(|it| assignment.exercises.contains(&it.id))
                .all_equal()
        })
    });
    lonely
}

/// The reports must have no exercise in common.
pub fn join_term(reports: &[&Report]) -> Report {
    let identities = identities(reports);
    let mut parts: BTreeMap<&Identity, Vec<Option<&SubmissionReport>>> = BTreeMap::new();
    for (index, report) in reports.iter().enumerate() {
        for (submission, identity) in report.submissions.iter().zip(&identities[index]) {
            parts.entry(identity).or_insert(vec![None; reports.len()])[index] = Some(submission);
        }
    }
    let mut term = empty_term(reports);
    for (identity, parts) in parts {
        term.submissions
            .push(whole_term_of(identity, &parts, reports));
    }
    term.submissions
        .sort_by_cached_key(|it| SubmissionReport::order(&it.name, &it.id));
    term
}

fn empty_term(reports: &[&Report]) -> Report {
    let first = &reports[0];
    let mut term = Report {
        format: first.format,
        pack: first.pack.clone(),
        sandbox: first.sandbox.clone(),
        ..Report::default()
    };
    term.pack.seed = None;
    term.pack.assignments.clear();
    for Report { pack, sandbox, .. } in reports {
        term.sandbox = weaker_confinement(&term.sandbox, sandbox).into();
        term.pack.fingerprints.extend(pack.fingerprints.clone());
        term.pack.given.extend(pack.given.clone());
        term.pack.assignments.extend(pack.assignments.clone());
    }
    for report in reports.iter().filter(|it| !it.is_of_a_term()) {
        term.pack.assignments.push(Assignment {
            exercises: Vec::from_iter(exercises_of(report).map(|it| it.id.clone())),
            seed: report.pack.seed,
        });
    }
    term
}

fn exercises_of(report: &Report) -> impl Iterator<Item = &ExerciseReport> {
    let all = report.submissions.iter().flat_map(|it| &it.exercises);
    all.unique_by(|exercise| &exercise.id)
}

/// `parts` has the student's results in each of the reports, where they are in it.
fn whole_term_of(
    identity: &Identity,
    parts: &[Option<&SubmissionReport>],
    reports: &[&Report],
) -> SubmissionReport {
    let mut whole = SubmissionReport::default();
    for (part, report) in parts.iter().zip(reports) {
        match part {
            Some(part) => add_assignment(&mut whole, part),
            None => {
                let is_a_namesake = matches!(identity, Identity::Namesake(_));
                let absences = exercises_of(report).map(|it| without_results(it, is_a_namesake));
                whole.exercises.extend(absences);
            }
        }
    }
    let ids = parts.iter().flatten().map(|part| &part.id);
    whole.id = ids.unique().exactly_one().ok().cloned().flatten();
    whole.add_up(Unmarked::Awaited);
    whole
}

fn add_assignment(whole: &mut SubmissionReport, part: &SubmissionReport) {
    // `Ana Lima` says more than Canvas's `limaana`.
    if part.name.len() > whole.name.len() {
        whole.name.clone_from(&part.name);
    }
    whole.notes.extend_from_slice(&part.notes);
    whole.late.extend_from_slice(&part.late);
    whole.comment = format!("{}\n{}", whole.comment, part.comment).trim().into();
    whole.line_comments.extend_from_slice(&part.line_comments);
    whole.flags.extend_from_slice(&part.flags);
    whole.exercises.extend_from_slice(&part.exercises);
}

/// Makes the results of a student who is not in an assignment, after the pattern of another's.
fn without_results(pattern: &ExerciseReport, is_a_namesake: bool) -> ExerciseReport {
    let wanted = pattern.id.clone();
    let (verdict, problem, score) = if is_a_namesake {
        (Verdict::NotGraded, Problem::Namesakes, None)
    } else {
        (
            Verdict::Missing,
            Problem::NoFile { wanted },
            Some(Points::ZERO),
        )
    };
    let mut criteria = Vec::new();
    for other in pattern.criteria.iter() {
        let cases = other.cases.iter().map(|case| case.with_only(verdict));
        criteria.push(CriterionReport {
            id: other.id.clone(),
            score,
            max: other.max,
            manual: other.manual,
            mark: score.filter(|_| other.manual),
            gate: other.gate,
            wording: other.wording.clone(),
            failure: (!other.manual).then(|| Arc::new(problem.clone().into())),
            cases: cases.collect(),
            ..CriterionReport::default()
        });
    }
    ExerciseReport {
        id: pattern.id.clone(),
        title: pattern.title.clone(),
        criteria: Arc::new(criteria),
        ..ExerciseReport::default()
    }
}
