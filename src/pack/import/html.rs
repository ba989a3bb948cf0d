//! Rewrites the HTML of a statement as Markdown.

use crate::model::text::pattern;
use html5gum::{Token, Tokenizer};

pub fn markdown_of(html: &str) -> String {
    let mut markdown = String::new();
    let mut is_verbatim = false;
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) if tag.name == b"pre" => {
                is_verbatim = true;
                markdown += "\n\n```\n";
            }
            Token::EndTag(tag) if tag.name == b"pre" => {
                is_verbatim = false;
                markdown.truncate(markdown.trim_end().len());
                markdown += "\n```\n\n";
            }
            Token::StartTag(tag) if tag.name == b"br" => {
                markdown += if is_verbatim { "\n" } else { "\\\n" }
            }
            Token::StartTag(tag) if tag.name == b"li" => markdown += "\n- ",
            Token::StartTag(tag) if !is_verbatim => markdown += mark_for(&tag.name),
            Token::EndTag(tag) if !is_verbatim => markdown += mark_for(&tag.name),
            Token::String(text) if is_verbatim => markdown += &String::from_utf8_lossy(&text),
            Token::String(text) => {
                markdown += &replaced(&String::from_utf8_lossy(&text), r"\s+", " ")
            }
            _ => {}
        }
    }
    let tidy = replaced(&markdown, r"( *\\?\n){2,}", "\n\n");
    format!("{}\n", tidy.trim())
}

/// Returns what stands both before and after an element's text.
fn mark_for(tag: &[u8]) -> &'static str {
    match tag {
        b"p" | b"div" | b"ul" | b"ol" | b"tr" | b"h1" | b"h2" | b"h3" | b"h4" => "\n\n",
        b"code" | b"tt" => "`",
        b"em" | b"i" => "*",
        b"strong" | b"b" => "**",
        b"td" | b"th" => " ",
        _ => "",
    }
}

fn replaced(text: &str, source: &str, replacement: &str) -> String {
    match pattern(source) {
        Some(pattern) => pattern.replace_all(text, replacement).into(),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::markdown_of;

    #[test]
    fn paragraphs_lists_and_code_carry_over() {
        let html = "<p>Write\n<code>f</code> if a &lt; b.</p><ul><li><b>One</b></li></ul><pre>x\n  y</pre>";
        assert_eq!(
            markdown_of(html),
            "Write `f` if a < b.\n\n- **One**\n\n```\nx\n  y\n```\n"
        );
    }
}
