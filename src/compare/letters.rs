//! Reads an output as a tolerance sees it: a row of letters, without those that do not count.
//!
//! Each letter remembers where it was, so that a difference can be shown in the original text.

use crate::model::{Ignore, Tolerance};
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// A character, or a byte that is not UTF-8.
pub type CharOrByte = Result<char, u8>;

#[derive(Clone, Copy)]
pub struct Letter {
    pub symbol: CharOrByte,
    /// The byte of the output at which the letter starts.
    pub offset: u32,
}

impl Letter {
    pub fn is(&self, test: impl Fn(char) -> bool) -> bool {
        self.symbol.is_ok_and(test)
    }
}

/// Returns the letters of an output that count under the tolerance, normalised: in lower case if
/// case is ignored, for example.
pub fn letters(output: &[u8], tolerance: &Tolerance) -> Vec<Letter> {
    let mut sieve = Sieve::new(output, tolerance);
    let mut offset = 0;
    for chunk in output.utf8_chunks() {
        for c in chunk.valid().chars() {
            if sieve.ignores_accents && !c.is_ascii() {
                decompose_canonical(c, |part| sieve.add(part, offset));
            } else {
                sieve.add(c, offset);
            }
            offset += c.len_utf8() as u32;
        }
        for &byte in chunk.invalid() {
            sieve.kept.push(Letter {
                symbol: Err(byte),
                offset,
            });
            offset += 1;
        }
    }
    if sieve.ignores_trailing_space || sieve.ignores_whitespace {
        sieve.drop_last_blanks();
    }
    if tolerance.ignores(Ignore::FinalNewline) {
        sieve.kept.pop_if(|last| last.is(|c| c == '\n'));
    }
    if tolerance.ignores(Ignore::FinalBlankLines) || sieve.ignores_blank_lines {
        while sieve.kept.pop_if(|last| last.is(|c| c == '\n')).is_some() {}
    }
    sieve.kept
}

/// Writes letters as bytes again.
pub fn spelt(letters: &[Letter]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for letter in letters {
        match letter.symbol {
            Ok(c) => bytes.extend(c.encode_utf8(&mut [0; 4]).as_bytes()),
            Err(byte) => bytes.push(byte),
        }
    }
    bytes
}

/// Takes an output's characters one by one, and keeps those that count.
struct Sieve<'a> {
    output: &'a [u8],
    kept: Vec<Letter>,
    // The tolerance is looked up once, and not for each character.
    ignores_case: bool,
    ignores_ascii_case: bool,
    ignores_accents: bool,
    ignores_blank_lines: bool,
    ignores_carriage_returns: bool,
    ignores_spacing: bool,
    ignores_line_endings: bool,
    ignores_trailing_space: bool,
    ignores_whitespace: bool,
}

impl<'a> Sieve<'a> {
    fn new(output: &'a [u8], tolerance: &Tolerance) -> Self {
        Sieve {
            output,
            kept: Vec::with_capacity(output.len()),
            ignores_case: tolerance.ignores(Ignore::Case),
            ignores_ascii_case: tolerance.ignores(Ignore::AsciiCase),
            ignores_blank_lines: tolerance.ignores(Ignore::BlankLines),
            ignores_carriage_returns: tolerance.ignores(Ignore::CarriageReturns),
            ignores_accents: tolerance.ignores(Ignore::Accents),
            ignores_spacing: tolerance.ignores(Ignore::Spacing),
            ignores_line_endings: tolerance.ignores(Ignore::LineEndings),
            ignores_trailing_space: tolerance.ignores(Ignore::TrailingSpace),
            ignores_whitespace: tolerance.ignores(Ignore::Whitespace),
        }
    }

    fn add(&mut self, c: char, offset: u32) {
        if self.ignores_whitespace {
            // A gap between digits stays: "1 23" and "12 3" are different answers.
            if c.is_whitespace() {
                if self.ends_in(|last| last.is_ascii_digit()) {
                    self.keep(' ', offset);
                }
                return;
            }
            if !c.is_ascii_digit() {
                self.kept.pop_if(|last| last.is(is_blank));
            }
        }
        if self.ignores_accents && is_combining_mark(c) && self.ends_in(char::is_alphabetic) {
            return;
        }
        if c == '\n' || c == '\r' {
            self.add_line_break(c, offset);
        } else if self.ignores_spacing && is_blank(c) {
            if !self.ends_in(is_blank) {
                self.keep(' ', offset);
            }
        } else if self.ignores_case {
            c.to_lowercase().for_each(|lower| self.keep(lower, offset));
        } else if self.ignores_ascii_case {
            self.keep(c.to_ascii_lowercase(), offset);
        } else {
            self.keep(c, offset);
        }
    }

    fn add_line_break(&mut self, c: char, offset: u32) {
        if self.ignores_carriage_returns && c == '\r' {
            return;
        }
        // The CR of a CRLF is dropped, and the LF that follows stands for both.
        if self.ignores_line_endings && self.output[offset as usize..].starts_with(b"\r\n") {
            return;
        }
        if self.ignores_trailing_space {
            self.drop_last_blanks();
        }
        let ends_a_blank_line = self.kept.is_empty() || self.ends_in(|last| last == '\n');
        if self.ignores_blank_lines && ends_a_blank_line {
            return;
        }
        self.keep(if self.ignores_line_endings { '\n' } else { c }, offset);
    }

    fn keep(&mut self, c: char, offset: u32) {
        self.kept.push(Letter {
            symbol: Ok(c),
            offset,
        });
    }

    fn ends_in(&self, test: impl Fn(char) -> bool) -> bool {
        self.kept.last().is_some_and(|last| last.is(test))
    }

    fn drop_last_blanks(&mut self) {
        while self.ends_in(is_blank) {
            self.kept.pop();
        }
    }
}

fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}
