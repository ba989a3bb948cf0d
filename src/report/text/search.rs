//! What `--explain` found: the smallest failing input, and where to look.

use super::{clues::draw_site, feedback, line::Line, page::Page, sheet::Sheet, tone::Tone};
use crate::model::{Change, ExerciseReport, Fix, text::shorten};
use crate::report::words::say;

pub fn draw_search(page: &mut Page, sheet: Sheet, exercise: &ExerciseReport) {
    let words = sheet.view.words;
    if let Some(smallest) = &exercise.smallest {
        let verdict = words.verdict(smallest.verdict);
        draw_heading(page, &format!("{} · {verdict}", say!(words, "smallest")));
        feedback::failure(page, sheet.view, &smallest.failure);
    } else if exercise.explained && fails_only_hidden_cases(exercise) {
        draw_heading(page, &say!(words, "smallest"));
        draw_nothing_found(page, &say!(words, "no-smallest"));
    }
    if let Some(fix) = &exercise.fix {
        draw_heading(page, &say!(words, "where-to-look"));
        draw_fix(page, sheet, fix);
    } else if exercise.explained {
        draw_heading(page, &say!(words, "where-to-look"));
        draw_nothing_found(page, &say!(words, "no-fix"));
    }
}

fn fails_only_hidden_cases(exercise: &ExerciseReport) -> bool {
    let mut failing = exercise.criteria.iter().flat_map(|it| it.failing());
    failing.all(|case| case.hidden)
}

fn draw_nothing_found(page: &mut Page, text: &str) {
    page.prose(Line::of(Tone::Plain, "  "), Tone::Dim, text);
}

fn draw_heading(page: &mut Page, title: &str) {
    page.gap();
    page.prose(Line::of(Tone::Warning, "→ "), Tone::Strong, title);
}

fn draw_fix(page: &mut Page, sheet: Sheet, fix: &Fix) {
    let words = sheet.view.words;
    let places = 1 + fix.second.iter().count();
    let evidence = match fix.fresh {
        0 => say!(words, "fix-unproven"),
        count => say!(words, "fix-holds", count = count),
    };
    let text = format!("{} {evidence}", say!(words, "fix", places = places));
    page.prose(Line::of(Tone::Plain, "  "), Tone::Plain, &text);
    for site in [&fix.site].into_iter().chain(&fix.second) {
        draw_site(page, sheet.view, site);
    }
    if sheet.shows_changes() && !fix.changes.is_empty() {
        page.push(Line::of(
            Tone::Strong,
            format!("  {}", say!(words, "the-change")),
        ));
        fix.changes
            .iter()
            .for_each(|change| draw_change(page, change));
    }
}

fn draw_change(page: &mut Page, change: &Change) {
    let sides = [
        ('-', Tone::Expected, &change.before),
        ('+', Tone::Actual, &change.after),
    ];
    for (sign, tone, lines) in sides {
        for (offset, line) in lines.iter().enumerate() {
            let number = if offset == 0 {
                change.line.to_string()
            } else {
                String::new()
            };
            let gutter = Line::of(Tone::Dim, format!("  {sign}{number:>3}│ "));
            let room = page.width - gutter.width() - 1;
            page.push(gutter.and(tone, shorten(&line.replace('\t', "    "), room)));
        }
    }
}
