//! One line of a program's text as terminal cells: made visible, highlighted, clipped and wrapped.

use super::page::{Line, Tone, code_point, picture};
use std::ops::Range;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

pub struct Cell {
    text: String,
    tone: Tone,
    /// The byte of the line that it shows.
    at: usize,
}

/// How a line is to be drawn. Ranges are in bytes of the line.
pub struct Paint<'a> {
    pub tone: Tone,
    pub word_tone: Tone,
    pub words: &'a [Range<usize>],
    pub typed: &'a [Range<usize>],
}

impl Paint<'_> {
    pub const fn plain(tone: Tone) -> Paint<'static> {
        Paint {
            tone,
            word_tone: tone,
            words: &[],
            typed: &[],
        }
    }
}

pub fn cells(line: &[u8], paint: &Paint) -> Vec<Cell> {
    let mut cells = Vec::new();
    let (trailing, mut at) = (line.trim_ascii_end().len(), 0);
    let is_changed = paint.tone != paint.word_tone;
    for chunk in line.utf8_chunks() {
        for piece in chunk
            .valid()
            .chars()
            .map(Ok)
            .chain(chunk.invalid().iter().map(Err))
        {
            let is_word = paint.words.iter().any(|word| word.contains(&at));
            let is_typed = paint.typed.iter().any(|typed| typed.contains(&at));
            let mut mark = |sign: &str, wanted: bool| {
                cells.extend(wanted.then(|| Cell {
                    text: sign.into(),
                    tone: Tone::Typed,
                    at,
                }))
            };
            mark("‹", paint.typed.iter().any(|typed| typed.start == at));
            mark("›", paint.typed.iter().any(|typed| typed.end == at));
            let text = match piece {
                Ok('\n') if !is_word => String::new(),
                Ok(' ')
                    if is_changed && at >= trailing
                        || is_word && is_lone_space(line, at, paint.words) =>
                {
                    "·".into()
                }
                Ok(c) if is_word && is_combining_mark(c) => code_point(c),
                Ok(c) => picture(c).unwrap_or(c.into()),
                Err(byte) => format!("\\x{byte:02x}"),
            };
            let tone = if is_word {
                paint.word_tone
            } else if is_typed {
                Tone::Typed
            } else {
                paint.tone
            };
            cells.push(Cell { text, tone, at });
            at += piece.map_or(1, char::len_utf8);
        }
    }
    cells
}

/// A space among changed words needs no dot; one that is itself the change does.
fn is_lone_space(line: &[u8], at: usize, words: &[Range<usize>]) -> bool {
    let is_only_space =
        |word: &Range<usize>| word.contains(&at) && line[word.clone()].trim_ascii().is_empty();
    at == 0
        || line[at - 1] == b' '
        || line.get(at + 1) == Some(&b' ')
        || words.iter().any(is_only_space)
}

/// The rows of a line, at most `most` of them around `focus`; and the row and column of `focus`.
pub fn rows(
    cells: &[Cell],
    width: usize,
    most: usize,
    focus: usize,
) -> (Vec<Line>, (usize, usize)) {
    // A short word is moved down whole, rather than cut in two.
    let word = |from: usize| {
        cells[from..]
            .iter()
            .take(24)
            .position(|cell| cell.text == " ")
            .or(Some(cells.len() - from).filter(|&rest| rest < 24))
    };
    let needed = |at: usize| {
        if at > 0 && cells[at - 1].text == " " {
            word(at).unwrap_or(1)
        } else {
            1
        }
    };
    let (mut rows, mut used, mut place) = (vec![Line::default()], 0, None);
    for (at, cell) in cells.iter().enumerate() {
        if used > 0
            && (used + cell.text.width() > width || used > width / 2 && used + needed(at) > width)
        {
            rows.push(Line::default());
            used = 0;
        }
        if cell.at >= focus {
            place.get_or_insert((rows.len() - 1, used));
        }
        used += cell.text.width();
        let last = rows.pop().unwrap_or_default();
        rows.push(last.and(cell.tone, &cell.text));
    }
    let (row, column) = place.unwrap_or((rows.len() - 1, used));
    let first = row
        .saturating_sub(most / 2)
        .min(rows.len().saturating_sub(most));
    let ellipsis = |is_cut: bool| is_cut.then(|| Line::of(Tone::Dim, "…"));
    let after = ellipsis(first + most < rows.len());
    let kept = ellipsis(first > 0)
        .into_iter()
        .chain(rows.into_iter().skip(first).take(most))
        .chain(after);
    (
        kept.collect(),
        (row - first + usize::from(first > 0), column),
    )
}
