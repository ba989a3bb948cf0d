//! What the filter does with each system call. A call that is not named here is allowed.

use libc::{c_int, c_long};

/// The kernel's code for what to do with a call.
pub type FilterAction = u32;

pub const ALLOW: FilterAction = libc::SECCOMP_RET_ALLOW;
pub const DENY: FilterAction = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
/// Fails as if the kernel were too old for the call. Libraries then use an older one, which we can
/// check.
pub const ABSENT: FilterAction = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;
/// The call waits until the worker has answered for it.
pub const ASK_THE_WORKER: FilterAction = libc::SECCOMP_RET_USER_NOTIF;
/// Fails as if the file system lacked the feature, which programs are ready for.
const UNSUPPORTED: FilterAction = libc::SECCOMP_RET_ERRNO | libc::EOPNOTSUPP as u32;
/// Reports success and does nothing: `shutil.copy` and linkers would fail on a refusal.
const PRETEND: FilterAction = libc::SECCOMP_RET_ERRNO;

/// Calls from this number up were not there to be considered, so all are [`ABSENT`].
pub const NEWER_THAN_THESE_RULES: u32 = 463;
/// The calls that the worker itself needs, and may make by giving the password.
pub const OPEN_TO_THE_WORKER: [c_long; 3] = [libc::SYS_kill, libc::SYS_setsid, libc::SYS_fchmodat];

// The versions of Landlock from which it guards each of these by itself.
const ABI_OF_TRUNCATION: i64 = 3;
pub const ABI_OF_SIGNALS: i64 = 6;
const ABI_OF_UNIX_SOCKETS: i64 = 9;

// These are the same on both architectures, and libc does not have them all.
const SYS_FCHMODAT2: c_long = 452;
const F_SETOWN: c_int = 8;
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;
const TIOCSTI: c_int = 0x5412;
const FS_IOC_SETFLAGS: c_int = 0x4008_6602;
const FS_IOC_FSSETXATTR: c_int = 0x401c_5820;
const SOCKET_TYPE_BITS: c_int = 0xf;
const ACCESS_MODE_BITS: c_int = 3;

const DENIED: &[c_long] = &[
    // Reaching into other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_process_madvise,
    libc::SYS_kcmp,
    libc::SYS_pidfd_getfd,
    libc::SYS_pidfd_send_signal,
    // Large parts of the kernel that no exercise needs.
    libc::SYS_perf_event_open,
    libc::SYS_bpf,
    libc::SYS_userfaultfd,
    libc::SYS_io_uring_setup,
    // Getting another view of the files.
    libc::SYS_mount,
    libc::SYS_umount2,
    libc::SYS_move_mount,
    libc::SYS_open_tree,
    libc::SYS_fsopen,
    libc::SYS_mount_setattr,
    libc::SYS_pivot_root,
    libc::SYS_chroot,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_open_by_handle_at,
    // Keys, shared memory, queues and semaphores, which outlive a run.
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    // Watching what the rest of the machine does.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
    // Slowing other processes down.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_migrate_pages,
    libc::SYS_move_pages,
];
const PRETENDED: &[c_long] = &[
    // Changing a file's permissions, owner or times, which Landlock does not guard.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    SYS_FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    // Leaving the run's process group.
    libc::SYS_setsid,
    libc::SYS_setpgid,
];
/// Older forms of the same calls, which Arm64 never had.
#[cfg(target_arch = "x86_64")]
const PRETENDED_OLD: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const PRETENDED_OLD: &[c_long] = &[];
const FILE_SYSTEM_EXTRAS: &[c_long] = &[
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_fallocate,
];
const SIGNALLING: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// The rule for one system call: the action of its first exception that applies, or else `usual`.
pub struct SyscallRule {
    pub call: c_long,
    pub usual: FilterAction,
    pub exceptions: Vec<ArgumentException>,
}

/// Applies when the bits of an argument that are under the mask have this value.
pub struct ArgumentException {
    /// The argument's position, counted from 0.
    pub argument: u32,
    pub mask: u32,
    pub value: u32,
    pub action: FilterAction,
}

impl SyscallRule {
    fn new(call: c_long, usual: FilterAction) -> Self {
        SyscallRule {
            call,
            usual,
            exceptions: Vec::new(),
        }
    }

    fn when(self, argument: u32, value: c_int, action: FilterAction) -> Self {
        self.when_bits(argument, !0, value, action)
    }

    fn when_flag(self, argument: u32, flag: c_int, action: FilterAction) -> Self {
        self.when_bits(argument, flag, flag, action)
    }

