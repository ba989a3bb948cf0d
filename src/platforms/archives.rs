//! Packs the files of a package into one. Most of it is the binary, so speed counts more than size.

use crate::model::Files;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// One date for every file, so that the same package is the same bytes.
const FIXED_DATE: u64 = 1_000_000_000;
/// How many bytes make a line of 76 characters, as the `base64` command writes.
const BYTES_A_LINE: usize = 57;

/// Returns a file's Unix permissions: the binary and the scripts are executable.
pub fn file_mode(name: &str, data: &[u8]) -> u32 {
    if data.starts_with(b"#!") || name.ends_with("/gabarito") {
        0o755
    } else {
        0o644
    }
}

pub fn base64_lines(data: &[u8]) -> String {
    let lines = data.chunks(BYTES_A_LINE);
    lines
        .map(|bytes| BASE64_STANDARD.encode(bytes) + "\n")
        .collect()
}

pub fn tar_gz(files: &Files) -> io::Result<Vec<u8>> {
    tar_gz_at(Compression::fast(), files)
}

/// Measures the files as a platform would pack them.
pub fn gzipped_size(files: &Files) -> io::Result<usize> {
    Ok(tar_gz_at(Compression::default(), files)?.len())
}

fn tar_gz_at(level: Compression, files: &Files) -> io::Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), level));
    for (name, data) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(data.len() as u64);
        header.set_mode(file_mode(name, data));
        header.set_mtime(FIXED_DATE);
        tar.append_data(&mut header, name, &data[..])?;
    }
    tar.into_inner()?.finish()
}

pub fn zip(files: &Files) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in files {
        let options = SimpleFileOptions::default()
            .compression_level(Some(1))
            .unix_permissions(file_mode(name, data));
        zip.start_file(name, options)?;
        zip.write_all(data)?;
    }
    Ok(zip.finish()?.into_inner())
}
