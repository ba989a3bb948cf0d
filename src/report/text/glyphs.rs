//! Turns one line of a program's bytes into what is drawn for each character, and in which tone.
//!
//! A space that matters is drawn as `·`, a byte that is not UTF-8 as `\xff`, and typed input
//! between `‹` and `›`. Each glyph remembers its byte, so that a caret can be put under it.

use super::{
    picture::{code_point, picture},
    tone::Tone,
};
use std::ops::Range;
use unicode_normalization::char::is_combining_mark;

pub struct Glyph {
    pub text: String,
    pub tone: Tone,
    /// The offset in the line of the first byte that it shows.
    pub offset: usize,
}

/// How a line is to be drawn. Ranges are in bytes of the line.
pub struct Paint<'a> {
    pub tone: Tone,
    /// The tone of the `changed_words`.
    pub word_tone: Tone,
    pub changed_words: &'a [Range<usize>],
    /// The stretches that were typed as input, not printed.
    pub typed: &'a [Range<usize>],
}

impl<'a> Paint<'a> {
    /// Returns the paint for a line with no change in it.
    pub fn plain(typed: &'a [Range<usize>]) -> Self {
        Paint {
            tone: Tone::Plain,
            word_tone: Tone::Plain,
            changed_words: &[],
            typed,
        }
    }

    fn is_changed_word(&self, offset: usize) -> bool {
        self.changed_words.iter().any(|word| word.contains(&offset))
    }

    fn tone_at(&self, offset: usize) -> Tone {
        if self.is_changed_word(offset) {
            self.word_tone
        } else if self.typed.iter().any(|typed| typed.contains(&offset)) {
            Tone::Typed
        } else {
            self.tone
        }
    }
}

/// Picks the `typed` stretches of a text that start within one `line` of it, and makes them
/// relative to the start of that line.
pub fn typed_within(typed: &[Range<usize>], line: Range<usize>) -> Vec<Range<usize>> {
    typed
        .iter()
        .filter(|typed| line.contains(&typed.start))
        .map(|typed| typed.start - line.start..typed.end.saturating_sub(line.start))
        .collect()
}

pub fn glyphs(line: &[u8], paint: &Paint) -> Vec<Glyph> {
    let mut painter = Painter {
        line,
        paint,
        trailing_space_start: line.trim_ascii_end().len(),
        offset: 0,
        glyphs: Vec::new(),
    };
    for chunk in line.utf8_chunks() {
        for c in chunk.valid().chars() {
            painter.put(painter.text_for(c), c.len_utf8());
        }
        for byte in chunk.invalid() {
            painter.put(format!("\\x{byte:02x}"), 1);
        }
    }
    painter.glyphs
}

struct Painter<'a> {
    line: &'a [u8],
    paint: &'a Paint<'a>,
    /// Where the line's trailing spaces start.
    trailing_space_start: usize,
    /// The offset of the byte that is drawn next.
    offset: usize,
    glyphs: Vec<Glyph>,
}

impl Painter<'_> {
    /// Draws the next `byte_count` bytes of the line as this text, after a `‹` or `›` if typed
    /// input starts or ends here.
    fn put(&mut self, text: String, byte_count: usize) {
        let stretches = self.paint.typed;
        if stretches.iter().any(|typed| typed.start == self.offset) {
            self.push("‹".into(), Tone::Typed);
        }
        if stretches.iter().any(|typed| typed.end == self.offset) {
            self.push("›".into(), Tone::Typed);
        }
        self.push(text, self.paint.tone_at(self.offset));
        self.offset += byte_count;
    }

    fn push(&mut self, text: String, tone: Tone) {
        let offset = self.offset;
        self.glyphs.push(Glyph { text, tone, offset });
    }

    /// Returns what is drawn for the next character. A line break or a separate accent is spelled
    /// out only where it is itself the change.
    fn text_for(&self, c: char) -> String {
        let is_changed = self.paint.is_changed_word(self.offset);
        match c {
            '\n' if !is_changed => String::new(),
            ' ' if self.is_trailing_in_a_changed_line() => "·".into(),
            ' ' if is_changed && !self.is_one_space_between_words() => "·".into(),
            _ if is_changed && is_combining_mark(c) => code_point(c),
            _ => picture(c).unwrap_or(c.into()),
        }
    }

    fn is_trailing_in_a_changed_line(&self) -> bool {
        self.paint.tone != Tone::Plain && self.offset >= self.trailing_space_start
    }

    /// Whether the next byte is a single space within a changed phrase, which reads best with no
    /// dot.
    fn is_one_space_between_words(&self) -> bool {
        let Painter { line, offset, .. } = *self;
        if offset == 0 || line[offset - 1] == b' ' || line.get(offset + 1) == Some(&b' ') {
            return false;
        }
        let changes = self.paint.changed_words.iter();
        let mut own_changes = changes.filter(|change| change.contains(&offset));
        own_changes.all(|change| !line[change.clone()].trim_ascii().is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::{Paint, Range, Tone, glyphs};

    fn drawn(line: &[u8], changed: Range<usize>) -> String {
        let paint = Paint {
            tone: Tone::Actual,
            word_tone: Tone::ActualWord,
            changed_words: &[changed],
            typed: &[],
        };
        glyphs(line, &paint).into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn a_space_gets_a_dot_only_where_it_could_be_missed() {
        assert_eq!(drawn(b"a b c\n", 0..3), "a b c");
        assert_eq!(drawn(b"a b c\n", 1..2), "a·b c");
        assert_eq!(drawn(b"a  b\n", 0..4), "a··b");
        assert_eq!(drawn(b"a b \n", 0..1), "a b·");
    }

    #[test]
    fn a_changed_line_break_and_a_stray_byte_are_spelled_out() {
        assert_eq!(drawn(b"\xe9\n", 1..2), "\\xe9⏎");
    }
}
