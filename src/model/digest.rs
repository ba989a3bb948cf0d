//! SHA-256 over a sequence of fields. Seeds and fingerprints depend on this exact framing.

use super::Files;
use sha2::{Digest as _, Sha256};

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Each field is preceded by its length, so that no two sequences run together alike.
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
        let add = |digest: Self, (name, data): (_, &super::Blob)| digest.text(name).field(data);
        files.iter().fold(self.text(files.len()), add)
    }

    /// For keys that need not outlive this release: the encoding follows the type.
    pub fn data(self, data: &impl serde::Serialize) -> Self {
        self.field(&postcard::to_stdvec(data).expect("plain data always encodes"))
    }

    pub fn bytes(self) -> [u8; 32] {
        self.0.finalize().into()
    }

    pub fn short(self) -> u128 {
        self.bytes()[..16]
            .iter()
            .fold(0, |number, &byte| number << 8 | u128::from(byte))
    }

    pub fn hex(self) -> String {
        format!("{:032x}", self.short())
    }
}
