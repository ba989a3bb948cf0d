//! Names, links and free room, as Windows has them.

use super::command_line::wide;
use crate::model::is_valid_on_windows;
use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind},
    path::Path,
    ptr::null_mut,
};
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;

/// Where an adapter that cannot use descriptors 3 and 4 finds them by name, from the working
/// directory.
pub const REQUEST_PATH: &str = "../request";
pub const CHANNEL_PATH: &str = "../channel";

/// Makes a file. Fails if it exists, or if its name means something else here, as `aux.py` does.
pub fn create(folder: &Path, name: &str, _permissions: u32) -> io::Result<File> {
    if !is_valid_on_windows(name) {
        let cause = format!("Windows cannot have a file called {name}");
        return Err(io::Error::other(cause));
    }
    match File::create_new(folder.join(name)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let cause = format!("Windows cannot tell {name} from a name that differs only in case");
            Err(io::Error::other(cause))
        }
        created => created,
    }
}

pub fn open_written(path: &Path, _metadata: &Metadata) -> io::Result<File> {
    File::open(path)
}

/// Makes a folder removable again, if a program marked it as read-only.
#[expect(clippy::permissions_set_readonly_false, reason = "it warns of Unix")]
pub fn unlock(folder: &Path, metadata: &Metadata) {
    let mut permissions = metadata.permissions();
    if permissions.readonly() {
        permissions.set_readonly(false);
        let _ = fs::set_permissions(folder, permissions);
    }
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
    let folder = wide(folder);
    let mut bytes = 0;
    // SAFETY: the name ends in NUL, and the last two answers may be left out.
    let is_known =
        unsafe { GetDiskFreeSpaceExW(folder.as_ptr(), &mut bytes, null_mut(), null_mut()) };
    (is_known != 0).then_some(bytes)
}
