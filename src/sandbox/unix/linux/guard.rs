//! Puts a worker inside every layer that the machine has, and prepares the last for each child.
//!
//! The order matters. Namespaces come first, since mounting needs the rights that leaving root
//! gives up. The filter comes last, since it forbids some of what the others do. Landlock is left
//! to each child, because what may be read differs from job to job, and the worker has to read
//! `/proc`.

use super::{
    identity::{self, ExtraLayer, OtherUser},
    landlock,
    probes::{LANDLOCK, SECCOMP, give_up_new_privileges},
    procfs,
    seccomp::{self, PrivilegedCall, privileged},
    system::{hide_memory, turn_off_address_randomisation},
    tree::become_subreaper,
};
use crate::sandbox::{
    layer::Layer,
    paths::WorkerPaths,
    unix::group::RunGroup,
    unix::wire::{Namespaces, Setup},
};
use rustix::{
    process::{self, Signal},
    thread::{self, CapabilitySet},
};
use std::{
    cell::Cell,
    collections::HashMap,
    io,
    os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd},
    path::PathBuf,
};

/// Linux counts processes by user namespace from 5.14. A kernel with this Landlock is newer still.
const ABI_OF_COUNTING_BY_NAMESPACE: i64 = 2;
/// Room in the kernel's count of processes for the worker and its servers. Two of those may be
/// JVMs, with some twenty threads each.
const WORKERS_OWN_TASKS: u64 = 80;
/// Room in that count for what the user's other programs may start during a run.
const SPARE_TASKS: u64 = 1024;

/// The confinement that a worker is in. The default is none.
#[derive(Default)]
pub struct Guard {
    pub layers: Vec<Layer>,
    secrets: Vec<PathBuf>,
    has_landlock: bool,
    has_private_shm: bool,
    /// Whether the kernel counts this worker's processes apart from the user's others.
    is_counted_apart: bool,
    /// The capability that lets the other uid through a home folder that holds the toolchain.
    read_capability: Option<CapabilitySet>,
    /// Where the kernel asks whether a run may send a signal.
    listener: Option<OwnedFd>,
    /// Whether the current run has sent any signal.
    has_signalled: Cell<bool>,
    /// The access made for each list of readable paths, kept for later jobs with the same list.
    accesses: HashMap<Vec<PathBuf>, FileAccess>,
}

/// What lets a run read one list of paths.
struct FileAccess {
    /// The Landlock rules, or `None` on a kernel without Landlock.
    ruleset: Option<OwnedFd>,
    /// Whether permissions alone would keep the worker's uid from one of the paths.
    needs_read_capability: bool,
}

impl Guard {
    /// Puts the calling process inside every layer that the machine has, if `setup` asks for that.
    pub fn enter(setup: &Setup) -> io::Result<Guard> {
        let subreaper = become_subreaper();
        turn_off_address_randomisation();
        if !setup.confine {
            return Ok(Guard::default());
        }
        let paths = WorkerPaths::under(&setup.folder);
        let started_as = identity::started_as();
        let namespaces = match &setup.namespaces {
            Namespaces::Try => identity::enter_namespaces(&paths, started_as)?,
            Namespaces::Skip(reason) => ExtraLayer::absent(reason),
        };
        let user = identity::leave_root(&paths, started_as, &setup.search_path)?;
        hide_memory();
        // If this is refused, the grader has found both layers missing.
        let _ = give_up_new_privileges();
        let mut abi = 0;
        if has_layer(setup, LANDLOCK) {
            abi = landlock::abi().unwrap_or(0);
        }
        let mut listener = None;
        if has_layer(setup, SECCOMP) {
            listener = seccomp::install(abi)?;
        }

        let mut layers = setup.essential_layers.clone();
        layers.push(user.describe("other user", OtherUser::description));
        layers.push(namespaces.describe("namespaces", |()| "private files in memory".into()));
        if let Err(reason) = subreaper {
            layers.push(Layer::new("subreaper", Err(reason)));
        }
        let has_namespaces = namespaces.entered().is_some();
        let is_counted_by_namespace = has_namespaces && abi >= ABI_OF_COUNTING_BY_NAMESPACE;
        Ok(Guard {
            layers,
            secrets: setup.secrets.iter().map(PathBuf::from).collect(),
            has_landlock: abi > 0,
            has_private_shm: has_namespaces,
            is_counted_apart: user.entered().is_some() || is_counted_by_namespace,
            read_capability: user.entered().and_then(|user| user.read_capability),
            listener,
            ..Guard::default()
        })
    }

