//! Unpacks zip and tar archives into memory.

use super::{
    litter::is_litter,
    read::{MAX_TOTAL_MIB, Reader, tidy},
};
use crate::model::{Note, Problem, extension, folder_of, is_inside, text::shorten};
use std::io::{self, Cursor, Read, Seek};
use zip::ZipArchive;

/// Litter is not kept, but in a tar it has to be read past.
const MAX_TAR_STREAM_MIB: u64 = 512;

pub fn is_archive(name: &str) -> bool {
    ["zip", "tar", "tgz", "rar", "7z"].contains(&extension(name).as_str())
        || [".tar.gz", ".tar.xz", ".tar.bz2"]
            .iter()
            .any(|ending| name.to_lowercase().ends_with(ending))
}

/// Goes by content, since a `.zip` is often a renamed `.rar`.
pub fn unpack(reader: &mut Reader, name: &str, data: &[u8], nesting: usize) -> Result<(), Problem> {
    let unsupported: [&[u8]; 4] = [b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh"];
    if data.starts_with(b"\x1f\x8b") {
        untar(
            reader,
            name,
            flate2::read::MultiGzDecoder::new(data),
            nesting,
        )
    } else if data.get(257..262) == Some(b"ustar") {
        untar(reader, name, data, nesting)
    } else if unsupported.iter().any(|magic| data.starts_with(magic))
        || (!data.starts_with(b"PK") && extension(name) == "rar")
    {
        Err(Problem::UnsupportedArchive { file: name.into() })
    } else {
        let mut zip = ZipArchive::new(Cursor::new(data)).map_err(|error| corrupt(name, error))?;
        let entries = zip_entries(&mut zip, name)?;
        let files = entries
            .into_iter()
            .filter(|(inner, _)| !inner.ends_with('/'));
        let entries = files.map(|(inner, index)| Ok((inside(name, &inner)?, index)));
        let entries = entries.collect::<Result<Vec<_>, Problem>>()?;
        unzip(reader, &mut zip, name, &entries, nesting)
    }
}

pub fn corrupt(file: &str, cause: impl ToString) -> Problem {
    Problem::CorruptArchive {
        file: file.into(),
        cause: shorten(&cause.to_string(), 120),
    }
}

/// Windows writes names in its console's code page. 850 has Portuguese's letters, and 437 lacks `ã`.
fn entry_name(raw: &[u8]) -> String {
    const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                         └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
    let name = str::from_utf8(raw).map(String::from).unwrap_or_else(|_| {
        let letter = |&byte: &u8| {
            byte.checked_sub(128)
                .and_then(|at| CP850.chars().nth(at.into()))
                .unwrap_or(byte.into())
        };
        let readings = [
            raw.iter().map(letter).collect(),
            encoding_rs::WINDOWS_1252.decode(raw).0.into_owned(),
        ];
        let unlikely = |name: &String| {
            name.chars()
                .filter(|&c| !c.is_ascii() && !"áàâãçéêíóôõúüñÁÂÃÇÉÊÍÓÕÚ".contains(c))
                .count()
        };
        readings
            .into_iter()
            .min_by_key(unlikely)
            .unwrap_or_default()
    });
    let name = tidy(&name).replace('\\', "/");
    name.trim_start_matches("./")
        .replace("/./", "/")
        .replace("//", "/")
}

/// The entry's path in the submission, unless it tries to leave the archive.
pub fn inside(archive: &str, entry: &str) -> Result<String, Problem> {
    match is_inside(entry) && entry.get(1..3) != Some(":/") {
        true => Ok(format!("{}{entry}", folder_of(archive))),
        false => Err(Problem::EscapingArchive {
            file: archive.into(),
            entry: shorten(entry, 80),
        }),
    }
}

/// The name and index of each entry. A folder's name ends in `/`.
pub fn zip_entries(
    zip: &mut ZipArchive<impl Read + Seek>,
    name: &str,
) -> Result<Vec<(String, usize)>, Problem> {
    let entry = |index: usize| {
        let inner = entry_name(
            zip.by_index_data(index)
                .map_err(|error| corrupt(name, error))?
                .name_raw(),
        );
        Ok((!inner.is_empty() && inner != "/").then_some((inner, index)))
    };
    (0..zip.len())
        .map(entry)
        .filter_map(Result::transpose)
        .collect()
}

pub fn unzip(
    reader: &mut Reader,
    zip: &mut ZipArchive<impl Read + Seek>,
    name: &str,
    entries: &[(String, usize)],
    nesting: usize,
) -> Result<(), Problem> {
    for (path, _) in entries {
        reader.notice(path);
    }
    let wanted: Vec<_> = entries
        .iter()
        .filter(|(path, _)| reader.wants(path))
        .collect();
    // The declared sizes refuse most bombs before a byte is inflated.
    for (_, index) in &wanted {
        let entry = zip
            .by_index_data(*index)
            .map_err(|error| corrupt(name, error))?;
        if entry.encrypted() {
            return Err(Problem::EncryptedArchive { file: name.into() });
        }
        reader.admit(name, entry.size())?;
    }
    for (path, index) in wanted {
        let entry = zip.by_index(*index).map_err(|error| corrupt(name, error))?;
        if entry.is_symlink() {
            reader.note(Note::LinkIgnored { file: path.clone() });
        } else {
            let size = entry.size();
            reader.add(
                path,
                exactly(entry, size)
                    .map_err(|error| corrupt(name, error))?
                    .into(),
                nesting,
            )?;
        }
    }
    Ok(())
}

fn exactly(entry: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let mut data = Vec::new();
    entry.take(size + 1).read_to_end(&mut data)?;
    if data.len() as u64 == size {
        Ok(data)
    } else {
        Err(io::Error::other("a file is not of its declared size"))
    }
}

/// Fails once more than its allowance has been read.
struct Metered<'a, R>(R, &'a std::cell::Cell<u64>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(into)?;
        self.1.set(
            self.1
                .get()
                .checked_sub(count as u64)
                .ok_or(io::ErrorKind::FileTooLarge)?,
        );
        Ok(count)
    }
}

