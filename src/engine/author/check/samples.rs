//! Grades programs whose scores are known: the author's samples, and those that deserve nothing.

use super::languages::{can_be_graded, is_source_in};
use crate::engine::grade::{ReadyExercise, grade_submissions, score};
use crate::engine::run::Engine;
use crate::language::capabilities;
use crate::model::{
    CriterionReport, Error, Exercise, Files, Language, Mistake, Points, Problem, Result, Sample,
    Verdict, under,
};
use crate::submission::Submission;
use std::slice;

#[derive(Default)]
pub struct Tried {
    /// A mistake for each sample that does not get what it declares.
    pub mistakes: Vec<Mistake>,
    /// The names of the samples in a language that this machine does not have.
    pub untried: Vec<String>,
}

pub fn try_samples(engine: &Engine, ready: &ReadyExercise, samples: &[Sample]) -> Result<Tried> {
    let reports = grade_submissions(engine, slice::from_ref(ready), samples, |sample| {
        Submission::of(sample.files.clone())
    })?;
    let mut tried = Tried::default();
    for (sample, report) in samples.iter().zip(&reports) {
        let name = &sample.name;
        match (report.score, report.obstacle()) {
            (Some(score), _) => {
                let criteria = &report.exercises[0].criteria;
                tried.mistakes.extend(mismatch(sample, score, criteria));
            }
            (None, Some(Problem::MissingTool { .. })) => tried.untried.push(name.clone()),
            (None, Some(problem @ Problem::CannotExpress { .. })) => {
                let mistake = Mistake::new(format!("{name} cannot be graded"));
                tried.mistakes.push(mistake.showing(problem.clone().into()));
            }
            (None, Some(problem)) => return Err(Error::Fault(problem.clone())),
            (None, None) => return Err(Error::machine("a sample was not graded")),
        }
    }
    Ok(tried)
}

/// Returns a mistake if the score, or the criteria lost, are not those that the sample declares.
fn mismatch(sample: &Sample, score: Points, criteria: &[CriterionReport]) -> Option<Mistake> {
    let name = &sample.name;
    let declared = sample.loses.as_deref().unwrap_or_default();
    let mut lost = Vec::from_iter(criteria);
    lost.retain(|it| !it.manual && !it.is_full());
    let undeclared = lost
        .iter()
        .find(|criterion| !declared.contains(&criterion.id));
    let loses_others = undeclared.is_some() || lost.len() != declared.len();

    if sample.may_score_less && score < sample.score {
        return None;
    }
    let message = if score != sample.score {
        format!("{name} scores {score}, and should score {}", sample.score)
    } else if sample.loses.is_some() && loses_others {
        let ids: Vec<&String> = lost.iter().map(|criterion| &criterion.id).collect();
        format!("{name} loses {ids:?}, and should lose {declared:?}")
    } else {
        return None;
    };
    let mut mistake = Mistake::new(message);
    // A failure cannot explain a score that is too high.
    if let Some(criterion) = undeclared
        && score <= sample.score
    {
        mistake.failure = criterion.cause().cloned();
    }
    Some(mistake)
}

/// Makes samples that should score no more than `least`: the starters, and an empty program in each
/// language that the author has written in.
pub fn worthless_programs(exercise: &Exercise, samples: &[Sample], least: Points) -> Vec<Sample> {
    let starters = under(&exercise.support, "starters/");
    let mut authors_files: Vec<&String> = starters.keys().chain(&exercise.reference).collect();
    authors_files.extend(samples.iter().flat_map(|sample| sample.files.keys()));

    let mut programs = Vec::new();
    for language in &exercise.languages {
        if !is_used(language, &authors_files) || !can_be_graded(language, exercise) {
            continue;
        }
        let name = &language.name;
        let text = language.empty_program.clone().unwrap_or_default();
        let empty = Files::from([(language.file_named("empty"), text.into())]);
        programs.push(worth_nothing(
            format!("an empty {name} program"),
            empty,
            least,
        ));

        let mut starter = starters.clone();
        starter.retain(|path, _| language.owns(path));
        if !starter.is_empty() {
            programs.push(worth_nothing(format!("the {name} starter"), starter, least));
        }
    }
    programs
}

/// Whether the author has written in this language. If they have written no program at all, the
/// one that can run any case counts.
fn is_used(language: &Language, authors_files: &[&String]) -> bool {
    if authors_files.is_empty() {
        return capabilities(language).runs_any_statement;
    }
    authors_files
        .iter()
        .any(|path| is_source_in(language, path))
}

/// Returns what is left after failing every case. Only small deductions leave anything.
pub fn score_for_failing(ready: &ReadyExercise) -> Points {
    let scores = ready.criteria().filter_map(|(criterion, cases)| {
        let results = cases.iter().map(|case| (case.recipe.worth, Verdict::Wrong));
        score(criterion, &Vec::from_iter(results))
    });
    scores.sum()
}

fn worth_nothing(name: String, files: Files, score: Points) -> Sample {
    Sample {
        name,
        files,
        score,
        may_score_less: true,
        loses: None,
    }
}
