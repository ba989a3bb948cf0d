//! Programs with no ending to tell their language: online text, and files saved as `sum` or `sum.txt`.

use super::decode::language_of;
use crate::model::{Files, Language, extension, folder_of, stem, text::clean};
use crate::syntax;
use html5gum::{Token, Tokenizer};
use std::sync::Arc;

/// What a student typed into the platform's own page arrives under this name.
pub const ONLINE_TEXT: &str = "onlinetext.html";

/// Data files look the same from outside, so only a few small ones are tried.
const MOST_TRIED: usize = 20;
const LARGEST_TRIED: usize = 200_000;

/// A file that turned out to be a program.
pub struct Recognised {
    pub origin: String,
    /// The name that it would have had, with its language's ending.
    pub path: String,
    pub text: String,
}

pub fn recognise(files: &Files, languages: &[Arc<Language>]) -> Vec<Recognised> {
    // Beside real sources, a text file is a note or an old copy.
    let has_sources = files
        .keys()
        .any(|path| language_of(path, languages).is_some());
    let is_worth_trying = |path: &str| match extension(path).as_str() {
        "" => true,
        ending => !has_sources && (ending == "txt" || path == ONLINE_TEXT),
    };
    let tried = files.iter().filter(|(path, data)| {
        is_worth_trying(path) && data.len() <= LARGEST_TRIED && !data.starts_with(b"\x7fELF")
    });
    let recognised = tried
        .take(MOST_TRIED)
        .filter_map(|(path, data)| as_program(path, data, languages));
    recognised
        .filter(|program| !files.contains_key(&program.path))
        .collect()
}

fn as_program(origin: &str, data: &[u8], languages: &[Arc<Language>]) -> Option<Recognised> {
    let text = if origin == ONLINE_TEXT {
        text_of_page(data)
    } else {
        clean(data)
    };
    let grammar = syntax::recognise(&text)?;
    let language = languages
        .iter()
        .rfind(|language| language.grammar == Some(grammar))?;
    let path = format!(
        "{}{}.{}",
        folder_of(origin),
        stem(origin),
        language.extensions[0]
    );
    Some(Recognised {
        origin: origin.into(),
        path,
        text,
    })
}

/// The text of a page as it was typed. If it has `<pre>` blocks, they are the code, and the rest
/// is a message.
pub fn text_of_page(html: &[u8]) -> String {
    let mut whole = String::new();
    let mut code = String::new();
    let mut is_code = false;
    let mut is_heading = false;
    let html = clean(html);
    for token in Tokenizer::new(&html).flatten() {
        let into = if is_code { &mut code } else { &mut whole };
        match token {
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"br" => into.push('\n'),
                b"pre" => is_code = true,
                b"title" | b"h1" | b"style" | b"script" => is_heading = true,
                _ => {}
            },
            Token::EndTag(tag) => match tag.name.as_slice() {
                b"p" | b"div" | b"li" => into.push('\n'),
                b"pre" => {
                    into.push('\n');
                    is_code = false;
                }
                b"title" | b"h1" | b"style" | b"script" => is_heading = false,
                _ => {}
            },
            Token::String(text) if !is_heading => {
                let text = String::from_utf8_lossy(&text);
                // The line breaks and indentation between tags are the page's, not the student's.
                let is_layout = !is_code && text.contains('\n') && text.trim_ascii().is_empty();
                *into += if is_layout { "" } else { &text };
            }
            _ => {}
        }
    }
    let text = if code.trim().is_empty() { whole } else { code };
    // Editors keep indentation with no-break spaces.
    text.replace('\u{a0}', " ").trim_start().to_string()
}