    fn when_bits(mut self, argument: u32, mask: c_int, value: c_int, action: FilterAction) -> Self {
        self.exceptions.push(ArgumentException {
            argument,
            mask: mask as u32,
            value: value as u32,
            action,
        });
        self
    }
}

/// Returns all the rules. `on_signals` is the action for each call that sends a signal.
pub fn rules(landlock_abi: i64, on_signals: FilterAction) -> Vec<SyscallRule> {
    let lists = [
        (DENIED, DENY),
        (PRETENDED, PRETEND),
        (PRETENDED_OLD, PRETEND),
        (FILE_SYSTEM_EXTRAS, UNSUPPORTED),
        (SIGNALLING, on_signals),
    ];
    let mut rules = Vec::new();
    for (calls, action) in lists {
        rules.extend(calls.iter().map(|&call| SyscallRule::new(call, action)));
    }
    rules.extend(socket_rules(landlock_abi));
    rules.extend(clone_rules());
    rules.extend(descriptor_rules());
    // A process may limit only itself, which it names as 0.
    rules.push(SyscallRule::new(libc::SYS_prlimit64, DENY).when(0, 0, ALLOW));
    rules.push(SyscallRule::new(libc::SYS_sched_setaffinity, DENY).when(0, 0, ALLOW));
    if landlock_abi < ABI_OF_TRUNCATION {
        rules.extend(truncation_rules());
    }
    rules
}

/// Denies the network, and allows Unix sockets only if Landlock can keep them inside the working
/// directory.
fn socket_rules(landlock_abi: i64) -> [SyscallRule; 3] {
    let on_unix = if landlock_abi >= ABI_OF_UNIX_SOCKETS {
        ALLOW
    } else {
        DENY
    };
    [
        SyscallRule::new(libc::SYS_socket, DENY).when(0, libc::AF_UNIX, on_unix),
        SyscallRule::new(libc::SYS_connect, on_unix),
        // A pair of these types reaches only itself. One for datagrams can send to any address.
        SyscallRule::new(libc::SYS_socketpair, on_unix)
            .when_bits(1, SOCKET_TYPE_BITS, libc::SOCK_STREAM, ALLOW)
            .when_bits(1, SOCKET_TYPE_BITS, libc::SOCK_SEQPACKET, ALLOW),
    ]
}

/// Keeps a new process below its parent, and in the same namespaces.
fn clone_rules() -> [SyscallRule; 2] {
    [
        SyscallRule::new(libc::SYS_clone, ALLOW)
            .when_flag(0, libc::CLONE_PARENT, DENY)
            .when_flag(0, libc::CLONE_NEWUSER, DENY)
            .when_flag(0, libc::CLONE_NEWNS, DENY)
            .when_flag(0, libc::CLONE_NEWPID, DENY),
        // Its flags are behind a pointer, which a filter cannot follow.
        SyscallRule::new(libc::SYS_clone3, ABSENT),
    ]
}

fn descriptor_rules() -> [SyscallRule; 2] {
    [
        SyscallRule::new(libc::SYS_fcntl, ALLOW)
            // These two aim a descriptor's signals at another process.
            .when(1, F_SETOWN, DENY)
            .when(1, F_SETOWN_EX, DENY)
            // A fork server's next run would find the pipe changed.
            .when(1, libc::F_SETPIPE_SZ, DENY)
            // A lease holds up whoever else opens the file.
            .when(1, libc::F_SETLEASE, DENY),
        SyscallRule::new(libc::SYS_ioctl, ALLOW)
            // These two aim signals as well.
            .when(1, FIOSETOWN, DENY)
            .when(1, SIOCSPGRP, DENY)
            // This types into a terminal.
            .when(1, TIOCSTI, DENY)
            // These two set a file's flags.
            .when(1, FS_IOC_SETFLAGS, DENY)
            .when(1, FS_IOC_FSSETXATTR, DENY),
    ]
}

/// Denies emptying a file by its name, or by opening it to read with `O_TRUNC`. An old Landlock
/// allows both.
fn truncation_rules() -> Vec<SyscallRule> {
    let mask = libc::O_TRUNC | ACCESS_MODE_BITS;
    let truncating_read = libc::O_TRUNC | libc::O_RDONLY;
    vec![
        SyscallRule::new(libc::SYS_truncate, DENY),
        SyscallRule::new(libc::SYS_openat2, ABSENT),
        SyscallRule::new(libc::SYS_openat, ALLOW).when_bits(2, mask, truncating_read, DENY),
        #[cfg(target_arch = "x86_64")]
        SyscallRule::new(libc::SYS_open, ALLOW).when_bits(1, mask, truncating_read, DENY),
    ]
}
