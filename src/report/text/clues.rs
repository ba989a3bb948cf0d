//! A hint, with the line that it is about and what that line's variables held.
//!
//! ```text
//!   Hint: `grades` is empty, so it has no item 0.
//!   mean.py, line 2
//!       │ best = grades[0]
//!       ┆ grades = []
//! ```

use super::{
    line::Line,
    page::Page,
    quote::{Quote, remark},
    tone::Tone,
};
use crate::model::{Clue, Hint, Site, text::shorten};
use crate::report::{
    view::View,
    words::{Words, say},
};

pub fn draw_clues(page: &mut Page, view: &View, clues: &[Clue]) {
    for clue in clues {
        draw_hint(page, view, &clue.hint, clue.site.as_ref());
    }
}

pub fn draw_hint(page: &mut Page, view: &View, hint: &Hint, site: Option<&Site>) {
    let lead = Line::of(Tone::Warning, format!("  {} ", say!(view.words, "hint")));
    page.prose(lead, Tone::Plain, &view.words.hint(hint));
    if let Some(site) = site {
        draw_site(page, view, site);
    }
}

pub fn draw_site(page: &mut Page, view: &View, site: &Site) {
    Quote::start_of(site.code.as_bytes()).draw(page, view, &place_of(view.words, site));
    let room = page.width - remark("…").width();
    for variable in &site.values {
        let text = format!("{} = {}", variable.name, variable.value);
        page.push(remark("").and(Tone::Plain, shorten(&text, room)));
    }
}

fn place_of(words: Words, site: &Site) -> String {
    let file = &site.file;
    match site.cell {
        Some(cell) => say!(
            words,
            "in-cell",
            file = file,
            cell = cell.number,
            line = cell.line
        ),
        None => say!(words, "at-line", file = file, line = site.line),
    }
}
