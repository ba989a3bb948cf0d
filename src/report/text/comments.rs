//! The teacher's comments to one student: those on lines of the code, then that on the whole.

use super::{line::Line, page::Page, tone::Tone};
use crate::model::{SubmissionReport, text::shorten};
use crate::report::words::{Words, say};

const LONGEST_CODE: usize = 100;

pub fn draw_comments(page: &mut Page, words: Words, submission: &SubmissionReport) {
    if submission.comment.is_empty() && submission.line_comments.is_empty() {
        return;
    }
    page.gap();
    page.say(Tone::Strong, &say!(words, "comments"));
    for comment in &submission.line_comments {
        let place = format!("  {}:{}", comment.file, comment.line);
        let code = shorten(
            submission.line_of(comment).unwrap_or("").trim(),
            LONGEST_CODE,
        );
        page.push(Line::of(Tone::Dim, format!("{place} │ ")).and(Tone::Plain, code));
        page.prose(Line::of(Tone::Plain, "    "), Tone::Plain, &comment.comment);
    }
    if !submission.comment.is_empty() {
        page.prose(
            Line::of(Tone::Plain, "  "),
            Tone::Plain,
            &submission.comment,
        );
    }
    page.gap();
}
