//! What the command line tells the engine.

use crate::sandbox::Mode;
use std::path::PathBuf;

pub struct Settings {
    /// How many programs run at once.
    pub jobs: usize,
    /// Draw new inputs from this seed, in place of the goldens.
    pub seed: Option<u64>,
    /// The cache's folder. Without one, nothing is remembered.
    pub cache: Option<PathBuf>,
    /// Builds that came with the pack, for a machine without their compiler.
    pub prebuilt: Option<PathBuf>,
    /// The Python to use in place of the one on `PATH`.
    pub python: Option<PathBuf>,
    /// Pay once for what is the same for everyone: a runtime's start, imports and headers.
    pub warm: bool,
    pub sandbox: Mode,
    /// Further paths that programs may read.
    pub readable: Vec<PathBuf>,
    /// Paths that no program may read, even if they lie within a toolchain's folder.
    pub secrets: Vec<PathBuf>,
    /// How many failures of each criterion keep their details.
    pub details: usize,
    pub clues: Clues,
    pub progress: Box<dyn Fn(Progress) + Send + Sync>,
}

/// For which failures further runs and builds are made, to find their cause.
#[derive(Clone, Copy, PartialEq)]
pub enum Clues {
    /// For none, as when only scores are wanted.
    Off,
    /// For those of public cases.
    Public,
    /// For those of hidden cases too, since they will be shown.
    All,
}

impl Clues {
    pub fn covers(self, is_hidden: bool) -> bool {
        self == Clues::All || (self == Clues::Public && !is_hidden)
    }
}

/// A change to the progress bar, in steps of about one run each.
pub enum Progress {
    /// This many steps are added to the total.
    Planned(usize),
    /// This many more steps are finished.
    Done(usize),
}
