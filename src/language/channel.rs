//! Points an adapter that opens its request and its channel by name at where this system has them.

use crate::model::Blob;
use crate::sandbox::{CHANNEL_PATH, REQUEST_PATH};

/// Adapters are written with Unix's names, and so are the kits and drivers that packs carry.
pub fn for_this_system(source: &str) -> Blob {
    source
        .replace("/dev/fd/3", REQUEST_PATH)
        .replace("/dev/fd/4", CHANNEL_PATH)
        .into()
}
