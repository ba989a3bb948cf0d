//! The system-call filter, for what Landlock does not cover.
//!
//! Compiling a filter costs as much as a small run, so the worker installs it once, on itself. It
//! gets past its own filter with a random word in the unused sixth argument, which exec erases. The
//! program is assembled here because it needs several answers, one of them a question to the worker.

use libc::*;
use std::{
    io,
    os::fd::{AsRawFd, FromRawFd, OwnedFd},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

static PASSWORD: AtomicU64 = AtomicU64::new(0);

const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") {
    0xC000_003E
} else {
    0xC000_00B7
};
const ALLOW: u32 = SECCOMP_RET_ALLOW;
const DENY: u32 = SECCOMP_RET_ERRNO | EPERM as u32;
const ABSENT: u32 = SECCOMP_RET_ERRNO | ENOSYS as u32;
const UNSUPPORTED: u32 = SECCOMP_RET_ERRNO | EOPNOTSUPP as u32;
/// Reports success and does nothing: `shutil.copy` and linkers would fail on a refusal.
const PRETEND: u32 = SECCOMP_RET_ERRNO;

/// The same number on every architecture, and newer than libc's tables.
const FCHMODAT2: c_long = 452;
const NEWER_THAN_THIS_LIST: u32 = 463;

const DENIED: &[c_long] = &[
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_process_madvise,
    SYS_kcmp,
    SYS_pidfd_getfd,
    SYS_pidfd_send_signal,
    SYS_perf_event_open,
    SYS_bpf,
    SYS_userfaultfd,
    SYS_io_uring_setup,
    SYS_mount,
    SYS_umount2,
    SYS_move_mount,
    SYS_open_tree,
    SYS_fsopen,
    SYS_mount_setattr,
    SYS_pivot_root,
    SYS_chroot,
    SYS_unshare,
    SYS_setns,
    SYS_open_by_handle_at,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
    SYS_syslog,
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_sched_setscheduler,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_migrate_pages,
    SYS_move_pages,
];
const PRETENDED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    FCHMODAT2,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_setsid,
    SYS_setpgid,
];
#[cfg(target_arch = "x86_64")]
const PRETENDED_OLD: &[c_long] = &[
    SYS_chmod,
    SYS_chown,
    SYS_lchown,
    SYS_utime,
    SYS_utimes,
    SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const PRETENDED_OLD: &[c_long] = &[];
const ATTRIBUTES: &[c_long] = &[
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
    SYS_fallocate,
];
const SIGNALS: &[c_long] = &[
    SYS_kill,
    SYS_tkill,
    SYS_tgkill,
    SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo,
];

/// If the masked argument is the value, the answer is this one.
type Exception = (u32, u32, u32, u32);

fn rules(landlock_abi: i64, signals: u32) -> Vec<(c_long, Vec<Exception>, u32)> {
    let is = |argument: u32, value: c_int, answer: u32| (argument, !0, value as u32, answer);
    let groups = [
        (DENIED, DENY),
        (PRETENDED, PRETEND),
        (PRETENDED_OLD, PRETEND),
        (ATTRIBUTES, UNSUPPORTED),
        (SIGNALS, signals),
    ];
    let plain = groups
        .into_iter()
        .flat_map(|(calls, answer)| calls.iter().map(move |&call| (call, vec![], answer)));
    // Only from ABI 9 can Landlock keep a Unix socket inside the working directory.
    let unix = if landlock_abi >= 9 { ALLOW } else { DENY };
    let escapes = [CLONE_PARENT, CLONE_NEWUSER, CLONE_NEWNS, CLONE_NEWPID]
        .map(|flag| (0, flag as u32, flag as u32, DENY));
    // F_SETOWN, F_SETOWN_EX, FIOSETOWN and SIOCSPGRP aim signals; TIOCSTI types; the last two set file flags.
    let controls = [8, 15, F_SETPIPE_SZ, F_SETLEASE].map(|command| is(1, command, DENY));
    let ioctls =
        [0x8901, 0x8902, 0x5412, 0x4008_6602, 0x401c_5820].map(|request| is(1, request, DENY));
    let mut rules: Vec<_> = plain.collect();
    rules.extend([
        (SYS_socket, vec![is(0, AF_UNIX, unix)], DENY),
        (SYS_connect, vec![], unix),
        (
            SYS_socketpair,
            vec![
                (1, 0xf, SOCK_STREAM as u32, ALLOW),
                (1, 0xf, SOCK_SEQPACKET as u32, ALLOW),
            ],
            unix,
        ),
        (SYS_clone, escapes.into(), ALLOW),
        (SYS_clone3, vec![], ABSENT),
        (SYS_fcntl, controls.into(), ALLOW),
        (SYS_ioctl, ioctls.into(), ALLOW),
        (SYS_prlimit64, vec![is(0, 0, ALLOW)], DENY),
        (SYS_sched_setaffinity, vec![is(0, 0, ALLOW)], DENY),
    ]);
    if landlock_abi < 3 {
        let truncates =
            |argument: u32| vec![(argument, (O_TRUNC | 3) as u32, O_TRUNC as u32, DENY)];
        rules.extend([
            (SYS_truncate, vec![], DENY),
            (SYS_openat2, vec![], ABSENT),
            (SYS_openat, truncates(2), ALLOW),
        ]);
        #[cfg(target_arch = "x86_64")]
        rules.push((SYS_open, truncates(1), ALLOW));
    }
    rules
}

fn assemble(rules: Vec<(c_long, Vec<Exception>, u32)>) -> Vec<sock_filter> {
    let op = |code: u32, k: u32, jt: usize, jf: usize| sock_filter {
        code: code as u16,
        jt: jt as u8,
        jf: jf as u8,
        k,
    };
    let load = |offset: u32| op(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
    let unless = |value: u32, skip: usize| op(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skip);
    let answer = |action: u32| op(BPF_RET | BPF_K, action, 0, 0);
    let argument = |index: u32| 16 + 8 * index;
    let password = PASSWORD.load(Relaxed);
    let mut program = vec![
        load(4),
        op(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0),
        answer(ABSENT),
        load(0),
    ];
    program.extend([
        op(BPF_JMP | BPF_JGE | BPF_K, NEWER_THAN_THIS_LIST, 0, 1),
        answer(ABSENT),
    ]);
    for (call, exceptions, otherwise) in rules {
        let mut body = Vec::new();
        if [SYS_kill, SYS_setsid, SYS_fchmodat].contains(&call) {
            body.extend([load(argument(5)), unless(password as u32, 3)]);
            body.extend([
                load(argument(5) + 4),
                unless((password >> 32) as u32, 1),
                answer(ALLOW),
            ]);
        }
        for (index, mask, value, action) in exceptions {
            body.extend([
                load(argument(index)),
                op(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0),
                unless(value, 1),
                answer(action),
            ]);
        }
        body.push(answer(otherwise));
        program.push(unless(call as u32, body.len()));
        program.extend(body);
    }
    program.push(answer(ALLOW));
    program
}

pub fn probe() -> Result<String, String> {
    // SAFETY: a null filter makes a kernel that supports the call answer EFAULT, and install nothing.
    unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, 0) };
    match io::Error::last_os_error() {
        error if error.raw_os_error() == Some(EFAULT) => Ok("system calls filtered".into()),
        error => Err(format!("the kernel refuses filters: {error}")),
    }
}

