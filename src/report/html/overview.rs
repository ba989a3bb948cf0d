//! The top of a class's page: the cases that may be wrong, the distribution, and the common
//! mistakes.

use super::{fragment, markup::Markup};
use crate::class::{Band, CommonMistake, Scores, common_mistakes, doubts};
use crate::model::{Report, Result};
use crate::report::{
    text::sheet::Sheet,
    view::View,
    words::{
        class::{and_more, doubt_sentence, mistake_cause, mistake_title},
        say,
    },
};
use serde::Serialize;
use std::collections::BTreeMap;

const MOST_DOUBTS: usize = 5;
const MOST_MISTAKES: usize = 30;
/// The longest bar's share of its cell's width. The rest is room for the count beside it.
const LONGEST_BAR_PERCENT: usize = 80;
/// The columns that a mistake's example is wrapped to, so that it fits beside the distribution.
const EXAMPLE_WIDTH: usize = 84;

/// The values of `overview.html`.
#[derive(Serialize)]
struct Overview<'a> {
    /// The catalogue's entries, for the headings.
    say: &'a BTreeMap<String, String>,
    doubts: Vec<String>,
    more_doubts: Option<String>,
    bars: Vec<Bar>,
    mistakes: Vec<MistakeCard<'a>>,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    students: usize,
    percent: usize,
}

#[derive(Serialize)]
struct MistakeCard<'a> {
    /// The count in words, such as `7 students`.
    how_many: String,
    title: String,
    cause: String,
    /// The first student's failures.
    example: Vec<Markup>,
    students: Vec<StudentLink<'a>>,
}

#[derive(Serialize)]
struct StudentLink<'a> {
    /// The student's row in the table of students.
    index: usize,
    name: &'a str,
}

pub fn render(report: &Report, view: &View) -> Result<Markup> {
    let words = view.words;
    let doubts = doubts(report);
    let shown_doubts = doubts.iter().take(MOST_DOUBTS);
    let brief = view.brief(EXAMPLE_WIDTH);
    let mut mistakes = Vec::new();
    for mistake in common_mistakes(report).iter().take(MOST_MISTAKES) {
        mistakes.push(card(report, &brief, mistake)?);
    }
    let overview = Overview {
        say: &words.catalogue()["say"],
        doubts: shown_doubts.map(|it| doubt_sentence(words, it)).collect(),
        more_doubts: and_more(words, doubts.len(), MOST_DOUBTS),
        bars: bars(Scores::of(report).distribution()),
        mistakes,
    };
    Markup::render("overview.html", &overview)
}

fn bars(bands: Vec<Band>) -> Vec<Bar> {
    let most_students = bands.iter().map(|band| band.students).fold(1, usize::max);
    let mut bars = Vec::new();
    for Band { label, students } in bands {
        bars.push(Bar {
            label,
            students,
            percent: (students * LONGEST_BAR_PERCENT).div_ceil(most_students),
        });
    }
    bars
}

fn card<'a>(report: &'a Report, view: &View, mistake: &CommonMistake) -> Result<MistakeCard<'a>> {
    let words = view.words;
    let first_student = Sheet::new(view, report, &report.submissions[mistake.students[0]]);
    let example = fragment::explanations(first_student, mistake.exercise);
    let mut students = Vec::new();
    for &index in &mistake.students {
        let name = &report.submissions[index].name;
        students.push(StudentLink { index, name });
    }
    Ok(MistakeCard {
        how_many: say!(words, "students", count = students.len()),
        title: mistake_title(words, mistake),
        cause: mistake_cause(words, mistake),
        example: fragment::render_all(&example)?,
        students,
    })
}
