//! Writes a package as a zip, or into a folder that may hold a teacher's files and an earlier
//! package.

use super::{
    archives::{file_mode, zip},
    package::Package,
};
use crate::disk::write_file;
use crate::model::{Error, Files, Result};
use std::{fs, io, path::Path};

/// Writes the package into the folder `out` or, if that name ends in `.zip`, as an archive.
pub fn write_package(out: &Path, Package { files, .. }: &Package) -> Result<()> {
    if out.extension().is_some_and(|ending| ending == "zip") {
        return write_zip(out, files);
    }
    refuse_to_replace_a_workflow(out, files)?;
    remove_earlier_packs(out, files)?;
    for (name, data) in files {
        let path = out.join(name);
        write_file(&path, data)?;
        set_mode(&path, file_mode(name, data)).map_err(|error| Error::write(&path, error))?;
    }
    Ok(())
}

pub fn write_zip(out: &Path, files: &Files) -> Result<()> {
    let archive = zip(files).map_err(|error| Error::write(out, error))?;
    write_file(out, &archive)
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    fs::set_permissions(path, fs::Permissions::from_mode(mode))
}

#[cfg(windows)]
fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

/// Fails if the repository has a CI file of its own, under the name that ours needs.
fn refuse_to_replace_a_workflow(out: &Path, files: &Files) -> Result<()> {
    let workflows = files
        .keys()
        .filter(|name| name.ends_with(".yml") && !name.contains("/pack/"));
    for name in workflows {
        let path = out.join(name);
        if let Ok(old) = fs::read(&path)
            && !String::from_utf8_lossy(&old).contains(".gabarito/grade.sh")
        {
            return Err(Error::Usage(format!(
                "{} exists and is not gabarito's; write to another folder, and copy the job over",
                path.display()
            )));
        }
    }
    Ok(())
}

/// Removes the pack of an earlier package, which may hold hidden cases that this one leaves out.
fn remove_earlier_packs(out: &Path, files: &Files) -> Result<()> {
    for name in [".gabarito", "gabarito"] {
        let folder = out.join(name);
        let pack = folder.join("pack");
        if folder.join("grade.sh").is_file() && pack.is_dir() {
            fs::remove_dir_all(pack).map_err(|error| Error::write(&folder, error))?;
        }
    }
    // The first release kept its pack in this archive, which a student's Run in VPL can read.
    if files.contains_key("vpl_evaluate.sh") {
        let _ = fs::remove_file(out.join("gabarito.tar.gz"));
    }
    Ok(())
}
