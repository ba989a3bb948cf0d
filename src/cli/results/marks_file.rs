//! A `marks.toml` on disk. One that does not exist yet is an empty one.

use crate::class::Marks;
use crate::model::{Error, Result};
use std::{fs, io::ErrorKind, path::PathBuf};

#[derive(Clone)]
pub struct MarksFile(pub PathBuf);

impl MarksFile {
    pub fn exists(&self) -> bool {
        self.0.exists()
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        match fs::read(&self.0) {
            Ok(bytes) => Ok(bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(Error::read(&self.0, error)),
        }
    }

    pub fn parse(&self, bytes: &[u8]) -> Result<Marks> {
        Marks::parse(&self.0.display().to_string(), bytes)
    }

    pub fn read(&self) -> Result<Marks> {
        self.parse(&self.bytes()?)
    }

    /// Returns its path from the root, past any links.
    pub fn real_path(&self) -> PathBuf {
        let real = self
            .0
            .canonicalize()
            .or_else(|_| std::path::absolute(&self.0));
        real.unwrap_or(self.0.clone())
    }
}
