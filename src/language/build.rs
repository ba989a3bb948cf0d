//! What comes of building a target, and the compiler as a backend sees it.

use super::target::Target;
use crate::model::{Blob, Files, Result};
use crate::sandbox::Bundle;
use std::sync::Arc;

/// The file in which a build lists the faults that its adapter has cause to report, a line each.
pub const FORESEEN_FAULTS: &str = "faults.txt";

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

    /// Whether the build vouches for a fault that a run reports, which a program could forge.
    pub fn foresees_fault(&self, cause: &str) -> bool {
        let Build::Ready(bundle) = self else {
            return false;
        };
        let list = bundle.files.get(FORESEEN_FAULTS);
        list.is_some_and(|list| list.text().lines().any(|line| line == cause))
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
