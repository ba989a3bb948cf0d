//! Wraps the glyphs of one long line into rows, and keeps the rows around one byte of it: the
//! focus.

use super::{glyphs::Glyph, line::Line, tone::Tone};
use unicode_width::UnicodeWidthStr;

/// A word of fewer glyphs is moved down whole, rather than cut in two.
const LONG_WORD: usize = 24;

pub struct Wrapped {
    pub rows: Vec<Line>,
    pub focus: Spot,
}

/// Where a glyph is drawn, from 0.
#[derive(Clone, Copy)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Wrapped {
    /// Wraps the glyphs to `width`, and notes where the line's byte `focus_byte` is drawn. A focus
    /// past the last glyph is put right after it.
    pub fn new(glyphs: &[Glyph], width: usize, focus_byte: usize) -> Wrapped {
        let mut rows = Vec::new();
        let mut row = Line::default();
        let mut next = Spot { row: 0, column: 0 };
        let mut focus = None;
        for (index, glyph) in glyphs.iter().enumerate() {
            if starts_a_row(glyphs, index, next.column, width) {
                rows.push(row);
                row = Line::default();
                next.row += 1;
                next.column = 0;
            }
            if focus.is_none() && glyph.offset >= focus_byte {
                focus = Some(next);
            }
            row = row.and(glyph.tone, &glyph.text);
            next.column += glyph.text.width();
        }
        rows.push(row);
        Wrapped {
            rows,
            focus: focus.unwrap_or(next),
        }
    }

    /// Keeps at most this many rows around the focus, with a row of `…` on each side that was cut.
    pub fn clipped(mut self, most: usize) -> Wrapped {
        let centred = self.focus.row.saturating_sub(most / 2);
        let first = centred.min(self.rows.len().saturating_sub(most));
        if first + most < self.rows.len() {
            self.rows.truncate(first + most);
            self.rows.push(Line::of(Tone::Dim, "…"));
        }
        if first > 0 {
            self.rows.splice(..first, [Line::of(Tone::Dim, "…")]);
            self.focus.row = self.focus.row - first + 1;
        }
        self
    }
}

/// Whether this glyph goes on a new row, when `used` columns of the present one are taken.
fn starts_a_row(glyphs: &[Glyph], index: usize, used: usize, width: usize) -> bool {
    if used == 0 {
        return false;
    }
    if used + glyphs[index].text.width() > width {
        return true;
    }
    // A row is never left less than half full for the sake of a word.
    used > width / 2 && used + kept_together(glyphs, index) > width
}

/// Counts the glyphs that must stay on one row with this one: the whole of a short word that starts
/// here, or else 1.
fn kept_together(glyphs: &[Glyph], index: usize) -> usize {
    let starts_a_word = index > 0 && glyphs[index - 1].text == " ";
    if !starts_a_word {
        return 1;
    }
    let word = glyphs[index..].iter().take_while(|glyph| glyph.text != " ");
    let length = word.take(LONG_WORD).count();
    if length < LONG_WORD { length } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::{Line, Wrapped};
    use crate::report::text::glyphs::{Paint, glyphs};

    fn wrapped(text: &str, width: usize, focus: usize) -> Wrapped {
        Wrapped::new(&glyphs(text.as_bytes(), &Paint::plain(&[])), width, focus)
    }

    fn rows(wrapped: &Wrapped) -> Vec<String> {
        wrapped.rows.iter().map(Line::text).collect()
    }

    #[test]
    fn a_short_word_moves_down_whole() {
        assert_eq!(
            rows(&wrapped("one two three", 10, 0)),
            ["one two ", "three"]
        );
    }

    #[test]
    fn clipping_keeps_the_focus_in_sight() {
        let clipped = wrapped("aabbccddeeff", 2, 7).clipped(3);
        assert_eq!(rows(&clipped), ["…", "cc", "dd", "ee", "…"]);
        assert_eq!((clipped.focus.row, clipped.focus.column), (2, 1));
    }
}
