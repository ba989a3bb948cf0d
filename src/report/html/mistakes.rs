//! The common mistakes, each with an example and with its students grouped by their answers.

use super::{audience::Audience, blocks, markup::Markup};
use crate::class::{CommonMistake, Member};
use crate::model::{Report, Result};
use crate::report::{
    text::sheet::Sheet,
    view::View,
    words::{
        class::and_more,
        mistakes::{mistake_place, mistake_title},
        say,
    },
};
use serde::Serialize;

const MOST_MISTAKES: usize = 50;

/// The values of `mistakes.html`.
#[derive(Serialize)]
struct Mistakes<'a> {
    cards: Vec<Card<'a>>,
    more: Option<String>,
}

#[derive(Serialize)]
struct Card<'a> {
    /// The count in words, such as `7 students`.
    how_many: String,
    title: String,
    place: String,
    example: Vec<Markup>,
    /// The students who share their answers, in groups.
    alike: Vec<Vec<StudentLink<'a>>>,
    /// The students whose answers are like no other's.
    rest: Vec<StudentLink<'a>>,
}

#[derive(Serialize)]
struct StudentLink<'a> {
    key: &'a str,
    name: &'a str,
}

pub fn render(
    report: &Report,
    view: &View,
    keys: &[String],
    all: &[CommonMistake],
) -> Result<Markup> {
    let brief = view.brief(view.width);
    let mut cards = Vec::new();
    for mistake in all.iter().take(MOST_MISTAKES) {
        cards.push(card(report, &brief, keys, mistake)?);
    }
    let more = and_more(view.words, all.len(), MOST_MISTAKES);
    Markup::render(view.words, "mistakes.html", &Mistakes { cards, more })
}

fn card<'a>(
    report: &'a Report,
    view: &View,
    keys: &'a [String],
    mistake: &CommonMistake,
) -> Result<Card<'a>> {
    let words = view.words;
    let Member {
        student, exercise, ..
    } = mistake.example();
    let sheet = Sheet::for_the_teacher(view, report, &report.submissions[student]);
    let mut card = Card {
        how_many: say!(words, "students", count = mistake.members.len()),
        title: mistake_title(words, mistake),
        place: mistake_place(words, mistake),
        example: blocks::explanations(sheet, exercise, Audience::Anyone)?,
        alike: Vec::new(),
        rest: Vec::new(),
    };
    for part in mistake.by_answers() {
        let links = part.iter().map(|it| StudentLink {
            key: &keys[it.student],
            name: &report.submissions[it.student].name,
        });
        match part.len() {
            1 => card.rest.extend(links),
            _ => card.alike.push(links.collect()),
        }
    }
    card.rest.sort_by_key(|link| link.name);
    Ok(card)
}
