//! SHA-256 over a sequence of fields.
//!
//! Seeds and the fingerprints in users' packs depend on this exact framing, so it never changes.

use super::blob::Files;
use sha2::{Digest as _, Sha256};

/// Each method adds to the digest and hands it back, until `bytes`, `short` or `hex` ends it.
#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Adds some bytes, preceded by their length, so that `ab`, `c` and `a`, `bc` hash differently.
    pub fn field(mut self, bytes: &[u8]) -> Self {
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }

    pub fn text(self, text: impl ToString) -> Self {
        self.field(text.to_string().as_bytes())
    }

    pub fn list<T: ToString>(self, items: impl ExactSizeIterator<Item = T>) -> Self {
        let counted = self.text(items.len());
        items.fold(counted, Digest::text)
    }

    pub fn files(self, files: &Files) -> Self {
        let mut digest = self.text(files.len());
        for (name, data) in files {
            digest = digest.text(name).field(data);
        }
        digest
    }

    /// Adds any serialisable value. The encoding changes whenever the type does, so this is only
    /// for keys that need not outlive this release.
    pub fn data(self, data: &impl serde::Serialize) -> Self {
        self.field(&postcard::to_stdvec(data).expect("plain data always encodes"))
    }

    pub fn bytes(self) -> [u8; 32] {
        self.0.finalize().into()
    }

    /// Ends the digest, and returns its first 16 bytes as a number.
    pub fn short(self) -> u128 {
        let mut half = [0; 16];
        half.copy_from_slice(&self.bytes()[..16]);
        u128::from_be_bytes(half)
    }

    /// Ends the digest, and returns its first 16 bytes as 32 hexadecimal digits.
    pub fn hex(self) -> String {
        format!("{:032x}", self.short())
    }
}
