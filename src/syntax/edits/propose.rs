//! Gathers every edit of a file.

use super::{
    blocks, braces,
    edit::{Edit, EditKind},
    expressions, python,
    scope::{Scope, scopes},
};
use crate::model::{Grammar, text::nearest};
use crate::syntax::tree::Parsed;

/// What a failed case asked for, and did not get.
#[derive(Default)]
pub struct Wanted {
    /// The result of its call, in Python's notation, if that is a simple one.
    pub answer: Option<String>,
    /// The function that it did not find.
    pub function: Option<String>,
}

/// Lists the edits of a file, in the order of its text.
pub fn propose(grammar: Grammar, text: &str, wanted: &Wanted) -> Vec<Edit> {
    let Some(parsed) = Parsed::new(grammar, text) else {
        return Vec::new();
    };
    let scopes = scopes(&parsed, grammar);
    let mut known = Vec::from_iter(scopes.iter().map(|scope| scope.name));
    known.extend(&scopes[0].variables);
    let mut edits = Vec::new();
    for mut scope in scopes {
        for node in scope.nodes.clone() {
            expressions::propose_at(&mut scope, node);
            if grammar == Grammar::Python {
                python::propose_at(&mut scope, node);
                blocks::propose_at(&mut scope, node, wanted.answer.as_deref());
            } else {
                braces::propose_at(&mut scope, node);
            }
        }
        respell_strangers(&mut scope, &known);
        if let Some(name) = &wanted.function {
            rename(&mut scope, name);
        }
        edits.extend(scope.edits);
    }
    edits
}

/// Replaces each name that the program does not define. `known` are those of its top level.
fn respell_strangers(scope: &mut Scope, known: &[&str]) {
    for node in scope.nodes.clone() {
        let name = scope.text(node);
        if !scope.is_a_use(node) || scope.variables.contains(&name) || known.contains(&name) {
            continue;
        }
        let is_called = scope.parsed.text_after(node).starts_with('(');
        let others = if is_called {
            Vec::from_iter(nearest(name, known.iter().copied()))
        } else {
            scope.variables.clone()
        };
        for other in others {
            scope.splice(node.byte_range(), other, EditKind::Spelling);
        }
    }
}

fn rename(scope: &mut Scope, wanted: &str) {
    if let Some(name) = scope.node.child_by_field_name("name") {
        scope.replace(name, wanted, EditKind::Spelling);
    }
}

#[cfg(test)]
mod tests {
    use super::{Grammar, Wanted, propose};

    fn offers(grammar: Grammar, text: &str, mended: &str) -> bool {
        let wanted = Wanted {
            answer: Some("0".into()),
            function: None,
        };
        let edits = propose(grammar, text, &wanted);
        edits.iter().any(|edit| edit.applied_to(text) == mended)
    }

    /// Whether the edit is offered where the code stands in place of the frame's `_`.
    fn offers_within(grammar: Grammar, frame: &str, code: &str, mended: &str) -> bool {
        offers(
            grammar,
            &frame.replace('_', code),
            &frame.replace('_', mended),
        )
    }

    fn in_python(body: &str, mended: &str) -> bool {
        offers_within(Grammar::Python, "def f(xs, k):\n_\n", body, mended)
    }

    #[test]
    fn operators_bounds_and_names_are_changed() {
        assert!(in_python("  return k < 2", "  return k <= 2"));
        assert!(in_python("  return xs[k]", "  return xs[k - 1]"));
        assert!(in_python("  return range(k + 1)", "  return range(k)"));
        assert!(in_python("  return ys[0]", "  return xs[0]"));
    }

    #[test]
    fn a_statement_moves_out_of_its_block_or_into_the_one_before() {
        let inside = "  for x in xs:\n    k += x\n    return k";
        let outside = "  for x in xs:\n    k += x\n  return k";
        assert!(in_python(inside, outside));
        assert!(in_python(outside, inside));
    }

    #[test]
    fn a_return_or_a_guard_is_added() {
        assert!(in_python("  k += 1", "  k += 1\n  return k"));
        assert!(in_python(
            "  return xs[0]",
            "  if not xs: return 0\n  return xs[0]"
        ));
        assert!(in_python("  return xs.sort()", "  xs.sort(); return xs"));
    }

    #[test]
    fn the_only_return_does_not_become_a_constant() {
        assert!(!in_python("  return k", "  return 0"));
        assert!(in_python(
            "  if k: return k\n  return xs",
            "  if k: return k\n  return 0"
        ));
    }

    #[test]
    fn a_field_gets_its_owner_and_a_case_its_break() {
        let method = "def f(self, k):\n  _ = k\n";
        assert!(offers_within(Grammar::Python, method, "n", "self.n"));
        let class = "class A { A(int n) { _ } }";
        assert!(offers_within(Grammar::Java, class, "n = n;", "this.n = n;"));
        let switch = "void f(int n) { switch (n) { case 1: g();_ case 2: h(); } }";
        assert!(offers_within(Grammar::C, switch, "", " break;"));
    }

    #[test]
    fn a_variable_of_c_gets_its_first_value_or_its_address() {
        let main = "int main() { _ }";
        assert!(offers_within(
            Grammar::C,
            main,
            "int s, n;",
            "int s = 0, n;"
        ));
        let reading = "int main() { int n; scanf(\"%d\", _); }";
        assert!(offers_within(Grammar::C, reading, "n", "&n"));
    }
}
