//! The top of a class's page: the distribution, the commonest mistakes, and the doubtful cases.

use super::markup::Markup;
use crate::class::{Band, CommonMistake, Scores, doubts};
use crate::model::{Report, Result};
use crate::report::words::{
    Words,
    class::{and_more, band_label, doubt_sentence, headline},
    mistakes::mistake_title,
};
use serde::Serialize;

const MOST_DOUBTS: usize = 3;
const MOST_MISTAKES: usize = 3;

/// The values of `overview.html`.
#[derive(Serialize)]
struct Overview {
    headline: String,
    bars: Vec<Bar>,
    mistakes: Vec<TopMistake>,
    doubts: Vec<String>,
    more_doubts: Option<String>,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    students: usize,
    percent: usize,
}

#[derive(Serialize)]
struct TopMistake {
    students: usize,
    title: String,
}

pub fn render(report: &Report, words: Words, mistakes: &[CommonMistake]) -> Result<Markup> {
    let doubts = doubts(report);
    let shown_doubts = doubts.iter().take(MOST_DOUBTS);
    let top = mistakes.iter().take(MOST_MISTAKES).map(|it| TopMistake {
        students: it.members.len(),
        title: mistake_title(words, it),
    });
    let overview = Overview {
        headline: headline(words, report),
        bars: bars(words, &Scores::of(report).distribution()),
        mistakes: top.collect(),
        doubts: shown_doubts.map(|it| doubt_sentence(words, it)).collect(),
        more_doubts: and_more(words, doubts.len(), MOST_DOUBTS),
    };
    Markup::render(words, "overview.html", &overview)
}

/// Returns the bars from the lowest score to the highest.
fn bars(words: Words, bands: &[Band]) -> Vec<Bar> {
    let most_students = bands.iter().map(|band| band.students).fold(1, usize::max);
    let mut bars = Vec::new();
    for band in bands.iter().rev() {
        bars.push(Bar {
            label: band_label(words, band),
            students: band.students,
            percent: (band.students * 100).div_ceil(most_students),
        });
    }
    bars
}
