//! How much confinement the user asks for, and the layers of it that a machine has or lacks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Mode {
    /// Use every layer that this machine has
    Auto,
    /// Refuse to grade without full confinement
    Require,
    /// Keep only the limits on time, memory and output
    Off,
}

/// One layer of confinement, such as Landlock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    /// `Ok` with a detail when the layer is in force, or else `Err` with why it is not.
    pub state: Result<String, String>,
}

impl Layer {
    pub(super) fn new(name: &str, state: Result<String, String>) -> Self {
        Layer {
            name: name.into(),
            state,
        }
    }

    /// Returns the layers that full confinement needs, for a system that has none of them.
    #[cfg(not(full_sandbox))]
    pub(super) fn all_lacking_on(system: &str) -> Vec<Layer> {
        let reason = format!("{system} has none");
        vec![
            Layer::new("landlock", Err(reason.clone())),
            Layer::new("seccomp", Err(reason)),
        ]
    }
}
