//! Has the pack's own reader check an imported exercise, before any of it is written to the pack.

use crate::disk::write_new_files;
use crate::model::{Error, Exercise, Files, Result};
use crate::pack::{open::Pack, store::Store};
use tempfile::TempDir;

/// An exercise that has been read back from a temporary pack, which lasts as long as this does.
pub struct Staged {
    pub exercise: Exercise,
    _folder: TempDir,
}

impl Staged {
    /// Fails with the mistakes that the exercise would have in `pack`.
    pub fn new(files: &Files, id: &str, pack: &Pack) -> Result<Staged> {
        let folder = TempDir::new().map_err(Error::machine)?;
        let mut files = files.clone();
        files.extend(
            pack.root
                .join("gabarito.toml")
                .read()?
                .map(|it| ("gabarito.toml".into(), it)),
        );
        write_new_files(folder.path(), &files)?;
        let staged = pack.with_root(Store::Disk(folder.path().into()))?;
        let exercise = staged.exercises(&[id.into()])?.remove(0);
        staged.samples(&exercise)?;
        Ok(Staged {
            exercise,
            _folder: folder,
        })
    }
}
