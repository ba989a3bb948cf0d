//! Answers the kernel when it asks whether a program may send a signal.
//!
//! The filter suspends the program's call and makes the listener readable. The worker reads the
//! question there, and either lets the call go on or gives it an error.

use libc::{
    SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_USER_NOTIF_FLAG_CONTINUE, c_int,
    seccomp_notif, seccomp_notif_resp,
};
use std::{
    io,
    os::fd::{AsRawFd, OwnedFd},
};

/// Answers one pending question. `is_allowed` is given the signal's target, as `kill` takes it.
pub fn answer_signal(listener: &OwnedFd, is_allowed: impl Fn(i32) -> bool) {
    let Some(question) = receive(listener) else {
        return;
    };
    // Every call that sends a signal takes its target first.
    let target = question.data.args[0] as i32;
    let answer = if is_allowed(target) {
        permission(&question)
    } else if is_gone(target) {
        refusal(&question, libc::ESRCH)
    } else {
        refusal(&question, libc::EPERM)
    };
    if send(listener, answer).is_err() {
        // Kernels before 5.5 cannot let a call continue.
        let _ = send(listener, refusal(&question, libc::EPERM));
    }
}

/// Whether the target is a process that has ended. A program that signals such a child expects to
/// hear that there is no such process.
fn is_gone(target: i32) -> bool {
    // SAFETY: takes no pointers.
    target > 0 && unsafe { libc::getpgid(target) } < 0
}

fn permission(question: &seccomp_notif) -> seccomp_notif_resp {
    seccomp_notif_resp {
        id: question.id,
        val: 0,
        error: 0,
        flags: SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
    }
}

fn refusal(question: &seccomp_notif, errno: c_int) -> seccomp_notif_resp {
    seccomp_notif_resp {
        id: question.id,
        val: 0,
        error: -errno,
        flags: 0,
    }
}

/// Reads the kernel's question. `None` if there is none any more, as when the asker has died.
fn receive(listener: &OwnedFd) -> Option<seccomp_notif> {
    let listener = listener.as_raw_fd();
    // SAFETY: the struct holds only numbers, and the kernel wants it zeroed.
    let mut question: seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: this request takes a pointer to that struct.
    if unsafe { libc::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &mut question) } < 0 {
        return None;
    }
    Some(question)
}

fn send(listener: &OwnedFd, mut answer: seccomp_notif_resp) -> io::Result<()> {
    // SAFETY: this request takes a pointer to that struct.
    if unsafe { libc::ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &mut answer) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
