//! The comment, such as `# coding: latin-1`, that tells Python how a file was saved.

use crate::model::text::pattern;

/// Matches the declaration, which counts only on the first two lines. The group captures all that
/// comes before the encoding's name.
const DECLARATION: &str = r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+";

/// Rewrites the text's encoding declaration, if it has one, to say `utf-8`. Python would otherwise
/// read a text that is now UTF-8 in the encoding that it used to have.
pub fn declaring_utf8(text: String) -> String {
    if text.contains("coding")
        && let Some(declaration) = pattern(DECLARATION)
    {
        return declaration.replace(&text, "${1}utf-8").into();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::declaring_utf8;

    #[test]
    fn only_a_declaration_on_the_first_two_lines_is_changed() {
        let second = "#!/bin/python\n# -*- coding: cp1252 -*-\n";
        let third = "\n\n# coding: cp1252\n";
        assert_eq!(
            declaring_utf8(second.into()),
            "#!/bin/python\n# -*- coding: utf-8 -*-\n"
        );
        assert_eq!(declaring_utf8(third.into()), third);
    }
}
