//! The table of a class's students, and the details that open on a click.
//!
//! Many students have the same tables and diffs. So that a large class makes a small page, each
//! different fragment is written once, in a `<template>`. A student's row lists the numbers of
//! their fragments, and the script puts those together.

use super::{
    fragment::{self, Fragment},
    markup::Markup,
    score_cell::ScoreCell,
};
use crate::class::{CriterionColumn, criterion_columns, in_columns};
use crate::model::{Digest, Report, Result, SubmissionReport};
use crate::report::{text::sheet::Sheet, view::View, words::status::status};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// The values of `students.html`.
#[derive(Serialize)]
struct StudentsTable<'a> {
    /// The catalogue's entries, for the headings.
    say: &'a BTreeMap<String, String>,
    columns: Vec<ColumnHeading<'a>>,
    students: Vec<GradesRow<'a>>,
    fragments: Vec<Markup>,
}

#[derive(Serialize)]
struct ColumnHeading<'a> {
    exercise: &'a str,
    criterion: &'a str,
    max: String,
}

#[derive(Serialize)]
struct GradesRow<'a> {
    name: &'a str,
    id: &'a str,
    /// The total, then each column's score where the student has that criterion.
    scores: Vec<Option<ScoreCell>>,
    status: String,
    /// The student's details, as indices into the table's `fragments`.
    fragments: Vec<usize>,
}

/// The different fragments so far.
#[derive(Default)]
struct SharedFragments {
    rendered: Vec<Markup>,
    number_by_digest: HashMap<u128, usize>,
}

impl SharedFragments {
    /// Returns the fragment's index in `rendered`, rendering and adding it if it is new.
    fn find_or_add(&mut self, fragment: &Fragment) -> Result<usize> {
        let digest = Digest::default().data(fragment).short();
        if let Some(&number) = self.number_by_digest.get(&digest) {
            return Ok(number);
        }
        let number = self.rendered.len();
        self.rendered.push(fragment.render()?);
        self.number_by_digest.insert(digest, number);
        Ok(number)
    }
}

pub fn render(report: &Report, view: &View) -> Result<Markup> {
    let columns = criterion_columns(report);
    let mut shared = SharedFragments::default();
    let mut students = Vec::new();
    for submission in &report.submissions {
        let mut fragments = Vec::new();
        for fragment in fragment::of_student(Sheet::new(view, report, submission)) {
            fragments.push(shared.find_or_add(&fragment)?);
        }
        students.push(GradesRow {
            name: &submission.name,
            id: submission.id.as_deref().unwrap_or(""),
            scores: scores(submission, &columns),
            status: status(view.words, submission),
            fragments,
        });
    }
    let table = StudentsTable {
        say: &view.words.catalogue()["say"],
        columns: columns.iter().map(heading).collect(),
        students,
        fragments: shared.rendered,
    };
    Markup::render("students.html", &table)
}

fn heading<'a>(column: &CriterionColumn<'a>) -> ColumnHeading<'a> {
    ColumnHeading {
        exercise: column.exercise,
        criterion: column.criterion,
        max: column.max.to_string(),
    }
}

fn scores(submission: &SubmissionReport, columns: &[CriterionColumn]) -> Vec<Option<ScoreCell>> {
    let mut cells = vec![Some(ScoreCell::short(submission.score, submission.max))];
    for criterion in in_columns(submission, columns) {
        cells.push(criterion.map(|it| ScoreCell::short(it.score, it.max)));
    }
    cells
}
