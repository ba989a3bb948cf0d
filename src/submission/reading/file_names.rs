//! The names of files as text, whichever system wrote them: in Unicode, with accents composed as
//! they would be typed, and with `/` between folders.

use crate::model::{
    Problem, folder_of, is_inside,
    text::{Decoded, shorten},
    with_slashes,
};
use encoding_rs::WINDOWS_1252;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// The characters of bytes 128 to 255 in code page 850, a Windows console's. It is used in place of
/// 437, which lacks Portuguese's `ã`.
const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                     └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
const FIRST_OF_THE_UPPER_HALF: u8 = 128;
/// Beyond ASCII, the letters that a student's file name is likely to have.
const LIKELY_LETTERS: &str = "áàâãçéêíóôõúüñÁÂÃÇÉÊÍÓÕÚ";
/// How many characters of a member's path a message shows.
const MAX_SHOWN_MEMBER_CHARS: usize = 80;

/// Decodes a path on disk, and composes its accents.
pub fn name_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    let name: String = match str::from_utf8(bytes) {
        Ok(name) => name.nfc().collect(),
        Err(_) => Decoded::new(bytes).text.nfc().collect(),
    };
    with_slashes(&name)
}

/// Decodes only the last part of a path on disk: the file's own name.
pub fn file_name_of(path: &Path) -> String {
    name_of(path.file_name().unwrap_or_default().as_ref())
}

/// Decodes the path of an archive's member, and tidies it: `./ex\a.py` becomes `ex/a.py`.
pub fn member_name(raw: &[u8]) -> String {
    let name: String = match str::from_utf8(raw) {
        Ok(name) => name.nfc().collect(),
        Err(_) => from_a_code_page(raw).nfc().collect(),
    };
    name.replace('\\', "/")
        .trim_start_matches("./")
        .replace("/./", "/")
        .replace("//", "/")
}

/// Decodes a name that is not UTF-8. Windows has two code pages, and an archive does not say which
/// it used, so the one that gives fewer unlikely letters is taken.
fn from_a_code_page(raw: &[u8]) -> String {
    let as_console: String = raw.iter().copied().map(cp850_letter).collect();
    let (as_desktop, ..) = WINDOWS_1252.decode(raw);
    if count_unlikely(&as_desktop) < count_unlikely(&as_console) {
        return as_desktop.into_owned();
    }
    as_console
}

fn cp850_letter(byte: u8) -> char {
    byte.checked_sub(FIRST_OF_THE_UPPER_HALF)
        .and_then(|index| CP850.chars().nth(index.into()))
        .unwrap_or(byte.into())
}

fn count_unlikely(name: &str) -> usize {
    name.chars()
        .filter(|&letter| !letter.is_ascii() && !LIKELY_LETTERS.contains(letter))
        .count()
}

/// Returns a member's path in the submission, which is beside its archive: `d.py` in `a/b.zip`
/// becomes `a/d.py`. Fails if the member tries to leave that folder.
pub fn unpacked_path(archive: &str, member: &str) -> Result<String, Problem> {
    let has_a_drive_letter = member.get(1..3) == Some(":/");
    if has_a_drive_letter || !is_inside(member) {
        return Err(Problem::EscapingArchive {
            file: archive.into(),
            entry: shorten(member, MAX_SHOWN_MEMBER_CHARS),
        });
    }
    Ok(format!("{}{member}", folder_of(archive)))
}

#[cfg(test)]
mod tests {
    use super::{member_name, unpacked_path};

    #[test]
    fn a_name_reads_the_same_from_any_system() {
        let spellings: [&[u8]; 4] = [
            "./ex/questão.py".as_bytes(),
            "ex/questa\u{303}o.py".as_bytes(),
            b"ex\\quest\xc6o.py",
            b"ex\\quest\xe3o.py",
        ];
        for raw in spellings {
            assert_eq!(member_name(raw), "ex/questão.py");
        }
    }

    #[test]
    fn a_member_lands_beside_its_archive_and_nowhere_else() {
        assert_eq!(unpacked_path("a/b.zip", "c/d.py").unwrap(), "a/c/d.py");
        for member in ["../d.py", "/d.py", "C:/d.py"] {
            assert!(unpacked_path("a/b.zip", member).is_err(), "{member}");
        }
    }
}
