//! How the first release found the files of a program: by a pattern on each line, not by a parser.
//!
//! The fingerprints of goldens blessed then cover the files that these patterns bring along, and
//! have to stay valid.

use crate::model::{Grammar, Language};

/// Returns the language as the first release read it: with an `import` pattern, and no grammar.
pub fn as_first_released(language: &Language) -> Language {
    let built_in = language.grammar.and_then(import_pattern);
    Language {
        grammar: None,
        import: language.import.clone().or(built_in.map(String::from)),
        ..language.clone()
    }
}

fn import_pattern(grammar: Grammar) -> Option<&'static str> {
    match grammar {
        Grammar::Python => Some(r"import|\.py\b"),
        Grammar::Rust => Some(r"\bmod\b|include|#\[path"),
        Grammar::C | Grammar::Cpp => Some(r"#\s*include"),
        Grammar::Java => None,
    }
}