    /// Prepares the confinement for a child that may read these paths.
    pub fn confinement(
        &mut self,
        readable: &[PathBuf],
        paths: &WorkerPaths,
    ) -> io::Result<Confinement> {
        if !self.accesses.contains_key(readable) {
            let access = self.file_access(readable, paths)?;
            self.accesses.insert(readable.into(), access);
        }
        let access = &self.accesses[readable];
        Ok(Confinement {
            ruleset: access.ruleset.as_ref().map(AsRawFd::as_raw_fd),
            read_capability: if access.needs_read_capability {
                self.read_capability
            } else {
                None
            },
        })
    }

    fn file_access(&self, readable: &[PathBuf], paths: &WorkerPaths) -> io::Result<FileAccess> {
        let mut ruleset = None;
        if self.has_landlock {
            let mut writable = vec![paths.work.as_path()];
            if self.has_private_shm {
                writable.push(&paths.shm);
            }
            let allowed = landlock::readable_paths(readable, &self.secrets, paths);
            ruleset = Some(landlock::ruleset(&allowed, &writable)?);
        }
        let mut needed = readable.iter().chain([&paths.root]);
        Ok(FileAccess {
            ruleset,
            needs_read_capability: needed.any(|path| identity::is_barred(path)),
        })
    }

    /// Returns the kernel's limit on processes, for a run that is allowed `limit` of them. `None`
    /// if the machine's own cannot be counted.
    pub fn process_backstop(&self, limit: u64) -> Option<u64> {
        let others = if self.is_counted_apart {
            WORKERS_OWN_TASKS
        } else {
            // The kernel counts all that the user runs, which the machine's total bounds.
            procfs::machine_tasks()? + SPARE_TASKS
        };
        Some(2 * limit + others)
    }

    /// Returns the descriptor that becomes readable when a run waits for [`Guard::answer_signal`].
    pub fn signal_listener(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    /// Lets a signal through only if it stays within the run's process group.
    pub fn answer_signal(&self, group: &RunGroup) {
        if let Some(listener) = &self.listener {
            self.has_signalled.set(true);
            seccomp::answer_signal(listener, |target| is_within(group, target));
        }
    }

    /// Whether a SIGKILL in the run that just ended must have come from outside it, as from a
    /// machine that is out of memory. Ask once after each run: asking forgets that run's signals.
    pub fn is_kill_from_outside(&self) -> bool {
        let has_signalled = self.has_signalled.take();
        self.listener.is_some() && !has_signalled
    }
}

fn has_layer(setup: &Setup, name: &str) -> bool {
    let mut layers = setup.essential_layers.iter();
    layers.any(|layer| layer.name == name && layer.state.is_ok())
}

/// Whether a signal to `target` stays within the run. `target` is as `kill` takes it: a process,
/// minus the id of a group, or 0 for the sender's group.
fn is_within(group: &RunGroup, target: i32) -> bool {
    if target <= 0 {
        return target == 0 || target == -group.id;
    }
    if Some(target) == group.server {
        return false;
    }
    // SAFETY: takes no pointers.
    let group_of_target = unsafe { libc::getpgid(target) };
    group_of_target == group.id
}

/// The part of confinement that each child enters for itself, just before exec.
pub struct Confinement {
    /// The descriptor of the Landlock rules, which the [`Guard`] keeps open.
    ruleset: Option<RawFd>,
    read_capability: Option<CapabilitySet>,
}

impl Confinement {
    /// Confines the calling child. This runs between fork and exec, so it must not allocate.
    pub fn apply(&self) -> io::Result<()> {
        privileged(PrivilegedCall::NewSession)?;
        // This matters only if the worker is killed, so a kernel may refuse it.
        let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
        if let Some(read_capability) = self.read_capability {
            // Only an ambient capability outlives exec.
            thread::configure_capability_in_ambient_set(read_capability, true)?;
        }
        if let Some(ruleset) = self.ruleset {
            privileged(PrivilegedCall::EnterLandlock(ruleset))?;
        }
        Ok(())
    }
}
