//! Makes a clean program out of a chosen file and the files around it.

use super::{
    find::{language_of, without_txt},
    notebook,
};
use crate::model::{text::Decoded, *};

const MAX_SOURCE_MIB: u64 = 1;
/// Data files that the source never names are copied into every run, so they are kept few.
const MAX_UNNAMED_FILES: usize = 32;
const MAX_UNNAMED_BYTES: usize = 1 << 20;

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"%PDF", "PDF"),
    (b"PK\x03\x04", "ZIP/DOCX"),
    (b"\xd0\xcf\x11\xe0", "DOC"),
    (b"{\\rtf", "RTF"),
    (b"\x89PNG", "PNG"),
    (b"\xff\xd8\xff", "JPEG"),
    (b"\x7fELF", "ELF"),
    (b"MZ\x90", "EXE"),
];

/// The program that starts at `path`. With `with_data`, files that are not code come along too.
pub fn program(
    files: &Files,
    path: &str,
    exercise: &Exercise,
    with_data: bool,
    notes: &mut Vec<Note>,
) -> Result<Source, (Verdict, Problem)> {
    let file = path.to_string();
    let (Some(language), Some(data)) = (language_of(path, &exercise.languages), files.get(path))
    else {
        return Err((Verdict::Missing, Problem::NoFile { wanted: file }));
    };
    if let Some((_, content)) = SIGNATURES.iter().find(|(magic, _)| data.starts_with(magic)) {
        return Err((
            Verdict::CompileError,
            Problem::NotSource { file, content: content.to_string() },
        ));
    }
    let mut around = under(files, folder_of(path));
    around.remove(file_name(path));
    let (mut text, mut cells) = (decode(path, data, notes), Vec::new());
    let is_notebook = extension(without_txt(path)) == "ipynb"
        || (text.starts_with('{') && text.contains("\"nbformat\""));
    if is_notebook {
        let bad =
            |cause| (Verdict::CompileError, Problem::BadNotebook { file: file.clone(), cause });
        let mut script = notebook::convert(&text).map_err(bad)?;
        notes.extend(script.had_magics.then(|| Note::MagicsIgnored { file: file.clone() }));
        let is_program = |name: &&String| {
            language.owns(name)
                && (script.is_empty()
                    || exercise.file_names.iter().any(|own| stem(own) == stem(name)))
        };
        (text, cells) = match script.written.keys().rfind(is_program).cloned() {
            Some(name) => {
                (script.written.remove(&name).unwrap_or_default().text().into(), Vec::new())
            }
            None => (script.text, script.cells),
        };
        around.extend(script.written);
    }
    if text.len() as u64 > MAX_SOURCE_MIB << 20 {
        return Err((Verdict::NotGraded, Problem::TooLarge { file, mib: MAX_SOURCE_MIB }));
    }
    around.retain(|name, _| name.len() < 1000 && name.split('/').all(|part| part.len() <= 255));
    let mut own = companions(&text, &mut around, language, notes);
    if with_data {
        let mut room = MAX_UNNAMED_BYTES;
        let mut rest: Vec<_> = around
            .into_iter()
            .filter(|(name, _)| {
                !exercise.languages.iter().any(|other| other.owns(without_txt(name)))
            })
            .collect();
        rest.sort_by_key(|(name, data)| (name.matches('/').count(), data.len()));
        let is_named = |name: &str| {
            [&text]
                .into_iter()
                .cloned()
                .chain(own.values().map(|data| data.text().into()))
                .any(|text| text.contains(file_name(name)))
        };
        let (named, unnamed): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|(name, _)| is_named(name));
        let fits = |(_, data): &(String, Blob)| {
            room.checked_sub(data.len()).map(|left| room = left).is_some()
        };
        own.extend(unnamed.into_iter().filter(fits).take(MAX_UNNAMED_FILES).chain(named));
    }
    let main = main_name(path, exercise, language, &own);
    own.insert(main.clone(), text.into());
    // An archive can hold both `a` and `a/b`; no folder can.
    let folders: Vec<String> =
        own.keys().filter(|name| !under(&own, &format!("{name}/")).is_empty()).cloned().collect();
    own.retain(|name, _| !folders.iter().any(|folder| name.starts_with(&format!("{folder}/"))));
    Ok(Source { language: language.clone(), main, files: own, cells })
}

fn decode(path: &str, data: &[u8], notes: &mut Vec<Note>) -> String {
    let decoded = Decoded::new(data);
    let from = decoded.oddities().join(", ");
    notes.extend((!from.is_empty()).then(|| Note::Decoded { file: path.into(), from }));
    let text = decoded.clean();
    // Python would otherwise read the now UTF-8 text in the encoding that it used to have.
    let declared = text
        .contains("coding")
        .then(|| text::pattern(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"));
    declared.flatten().map_or(text.clone(), |declared| declared.replace(&text, "${1}utf-8").into())
}

/// Takes from `around` the sources that the program names, those that they name, and so on.
fn companions(main: &str, around: &mut Files, language: &Language, notes: &mut Vec<Note>) -> Files {
    let (mut found, mut pending) = (Files::new(), vec![main.to_string()]);
    let is_header = |name: &str| language.headers.contains(&extension(name));
    while let Some(text) = pending.pop() {
        // A C file may be named nowhere, and only implement a header that is.
        let implements = |data: &Blob| {
            found.keys().any(|name| is_header(name) && data.text().contains(&format!("{name}\"")))
        };
        let is_wanted = |(name, data): &(&String, &Blob)| {
            language.owns(name)
                && extension(name) != "ipynb"
                && (language.imports(&text, name) || implements(data))
        };
        for name in
            around.iter().filter(is_wanted).map(|(name, _)| name.clone()).collect::<Vec<_>>()
        {
            let text = decode(&name, &around.remove(&name).unwrap_or_default(), notes);
            found.insert(name, text.as_str().into());
            pending.push(text);
        }
    }
    found
}

/// Unusual names give way to one plain name, so that equal programs are equal however they were saved.
fn main_name(path: &str, exercise: &Exercise, language: &Language, others: &Files) -> String {
    let own = stem(without_txt(path));
    let is_plain = own.starts_with(char::is_alphabetic)
        && own.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_expected = exercise.file_names.iter().any(|name| stem(name) == own)
        || others.values().any(|data| language.imports(&data.text(), own));
    let names = (is_plain && is_expected && extension(path) != "ipynb")
        .then_some(own)
        .into_iter()
        .map(String::from);
    let names = names.chain((0..).map(|count| format!("submission{}", "_".repeat(count))));
    names
        .map(|name| format!("{name}.{}", language.extensions[0]))
        .find(|name| !others.contains_key(name))
        .unwrap_or_default()
}
