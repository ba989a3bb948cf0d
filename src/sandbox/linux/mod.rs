//! Confinement on Linux. A worker enters the costly layers once, and its children inherit them.

mod files;
mod identity;
mod seccomp;
mod tree;

pub use tree::{end_strays, has_strays, usage};

use super::{Layer, launch::Plan, wire::Setup, workspace::Workspace};
use rustix::{
    process::{self, DumpableBehavior, Signal},
    thread::{self, CapabilitySet},
};
use std::{
    cell::Cell,
    collections::HashMap,
    ffi::{CString, c_int, c_void},
    io,
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Path, PathBuf},
};

pub const LOOK_SECONDS: f64 = 0.01;
pub const RSS_UNIT: u64 = 1024;
pub const CAN_LIMIT_DATA: bool = true;
pub const MAX_STACK_MIB: u64 = 1 << 20;

#[derive(Default)]
pub struct Guard {
    pub layers: Vec<Layer>,
    secrets: Vec<PathBuf>,
    landlock: bool,
    private_shm: bool,
    /// Whether the kernel counts this worker's processes apart from the user's others.
    counted_apart: bool,
    /// Lets the other uid through a home folder that holds the toolchain.
    passage: Option<CapabilitySet>,
    listener: Option<OwnedFd>,
    /// Whether the current run has sent any signal.
    has_signalled: Cell<bool>,
    /// For each list of readable paths: its ruleset, and whether it needs the passage.
    rulesets: HashMap<Vec<PathBuf>, (Option<OwnedFd>, bool)>,
}

pub fn essentials() -> Vec<Layer> {
    let landlock = files::abi().map(|abi| format!("ABI {abi}"));
    vec![
        Layer::new("landlock", landlock),
        Layer::new("seccomp", seccomp::probe()),
    ]
}

/// Keeps this process's memory and environment from other processes of the same user.
pub fn hide_memory() {
    let _ = process::set_dumpable_behavior(DumpableBehavior::NotDumpable);
}

/// Turns address randomisation off for every child, where the system allows that. A program that
/// reads memory it never set then does the same on each regrade.
fn fix_addresses() {
    const ASK: libc::c_ulong = 0xffff_ffff;
    // SAFETY: takes no pointers.
    unsafe {
        let current = libc::personality(ASK).max(0);
        libc::personality((current | libc::ADDR_NO_RANDOMIZE) as libc::c_ulong);
    }
}

impl Guard {
    pub fn enter(setup: &Setup) -> io::Result<Guard> {
        process::set_child_subreaper(Some(process::getpid()))?;
        fix_addresses();
        if !setup.confine {
            return Ok(Guard::default());
        }
        let is_root = process::geteuid().is_root();
        let namespaces = match setup.namespaces {
            true => identity::enter_namespaces(&setup.folder, is_root)?,
            false => Err("they can be made here, but not used".into()),
        };
        let user = if is_root {
            identity::leave_root(&setup.folder)?
        } else {
            Err("not started as root".into())
        };
        hide_memory();
        thread::set_no_new_privs(true)?;
        let abi = files::abi().unwrap_or(0);
        let listener = seccomp::probe()
            .ok()
            .map(|_| seccomp::install(abi))
            .transpose()?
            .flatten();
        let mut layers = essentials();
        layers.push(Layer::new(
            "other user",
            user.clone().map(|(uid, _)| format!("uid {uid}")),
        ));
        layers.push(Layer::new(
            "namespaces",
            namespaces
                .clone()
                .map(|()| "private files in memory".into()),
        ));
        Ok(Guard {
            layers,
            secrets: setup.secrets.iter().map(PathBuf::from).collect(),
            landlock: abi > 0,
            private_shm: namespaces.is_ok(),
            counted_apart: user.is_ok() || (namespaces.is_ok() && abi >= 2),
            passage: user
                .ok()
                .map(|(_, passage)| passage)
                .filter(|passage| !passage.is_empty()),
            listener,
            has_signalled: Cell::new(false),
            rulesets: HashMap::new(),
        })
    }

