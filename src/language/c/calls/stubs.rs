//! Stands in for the functions that a program declares and never defines.
//!
//! A student who has not written one function may still call it from `main`. With a stub the
//! program links, and only a case that reaches that function fails.

use crate::model::{Blob, Source, text::pattern};
use crate::syntax;
use std::collections::BTreeSet;

/// How GNU ld and gold, and then lld, name a symbol that nothing defines.
const UNDEFINED: &str = r"(?m)undefined reference to [`'](.+)'|undefined symbol: (.+)$";

#[derive(Default)]
pub struct Stubs {
    symbols: BTreeSet<String>,
}

impl Stubs {
    pub fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    /// Adds a stub for each symbol that a linker's message lacks. Returns whether any is new.
    pub fn add_lacking(&mut self, message: &Blob) -> bool {
        let count = self.symbols.len();
        let mut symbols = undefined_in(message);
        symbols.retain(|symbol| symbol.chars().all(|c| c.is_alphanumeric() || c == '_'));
        self.symbols.extend(symbols);
        self.symbols.len() > count
    }

    /// Writes the stubs, in what both C and C++ accept.
    pub fn source(&self) -> String {
        let mut text = String::from("#include \"stubs.h\"\n");
        for (number, symbol) in self.symbols.iter().enumerate() {
            let head = format!("void gabarito_stub_{number}(void)");
            let name = readable(symbol);
            text += &format!("{head} __asm__(\"{symbol}\");\n");
            text += &format!("{head} {{ gabarito_undefined(\"{name}\"); }}\n");
        }
        text
    }
}

/// Lists the symbols that a linker's message says are undefined.
pub fn undefined_in(message: &Blob) -> Vec<String> {
    let Some(undefined) = pattern(UNDEFINED) else {
        return Vec::new();
    };
    let text = message.text();
    let names = undefined
        .captures_iter(&text)
        .filter_map(|found| found.get(1).or(found.get(2)));
    names.map(|name| name.as_str().into()).collect()
}

/// Whether a build failed only for functions that the student declared. A call of a name that
/// nothing declares is a mistake like any other that the compiler finds.
pub fn lacks_only_declared_functions(message: &Blob, source: &Source) -> bool {
    let mut declared = BTreeSet::new();
    for (path, data) in &source.files {
        if source.language.owns(path) {
            let outline = syntax::outline_in(&source.language, &data.text());
            declared.extend(outline.declares.into_iter().map(|symbol| symbol.name));
        }
    }
    // An `extern` variable is declared too, but never called.
    let calls = syntax::outline_of_program(source).calls;
    declared.retain(|name| calls.contains(name));

    let undefined = undefined_in(message);
    // Only a function of C++ is named with its parameters, and it cannot go undeclared.
    let mut in_c = undefined.iter().filter(|symbol| !symbol.contains('('));
    !undefined.is_empty() && in_c.all(|symbol| declared.contains(symbol))
}

/// Gives the name in a C++ symbol: `_ZNK5Stack3topEv` is `Stack.top`. Any other stays as it is.
fn readable(symbol: &str) -> String {
    let Some(mangled) = symbol.strip_prefix("_Z") else {
        return symbol.into();
    };
    let is_nested = mangled.starts_with('N');
    let mut rest = mangled.trim_start_matches(['N', 'K', 'L']);
    let mut names = Vec::new();
    while let Some((name, after)) = split_off_name(rest)
        && (is_nested || names.is_empty())
    {
        names.push(name);
        rest = after;
    }
    if names.is_empty() {
        return symbol.into();
    }
    names.join(".")
}

/// Splits `5Stack3top` into `Stack` and `3top`.
fn split_off_name(mangled: &str) -> Option<(&str, &str)> {
    let (digits, rest) = mangled.split_at(mangled.find(|c: char| !c.is_ascii_digit())?);
    rest.split_at_checked(digits.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn a_symbol_is_named_as_a_session_would_call_it() {
        assert_eq!(readable("_ZNK5Stack3topEv"), "Stack.top");
        assert_eq!(readable("_Z4area5Shape"), "area");
        assert_eq!(readable("_ZN5StackC1Ei"), "Stack");
        assert_eq!(readable("total"), "total");
        assert_eq!(readable("_Z99a"), "_Z99a");
    }
}
