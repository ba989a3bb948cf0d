//! `gabarito grade`: one student's points, once or whenever they save.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::publish,
    setup::open_pack,
    sitting::{Counted, Sitting},
};
use crate::engine::cases::bare_objects;
use crate::model::{Error, Result, interrupted};
use crate::report::say;
use crate::sandbox::catch_interrupts;
use crate::submission::Submission;
use std::{path::PathBuf, thread, time::Duration};

/// How often `--watch` looks at the submission.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Score a submission: print its points, and the first failure of each criterion
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito grade hitbox.py
  gabarito grade hitbox.py --watch
  gabarito grade hitbox.py --explain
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
    /// Also search for the smallest failing input, and for the line to look at
    #[arg(long)]
    explain: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        if self.watch {
            return self.grade_on_each_save(context);
        }
        self.grade_once(context)
    }

    fn grade_once(&self, context: &Context) -> Result<Exit> {
        let counted = if self.all {
            Counted::All
        } else {
            Counted::HandedIn
        };
        let sitting = Sitting::open(context, &self.submission, counted)?;
        let exercises = sitting.prepare()?;
        for ready in &exercises {
            context.warn_of_bare_objects(bare_objects(ready).as_ref());
        }
        let mut report = sitting.grade(&exercises)?;
        if self.explain {
            sitting.explain(&exercises, &mut report)?;
        }
        publish(context, &mut report, &context.view)?;
        Ok(Exit::for_one_student(&report, context.options.min_score))
    }

    /// Grades the submission whenever it changes, until Ctrl-C.
    fn grade_on_each_save(&self, context: &Context) -> Result<Exit> {
        let path = &self.submission;
        let pack = open_pack(context, Some(path))?;
        let languages = pack.languages();
        let pack_folders = pack.own_folders(&[]);
        catch_interrupts().map_err(Error::machine)?;

        let mut last_graded = None;
        while !interrupted() {
            let snapshot = Submission::read(path, &languages, &pack_folders);
            thread::sleep(WATCH_INTERVAL);
            if last_graded.as_ref() == Some(&snapshot) {
                continue;
            }
            // An editor may save in several steps, so two readings in a row have to agree.
            if snapshot != Submission::read(path, &languages, &pack_folders) {
                continue;
            }
            last_graded = Some(snapshot);
            context.console.clear_screen();
            match self.grade_once(context) {
                Ok(_) => {}
                Err(Error::Interrupted) => break,
                Err(error) => context.complain(&error),
            }
            let watching = say!(context.view.words, "watching", path = path.display());
            context.console.note(&watching);
        }
        Err(Error::Interrupted)
    }
}