/// Returns the descriptor on which the kernel asks about signals, where it can ask.
pub fn install(landlock_abi: i64) -> io::Result<Option<OwnedFd>> {
    let mut password = [0; 8];
    io::Read::read_exact(&mut std::fs::File::open("/dev/urandom")?, &mut password)?;
    PASSWORD.store(u64::from_le_bytes(password), Relaxed);
    let load = |signals: u32, flags: c_ulong| {
        let mut program = assemble(rules(landlock_abi, signals));
        let filter = sock_fprog {
            len: program.len() as u16,
            filter: program.as_mut_ptr(),
        };
        // SAFETY: the kernel copies the program during the call.
        match unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter) } {
            ..0 => Err(io::Error::last_os_error()),
            result => Ok(result as i32),
        }
    };
    if let Ok(listener) = load(
        SECCOMP_RET_USER_NOTIF,
        SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
    ) {
        // SAFETY: the call returned a new descriptor.
        return Ok(Some(unsafe { OwnedFd::from_raw_fd(listener) }));
    }
    // There can be only one listener. From ABI 6, Landlock keeps signals inside the run by itself.
    load(if landlock_abi >= 6 { ALLOW } else { DENY }, 0).map(|_| None)
}

/// Answers one pending signal, by the process that it is aimed at.
pub fn answer(listener: &OwnedFd, is_allowed: impl Fn(i32) -> bool) {
    // SAFETY: both requests take a pointer to the struct given, and the kernel wants it zeroed.
    unsafe {
        let mut asked: seccomp_notif = std::mem::zeroed();
        if ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_RECV, &mut asked) < 0 {
            return;
        }
        let target = asked.data.args[0] as i32;
        let (error, flags) = match is_allowed(target) {
            true => (0, SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            false if target > 0 && getpgid(target) < 0 => (-ESRCH, 0),
            false => (-EPERM, 0),
        };
        let mut reply = seccomp_notif_resp {
            id: asked.id,
            val: 0,
            error,
            flags,
        };
        if ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &mut reply) < 0 {
            // Kernels before 5.5 cannot let a call continue.
            reply = seccomp_notif_resp {
                error: -EPERM,
                flags: 0,
                ..reply
            };
            ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &mut reply);
        }
    }
}

/// Makes a call as the worker, past the filter.
pub fn privileged(call: c_long, [a, b, c]: [i64; 3]) -> io::Result<()> {
    // SAFETY: callers pass only numbers and pointers to live C strings.
    match unsafe { syscall(call, a, b, c, 0_i64, 0_i64, PASSWORD.load(Relaxed)) } {
        ..0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
