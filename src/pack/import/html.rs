//! Rewrites the HTML of a statement as Markdown.

use crate::model::text::pattern;
use html5gum::{StartTag, Token, Tokenizer};

pub fn markdown_of(html: &str) -> String {
    let mut markdown = String::new();
    let mut is_verbatim = false;
    let mut bullet = "-";
    let mut link = None;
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
            Token::StartTag(tag) if tag.name == b"ol" => bullet = "1.",
            Token::StartTag(tag) if tag.name == b"ul" => bullet = "-",
            Token::StartTag(tag) if tag.name == b"li" => markdown += &format!("\n{bullet} "),
            Token::StartTag(tag) if tag.name == b"sup" => markdown += "^(",
            Token::StartTag(tag) if tag.name == b"sub" => markdown += "_(",
            Token::EndTag(tag) if tag.name == b"sup" || tag.name == b"sub" => markdown += ")",
            Token::StartTag(tag) if tag.name == b"img" => {
                markdown += &format!("![{}]()", attribute(&tag, "alt"))
            }
            Token::StartTag(tag) if tag.name == b"a" => link = Some(attribute(&tag, "href")),
            Token::EndTag(tag) if tag.name == b"a" => {
                markdown.extend(link.take().map(|it| format!(" <{it}>")))
            }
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

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value
        .map(|it| String::from_utf8_lossy(it).into())
        .unwrap_or_default()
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
    fn a_power_a_link_and_an_order_keep_their_meaning() {
        let html =
            "<ol><li>x<sup>n+1</sup></li><li><a href='https://example.org'>See</a></li></ol>";
        assert_eq!(
            markdown_of(html),
            "1. x^(n+1)\n1. See <https://example.org>\n"
        );
    }

    #[test]
    fn paragraphs_lists_and_code_carry_over() {
        let html = "<p>Write\n<code>f</code> if a &lt; b.</p><ul><li><b>One</b></li></ul><pre>x\n  y</pre>";
        assert_eq!(
            markdown_of(html),
            "Write `f` if a < b.\n\n- **One**\n\n```\nx\n  y\n```\n"
        );
    }
}
