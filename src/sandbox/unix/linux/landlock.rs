//! Landlock: which files a run may read and write.
//!
//! A ruleset names all that is allowed, and the kernel refuses the rest. Newer kernels also keep
//! the run off the network, and its signals and sockets to itself. An older one enforces what it
//! knows.

use crate::sandbox::paths::WorkerPaths;
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use std::{
    fs::{self, DirEntry},
    io,
    os::fd::OwnedFd,
    path::{Path, PathBuf},
};

const NEWEST_ABI: ABI = ABI::V9;
const CREATE_RULESET_VERSION: i32 = 1;

/// What ordinary programs expect to read. Not all of `/etc` or `/proc`: they hold secrets.
const SYSTEM_PATHS: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/filesystems",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];
/// In `/etc`, a program may read whatever has a name that starts with one of these.
const ETC_PREFIXES: &[&str] = &[
    "ld.so",
    "ld-musl",
    "alternatives",
    "localtime",
    "timezone",
    "passwd",
    "group",
    "nsswitch.conf",
    "mime.types",
    "os-release",
    "locale",
    "java",
    "python",
    "clang",
    "fonts",
    "crypto-policies",
];
const HARMLESS_DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// Returns the version of Landlock that this kernel has, or why it has none.
pub fn abi() -> Result<i64, String> {
    let call = libc::SYS_landlock_create_ruleset;
    // SAFETY: with the version flag the call reads no memory.
    let abi = unsafe { libc::syscall(call, 0, 0, CREATE_RULESET_VERSION) };
    if abi > 0 {
        return Ok(abi);
    }
    let error = io::Error::last_os_error();
    Err(match error.raw_os_error() {
        Some(libc::EOPNOTSUPP) => "the kernel has it turned off".into(),
        Some(libc::ENOSYS) => {
            "the kernel lacks landlock_create_ruleset, or a container hides it".into()
        }
        _ => format!("the kernel refuses landlock_create_ruleset: {error}"),
    })
}

/// Whether a confined program may move a file into another folder. The first Landlock lets none.
pub fn can_move_between_folders() -> bool {
    abi() != Ok(1)
}

/// Lists all that a run may read: its program and input, the system's paths, and those of its job.
pub fn readable_paths(
    job_paths: &[PathBuf],
    secrets: &[PathBuf],
    worker: &WorkerPaths,
) -> Vec<PathBuf> {
    let mut allowed = vec![
        worker.program.clone(),
        worker.stdin.clone(),
        worker.request.clone(),
    ];
    let system = SYSTEM_PATHS.iter().map(PathBuf::from);
    let etc = entries(Path::new("/etc"))
        .filter(is_wanted_in_etc)
        .map(|entry| entry.path());
    for path in system.chain(etc).chain(job_paths.iter().cloned()) {
        if let Ok(real) = path.canonicalize() {
            allow_around_secrets(&real, secrets, &mut allowed);
        }
    }
    allowed
}

fn is_wanted_in_etc(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    ETC_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Adds `path` to `allowed`, but not the secrets under it. Landlock can only allow, so a folder
/// that holds a secret is allowed piece by piece around it.
fn allow_around_secrets(path: &Path, secrets: &[PathBuf], allowed: &mut Vec<PathBuf>) {
    let holds_a_secret = secrets
        .iter()
        .any(|secret| secret != path && secret.starts_with(path));
    if !holds_a_secret {
        allowed.push(path.into());
        return;
    }
    for entry in entries(path) {
        if secrets.contains(&entry.path()) {
            continue;
        }
        // A rule for a link would allow what it points to, which may be the secret.
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            allow_around_secrets(&entry.path(), secrets, allowed);
        }
    }
}

/// Lists as much of a folder as can be read.
fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten();
    listing.filter_map(Result::ok)
}

/// Hands the rules to the kernel. Any number of children can then enter them by this descriptor.
pub fn ruleset(readable: &[PathBuf], writable: &[&Path]) -> io::Result<OwnedFd> {
    let created = create_ruleset(readable, writable).map_err(io::Error::other)?;
    let descriptor: Option<OwnedFd> = created.into();
    descriptor.ok_or_else(|| io::Error::other("Landlock refused the rules"))
}

fn create_ruleset(
    readable: &[PathBuf],
    writable: &[&Path],
) -> Result<RulesetCreated, RulesetError> {
    let anything = AccessFs::from_all(NEWEST_ABI);
    let all_but_making_devices = anything & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    Ruleset::default()
        .handle_access(anything)?
        .handle_access(AccessNet::from_all(NEWEST_ABI))?
        .scope(Scope::from_all(NEWEST_ABI))?
        .create()?
        .add_rules(path_beneath_rules(
            readable,
            AccessFs::from_read(NEWEST_ABI),
        ))?
        .add_rules(path_beneath_rules(writable, all_but_making_devices))?
        .add_rules(path_beneath_rules(HARMLESS_DEVICES, anything))
}

#[cfg(test)]
mod tests {
    use super::allow_around_secrets;
    use std::{fs, os::unix::fs::symlink};

    #[test]
    fn a_secret_and_links_to_it_are_left_out_of_their_folder() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path();
        let pack = top.join("course/pack");
        fs::create_dir_all(&pack).unwrap();
        fs::create_dir(top.join("course/data")).unwrap();
        fs::create_dir(top.join("lib")).unwrap();
        symlink(&pack, top.join("shortcut")).unwrap();

        let mut allowed = Vec::new();
        allow_around_secrets(top, &[pack], &mut allowed);
        allowed.sort();
        assert_eq!(allowed, [top.join("course/data"), top.join("lib")]);
    }
}
