//! Which backend serves which row of the table. A new language is added here.

use super::{
    backend::{Backend, Capabilities, FrameworkState, Variant},
    c::C,
    custom::Custom,
    inspector::Inspector,
    java::Java,
    project::{Project, Sources},
    python::Python,
    rust::Rust,
    toolchain::Toolchain,
};
use crate::model::{Grammar, Language, Source};

pub const BUILT_IN_TABLE: &str = include_str!("table.toml");

/// Returns the backend that builds and runs programs in this language.
pub fn backend_of(language: &Language) -> &'static dyn Backend {
    match language.name.as_str() {
        "python" => &Python,
        "c" => &C::PLAIN,
        "cpp" => &C::PLUS_PLUS,
        "java" => &Java,
        "rust" => &Rust,
        _ => &Custom,
    }
}

/// Returns the backend of the language's grammar, whose layout says how its sources fit together. A
/// pack's own language borrows one by naming its `grammar`.
fn backend_of_grammar(language: &Language) -> &'static dyn Backend {
    match language.grammar {
        Some(Grammar::Python) => &Python,
        Some(Grammar::C) => &C::PLAIN,
        Some(Grammar::Cpp) => &C::PLUS_PLUS,
        Some(Grammar::Java) => &Java,
        Some(Grammar::Rust) => &Rust,
        None => &Custom,
    }
}

pub fn frameworks(language: &Language, toolchain: &Toolchain) -> Vec<FrameworkState> {
    backend_of(language).frameworks(toolchain)
}

pub fn capabilities(language: &Language) -> Capabilities {
    backend_of(language).capabilities()
}

/// Returns a variant of a program that works only at a terminal, or `None` for any other program.
pub fn as_at_a_terminal(source: &Source) -> Option<Variant> {
    backend_of(&source.language).as_at_a_terminal(source)
}

pub fn inspector_of(language: &Language) -> Option<&'static dyn Inspector> {
    backend_of(language).inspector()
}

/// Whether a program can need a file that it does not name, by a function or class that it defines.
pub fn links_by_definition(language: &Language) -> bool {
    backend_of_grammar(language).layout().links_by_definition()
}

/// Links the sources by their language's rules. A pack's `import` pattern overrides those.
pub fn project_of(sources: Sources) -> Project {
    let layout = match sources.language.import {
        Some(_) => Custom.layout(),
        None => backend_of_grammar(&sources.language).layout(),
    };
    Project::new(sources, layout)
}
