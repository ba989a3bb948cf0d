//! What a student typed into the platform's own page, which arrives as HTML.

use crate::model::text::clean;
use html5gum::{Token, Tokenizer};

/// The name of the page in a submission.
pub const ONLINE_TEXT: &str = "onlinetext.html";

/// The tags whose text the platform wrote, and not the student.
const PLATFORMS_TAGS: [&[u8]; 4] = [b"title", b"h1", b"style", b"script"];
/// The character with which web editors keep indentation.
const NO_BREAK_SPACE: char = '\u{a0}';

/// Extracts the text of a page as it was typed. If the page has `<pre>` blocks, only they are kept:
/// they are the code, and the rest is a message.
pub fn text_of_page(html: &[u8]) -> String {
    let mut typed = TypedText::default();
    let html = clean(html);
    for token in Tokenizer::new(&html).flatten() {
        match token {
            Token::StartTag(tag) => typed.open(&tag.name),
            Token::EndTag(tag) => typed.close(&tag.name),
            Token::String(text) => typed.add_text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    let has_code = !typed.code.trim().is_empty();
    let text = if has_code { typed.code } else { typed.prose };
    text.replace(NO_BREAK_SPACE, " ").trim_start().to_string()
}

/// Collects the student's text while a page's tags go by.
#[derive(Default)]
struct TypedText {
    /// The text inside `<pre>` blocks.
    code: String,
    prose: String,
    is_in_code: bool,
    is_in_platforms_tag: bool,
}

impl TypedText {
    fn open(&mut self, tag: &[u8]) {
        match tag {
            b"br" => self.write("\n"),
            b"pre" => self.is_in_code = true,
            _ if PLATFORMS_TAGS.contains(&tag) => self.is_in_platforms_tag = true,
            _ => {}
        }
    }

    fn close(&mut self, tag: &[u8]) {
        match tag {
            b"p" | b"div" | b"li" => self.write("\n"),
            b"pre" => {
                self.write("\n");
                self.is_in_code = false;
            }
            _ if PLATFORMS_TAGS.contains(&tag) => self.is_in_platforms_tag = false,
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        // The line breaks and indentation between tags are the page's, not the student's.
        let is_layout = !self.is_in_code && text.contains('\n') && text.trim_ascii().is_empty();
        if !is_layout && !self.is_in_platforms_tag {
            self.write(text);
        }
    }

    fn write(&mut self, text: &str) {
        if self.is_in_code {
            self.code += text;
        } else {
            self.prose += text;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::text_of_page;

    #[test]
    fn paragraphs_become_lines_and_keep_their_indentation() {
        let page = b"<h1>Ana</h1>\n<p>if a &lt; b:</p>\n  <p>&nbsp; f()<br>g()</p>";
        assert_eq!(text_of_page(page), "if a < b:\n  f()\ng()\n");
    }

    #[test]
    fn a_message_around_a_block_of_code_is_left_out() {
        let page = b"<p>Here it is:</p><pre>print(1)</pre><p>Thanks</p>";
        assert_eq!(text_of_page(page), "print(1)\n");
    }
}
