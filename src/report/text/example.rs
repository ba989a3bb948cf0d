//! One case as an example under a statement: its input, and what a right program makes of it.

use super::{feedback, line::Line, page::Page, quote::Quote, tone::Tone};
use crate::calls::write_session;
use crate::compare::{Marked, input_for_display, picked_parts};
use crate::model::{Blob, Case, Matching};
use crate::report::{view::View, words::say};

pub fn draw(page: &mut Page, view: &View, case: &Case) {
    let words = view.words;
    let name = format!(" · {} · {}", case.recipe.criterion, case.id);
    page.gap();
    page.push(Line::of(Tone::Strong, say!(words, "example")).and(Tone::Dim, name));

    let mut input = input_for_display(&case.input);
    input.calls = write_session(&case.input.calls, &case.expected.answers).into();
    // A dialogue's output shows the input where it is typed.
    if case.is_dialogue() {
        input.stdin = Blob::default();
    }
    feedback::input(page, view, &input);

    if let Some(stdout) = &case.expected.stdout {
        draw_stdout(page, view, case, stdout);
        let matching = case.comparison().matching;
        if matching != Matching::Text {
            page.prose(
                Line::of(Tone::Plain, "  "),
                Tone::Dim,
                &words.matching(matching),
            );
        }
    }
    for (name, data) in &case.expected.files {
        Quote::start_of(data).draw(page, view, &say!(words, "written", name = name));
    }
}

fn draw_stdout(page: &mut Page, view: &View, case: &Case, stdout: &[u8]) {
    let words = view.words;
    if let Some(pattern) = &case.comparison().pick {
        Quote::start_of(&picked_parts(pattern, stdout)).draw(page, view, &say!(words, "picked"));
        return;
    }
    let mut title = say!(words, "output");
    if case.is_dialogue() {
        title += &format!("   ‹{}›", say!(words, "typed"));
    }
    // With no reads, this is just stdout. An example has no difference to point at.
    let no_difference = 0;
    let dialogue = Marked::dialogue(
        stdout,
        no_difference,
        &case.input.stdin,
        &case.expected.reads,
    );
    let mut quote = Quote::start_of(&dialogue.text);
    quote.typed = &dialogue.typed;
    quote.draw(page, view, &title);
}
