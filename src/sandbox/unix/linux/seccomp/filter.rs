//! Installs the filter on the worker, and lets the worker get past it.
//!
//! The worker needs a few calls that programs may not make. The filter allows those when their
//! unused sixth argument is a random *password*. Only the worker's memory holds it, and exec erases
//! that from a child.

use super::{
    assembler::assemble,
    rules::{ABI_OF_SIGNALS, ALLOW, ASK_THE_WORKER, DENY, SyscallRule, rules},
};
use libc::{
    SECCOMP_FILTER_FLAG_NEW_LISTENER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, SECCOMP_SET_MODE_FILTER,
    SYS_seccomp, c_long, c_ulong,
};
use std::{
    ffi::CStr,
    fs::File,
    io::{self, Read},
    os::fd::{FromRawFd, OwnedFd, RawFd},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

static PASSWORD: AtomicU64 = AtomicU64::new(0);

/// Checks whether this kernel takes filters, and returns that as the state of a layer.
pub fn probe() -> Result<String, String> {
    // SAFETY: a null filter makes a kernel that supports the call answer EFAULT, and install
    // nothing.
    unsafe { libc::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, 0) };
    let error = io::Error::last_os_error();
    if error.raw_os_error() == Some(libc::EFAULT) {
        Ok("system calls filtered".into())
    } else {
        Err(format!("the kernel refuses seccomp: {error}"))
    }
}

/// Installs the filter on this process. Returns the listener, the descriptor on which the kernel
/// asks about signals, or `None` if there can be none.
pub fn install(landlock_abi: i64) -> io::Result<Option<OwnedFd>> {
    PASSWORD.store(random_word()?, Relaxed);
    // Without the second flag, some kernels slow a filtered process down to guard it from Spectre.
    let flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    if let Ok(listener) = load(&rules(landlock_abi, ASK_THE_WORKER), flags) {
        // SAFETY: with the first flag, the call returned a new descriptor.
        return Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as RawFd) }));
    }
    // There can be only one listener, and a container may have it. Signals are then allowed only if
    // Landlock keeps them inside the run by itself.
    let on_signals = if landlock_abi >= ABI_OF_SIGNALS {
        ALLOW
    } else {
        DENY
    };
    load(&rules(landlock_abi, on_signals), 0)?;
    Ok(None)
}

fn random_word() -> io::Result<u64> {
    let mut bytes = [0; size_of::<u64>()];
    File::open("/dev/urandom")?.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}

fn load(rules: &[SyscallRule], flags: c_ulong) -> io::Result<c_long> {
    let mut program = assemble(rules, PASSWORD.load(Relaxed));
    let filter = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_mut_ptr(),
    };
    // SAFETY: the kernel copies the program during the call.
    check(unsafe { libc::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter) })
}

/// A call that the worker makes with the password.
pub enum PrivilegedCall<'a> {
    /// Sends SIGKILL to a process, or with a negative number to a group.
    Kill(i32),
    /// Sets the permissions of a path.
    Chmod(&'a CStr, u32),
    /// Makes the caller the leader of a new session and process group.
    NewSession,
    /// Puts the caller under this ruleset. The filter has no rule against it.
    EnterLandlock(RawFd),
}

/// Makes a call with the password. A child does so between fork and exec, so this must not
/// allocate.
pub fn privileged(call: PrivilegedCall) -> io::Result<()> {
    let (number, [first, second, third]): (c_long, [i64; 3]) = match call {
        PrivilegedCall::Kill(target) => (libc::SYS_kill, [target.into(), libc::SIGKILL.into(), 0]),
        PrivilegedCall::Chmod(path, permissions) => {
            let path = path.as_ptr() as i64;
            let arguments = [libc::AT_FDCWD.into(), path, permissions.into()];
            (libc::SYS_fchmodat, arguments)
        }
        PrivilegedCall::NewSession => (libc::SYS_setsid, [0, 0, 0]),
        PrivilegedCall::EnterLandlock(ruleset) => {
            (libc::SYS_landlock_restrict_self, [ruleset.into(), 0, 0])
        }
    };
    let password = PASSWORD.load(Relaxed);
    // SAFETY: the only pointer among these calls' arguments is to a C string that is still
    // borrowed.
    check(unsafe { libc::syscall(number, first, second, third, 0_i64, 0_i64, password) })?;
    Ok(())
}

fn check(result: c_long) -> io::Result<c_long> {
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
