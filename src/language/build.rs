//! What comes of building a target, and the compiler as a backend sees it.

use super::target::Target;
use crate::model::{Blob, Files, Result};
use crate::sandbox::Bundle;
use std::sync::Arc;

#[derive(Clone)]
pub enum Build {
    /// The files that each run is given.
    Ready(Arc<Bundle>),
    /// The compiler refused the source, with this message.
    Refused(Blob),
}

impl Build {
    pub fn of(files: Files) -> Build {
        Build::Ready(Arc::new(Bundle::new(files)))
    }
}

/// Runs a target's `build` command in the sandbox, unless the cache has the result.
///
/// An error is the machine's fault. A fault in the source gives `Build::Refused`.
pub trait Builder {
    fn compile(&self, target: &Target) -> Result<Build>;

    /// Compiles code of our own that every student's build needs, once for all of them.
    fn compile_shared(&self, target: &Target) -> Result<Build>;
}