    /// What a child does to itself before exec.
    pub fn for_child(
        &mut self,
        readable: &[PathBuf],
        space: &Workspace,
    ) -> io::Result<impl Fn() -> io::Result<()> + use<>> {
        if !self.rulesets.contains_key(readable) {
            let ruleset = self
                .landlock
                .then(|| files::ruleset(readable, &self.secrets, space, self.private_shm));
            let is_barred = readable
                .iter()
                .chain([&space.root])
                .any(|path| identity::is_barred(path));
            self.rulesets
                .insert(readable.into(), (ruleset.transpose()?, is_barred));
        }
        let (ruleset, is_barred) = &self.rulesets[readable];
        let (ruleset, passage) = (
            ruleset.as_ref().map(AsRawFd::as_raw_fd),
            self.passage.filter(|_| *is_barred),
        );
        Ok(move || {
            seccomp::privileged(libc::SYS_setsid, [0; 3])?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            passage
                .map(|passage| thread::configure_capability_in_ambient_set(passage, true))
                .transpose()?;
            ruleset
                .map(|fd| seccomp::privileged(libc::SYS_landlock_restrict_self, [fd.into(), 0, 0]))
                .transpose()?;
            Ok(())
        })
    }

    pub fn process_backstop(&self, limit: u64) -> Option<u64> {
        // Otherwise the limit counts all that the user runs, which the machine's total bounds.
        let others = if self.counted_apart {
            16
        } else {
            tree::machine_tasks()? + 1024
        };
        Some(2 * limit + others)
    }

    pub fn listener(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    /// Lets a signal through only if it stays within the run's process group.
    pub fn answer(&self, group: i32, server: Option<i32>) {
        // SAFETY: takes no pointers.
        let is_inside =
            |pid: i32| pid > 0 && Some(pid) != server && unsafe { libc::getpgid(pid) } == group;
        if let Some(listener) = &self.listener {
            self.has_signalled.set(true);
            seccomp::answer(listener, |target| {
                target == 0 || target == -group || is_inside(target)
            });
        }
    }

    /// Whether a SIGKILL in the run that just ended must have come from outside it, as from a
    /// machine that is out of memory. Ask once after each run.
    pub fn is_kill_from_outside(&self) -> bool {
        !self.has_signalled.take() && self.listener.is_some()
    }
}

/// Starts the child as `vfork` does, sharing our memory until it execs, so nothing is copied.
pub fn spawn(plan: &Plan) -> io::Result<i32> {
    type Shared<'a> = (&'a Plan<'a>, Option<io::Error>);
    extern "C" fn child(shared: *mut c_void) -> c_int {
        // SAFETY: the parent is suspended, and its `shared` lives until we exec or return.
        let (plan, failure) = unsafe { &mut *shared.cast::<Shared>() };
        *failure = Some(plan.exec());
        127
    }
    let mut stack = std::mem::MaybeUninit::<[u128; 4096]>::uninit();
    let mut shared: Shared = (plan, None);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child runs on its own stack, allocates nothing, and this process has one thread.
    let pid = unsafe {
        libc::clone(
            child,
            stack.as_mut_ptr().add(1).cast(),
            flags,
            (&raw mut shared).cast(),
        )
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    shared.1.map_or(Ok(pid), Err)
}

pub fn kill(target: i32) {
    let _ = seccomp::privileged(libc::SYS_kill, [target.into(), libc::SIGKILL.into(), 0]);
}

pub fn chmod(path: &Path, mode: u32) {
    if let Ok(path) = CString::new(path.as_os_str().as_bytes()) {
        let _ = seccomp::privileged(
            libc::SYS_fchmodat,
            [libc::AT_FDCWD.into(), path.as_ptr() as i64, mode.into()],
        );
    }
}
