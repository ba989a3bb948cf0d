//! A way in for the property tests, to every parser that a student's bytes can reach.

use super::{
    decoding::text_of_page,
    notebooks::{NotebookScript, to_python},
    reading::{Collector, Destination},
};

/// Feeds the bytes to each parser. The results are dropped, since only a panic is a failure.
pub fn parse_for_tests(name: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = Collector::default().add(name, bytes.into());
    let _ = NotebookScript::convert(&text);
    let _ = to_python(&text);
    let _ = text_of_page(bytes);
}
