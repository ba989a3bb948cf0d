//! Bytes that are cheap to share, and trees of them keyed by `/`-separated relative paths.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{borrow::Cow, collections::BTreeMap, fmt, ops::Deref, sync::Arc};

/// Any bytes. Output stays in this form until it is shown.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Blob(Arc<[u8]>);

/// A tree of files, by path.
pub type Files = BTreeMap<String, Blob>;

impl Blob {
    /// Decodes the bytes as UTF-8, with a replacement character for whatever is not valid.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Blob {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl<T: AsRef<[u8]>> From<T> for Blob {
    fn from(bytes: T) -> Self {
        Blob(bytes.as_ref().into())
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\"{}\"", self.escape_ascii())
    }
}

/// In JSON, text is a string and anything else is an array of bytes, so that nothing is lost.
impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable()
            && let Ok(text) = str::from_utf8(self)
        {
            return out.serialize_str(text);
        }
        out.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        serde_bytes::deserialize::<Vec<u8>, D>(input).map(Blob::from)
    }
}

/// Returns the files whose path starts with `prefix`, with that prefix taken off.
pub fn under(files: &Files, prefix: &str) -> Files {
    let mut found = Files::new();
    // Paths are sorted, so those with the prefix stand together.
    for (path, data) in files.range(prefix.to_string()..) {
        let Some(rest) = path.strip_prefix(prefix) else {
            break;
        };
        found.insert(rest.into(), data.clone());
    }
    found
}

/// Puts `prefix` before each file's path, which undoes [`under`].
pub fn prefixed(files: Files, prefix: &str) -> Files {
    files
        .into_iter()
        .map(|(path, data)| (format!("{prefix}{path}"), data))
        .collect()
}
