//! The plain things that the sandbox needs of Linux: a few constants, and calls to start and kill.

use super::seccomp::{PrivilegedCall, privileged};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};
use std::{
    ffi::{CString, c_int, c_ulong, c_void},
    io,
    mem::MaybeUninit,
    os::unix::ffi::OsStrExt,
    path::Path,
};

/// How often the watch measures a run.
pub const LOOK_SECONDS: f64 = 0.01;
/// The bytes in each unit of the peak memory that `wait4` reports.
pub const RSS_UNIT: u64 = 1024;
/// Whether the kernel's limit on data can serve as a backstop for memory.
pub const CAN_LIMIT_DATA: bool = true;
/// Linux has no ceiling of its own on a stack, so this is more than any exercise asks for.
pub const MAX_STACK_MIB: u64 = 1 << 20;

/// A stack of 64 KiB for the child, aligned as a stack must be.
type ChildStack = MaybeUninit<[u128; 4096]>;
/// The exit code that shells give for a command that could not be run.
const EXEC_FAILED: c_int = 127;

/// What the worker hands to its child, in the memory that they share.
struct Handover<'a> {
    exec: &'a dyn Fn() -> io::Error,
    /// Set by the child, if it could not become the program.
    failure: Option<io::Error>,
}

/// Starts a child that calls `exec`, which must not allocate, and returns only if it fails.
///
/// As with `vfork`, the child shares our memory and we wait until it execs, so nothing is copied.
pub fn spawn(exec: &dyn Fn() -> io::Error) -> io::Result<i32> {
    let mut stack = ChildStack::uninit();
    let mut handover = Handover {
        exec,
        failure: None,
    };
    // A stack grows downwards, from its end.
    let stack_top = stack.as_mut_ptr().wrapping_add(1).cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child runs on its own stack, allocates nothing, and this process has one thread.
    let pid = unsafe { libc::clone(run_child, stack_top, flags, (&raw mut handover).cast()) };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    match handover.failure {
        Some(error) => Err(error),
        None => Ok(pid),
    }
}

extern "C" fn run_child(handover: *mut c_void) -> c_int {
    // SAFETY: the parent is suspended, and its `Handover` lives until we exec or return.
    let handover = unsafe { &mut *handover.cast::<Handover>() };
    handover.failure = Some((handover.exec)());
    EXEC_FAILED
}

/// Kills a process, or with a negative number its group.
pub fn kill(target: i32) {
    let _ = privileged(PrivilegedCall::Kill(target));
}

/// Sets a path's permissions, ignoring failure. The usual call would do nothing under the filter.
pub fn chmod(path: &Path, permissions: u32) {
    if let Ok(path) = CString::new(path.as_os_str().as_bytes()) {
        let _ = privileged(PrivilegedCall::Chmod(&path, permissions));
    }
}

/// Keeps this process's memory and environment from other processes of the same user.
pub fn hide_memory() {
    let _ = set_dumpable_behavior(DumpableBehavior::NotDumpable);
}

/// Turns address randomisation off for every child, where the system allows that. A program that
/// reads memory it never set then does the same on each regrade.
pub fn turn_off_address_randomisation() {
    const ONLY_ASK: c_ulong = 0xffff_ffff;
    // SAFETY: takes no pointers.
    let current = unsafe { libc::personality(ONLY_ASK) }.max(0);
    // SAFETY: takes no pointers.
    unsafe { libc::personality((current | libc::ADDR_NO_RANDOMIZE) as c_ulong) };
}
