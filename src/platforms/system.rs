//! What a machine has to be like, to run the programs that were built on this one.

use crate::model::Files;
use regex::bytes::Regex;
use std::{
    env::consts::{ARCH, OS},
    fmt,
    sync::LazyLock,
};

const ELF_MAGIC: &[u8] = b"\x7fELF";

/// Matches a version of glibc in a binary, which names each version whose symbols it uses.
static GLIBC_VERSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x00GLIBC_2\.(\d+)").expect("the pattern is valid"));

#[derive(Clone, Copy)]
pub struct System {
    pub os: &'static str,
    pub processor: &'static str,
    /// The minor number of the oldest glibc that will do: 34 for 2.34.
    pub glibc: Option<u32>,
}

impl System {
    /// Finds what the binaries among `files` need.
    pub fn required_by(files: &Files) -> System {
        let programs = files.values().filter(|data| data.starts_with(ELF_MAGIC));
        System {
            os: OS,
            processor: ARCH,
            glibc: programs.filter_map(|program| newest_glibc(program)).max(),
        }
    }
}

/// Writes it as `linux x86_64 with glibc 2.34 or later`.
impl fmt::Display for System {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.os, self.processor)?;
        match self.glibc {
            Some(minor) => write!(out, " with glibc 2.{minor} or later"),
            None => Ok(()),
        }
    }
}

/// Returns the minor number of the newest glibc that a binary needs: 34 for `GLIBC_2.34`.
fn newest_glibc(program: &[u8]) -> Option<u32> {
    GLIBC_VERSION
        .captures_iter(program)
        .filter_map(|found| String::from_utf8_lossy(&found[1]).parse().ok())
        .max()
}

/// Names the GitHub Actions runner that is most like this machine.
pub fn github_runner() -> &'static str {
    match (OS, ARCH) {
        ("macos", _) => "macos-latest",
        (_, "aarch64") => "ubuntu-24.04-arm",
        _ => "ubuntu-latest",
    }
}

#[cfg(test)]
mod tests {
    use super::newest_glibc;

    #[test]
    fn the_newest_version_is_found_by_its_number() {
        assert_eq!(
            newest_glibc(b"\0GLIBC_2.4\0GLIBC_2.34\0GLIBC_2.2.5"),
            Some(34)
        );
        assert_eq!(newest_glibc(b"static"), None);
    }
}
