//! Programs with no ending to tell their language: online text, or a file `sum` or `sum.txt`.

use super::{
    endings::language_of,
    online_text::{ONLINE_TEXT, text_of_page},
};
use crate::model::{Files, Language, folder_of, lowercase_extension, stem, text::clean};
use crate::syntax;
use std::sync::Arc;

/// How many files are parsed. Data files have the same kind of name, so only a few are.
const MOST_TRIED: usize = 20;
const MAX_TRIED_BYTES: usize = 200_000;
/// How a compiled program begins. Such a file has no ending either.
const EXECUTABLE_SIGNATURE: &[u8] = b"\x7fELF";

/// A file that turned out to be a program.
pub struct RecognisedProgram {
    /// The path that it came under.
    pub origin: String,
    /// The path that it would have had, with its language's ending.
    pub path: String,
    pub text: String,
}

/// Finds the files whose content is a program, though their names do not say so. Skips one whose
/// new path is taken, such as `sum` beside `sum.py`.
pub fn recognise_programs(files: &Files, languages: &[Arc<Language>]) -> Vec<RecognisedProgram> {
    let mut programs = Vec::new();
    for origin in worth_trying(files, languages) {
        if let Some(program) = as_program(origin, &files[origin], languages)
            && !files.contains_key(&program.path)
        {
            programs.push(program);
        }
    }
    programs
}

fn worth_trying<'a>(files: &'a Files, languages: &[Arc<Language>]) -> Vec<&'a str> {
    // Beside real sources, a text file is a note or an old copy.
    let has_sources = files
        .keys()
        .any(|path| language_of(path, languages).is_some());
    let mut paths = Vec::new();
    for (path, data) in files {
        let ending = lowercase_extension(path);
        let is_text = ending == "txt" || path == ONLINE_TEXT;
        let has_a_likely_name = ending.is_empty() || (is_text && !has_sources);
        let has_likely_content =
            data.len() <= MAX_TRIED_BYTES && !data.starts_with(EXECUTABLE_SIGNATURE);
        if has_a_likely_name && has_likely_content {
            paths.push(path.as_str());
        }
    }
    paths.truncate(MOST_TRIED);
    paths
}

/// Tries to read a file as a program. Returns `None` if it is none in any of `languages`.
fn as_program(origin: &str, data: &[u8], languages: &[Arc<Language>]) -> Option<RecognisedProgram> {
    let text = if origin == ONLINE_TEXT {
        text_of_page(data)
    } else {
        clean(data)
    };
    let grammar = syntax::recognise(&text)?;
    let language = languages
        .iter()
        .rfind(|language| language.grammar == Some(grammar))?;
    let name = language.file_named(stem(origin));
    Some(RecognisedProgram {
        origin: origin.into(),
        path: format!("{}{name}", folder_of(origin)),
        text,
    })
}
