//! The five descriptors of a run, as on Unix: stdin, stdout, stderr, the request and the channel.
//!
//! All are files here, since a pipe cannot be polled. Windows itself knows only the first three,
//! but its C libraries take a table of any number from the parent.

use crate::model::text::without_crlf;
use crate::sandbox::paths::WorkerPaths;
use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    os::windows::io::AsRawHandle,
    path::Path,
};
use windows_sys::Win32::Foundation::HANDLE;

/// The flags of a descriptor in that table.
const OPEN: u8 = 0x01;
const TEXT_MODE: u8 = 0x80;
/// Stdout and stderr write CRLF for LF, as programs expect here. `printed` undoes just that.
const FLAGS: [u8; 5] = [OPEN, OPEN | TEXT_MODE, OPEN | TEXT_MODE, OPEN, OPEN];

pub struct Streams {
    stdin: File,
    pub stdout: File,
    pub stderr: File,
    request: File,
    pub channel: File,
}

impl Streams {
    pub fn open(paths: &WorkerPaths) -> io::Result<Streams> {
        Ok(Streams {
            stdin: File::open(&paths.stdin)?,
            stdout: empty_file(&paths.root.join("stdout"))?,
            stderr: empty_file(&paths.root.join("stderr"))?,
            request: File::open(&paths.request)?,
            channel: empty_file(&paths.root.join("channel"))?,
        })
    }

    /// Returns the handles, in the order of their descriptors.
    pub fn handles(&self) -> [HANDLE; 5] {
        let files = [
            &self.stdin,
            &self.stdout,
            &self.stderr,
            &self.request,
            &self.channel,
        ];
        files.map(File::as_raw_handle)
    }

    /// Lays out the table: the count, then the flags of each descriptor, then its handle.
    pub fn descriptor_table(&self) -> Vec<u8> {
        let mut table = Vec::from((FLAGS.len() as u32).to_ne_bytes());
        table.extend(FLAGS);
        for handle in self.handles() {
            table.extend(handle.addr().to_ne_bytes());
        }
        table
    }

    /// Whether an output is sure to be over the limit, even once its CRs are gone.
    pub fn has_flooded(&self, limit: u64) -> bool {
        let outputs = [&self.stdout, &self.stderr, &self.channel];
        let mut sizes = outputs.into_iter().flat_map(File::metadata);
        sizes.any(|metadata| metadata.len() > 2 * limit)
    }
}

fn empty_file(path: &Path) -> io::Result<File> {
    fs::write(path, "")?;
    File::options().read(true).write(true).open(path)
}

/// Reads an output, with LF for each CRLF. Of a flood, it reads enough to be over the limit.
pub fn printed(mut file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut data = Vec::new();
    file.rewind()?;
    file.take(2 * limit + 1).read_to_end(&mut data)?;
    Ok(without_crlf(&data.into()).to_vec())
}
