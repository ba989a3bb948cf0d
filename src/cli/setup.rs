//! Opens the pack and starts the engine, as the shared options say.

use super::context::{Context, non_empty_env_var};
use crate::engine::run::{Clues, Engine, Settings, default_cache};
use crate::generate;
use crate::model::{Error, PackInfo, Problem, Result};
use crate::pack::{Pack, Store};
use crate::report::{Page, terminal};
use crate::sandbox::Mode;
use itertools::Itertools;
use std::{
    env,
    path::{Path, PathBuf},
    thread,
};

/// How many of each criterion's failures keep their details.
#[derive(Clone, Copy)]
pub enum Details {
    /// Every failure, for one student.
    All,
    /// Enough to explain a criterion, and few enough for thousands of students.
    Few,
    /// Only the first, for an author, who mends one thing at a time.
    First,
}

impl Details {
    fn count(self) -> usize {
        match self {
            Details::All => usize::MAX,
            Details::Few => 3,
            Details::First => 1,
        }
    }
}

/// Opens the pack of `--pack`, or else the nearest one, or else the bundled one. `students_work` is
/// the path of what is to be graded, if anything is.
pub fn open_pack(context: &Context, students_work: Option<&Path>) -> Result<Pack> {
    let root = match &context.options.pack {
        Some(path) if is_a_pack(path) => Store::Disk(path.clone()),
        Some(path) if path.is_file() => Store::unzipped(path)?,
        Some(path) => {
            require_existing(path)?;
            let message = format!("{} is not a pack: it has no cases/ folder", path.display());
            return Err(Error::Usage(message));
        }
        // In CI the working directory is the student's, and so is any pack in it.
        None if non_empty_env_var("CI").is_some() => Pack::bundled(),
        None => nearest_pack(students_work).map_or_else(Pack::bundled, Store::Disk),
    };
    Pack::open(root, generate::lint)
}

fn is_a_pack(folder: &Path) -> bool {
    folder.join("cases").is_dir()
}

/// Finds a pack in the working directory or above it, and returns its relative path. Nothing inside
/// a submission is configuration, so a pack that lies within `students_work` is passed over.
fn nearest_pack(students_work: Option<&Path>) -> Option<PathBuf> {
    let submission = students_work.and_then(|path| path.canonicalize().ok());
    let here = env::current_dir().unwrap_or_default();
    for (levels_up, folder) in here.ancestors().enumerate() {
        let is_in_submission = submission
            .as_ref()
            .is_some_and(|submission| folder.starts_with(submission));
        if is_a_pack(folder) && !is_in_submission {
            return Some(match levels_up {
                0 => ".".into(),
                _ => vec![".."; levels_up].into_iter().collect(),
            });
        }
    }
    None
}

/// Returns the pack's path as a report shows it, or `None` for the bundled pack.
pub fn pack_name(pack: &Pack) -> Option<String> {
    pack.root.origin().map(|path| path.display().to_string())
}

/// Whoever has a file for none of the bundled exercises wants their course's, not another name.
pub fn asking_for_a_pack(error: Error, pack: &Pack) -> Error {
    match error {
        Error::Refused(Problem::NothingToGrade { path, .. }) if pack_name(pack).is_none() => {
            Error::Refused(Problem::NoPack { path })
        }
        other => other,
    }
}

/// Starts a page whose first line names the pack, and the seed if there is one.
pub fn page_about(context: &Context, pack: &Pack, seed: Option<u64>) -> Page {
    let path = pack_name(pack);
    let selectors = &context.options.exercises;
    let ids = pack.ids();
    let are_all_folders = !selectors.is_empty() && !selectors.iter().any(|it| ids.contains(it));
    let info = PackInfo {
        none: path.is_none() && are_all_folders,
        path,
        seed,
        ..PackInfo::default()
    };
    let mut page = context.view.page();
    terminal::pack_line(&mut page, &context.view, &info);
    page
}

/// Starts the engine for a command that is given no student's work.
pub fn start_engine_for_the_author(context: &Context, pack: &Pack) -> Result<Engine> {
    start_engine(context, pack, &[], Details::First)
}

/// Starts the engine, and checks its confinement. `private_paths` are what no program may read,
/// beyond the pack: the submissions and their results.
pub fn start_engine(
    context: &Context,
    pack: &Pack,
    private_paths: &[&Path],
    details: Details,
) -> Result<Engine> {
    let options = &context.options;
    for path in &options.allow_read {
        require_existing(path)?;
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let prebuilt = pack.root.on_disk().map(|root| root.join("prebuilt"));
    let engine = Engine::new(Settings {
        jobs: options.jobs.map_or(cores, usize::from),
        seed: options.seed,
        cache: if options.no_cache {
            None
        } else {
            default_cache()
        },
        prebuilt: prebuilt.filter(|folder| folder.is_dir()),
        python: options.python.clone(),
        warm: !options.no_warm,
        sandbox: options.sandbox,
        readable: options.allow_read.clone(),
        secrets: secrets(context, pack, private_paths),
        details: details.count(),
        clues: match details {
            Details::First => Clues::Off,
            _ if options.show_hidden => Clues::All,
            _ => Clues::Public,
        },
        progress: context.console.progress_listener(),
    })?;
    check_confinement(context, &engine, details)?;
    Ok(engine)
}

pub fn require_existing(path: &Path) -> Result<()> {
    if !path.exists() {
        let path = path.display().to_string();
        return Err(Error::Refused(Problem::NoSuchPath { path }));
    }
    Ok(())
}

/// Lists the folders that may hold answers, or other students' work.
fn secrets(context: &Context, pack: &Pack, private_paths: &[&Path]) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for mut path in private_paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
    {
        // Beside one student's file there may be another's.
        if !path.is_dir() {
            path.pop();
        }
        folders.push(path);
    }
    let optional_folders = [
        pack.root.origin().cloned(),
        default_cache(),
        env::home_dir(),
        env::current_dir().ok(),
    ];
    folders.extend(optional_folders.into_iter().flatten());
    folders.extend(context.options.exercises.iter().map(PathBuf::from));
    folders
}

/// Warns of each missing layer of confinement, or fails under `--sandbox require`.
fn check_confinement(context: &Context, engine: &Engine, details: Details) -> Result<()> {
    let missing = engine.sandbox().missing();
    if missing.is_empty() {
        return Ok(());
    }
    let reasons = missing
        .iter()
        .filter_map(|layer| {
            let reason = layer.state.as_ref().err()?;
            Some(format!("{} is missing ({reason})", layer.name))
        })
        .join(" and ");
    match context.options.sandbox {
        Mode::Require => return Err(Error::machine(format!("--sandbox require, but {reasons}"))),
        // Where nothing can be done about it, a student is not told at each grading, but whoever
        // grades a class is.
        Mode::Auto if !cfg!(target_os = "linux") => {
            if matches!(details, Details::Few) {
                context.console.warn(
                    "programs are limited but not confined: they can read and change your files. \
                     Grade on Linux if you do not trust them.",
                );
            }
        }
        Mode::Auto => context.console.warn(&format!(
            "programs are not fully confined: {reasons}. See `gabarito doctor`."
        )),
        Mode::Off => {}
    }
    Ok(())
}
