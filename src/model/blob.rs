//! Bytes that are cheap to share, and trees of them keyed by `/`-separated relative paths.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{borrow::Cow, collections::BTreeMap, fmt, ops::Deref, sync::Arc};

#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Blob(Arc<[u8]>);

pub type Files = BTreeMap<String, Blob>;

impl Blob {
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
        match out.is_human_readable().then(|| str::from_utf8(self)) {
            Some(Ok(text)) => out.serialize_str(text),
            _ => out.serialize_bytes(self),
        }
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl<'de> de::Visitor<'de> for Bytes {
            type Value = Blob;
            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("text or bytes")
            }
            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Blob, E> {
                Ok(bytes.into())
            }
            fn visit_str<E>(self, text: &str) -> Result<Blob, E> {
                Ok(text.into())
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Blob, A::Error> {
                Vec::<u8>::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Blob::from)
            }
        }
        input.deserialize_bytes(Bytes)
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder part of a path, with its final `/`; empty at the root.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn extension(path: &str) -> String {
    file_name(path)
        .rsplit_once('.')
        .map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

/// Whether a path stays within the folder that it is relative to.
pub fn is_inside(path: &str) -> bool {
    !path.contains('\0') && path.split('/').all(|part| !["", ".", ".."].contains(&part))
}

/// The path that `relative` leads to from a folder, unless it leaves the tree.
pub fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().checked_sub(1)?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// The files whose path starts with `prefix`, without it.
pub fn under(files: &Files, prefix: &str) -> Files {
    let later = files.range(prefix.to_string()..);
    later
        .map_while(|(path, data)| Some((path.strip_prefix(prefix)?.into(), data.clone())))
        .collect()
}
