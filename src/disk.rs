//! Writes the files that a command makes, so that none is ever left half written.

use crate::model::{Error, Files, Result, is_valid_on_windows};
use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Writes a file so that readers see the old content or the new, never a part. Makes its folder if
/// need be.
pub fn write_file(path: &Path, data: &[u8]) -> Result<()> {
    replace(path, data, false).map_err(|error| Error::write(path, error))
}

/// Writes a file that could not be made again, so that it outlasts a power cut too.
pub fn write_durably(path: &Path, data: &[u8]) -> Result<()> {
    replace(path, data, true).map_err(|error| Error::write(path, error))
}

/// Writes all of the files under `root`, or none if that would replace any.
pub fn write_new_files(root: &Path, files: &Files) -> Result<()> {
    for name in files.keys() {
        let path = root.join(name);
        if path.symlink_metadata().is_ok() {
            let message = format!("{} exists already, so nothing was written", path.display());
            return Err(Error::Usage(message));
        }
    }
    for (name, data) in files {
        write_file(&root.join(name), data)?;
    }
    Ok(())
}

fn replace(path: &Path, data: &[u8], is_precious: bool) -> io::Result<()> {
    if let Ok(old) = path.symlink_metadata() {
        // A link, a device or a pipe, such as /dev/stdout, is written through.
        if !old.is_file() {
            return fs::write(path, data);
        }
        // A file that has this content already is left untouched.
        if old.len() == data.len() as u64 && fs::read(path)? == data {
            return Ok(());
        }
    }
    if cfg!(windows)
        && !is_valid_on_windows(&path.file_name().unwrap_or_default().to_string_lossy())
    {
        return Err(io::Error::other("Windows cannot have a file of that name"));
    }
    let folder = match path.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    };
    fs::create_dir_all(folder)?;
    // Left to itself, the builder makes a file that only its owner can read.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(data)?;
    if is_precious {
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
    }
    file.persist(path)?;
    Ok(())
}
