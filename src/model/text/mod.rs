//! Small tools for text: decoding a saved file, matching names, and finding words, numbers and
//! patterns.

mod encoding;
mod names;
mod numerals;
mod pattern;
mod shell;
mod words;

pub use encoding::{Decoded, clean, without_crlf};
pub use names::{fold, name_key, name_parts, nearest, parted_at_capitals};
pub use numerals::{Number, is_a_numeral, number_of, numerals};
pub use pattern::{captures, is_match, pattern};
pub use shell::shell_quoted;
pub use words::{has_word, is_among, last_word, shorten, words};
