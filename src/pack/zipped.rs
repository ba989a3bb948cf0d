//! A pack that came as a zip. It is read into memory, and never written to.

use crate::model::{Error, Files, Problem, Result, is_inside, under};
use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

/// The most that all its files may come to, once unpacked.
const MAX_MIB: u64 = 512;

#[derive(Debug)]
pub struct ZippedPack {
    pub path: PathBuf,
    /// Its files, by their paths from the folder that holds `cases/`.
    pub files: Files,
}

impl ZippedPack {
    pub fn read(path: &Path) -> Result<ZippedPack> {
        let members = read_members(path).map_err(|cause| {
            Error::Refused(Problem::UnreadablePack {
                path: path.display().to_string(),
                cause: cause.to_string(),
            })
        })?;
        let Some(root) = root_among(&members) else {
            let message = format!("{} is not a pack: it has no cases/ folder", path.display());
            return Err(Error::Usage(message));
        };
        Ok(ZippedPack {
            path: path.into(),
            files: under(&members, root),
        })
    }
}

fn read_members(path: &Path) -> io::Result<Files> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    if zip.decompressed_size() > Some((MAX_MIB << 20).into()) {
        return Err(too_large());
    }
    let mut room = MAX_MIB << 20;
    let mut files = Files::new();
    for index in 0..zip.len() {
        let member = zip.by_index(index)?;
        let name: String = String::from_utf8_lossy(member.name_raw())
            .replace('\\', "/")
            .trim_start_matches("./")
            .nfc()
            .collect();
        if !member.is_file() || !is_inside(&name) || name.starts_with("__MACOSX/") {
            continue;
        }
        // A member may be far larger than it says.
        let mut data = Vec::new();
        member.take(room + 1).read_to_end(&mut data)?;
        room = room.checked_sub(data.len() as u64).ok_or_else(too_large)?;
        files.insert(name, data.into());
    }
    Ok(files)
}

fn too_large() -> io::Error {
    io::Error::other(format!("it holds more than {MAX_MIB} MiB"))
}

/// Finds the outermost folder that holds `cases/`. Zipping a pack's folder puts that folder inside.
fn root_among(files: &Files) -> Option<&str> {
    let roots = files.keys().filter_map(|path| root_of(path));
    roots.min_by_key(|root| root.len())
}

fn root_of(path: &str) -> Option<&str> {
    if path.starts_with("cases/") {
        return Some("");
    }
    Some(&path[..=path.find("/cases/")?])
}
