//! `gabarito grade`.

use super::{Context, Exit, context::pack_name};
use crate::engine::{Engine, Suite};
use crate::model::{Error, Exercise, Problem, Report, Result};
use crate::pack::Pack;
use crate::report::say;
use crate::submission::Submission;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// Score a submission: print its points, and the first failure of each criterion
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito grade hitbox.py
  gabarito grade hitbox.py --watch
  gabarito grade entrega.zip --lang pt
  gabarito grade sum.c -e tests/             a folder of NAME.in and NAME.out
  gabarito grade . --pack ../course --all --min-score 6 --report json=report.json")]
pub struct Args {
    /// A file, notebook, folder or archive
    submission: PathBuf,
    /// Count every exercise of the pack, even those with no file
    #[arg(long)]
    all: bool,
    /// Grade again whenever the submission is saved
    #[arg(long)]
    watch: bool,
}

/// A submission with the exercises that it is to be graded on.
pub struct Sitting {
    pub pack: Pack,
    pub engine: Engine,
    pub submission: Submission,
    pub suites: Vec<Suite>,
    absent: Vec<String>,
    path: PathBuf,
}

/// The folders that hold the cases, which are no part of a submission that surrounds them.
pub fn excluded(pack: &Pack, exercises: &[Exercise]) -> Vec<PathBuf> {
    let root = pack
        .root
        .on_disk()
        .into_iter()
        .flat_map(|root| [root.clone(), root.join("cases"), root.join("reference")]);
    root.chain(
        exercises
            .iter()
            .filter_map(|exercise| exercise.folder.clone()),
    )
    .filter_map(|path| path.canonicalize().ok())
    .collect()
}

pub fn nothing_to_grade(path: &Path, exercises: &[Exercise]) -> Error {
    let wanted = exercises
        .iter()
        .flat_map(|exercise| exercise.file_names.first())
        .cloned()
        .collect::<Vec<_>>()
        .join(", ");
    Error::Refused(Problem::NothingToGrade {
        path: path.display().to_string(),
        wanted,
    })
}

impl Sitting {
    pub fn open(context: &Context, path: &Path, all: bool) -> Result<Sitting> {
        let (sitting, exercises) = Sitting::choose(context, path, all)?;
        Ok(Sitting {
            suites: sitting.engine.suites(exercises)?,
            ..sitting
        })
    }

    /// Stops short of making the cases.
    pub fn choose(context: &Context, path: &Path, all: bool) -> Result<(Sitting, Vec<Exercise>)> {
        if !path.exists() {
            return Err(Error::Refused(Problem::NoSuchPath {
                path: path.display().to_string(),
            }));
        }
        let pack = context.pack(Some(path))?;
        let exercises = pack.exercises(&context.options.exercises)?;
        let engine = context.engine(&pack, &[path], usize::MAX)?;
        let submission =
            Submission::read(path, &exercises[0].languages, &excluded(&pack, &exercises));
        let mut answered = engine.answered(&exercises, 1, |_| submission.clone())?;
        // What cannot be read may hold any exercise, and gets its reason in each.
        let is_unknown = submission.obstacle.is_some() && !answered.contains(&1);
        if all || is_unknown || !context.options.exercises.is_empty() {
            answered.fill(1);
        } else if !answered.contains(&1) {
            return Err(nothing_to_grade(path, &exercises));
        }
        let (chosen, absent): (Vec<_>, Vec<_>) = exercises
            .into_iter()
            .zip(answered)
            .partition(|(_, count)| *count > 0);
        let absent = absent
            .into_iter()
            .map(|(exercise, _)| exercise.id)
            .collect();
        let sitting = Sitting {
            pack,
            engine,
            submission,
            suites: Vec::new(),
            absent,
            path: path.into(),
        };
        Ok((
            sitting,
            chosen.into_iter().map(|(exercise, _)| exercise).collect(),
        ))
    }

    pub fn grade(&self) -> Result<Report> {
        let mut graded = self
            .engine
            .grade(&self.suites, 1, |_| self.submission.clone())?;
        let real = if self.path.file_name().is_some() {
            self.path.clone()
        } else {
            self.path.canonicalize().unwrap_or_default()
        };
        for submission in &mut graded {
            submission.name = real
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
            submission.path = Some(self.path.display().to_string());
            submission.absent.clone_from(&self.absent);
        }
        Ok(self
            .engine
            .report(pack_name(&self.pack), &self.suites, graded))
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        if !self.watch {
            return self.once(context);
        }
        let pack = context.pack(Some(&self.submission))?;
        let (languages, excluded) = (pack.languages(), excluded(&pack, &[]));
        let look = || Submission::read(&self.submission, &languages, &excluded);
        crate::sandbox::catch_interrupts().map_err(Error::machine)?;
        let mut graded = None;
        while !crate::model::interrupted() {
            let seen = Some(look());
            std::thread::sleep(Duration::from_millis(100));
            // An editor may save in several steps, so it has to be seen twice alike.
            if seen != graded && seen == Some(look()) {
                graded = seen;
                context.clear_screen();
                match self.once(context) {
                    Err(Error::Interrupted) => break,
                    Err(error) => context.complain(&error),
                    Ok(_) => {}
                }
                context.note(&say!(
                    context.view.words,
                    "watching",
                    path = self.submission.display()
                ));
            }
        }
        Err(Error::Interrupted)
    }

    fn once(&self, context: &Context) -> Result<Exit> {
        let mut report = Sitting::open(context, &self.submission, self.all)?.grade()?;
        context.publish(&mut report, &context.view)?;
        Ok(context.exit_for(&report, true))
    }
}
