//! Tells the language of a text that has no file name, by trying each grammar on it.

use super::{
    outline::{EntryPoint, Outline},
    read::outline,
};
use crate::model::Grammar;

/// The grammars to try, in order. C++ reads nearly all of C, so C goes before it.
const IN_ORDER_OF_TRIAL: [Grammar; 5] = [
    Grammar::Python,
    Grammar::Java,
    Grammar::Rust,
    Grammar::C,
    Grammar::Cpp,
];

/// Finds the first grammar that reads all of the text as a program.
pub fn recognise(text: &str) -> Option<Grammar> {
    IN_ORDER_OF_TRIAL
        .into_iter()
        .find(|&grammar| is_a_program_in(grammar, text))
}

fn is_a_program_in(grammar: Grammar, text: &str) -> bool {
    let outline = outline(grammar, text);
    if !outline.parses_cleanly {
        return false;
    }
    let has_entry = outline.entry != EntryPoint::Absent;
    match grammar {
        // A lone word is valid Python too, and so is one with a remark in brackets.
        Grammar::Python => prints(&outline) || !outline.functions.is_empty(),
        // Java's grammar takes a plain C function for a method.
        Grammar::Java => has_entry && text.contains("void"),
        Grammar::C => has_entry && outline.imports.iter().all(|header| is_c_header(header)),
        Grammar::Cpp | Grammar::Rust => has_entry,
    }
}

fn prints(outline: &Outline) -> bool {
    outline.calls.contains("print") || outline.calls.contains("write")
}

/// Whether an included header may be C's. C++'s own have no ending, but for `bits/stdc++.h`.
fn is_c_header(header: &str) -> bool {
    header.contains(".h") && !header.contains("++")
}

#[cfg(test)]
mod tests {
    use super::recognise;
    use crate::model::Grammar::{C, Cpp, Java, Python};

    #[test]
    fn a_program_is_recognised_by_its_text_alone() {
        let rows = [
            ("print(2 * int(input()))", Python),
            ("#include <stdio.h>\nint main() { puts(\"\"); }", C),
            ("int main() { return 0; }", C),
            ("#include <iostream>\nint main() { std::cout << 1; }", Cpp),
            ("class A { static void main(String[] a) {} }", Java),
        ];
        for (text, grammar) in rows {
            assert_eq!(recognise(text), Some(grammar), "{text}");
        }
    }

    #[test]
    fn a_message_is_no_program() {
        let messages = [
            "ok",
            "Segue o trabalho.",
            "https://example.org/code",
            "Segue (atrasado)",
        ];
        for message in messages {
            assert_eq!(recognise(message), None, "{message}");
        }
    }
}
