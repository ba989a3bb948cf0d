//! The extra layers: namespaces where they work, and another uid when started as root.
//!
//! A machine may simply lack either, and the worker goes on without it. An `io::Error` is worse:
//! the worker is halfway in, and cannot be used.

use super::refusal::refused;
use crate::sandbox::{layer::Layer, paths::WorkerPaths};
use rustix::{
    mount::{self, MountFlags, MountPropagationFlags},
    process::{Gid, Uid, getegid, geteuid},
    thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets, UnshareFlags},
};
use std::{
    ffi::OsString,
    fs::{self, Metadata},
    io,
    os::unix::fs::{MetadataExt, chown},
    path::Path,
};

/// The base of a worker's uid, far above those of people. Adding its pid makes the uid unique.
const FIRST_HIGH_UID: u32 = 1_900_000_000;
/// The base for a container that maps only 16 bits of uids. People get none of this range either.
const FIRST_LOW_UID: u32 = 61_184;
const LOW_UIDS: u32 = 4096;

const OTHERS_READ: u32 = 0o004;
const OTHERS_READ_AND_ENTER: u32 = 0o005;

/// What came of trying a layer that full confinement can do without.
pub enum ExtraLayer<T> {
    /// It is in force.
    Entered(T),
    /// It cannot be had here, for this reason.
    Absent(String),
}

impl<T> ExtraLayer<T> {
    pub fn absent(reason: &str) -> Self {
        ExtraLayer::Absent(reason.into())
    }

    pub fn entered(&self) -> Option<&T> {
        match self {
            ExtraLayer::Entered(entered) => Some(entered),
            ExtraLayer::Absent(_) => None,
        }
    }

