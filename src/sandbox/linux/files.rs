//! Landlock: which files a run may read and write.

use crate::sandbox::workspace::Workspace;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use std::{
    fs, io,
    os::fd::OwnedFd,
    path::{Path, PathBuf},
};

const NEWEST: ABI = ABI::V9;

/// What ordinary programs expect to read. Not all of `/etc` or `/proc`: they hold secrets.
const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /dev/random /dev/urandom \
    /proc/cpuinfo /proc/meminfo /proc/stat /proc/filesystems /sys/devices/system/cpu \
    /sys/kernel/mm/transparent_hugepage";
const IN_ETC: &str = "ld.so ld-musl alternatives localtime timezone passwd group nsswitch.conf \
    mime.types os-release locale java python clang fonts crypto-policies";

pub fn abi() -> Result<i64, String> {
    // SAFETY: with the version flag the call reads no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, 1) } {
        abi @ 1.. => Ok(abi),
        _ => Err(match io::Error::last_os_error().raw_os_error() {
            Some(libc::EOPNOTSUPP) => "the kernel has it turned off".into(),
            Some(libc::ENOSYS) => "the kernel lacks it, or a container hides it".into(),
            _ => format!("it is blocked: {}", io::Error::last_os_error()),
        }),
    }
}

pub fn ruleset(
    readable: &[PathBuf],
    secrets: &[PathBuf],
    space: &Workspace,
    private_shm: bool,
) -> io::Result<OwnedFd> {
    let is_wanted = |entry: &fs::DirEntry| {
        IN_ETC
            .split_whitespace()
            .any(|start| entry.file_name().to_string_lossy().starts_with(start))
    };
    let etc = fs::read_dir("/etc")
        .into_iter()
        .flatten()
        .flatten()
        .filter(is_wanted)
        .map(|entry| entry.path());
    let roots = SYSTEM
        .split_whitespace()
        .map(PathBuf::from)
        .chain(etc)
        .chain(readable.iter().cloned());
    let mut read = vec![
        space.program.clone(),
        space.inputs[0].0.clone(),
        space.inputs[1].0.clone(),
    ];
    for root in roots.filter_map(|root| root.canonicalize().ok()) {
        around(&root, secrets, &mut read);
    }
    let write = [Some(&space.work), private_shm.then_some(&space.shm)]
        .into_iter()
        .flatten();
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        let all = AccessFs::from_all(NEWEST);
        let ruleset = Ruleset::default()
            .handle_access(all)?
            .handle_access(AccessNet::from_all(NEWEST))?;
        let ruleset = ruleset.scope(Scope::from_all(NEWEST))?.create()?;
        let ruleset = ruleset.add_rules(path_beneath_rules(&read, AccessFs::from_read(NEWEST)))?;
        let ruleset = ruleset.add_rules(path_beneath_rules(
            write,
            all & !(AccessFs::MakeChar | AccessFs::MakeBlock),
        ))?;
        Ok(ruleset
            .add_rules(path_beneath_rules(
                ["/dev/null", "/dev/zero", "/dev/full"],
                all,
            ))?
            .into())
    };
    build()
        .map_err(io::Error::other)?
        .ok_or_else(|| io::Error::other("Landlock refused the rules"))
}

/// Landlock can only allow, so a folder that holds a secret is allowed piece by piece around it.
fn around(folder: &Path, secrets: &[PathBuf], allowed: &mut Vec<PathBuf>) {
    if !secrets
        .iter()
        .any(|secret| secret != folder && secret.starts_with(folder))
    {
        return allowed.push(folder.into());
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !secrets.contains(&entry.path())
            && entry.file_type().is_ok_and(|kind| !kind.is_symlink())
        {
            around(&entry.path(), secrets, allowed);
        }
    }
}
