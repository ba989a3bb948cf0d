//! A language's programs as this machine has them, and what a run may read of them.

use crate::model::{Digest, Files, Language, text::shorten};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    env,
    ffi::OsStr,
    fs::Metadata,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
};
use walkdir::{DirEntry, WalkDir};

#[derive(Debug, Default)]
pub struct Toolchain {
    /// The compiler or interpreter.
    pub tool: PathBuf,
    /// The programs that the tool needs, by name.
    pub others: BTreeMap<String, PathBuf>,
    /// The folders that builds and runs have to read.
    pub readable: Vec<PathBuf>,
    /// The variables that builds and runs need.
    pub env: Vec<(String, String)>,
    /// What the compiler needs on this system, beyond the table's `flags`.
    pub flags: Vec<String>,
    /// The files that those flags name.
    pub files: Files,
    /// The folders that runs need on `PATH`, beyond those of its programs.
    pub library_folders: Vec<PathBuf>,
    /// The modules that come with the language, where it can list them.
    pub standard_modules: Vec<String>,
    /// Changes when the toolchain does, or when a package is added to it or removed.
    pub identity: String,
    /// Where packages are installed.
    pub(super) package_folders: Vec<PathBuf>,
    pub(super) packages_identity: OnceLock<String>,
}

impl Toolchain {
    /// Makes the toolchain of a tool that needs to read only the folder that it was installed into.
    pub(super) fn installed(mut tool: PathBuf, language: &Language) -> Result<Toolchain, String> {
        // A proxy such as rustup's needs the user's home, which a run does not have.
        if !language.locate.is_empty() {
            let folder = output_of(&tool, &language.locate)?;
            let name = tool.file_name().unwrap_or_default();
            let real = Path::new(folder.trim()).join("bin").join(name);
            if real.is_file() {
                tool = real;
            }
        }
        Ok(Toolchain {
            readable: installation(&tool),
            tool,
            ..Toolchain::default()
        })
    }

    /// Adds the size and date of each of its programs and folders to its identity.
    pub(super) fn add_dates_to_identity(&mut self) {
        let mut digest = Digest::default().text(&self.identity);
        for path in self.programs().chain(&self.readable) {
            if let Ok(metadata) = path.metadata() {
                let stamp = (metadata.len(), metadata.modified().ok());
                digest = digest.text(path.display()).data(&stamp);
            }
        }
        self.identity = digest.hex();
    }

    /// Returns a digest that changes when any file of an installed package does. There can be very
    /// many such files, so this is asked only for a program that may import a package.
    pub fn packages_identity(&self) -> &str {
        self.packages_identity.get_or_init(|| {
            let mut digest = Digest::default();
            for folder in &self.package_folders {
                digest = with_stamps_of(folder, digest);
            }
            digest.hex()
        })
    }

    /// Lists the paths of the tool and of the programs that it needs. The list is empty for a build
    /// that came with the pack.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.tool]
            .into_iter()
            .chain(self.others.values())
            .filter(|path| path.is_absolute())
    }

    /// Returns the first line that the tool prints for `--version`, or nothing if that fails.
    pub fn version(&self) -> String {
        let answer = output_of(&self.tool, &["--version"]).unwrap_or_default();
        shorten(answer.lines().next().unwrap_or(""), 60)
    }

    /// Whether a package, or a module in one file, is installed under this name.
    pub(super) fn has_package(&self, name: &str) -> bool {
        let mut places = self.package_folders.iter().map(|folder| folder.join(name));
        !name.is_empty() && places.any(|it| it.is_dir() || it.with_extension("py").is_file())
    }

    pub(super) fn has_standard_module(&self, name: &str) -> bool {
        self.standard_modules.iter().any(|module| module == name)
    }
}

/// Adds to a digest the size and date of each file under a folder.
fn with_stamps_of(folder: &Path, mut digest: Digest) -> Digest {
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| a.file_name().cmp(b.file_name()));
    for entry in walk.into_iter().filter_entry(may_be_imported).flatten() {
        if let Ok(metadata) = entry.path().metadata()
            && metadata.is_file()
        {
            digest = digest.data(&(metadata.len(), last_change(&metadata)));
        }
    }
    digest
}

/// Returns when a file was changed or put here. An installer may set its other date back.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> impl Serialize {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(windows)]
fn last_change(metadata: &Metadata) -> impl Serialize {
    (metadata.created().ok(), metadata.modified().ok())
}

fn may_be_imported(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "__pycache__")
}

/// Returns the folders that a program was installed into, both by its given path and by where its
/// link leads.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut folders = folders_around(program);
    if let Ok(real) = program.canonicalize() {
        folders.extend(folders_around(&real));
    }
    folders
}

/// Returns what a run has to read to use a program: `/opt/jdk` for `/opt/jdk/bin/javac`. Of a
/// personal folder, such as the home, it gives only `bin` and `lib`. For a program in no `bin`, or
/// in the temporary folder's, it gives just the program.
fn folders_around(program: &Path) -> Vec<PathBuf> {
    let bin = program.parent().filter(|folder| folder.ends_with("bin"));
    match bin.and_then(Path::parent) {
        Some(prefix) if is_personal(prefix) => vec![prefix.join("bin"), prefix.join("lib")],
        Some(prefix) if prefix != env::temp_dir() => vec![prefix.into()],
        _ => vec![program.into()],
    }
}

fn is_personal(folder: &Path) -> bool {
    let home = env::home_dir().unwrap_or_default();
    home.starts_with(folder) || folder == home.join(".local") || folder == home.join(".cargo")
}

/// Runs the tool, and returns what it printed or why it failed. It runs from `/`, so that no
/// `.python-version` or `rust-toolchain` of a submission is heeded.
pub fn output_of(tool: &Path, args: &[impl AsRef<OsStr>]) -> Result<String, String> {
    let output = Command::new(tool)
        .args(args)
        .current_dir("/")
        .stdin(Stdio::null())
        .env_remove("PYTHONPATH")
        .env("PYTHONIOENCODING", "utf-8")
        .output()
        .map_err(|error| format!("cannot start {}: {error}", tool.display()))?;
    if !output.status.success() {
        let message = shorten(String::from_utf8_lossy(&output.stderr).trim(), 300);
        return Err(format!("{} failed: {message}", tool.display()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

#[cfg(test)]
mod tests {
    use super::folders_around;
    use std::{env, path::Path};

    #[test]
    fn a_tool_opens_its_own_folder_but_never_a_whole_home() {
        let javac = Path::new("/opt/jdk/bin/javac");
        assert_eq!(folders_around(javac), [Path::new("/opt/jdk")]);

        let home = env::home_dir().unwrap();
        let folders = folders_around(&home.join("bin/tcc"));
        assert_eq!(folders, [home.join("bin"), home.join("lib")]);
    }
}
