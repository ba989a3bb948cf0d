//! What has to be known about Python to turn a notebook's cells into a script.

use crate::model::Grammar;
use crate::syntax::tree::{Parsed, children};

/// Lists the top-level statements that compute anything: no bare string, `pass` or command of
/// IPython's. They are the same in a notebook and in the script that was exported from it.
pub fn plain_statements(text: &str) -> Vec<String> {
    let Some(parsed) = Parsed::new(Grammar::Python, text) else {
        return vec![text.into()];
    };
    let mut statements = Vec::new();
    for statement in children(parsed.root()) {
        let code = parsed.text(statement);
        let is_bare_string = statement
            .named_child(0)
            .is_some_and(|inner| inner.kind() == "string");
        let computes_nothing =
            is_bare_string || code == "pass" || code.starts_with("get_ipython()");
        if !computes_nothing {
            statements.push(code.trim_end().to_string());
        }
    }
    statements
}

/// Whether the next line would continue these lines: they end in a backslash, or inside a string or
/// brackets.
pub fn is_unfinished(lines: &str) -> bool {
    let Some(parsed) = Parsed::new(Grammar::Python, lines) else {
        return false;
    };
    lines.ends_with("\\\n") || (parsed.root().has_error() && leaves_something_open(&parsed))
}

fn leaves_something_open(parsed: &Parsed) -> bool {
    let mut open_brackets = 0;
    let mut open_strings = 0;
    // A missing token is one that the parser made up, to recover.
    for token in parsed.nodes().filter(|node| !node.is_missing()) {
        match token.kind() {
            "string_start" => open_strings += 1,
            "string_end" => open_strings -= 1,
            "(" | "[" | "{" => open_brackets += 1,
            ")" | "]" | "}" => open_brackets -= 1,
            _ => {}
        }
    }
    open_strings > 0 || open_brackets > 0
}

#[cfg(test)]
mod tests {
    use super::{is_unfinished, plain_statements};

    #[test]
    fn open_brackets_and_strings_continue_on_the_next_line() {
        let unfinished = [
            "x = (7\n",
            "s = '''it's\n",
            "s = \"\"\"a)\n",
            "x = 7 \\\n",
            "f(a, [1,\n 2]\n",
        ];
        for lines in unfinished {
            assert!(is_unfinished(lines), "{lines}");
        }
    }

    #[test]
    fn a_new_statement_may_follow_an_open_block() {
        let finished = [
            "",
            "x = '('\n",
            "for a in b:\n",
            "try:\n  f(1)  # (\n",
            "  y = 1\nelse:\n",
        ];
        for lines in finished {
            assert!(!is_unfinished(lines), "{lines}");
        }
    }

    #[test]
    fn what_an_export_adds_is_no_plain_statement() {
        let exported = "'''Title'''\n# In[1]:\nget_ipython().system('ls')\nx = 1\npass\n";
        assert_eq!(plain_statements(exported), ["x = 1"]);
    }
}
