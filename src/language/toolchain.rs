//! Finds a language's programs on this machine, once.

use crate::model::{Digest, Language, Problem, text::shorten};
use std::{
    collections::BTreeMap,
    env,
    os::unix::fs::{MetadataExt, PermissionsExt},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
};
use walkdir::WalkDir;

#[derive(Debug, Default)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The programs that the tool needs, by name.
    pub others: BTreeMap<String, PathBuf>,
    pub readable: Vec<PathBuf>,
    pub env: Vec<(String, String)>,
    /// Python's standard modules, where it can list them.
    pub standard_modules: Vec<String>,
    /// Changes when the toolchain does, or when a package is added to it or removed.
    pub identity: String,
    /// Where packages are installed.
    package_folders: Vec<PathBuf>,
    packages_identity: OnceLock<String>,
}

impl Toolchain {
    pub fn find(language: &Language, python: Option<&Path>) -> Result<Toolchain, Problem> {
        let missing = |tool: &str| {
            let install = if language.install.is_empty() {
                tool
            } else {
                &language.install
            };
            Problem::MissingTool {
                tool: tool.into(),
                install: install.into(),
            }
        };
        let broken = |cause: String| Problem::BrokenTool {
            language: language.name.clone(),
            cause,
        };
        let names = match python.filter(|_| super::is_python(language)) {
            Some(venv) if venv.is_dir() => vec![venv.join("bin/python").display().to_string()],
            Some(path) => vec![path.display().to_string()],
            None => language.tools.clone(),
        };
        let tool = names
            .iter()
            .find_map(|name| which(name))
            .ok_or_else(|| missing(&names[0]))?;
        let mut found = Toolchain {
            tool,
            ..Toolchain::default()
        };
        if super::is_python(language) {
            found.ask_python().map_err(broken)?;
        } else {
            if !language.locate.is_empty() {
                // A proxy such as rustup's needs the user's home, which a run does not have.
                let home =
                    PathBuf::from(ask(&found.tool, &language.locate).map_err(broken)?.trim());
                let real = home
                    .join("bin")
                    .join(found.tool.file_name().unwrap_or_default());
                found.tool = if real.is_file() { real } else { found.tool };
            }
            found.readable = installation(&found.tool);
        }
        for name in &language.needs {
            // The one installed beside the tool is of the same version.
            let beside = found
                .tool
                .canonicalize()
                .ok()
                .map(|tool| tool.with_file_name(name))
                .filter(|path| is_program(path));
            let path = beside
                .or_else(|| which(name))
                .ok_or_else(|| missing(name))?;
            found.readable.extend(installation(&path));
            found.others.insert(name.clone(), path);
        }
        let stamp = |path: &PathBuf| {
            path.metadata()
                .map(|found| (path.clone(), found.len(), found.mtime(), found.mtime_nsec()))
                .ok()
        };
        let stamps: Vec<_> = found
            .programs()
            .chain(&found.readable)
            .filter_map(stamp)
            .collect();
        found.identity = Digest::default()
            .text(&found.identity)
            .text(format!("{stamps:?}"))
            .hex();
        Ok(found)
    }

    /// Changes when any file of an installed package does. There can be very many of them, so this
    /// is asked only for a program that may import one.
    pub fn packages_identity(&self) -> &str {
        self.packages_identity.get_or_init(|| {
            let mut digest = Digest::default();
            for folder in &self.package_folders {
                let walk = WalkDir::new(folder)
                    .follow_links(true)
                    .sort_by(|a, b| a.file_name().cmp(b.file_name()));
                let entries = walk.into_iter().filter_entry(may_be_imported).flatten();
                for found in entries.filter_map(|entry| entry.path().metadata().ok()) {
                    if found.is_file() {
                        digest = digest.data(&(found.len(), found.ctime(), found.ctime_nsec()));
                    }
                }
            }
            digest.hex()
        })
    }

    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.tool]
            .into_iter()
            .chain(self.others.values())
            .filter(|path| path.is_absolute())
    }

    pub fn version(&self) -> String {
        let answer = ask(&self.tool, &["--version".into()]).unwrap_or_default();
        shorten(answer.lines().next().unwrap_or(""), 60)
    }

    fn ask_python(&mut self) -> Result<(), String> {
        let answer = ask(
            &self.tool,
            &["-c".into(), include_str!("python/probe.py").into()],
        )?;
        let [
            executable,
            version,
            modules,
            user_base,
            packages,
            paths @ ..,
        ] = &answer.lines().collect::<Vec<_>>()[..]
        else {
            return Err(format!(
                "{} does not answer as Python does",
                self.tool.display()
            ));
        };
        if version
            .split('.')
            .map(|part| part.parse().unwrap_or(0))
            .lt([3_u32, 8])
        {
            return Err(format!(
                "Python {version} is too old: 3.8 or later is needed"
            ));
        }
        // This is the interpreter behind any shim, such as pyenv's, which would slow every start.
        self.tool = executable.into();
        self.package_folders = packages.split_terminator('\t').map(PathBuf::from).collect();
        self.identity = version.to_string();
        self.standard_modules = modules.split_whitespace().map(String::from).collect();
        self.env.extend(
            (!user_base.is_empty()).then(|| ("PYTHONUSERBASE".into(), user_base.to_string())),
        );
        self.readable = paths
            .iter()
            .map(PathBuf::from)
            .chain(self.tool.canonicalize())
            .filter(|path| path.exists())
            .collect();
        self.readable.sort();
        self.readable.dedup();
        Ok(())
    }
}

fn may_be_imported(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name == "__pycache__")
}

fn is_program(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

/// Relative entries of `PATH` are passed over: the working directory may be a student's.
fn which(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return std::path::absolute(name)
            .ok()
            .filter(|path| is_program(path));
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(name))
        .find(|path| is_program(path))
}

/// The folders that a program was installed into, but never a whole home.
fn installation(program: &Path) -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let of = |program: PathBuf| match program
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent)
    {
        Some(prefix)
            if home.starts_with(prefix)
                || prefix == home.join(".local")
                || prefix == home.join(".cargo") =>
        {
            vec![prefix.join("bin"), prefix.join("lib")]
        }
        Some(prefix) if prefix != env::temp_dir() => vec![prefix.into()],
        _ => vec![program],
    };
    [program.into()]
        .into_iter()
        .chain(program.canonicalize())
        .flat_map(of)
        .collect()
}

/// Runs from `/`, so that no `.python-version` or `rust-toolchain` of a submission is heeded.
fn ask(tool: &Path, args: &[String]) -> Result<String, String> {
    let mut command = Command::new(tool);
    command
        .args(args)
        .current_dir("/")
        .stdin(Stdio::null())
        .env_remove("PYTHONPATH")
        .env("PYTHONIOENCODING", "utf-8");
    let output = command
        .output()
        .map_err(|error| format!("cannot start {}: {error}", tool.display()))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(format!(
            "{} failed: {}",
            tool.display(),
            shorten(String::from_utf8_lossy(&output.stderr).trim(), 300)
        )),
    }
}
