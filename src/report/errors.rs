//! Errors, with each mistake in a pack shown at its line.

use super::{
    View, feedback,
    page::{Line, Tone, visible},
    words::say,
};
use crate::model::{Error, Mistake};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet, renderer::DecorStyle};

const MOST_SHOWN: usize = 50;

pub fn mistake(mistake: &Mistake, view: &View) -> String {
    let message = mistake
        .message
        .lines()
        .map(visible)
        .collect::<Vec<_>>()
        .join("\n");
    let mut group = Group::with_title(Level::ERROR.primary_title(message));
    if let Some(place) = &mistake.place {
        let source: &str = &place.source;
        let boundary = |at: usize| {
            (0..=at.min(source.len()))
                .rfind(|&at| source.is_char_boundary(at))
                .unwrap_or(0)
        };
        let start = boundary(place.span.start);
        let end = boundary(place.span.end.max(start)).min(
            source[start..]
                .find('\n')
                .map_or(source.len(), |at| start + at),
        );
        group = group.element(
            Snippet::source(source)
                .path(&*place.file)
                .annotation(AnnotationKind::Primary.span(start..end)),
        );
    }
    let group = group.elements(
        mistake
            .help
            .iter()
            .map(|help| Level::HELP.message(visible(help))),
    );
    let mut page = view.page();
    mistake
        .failure
        .iter()
        .for_each(|failure| feedback::failure(&mut page, view, failure));
    format!(
        "{}\n{}",
        Renderer::styled()
            .decor_style(DecorStyle::Ascii)
            .term_width(view.width.max(60))
            .render(&[group]),
        page.ansi()
    )
}

pub fn render(error: &Error, view: &View) -> String {
    let text = match error {
        Error::Pack(mistakes) => {
            let shown: Vec<String> = mistakes
                .iter()
                .take(MOST_SHOWN)
                .map(|each| mistake(each, view))
                .collect();
            let count =
                (mistakes.len() > 1).then(|| format!("{} mistakes in the pack\n", mistakes.len()));
            return shown
                .into_iter()
                .chain(count)
                .collect::<Vec<_>>()
                .join("\n");
        }
        Error::Usage(message) => message.clone(),
        Error::Refused(problem) | Error::Fault(problem) => view.words.problem(problem),
        Error::Interrupted => return format!("{}\n", say!(view.words, "interrupted")),
    };
    // Not wrapped, so that a path or a command can be searched for and copied.
    let mut page = super::Page::new(usize::MAX / 8);
    page.prose(
        Line::of(Tone::Bad, format!("{} ", say!(view.words, "error"))),
        Tone::Plain,
        &text,
    );
    page.ansi()
}
