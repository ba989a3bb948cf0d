//! Tells the kinds of archive apart, and hands each to its reader.

use super::{
    destination::Destination,
    untar::untar,
    unzip::{ZIP_SIGNATURE, unzip},
};
use crate::model::{Problem, lowercase_extension};
use flate2::read::MultiGzDecoder;
use std::ops::Range;

const ENDINGS: [&str; 5] = ["zip", "tar", "tgz", "rar", "7z"];
const DOUBLE_ENDINGS: [&str; 3] = [".tar.gz", ".tar.xz", ".tar.bz2"];

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const TAR_SIGNATURE: &[u8] = b"ustar";
const TAR_SIGNATURE_RANGE: Range<usize> = 257..262;
/// How the archives that cannot be unpacked begin: RAR, 7-Zip, xz and bzip2.
const UNSUPPORTED_SIGNATURES: [&[u8]; 4] = [b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh"];

/// Whether the name has an archive's ending. The content cannot tell, since a `.docx` or a `.jar`
/// is a zip too.
pub fn is_archive(name: &str) -> bool {
    let name_in_lower_case = name.to_lowercase();
    ENDINGS.contains(&lowercase_extension(name).as_str())
        || DOUBLE_ENDINGS
            .iter()
            .any(|ending| name_in_lower_case.ends_with(ending))
}

/// Unpacks `data`, the content of the file at the path `archive`. The content decides the format,
/// since a `.zip` is often a renamed `.rar`.
pub fn unpack(into: &mut impl Destination, archive: &str, data: &[u8]) -> Result<(), Problem> {
    if data.starts_with(GZIP_SIGNATURE) {
        untar(into, archive, MultiGzDecoder::new(data))
    } else if data.get(TAR_SIGNATURE_RANGE) == Some(TAR_SIGNATURE) {
        untar(into, archive, data)
    } else if is_unsupported(archive, data) {
        let file = archive.into();
        Err(Problem::UnsupportedArchive { file })
    } else {
        unzip(into, archive, data)
    }
}

fn is_unsupported(archive: &str, data: &[u8]) -> bool {
    let has_unsupported_signature = UNSUPPORTED_SIGNATURES
        .iter()
        .any(|signature| data.starts_with(signature));
    has_unsupported_signature
        || (lowercase_extension(archive) == "rar" && !data.starts_with(ZIP_SIGNATURE))
}
