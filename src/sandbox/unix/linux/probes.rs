//! Which layers this kernel really gives. A container may offer one, and refuse a call that it needs.

use super::{
    landlock,
    refusal::refused,
    seccomp::{self, PrivilegedCall, privileged},
};
use crate::sandbox::layer::Layer;
use std::{os::fd::AsRawFd, path::PathBuf, sync::LazyLock, thread};

pub const LANDLOCK: &str = "landlock";
pub const SECCOMP: &str = "seccomp";

/// There is no way out of a layer, so they are tried on a thread that then ends.
static ESSENTIAL_LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let trial =
        thread::Builder::new().spawn(|| layers_after(try_landlock(), give_up_new_privileges()));
    let tried = trial.ok().and_then(|thread| thread.join().ok());
    tried.unwrap_or_else(|| layers_after(Ok(()), Ok(())))
});

/// Returns the layers that full confinement needs, each with whether this machine has it.
pub fn essential_layers() -> Vec<Layer> {
    ESSENTIAL_LAYERS.clone()
}

fn layers_after(
    landlock_trial: Result<(), String>,
    seccomp_trial: Result<(), String>,
) -> Vec<Layer> {
    let landlock = landlock::abi().and_then(|abi| landlock_trial.map(|()| format!("ABI {abi}")));
    vec![
        Layer::new(LANDLOCK, landlock),
        Layer::new(SECCOMP, seccomp_trial.and_then(|()| seccomp::probe())),
    ]
}

fn try_landlock() -> Result<(), String> {
    give_up_new_privileges()?;
    let ruleset =
        landlock::ruleset(&[PathBuf::from("/")], &[]).map_err(refused("landlock_add_rule"))?;
    privileged(PrivilegedCall::EnterLandlock(ruleset.as_raw_fd()))
        .map_err(refused("landlock_restrict_self"))
}

/// Both layers need this first.
pub fn give_up_new_privileges() -> Result<(), String> {
    rustix::thread::set_no_new_privs(true).map_err(refused("prctl(PR_SET_NO_NEW_PRIVS)"))
}
