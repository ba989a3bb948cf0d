//! The extra layers: namespaces where they work, and another uid when started as root.

use rustix::{
    mount::{self, MountFlags, MountPropagationFlags},
    process::{Gid, Uid, getegid, geteuid},
    thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets, UnshareFlags},
};
use std::{
    fs, io,
    os::unix::fs::{MetadataExt, chown},
    path::Path,
};

/// A layer that is merely absent, with the reason. An `io::Error` around it means a half-made one.
type Attempt<T> = io::Result<Result<T, String>>;

/// Puts the worker's folder, and a `/dev/shm` of its own, in memory that vanishes with it.
pub fn enter_namespaces(folder: &Path, is_root: bool) -> Attempt<()> {
    if folder.starts_with("/dev/shm") {
        return Ok(Err("the temporary folder is in /dev/shm".into()));
    }
    let (uid, gid) = (geteuid().as_raw(), getegid().as_raw());
    let user = if is_root {
        UnshareFlags::empty()
    } else {
        UnshareFlags::NEWUSER
    };
    // SAFETY: the descriptor table is not among what is unshared.
    if let Err(error) =
        unsafe { thread::unshare_unsafe(user | UnshareFlags::NEWNS | UnshareFlags::NEWIPC) }
    {
        return Ok(Err(format!("this machine does not allow them: {error}")));
    }
    if !is_root {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{uid} {uid} 1"))?;
        fs::write("/proc/self/gid_map", format!("{gid} {gid} 1"))?;
    }
    mount::mount_change(
        "/",
        MountPropagationFlags::PRIVATE | MountPropagationFlags::REC,
    )?;
    let options = c"size=1g,nr_inodes=256k,mode=700";
    mount::mount(
        "tmpfs",
        folder,
        "tmpfs",
        MountFlags::NOSUID | MountFlags::NODEV,
        options,
    )?;
    fs::create_dir(folder.join("shm"))?;
    mount::mount_bind(folder.join("shm"), "/dev/shm")?;
    Ok(Ok(()))
}

/// Takes a uid that no one else has. Returns it, with the one capability kept to reach toolchains.
pub fn leave_root(folder: &Path) -> Attempt<(u32, CapabilitySet)> {
    let held = thread::capabilities(None)?.effective;
    if !held.contains(CapabilitySet::SETUID | CapabilitySet::SETGID | CapabilitySet::SETPCAP) {
        return Ok(Err("root here may not change its uid".into()));
    }
    // A container may map only 16 bits of uids.
    let pid = std::process::id();
    let gives = |uid: &u32| chown(folder, Some(*uid), Some(*uid)).is_ok();
    let Some(uid) = [1_900_000_000 + pid, 61_184 + pid % 4096]
        .into_iter()
        .find(gives)
    else {
        return Ok(Err("no other uid is available here".into()));
    };
    let _ = chown(folder.join("shm"), Some(uid), Some(uid));
    // Without this bit `access` ignores the capability, and compilers cannot find their parts.
    thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
    let (user, group) = (Uid::from_raw(uid), Gid::from_raw(uid));
    thread::set_thread_groups(&[])?;
    thread::set_thread_res_gid(group, group, group)?;
    thread::set_thread_res_uid(user, user, user)?;
    let choices = [CapabilitySet::DAC_READ_SEARCH, CapabilitySet::DAC_OVERRIDE];
    let kept = choices
        .into_iter()
        .find(|&choice| held.contains(choice))
        .unwrap_or(CapabilitySet::empty());
    thread::set_capabilities(
        None,
        CapabilitySets {
            effective: kept,
            permitted: kept,
            inheritable: kept,
        },
    )?;
    Ok(Ok((uid, kept)))
}

/// Whether permissions alone would keep this uid from the path.
pub fn is_barred(path: &Path) -> bool {
    let closed = |found: fs::Metadata| {
        let needed = if found.is_dir() { 0o005 } else { 0o004 };
        found.uid() != geteuid().as_raw() && found.mode() & needed != needed
    };
    let real = path.canonicalize().unwrap_or_default();
    path.ancestors()
        .chain(real.ancestors())
        .any(|part| part.metadata().is_ok_and(closed))
}
