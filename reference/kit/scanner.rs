//! The words of Python's notation: names, numbers and strings.

use super::expr::Expr;
use std::fmt::{self, Write};

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

pub type Parsed<T> = Result<T, SyntaxError>;

/// A place in a text. `notation` reads whole expressions with it.
#[derive(Clone)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// As in Python, a line may break only inside a bracket.
    pub(super) open_brackets: usize,
    pub(super) depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Reader { text, at: 0, open_brackets: 0, depth: 0 }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn fail<T>(&self, message: &str) -> Parsed<T> {
        Err(SyntaxError { offset: self.at, message: message.to_string() })
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken = &self.rest()[..bytes];
        self.at += bytes;
        taken
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        self.take(rest.find(|c| !keep(c)).unwrap_or(rest.len()))
    }

    /// Skips spaces, and tells whether this token comes next.
    pub fn is_at(&mut self, token: &str) -> bool {
        self.skip_spaces();
        self.rest().starts_with(token)
    }

    pub fn skip_spaces(&mut self) {
        let may_break = self.open_brackets > 0;
        self.take_while(|c| c.is_whitespace() && (may_break || c != '\n'));
    }

    /// Moves past this token, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.at += token.len();
        }
        found
    }

    pub fn name(&mut self) -> Parsed<String> {
        self.skip_spaces();
        if !self.rest().starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return self.fail("expected a name or a value");
        }
        Ok(self.take_while(|c| c.is_alphanumeric() || c == '_').to_string())
    }

    pub(super) fn number(&mut self) -> Parsed<Expr> {
        let token = self.take_while(|c| c.is_ascii_alphanumeric() || "+-._".contains(c));
        let token = token.replace('_', "");
        let digits = token.strip_prefix(['-', '+']).unwrap_or(&token);
        let decimal = in_decimal(digits);
        let digits = decimal.as_deref().unwrap_or(digits);
        if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) {
            let sign = if token.starts_with('-') { "-" } else { "" };
            return Ok(Expr::Int(match digits.trim_start_matches('0') {
                "" => "0".to_string(),
                digits => format!("{sign}{digits}"),
            }));
        }
        token.parse().map(Expr::Float).or_else(|_| self.fail("not a number"))
    }

    /// Reads a string, from its opening quote on.
    pub(super) fn string(&mut self) -> Parsed<String> {
        let quote = self.next_char();
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| Some(c) != quote && c != '\\' && c != '\n'));
            match self.next_char() {
                Some('\\') => text.push(self.escape()?),
                next if next == quote => return Ok(text),
                _ => return self.fail("this string is never closed"),
            }
        }
    }

    /// Reads bytes, from the quote after their `b` on.
    pub(super) fn bytes(&mut self) -> Parsed<Vec<u8>> {
        let bytes: Result<Vec<u8>, _> = self.string()?.chars().map(u8::try_from).collect();
        bytes.or_else(|_| self.fail("bytes cannot hold this character"))
    }

    fn escape(&mut self) -> Parsed<char> {
        let width = match self.next_char() {
            Some('n') => return Ok('\n'),
            Some('r') => return Ok('\r'),
            Some('t') => return Ok('\t'),
            Some('0') => return Ok('\0'),
            Some(c @ ('\\' | '\'' | '"')) => return Ok(c),
            Some('x') => 2,
            Some('u') => 4,
            Some('U') => 8,
            _ => return self.fail("unknown escape"),
        };
        let digits = self.rest().get(..width);
        let Some(code) = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()) else {
            return self.fail("expected hexadecimal digits");
        };
        self.at += width;
        Ok(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn next_char(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }
}

/// Rewrites `0xff`, `0o17` or `0b11`. Any other text gives nothing.
fn in_decimal(number: &str) -> Option<String> {
    let radix = match number.get(..2)? {
        "0x" | "0X" => 16,
        "0o" | "0O" => 8,
        "0b" | "0B" => 2,
        _ => return None,
    };
    let digits = &number[2..];
    let value = u128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    Some(value.to_string())
}

/// Writes a string as Python's `repr` does.
pub fn write_string(text: &str, out: &mut fmt::Formatter) -> fmt::Result {
    let double = text.contains('\'') && !text.contains('"');
    let quote = if double { '"' } else { '\'' };
    out.write_char(quote)?;
    for c in text.chars() {
        match c {
            '\n' => out.write_str("\\n")?,
            '\r' => out.write_str("\\r")?,
            '\t' => out.write_str("\\t")?,
            c if c == quote || c == '\\' => write!(out, "\\{c}")?,
            c if c.is_control() => write!(out, "\\x{:02x}", u32::from(c))?,
            c => out.write_char(c)?,
        }
    }
    out.write_char(quote)
}
