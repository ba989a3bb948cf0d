//! A class in one screen: its distribution, its common mistakes, the cases that may be wrong, and
//! the students who were not graded.

use super::{line::Line, page::Page, tone::Tone};
use crate::class::{Band, Scores, common_mistakes, doubts};
use crate::model::Report;
use crate::report::{
    view::View,
    words::{
        Words,
        class::{and_more, band_label, doubt_sentence, headline},
        mistakes::{mistake_place, mistake_title},
        say,
        status::status,
    },
};

const MOST_MISTAKES: usize = 5;
const MOST_DOUBTS: usize = 3;
const MOST_UNGRADED: usize = 10;
const LONGEST_BAR: usize = 40;
/// The columns that a bar leaves for its label and its count.
const BESIDE_A_BAR: usize = 26;

pub fn draw(page: &mut Page, view: &View, report: &Report) {
    let words = view.words;
    page.say(Tone::Strong, &headline(words, report));
    page.gap();
    draw_bars(page, words, &Scores::of(report).distribution());
    draw_mistakes(page, words, report);
    draw_doubts(page, words, report);
    draw_ungraded(page, words, report);
}

fn draw_bars(page: &mut Page, words: Words, bands: &[Band]) {
    let room = (page.width - BESIDE_A_BAR).min(LONGEST_BAR);
    let mut most_students = 1;
    let mut widest = 0;
    for band in bands {
        most_students = most_students.max(band.students);
        widest = widest.max(band_label(words, band).chars().count());
    }
    for band in bands {
        let label = band_label(words, band);
        let students = band.students;
        let length = (students * room).div_ceil(most_students);
        let line = Line::of(Tone::Plain, format!("  {label:>widest$} "))
            .and(Tone::Typed, "■".repeat(length))
            .and(Tone::Plain, format!(" {students}"));
        page.push(line);
    }
}

fn draw_mistakes(page: &mut Page, words: Words, report: &Report) {
    let mistakes = common_mistakes(report);
    if mistakes.is_empty() {
        return;
    }
    page.gap();
    page.push(Line::of(Tone::Strong, say!(words, "common-mistakes")));
    for mistake in mistakes.iter().take(MOST_MISTAKES) {
        let lead = Line::of(Tone::Bad, format!("  {:>3}× ", mistake.members.len()));
        let place = mistake_place(words, mistake);
        let title = mistake_title(words, mistake);
        page.prose(lead, Tone::Plain, &format!("{place}\n{title}"));
    }
    draw_count_of_rest(page, words, mistakes.len(), MOST_MISTAKES);
}

fn draw_doubts(page: &mut Page, words: Words, report: &Report) {
    let sentences: Vec<String> = doubts(report)
        .iter()
        .map(|doubt| doubt_sentence(words, doubt))
        .collect();
    draw_warnings(page, words, '!', &sentences, MOST_DOUBTS);
}

fn draw_ungraded(page: &mut Page, words: Words, report: &Report) {
    let sentences: Vec<String> = report
        .submissions
        .iter()
        .filter(|submission| submission.is_ungraded())
        .map(|submission| format!("{} · {}", submission.name, status(words, submission)))
        .collect();
    draw_warnings(page, words, '?', &sentences, MOST_UNGRADED);
}

fn draw_warnings(page: &mut Page, words: Words, sign: char, sentences: &[String], most: usize) {
    if sentences.is_empty() {
        return;
    }
    page.gap();
    for sentence in sentences.iter().take(most) {
        let lead = Line::of(Tone::Warning, format!("  {sign} "));
        page.prose(lead, Tone::Plain, sentence);
    }
    draw_count_of_rest(page, words, sentences.len(), most);
}

fn draw_count_of_rest(page: &mut Page, words: Words, count: usize, shown: usize) {
    if let Some(more) = and_more(words, count, shown) {
        page.push(Line::of(Tone::Dim, format!("  {more}")));
    }
}