    pub fn describe(&self, name: &str, detail: fn(&T) -> String) -> Layer {
        match self {
            ExtraLayer::Entered(entered) => Layer::new(name, Ok(detail(entered))),
            ExtraLayer::Absent(reason) => Layer::new(name, Err(reason.clone())),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum StartedAs {
    Root,
    OrdinaryUser,
}

pub fn started_as() -> StartedAs {
    if geteuid().is_root() {
        StartedAs::Root
    } else {
        StartedAs::OrdinaryUser
    }
}

/// Puts the worker's folder, and a `/dev/shm` of its own, in memory that vanishes with it.
pub fn enter_namespaces(paths: &WorkerPaths, started_as: StartedAs) -> io::Result<ExtraLayer<()>> {
    // Our own `/dev/shm` would cover the folder.
    if paths.root.starts_with("/dev/shm") {
        return Ok(ExtraLayer::absent("the temporary folder is in /dev/shm"));
    }
    let uid = geteuid().as_raw();
    let gid = getegid().as_raw();
    let mut namespaces = UnshareFlags::NEWNS | UnshareFlags::NEWIPC;
    // An ordinary user may mount only inside a user namespace.
    if started_as == StartedAs::OrdinaryUser {
        namespaces |= UnshareFlags::NEWUSER;
    }
    // SAFETY: the descriptor table is not among what is unshared.
    if let Err(error) = unsafe { thread::unshare_unsafe(namespaces) } {
        return Ok(ExtraLayer::Absent(refused("unshare")(error)));
    }
    if started_as == StartedAs::OrdinaryUser {
        keep_ids(uid, gid)
            .map_err(refused("a write to uid_map"))
            .map_err(io::Error::other)?;
    }
    mount_in_memory(paths)
        .map_err(refused("mount"))
        .map_err(io::Error::other)?;
    Ok(ExtraLayer::Entered(()))
}

/// Gives the user the same ids inside a user namespace as outside it.
fn keep_ids(uid: u32, gid: u32) -> io::Result<()> {
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{uid} {uid} 1"))?;
    fs::write("/proc/self/gid_map", format!("{gid} {gid} 1"))
}

fn mount_in_memory(paths: &WorkerPaths) -> io::Result<()> {
    // Without this, the rest of the machine would see these mounts.
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount::mount_change("/", private)?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    let options = c"size=1g,nr_inodes=256k,mode=700";
    mount::mount("tmpfs", &paths.root, "tmpfs", flags, options)?;
    fs::create_dir(&paths.shm)?;
    mount::mount_bind(&paths.shm, "/dev/shm")?;
    Ok(())
}

/// Who a worker is once it has left root.
pub struct OtherUser {
    pub uid: u32,
    /// The one capability that it kept, to reach a toolchain in a folder closed to others.
    pub read_capability: Option<CapabilitySet>,
    /// Why it could keep none, if the kernel refused.
    refusal: Option<String>,
}

impl OtherUser {
    pub fn description(&self) -> String {
        match &self.refusal {
            None => format!("uid {}", self.uid),
            Some(reason) => format!(
                "uid {}, without root's right to read, as {reason}",
                self.uid
            ),
        }
    }
}

/// Changes a worker that was started as root to a uid that no one else has. It stays root if that
/// would put a toolchain on `search_path` out of its reach.
pub fn leave_root(
    paths: &WorkerPaths,
    started_as: StartedAs,
    search_path: &[OsString],
) -> io::Result<ExtraLayer<OtherUser>> {
    if started_as != StartedAs::Root {
        return Ok(ExtraLayer::absent("not started as root"));
    }
    let held = thread::capabilities(None)?.effective;
    if !held.contains(CapabilitySet::SETUID | CapabilitySet::SETGID | CapabilitySet::SETPCAP) {
        return Ok(ExtraLayer::absent("root here may not change its uid"));
    }
    let refusal = prepare_to_keep_a_capability().err();
    let mut needed = search_path.iter().map(Path::new).chain(paths.root.parent());
    if let Some(reason) = &refusal
        && needed.any(is_closed_to_others)
    {
        return Ok(ExtraLayer::absent(reason));
    }
    let Some(uid) = give_folder_away(paths) else {
        return Ok(ExtraLayer::absent("no other uid is available here"));
    };
    if let Err(reason) = become_user(uid) {
        return Ok(ExtraLayer::Absent(reason));
    }
    // The weaker of the two is enough, where root has it.
    let choices = [CapabilitySet::DAC_READ_SEARCH, CapabilitySet::DAC_OVERRIDE];
    let mut read_capability = None;
    if refusal.is_none() {
        read_capability = choices.into_iter().find(|&choice| held.contains(choice));
        keep_only(read_capability.unwrap_or(CapabilitySet::empty()))?;
    }
    Ok(ExtraLayer::Entered(OtherUser {
        uid,
        read_capability,
        refusal,
    }))
}

/// Tries each call that it takes to hand a capability on. If one fails, a change of uid drops all.
fn prepare_to_keep_a_capability() -> Result<(), String> {
    thread::clear_ambient_capability_set().map_err(refused("prctl(PR_CAP_AMBIENT)"))?;
    let unchanged = thread::capabilities(None).map_err(refused("capget"))?;
    thread::set_capabilities(None, unchanged).map_err(refused("capset"))?;
    // Without this bit `access` ignores the capability, and compilers cannot find their parts.
    thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)
        .map_err(refused("prctl(PR_SET_SECUREBITS)"))
}

/// Gives the worker's folder to the first of our two uids that exists here, and returns that uid.
fn give_folder_away(paths: &WorkerPaths) -> Option<u32> {
    let pid = std::process::id();
    for uid in [FIRST_HIGH_UID + pid, FIRST_LOW_UID + pid % LOW_UIDS] {
        if chown(&paths.root, Some(uid), Some(uid)).is_ok() {
            // This folder exists by now only if the namespaces were entered.
            let _ = chown(&paths.shm, Some(uid), Some(uid));
            return Some(uid);
        }
    }
    None
}

fn become_user(uid: u32) -> Result<(), String> {
    let user = Uid::from_raw(uid);
    let group = Gid::from_raw(uid);
    thread::set_thread_groups(&[]).map_err(refused("setgroups"))?;
    thread::set_thread_res_gid(group, group, group).map_err(refused("setresgid"))?;
    thread::set_thread_res_uid(user, user, user).map_err(refused("setresuid"))
}

fn keep_only(kept: CapabilitySet) -> io::Result<()> {
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: kept,
    };
    Ok(thread::set_capabilities(None, sets)?)
}

/// Whether permissions alone would keep this uid from the path, as written or with links resolved.
pub fn is_barred(path: &Path) -> bool {
    let uid = geteuid().as_raw();
    on_the_way_to(path)
        .iter()
        .any(|part| part.uid() != uid && is_private(part))
}

fn is_closed_to_others(path: &Path) -> bool {
    path.exists() && on_the_way_to(path).iter().any(is_private)
}

fn on_the_way_to(path: &Path) -> Vec<Metadata> {
    let real = path.canonicalize().unwrap_or_default();
    let parts = path.ancestors().chain(real.ancestors());
    parts.flat_map(Path::metadata).collect()
}

fn is_private(metadata: &Metadata) -> bool {
    let needed = if metadata.is_dir() {
        OTHERS_READ_AND_ENTER
    } else {
        OTHERS_READ
    };
    metadata.mode() & needed != needed
}
