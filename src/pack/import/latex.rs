//! Rewrites the LaTeX of a statement as Markdown. Mathematics, and whatever is unknown, stays as it is.

use crate::model::text::{captures, pattern};

const TITLE: &str = r"\\problemname\{([^}]*)\}";
/// Each pattern, in turn, with what takes its place.
const REWRITES: [(&str, &str); 14] = [
    (r"(?m)^[ \t]*%.*\n", ""),
    (r"(?m)([^\\\n])%.*$", "$1"),
    (TITLE, "# $1\n"),
    (
        r"(?m)^[ \t]*\\(illustration|includegraphics|label|centering).*\n",
        "",
    ),
    (r"\\(sub)*section\*?\{([^}]*)\}", "\n## $2\n"),
    (r"\\(emph|textit)\{([^{}]*)\}", "*$2*"),
    (r"\\textbf\{([^{}]*)\}", "**$1**"),
    (r"(\\texttt\{|\{\\tt )([^{}]*)\}", "`$2`"),
    (
        r"\\(begin|end)\{(itemize|enumerate|center|figure)\}(\[[^\]]*\])?|\\noindent",
        "",
    ),
    (r"(?m)^[ \t]*\\item[ \t]*", "- "),
    (r"``|''", "\""),
    (r"\\([%&#])", "$1"),
    (r"~", " "),
    (r"\n{3,}", "\n\n"),
];

pub fn title_of(latex: &str) -> Option<String> {
    Some(captures(TITLE, latex)?[1].into())
}

pub fn markdown_of(latex: &str) -> String {
    let mut text = latex.to_string();
    for (source, replacement) in REWRITES {
        if let Some(pattern) = pattern(source) {
            text = pattern.replace_all(&text, replacement).into();
        }
    }
    format!("{}\n", text.trim())
}

#[cfg(test)]
mod tests {
    use super::markdown_of;

    #[test]
    fn headings_and_emphasis_carry_over() {
        let latex = "\\problemname{Tax}\n% a remark\n\\noindent Add \\emph{5\\%} to $x$.\n\\section*{Input}\n";
        assert_eq!(
            markdown_of(latex),
            "# Tax\n\n Add *5%* to $x$.\n\n## Input\n"
        );
    }
}