fn untar(
    reader: &mut Reader,
    name: &str,
    stream: impl Read,
    nesting: usize,
) -> Result<(), Problem> {
    // Long names are read whole by the tar library, so each entry's headers get little room.
    const HEADER_ROOM: u64 = 1 << 20;
    let too_large = || Problem::TooLarge {
        file: name.into(),
        mib: MAX_TOTAL_MIB,
    };
    let failed = |error: io::Error| {
        if error.kind() == io::ErrorKind::FileTooLarge {
            too_large()
        } else {
            corrupt(name, error)
        }
    };
    let (allowance, mut streamed) = (std::cell::Cell::new(HEADER_ROOM), 0_u64);
    let mut tar = tar::Archive::new(Metered(stream, &allowance));
    for entry in tar.entries().map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let (inner, kind, size) = (
            entry_name(&entry.path_bytes()),
            entry.header().entry_type(),
            entry.size(),
        );
        streamed = streamed
            .saturating_add(size)
            .saturating_add(4096 + inner.len() as u64);
        if streamed > MAX_TAR_STREAM_MIB << 20 {
            return Err(too_large());
        }
        allowance.set(size + HEADER_ROOM);
        reader.notice(&format!("{}{inner}", folder_of(name)));
        if kind.is_symlink() || kind.is_hard_link() {
            if !is_litter(&inner) {
                reader.note(Note::LinkIgnored {
                    file: shorten(&inner, 200),
                });
            }
        } else if kind.is_file() && reader.wants(&inside(name, &inner)?) {
            reader.admit(name, size)?;
            reader.add(
                &inside(name, &inner)?,
                exactly(entry, size).map_err(failed)?.into(),
                nesting,
            )?;
        }
    }
    Ok(())
}
