//! The declarations of a function, as a person would read them: `void swap(int *a, int *b)`.

use super::{
    c::{Declarations, Interface},
    java,
};
use crate::model::Grammar;

/// Lists the heads of the functions, methods and constructors of this name. A member's name may
/// come with its class, as `Stack.push`. Python and Rust have none.
pub fn signatures(grammar: Grammar, text: &str, name: &str) -> Vec<String> {
    match grammar {
        Grammar::C => in_c(text, name),
        Grammar::Cpp => in_cpp(text, name),
        Grammar::Java => java::heads(text, name),
        Grammar::Python | Grammar::Rust => Vec::new(),
    }
}

fn in_c(text: &str, name: &str) -> Vec<String> {
    let mut functions = Declarations::read(text).functions;
    functions.retain(|function| function.name == name);
    functions.into_iter().map(|it| it.signature).collect()
}

fn in_cpp(text: &str, name: &str) -> Vec<String> {
    let mut callables = Interface::read(text).callables;
    match name.rsplit_once('.') {
        Some((owner, name)) => callables.retain(|it| it.name == name && it.place.owner() == owner),
        None => callables.retain(|it| it.name == name),
    }
    callables.into_iter().map(|it| it.signature).collect()
}

#[cfg(test)]
mod tests {
    use super::{Grammar, signatures};

    #[test]
    fn a_head_is_given_once_on_one_line_without_its_comments() {
        let text = "void swap(int *, int *);\nvoid swap(\n  int *a, // one\n  int *b\n) {}";
        let found = signatures(Grammar::C, text, "swap");
        assert_eq!(found, ["void swap(int *a, int *b)"]);
    }

    #[test]
    fn a_method_is_given_as_its_class_declares_it() {
        let text = "struct A { A(int n) : n(n) {} int top(int k = 0) const; int n; };
            int A::top(int k) const { return k; }
            struct B { char top(); };";
        let of_a = signatures(Grammar::Cpp, text, "A.top");
        assert_eq!(of_a, ["int top(int k = 0) const"]);
        assert_eq!(signatures(Grammar::Cpp, text, "top").len(), 2);
        assert_eq!(signatures(Grammar::Cpp, text, "A"), ["A(int n)"]);
    }
}
