//! `gabarito bless`: works out the goldens, and then writes them, checks them or asks about each.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    review::{require_terminal, review},
    setup::{Details, open_pack, page_about, start_engine},
};
use crate::engine::author::{Blessing, bless, regrades, store};
use crate::model::{Error, Exercise, Result};
use crate::pack::Pack;
use crate::report::{
    Tone,
    authoring::bless::{as_json, draw_changes, draw_regrades, summary},
};
use crate::submission::Roster;
use std::path::PathBuf;

/// Record the goldens again from the reference, or only verify them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito bless                  record every exercise of the pack
  gabarito bless -e hitbox
  gabarito bless --check          write nothing; exit with 1 if a golden would change
  gabarito bless --review --against submissions/")]
pub struct Args {
    /// Write nothing, and show what would change
    #[arg(long, group = "careful")]
    check: bool,
    /// Show each changed golden, to accept, reject or skip with one key
    #[arg(long, group = "careful")]
    review: bool,
    /// With --check or --review, say whose grades in this class would change
    #[arg(long, value_name = "SUBMISSIONS", requires = "careful")]
    against: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        self.check_options(context)?;
        let against = self.against.as_deref();
        let pack = open_pack(context, against)?;
        let exercises = self.exercises(context, &pack)?;
        let roster = self.roster(&pack, &exercises)?;
        let engine = start_engine(context, &pack, against.as_slice(), Details::First)?;

        let blessings = Error::gather(exercises.into_iter().map(|it| bless(&engine, it)))?;
        let has_changes = !blessings.iter().all(Blessing::is_current);
        for blessing in &blessings {
            let found = if self.check {
                blessing.bare_objects_in_force()
            } else {
                blessing.bare_objects()
            };
            context.warn_of_bare_objects(found.as_ref());
        }
        let regrades = match &roster {
            Some(roster) => Some(regrades(&engine, &pack, roster, &blessings)?),
            None => None,
        };

        let mut page = page_about(context, &pack, None);
        if self.check {
            draw_changes(&mut page, &context.view, &blessings);
        }
        if let Some(regrades) = &regrades {
            draw_regrades(&mut page, regrades);
        }
        if self.review && has_changes {
            context.console.print(&page.ansi())?;
            return review(context, &blessings);
        }
        if !self.check {
            store(&blessings)?;
        }

        for blessing in &blessings {
            page.say(Tone::Plain, &summary(blessing));
        }
        let is_left_stale = self.check && blessings.iter().any(Blessing::is_stale);
        if is_left_stale {
            page.say(
                Tone::Bad,
                "The goldens are stale. Run `gabarito bless` to record them.",
            );
        }
        let is_written = !self.check;
        let data = as_json(&blessings, regrades.as_ref(), is_written);
        form.print(context, &page.ansi(), &data)?;
        Ok(Exit::fell_short_if(is_left_stale))
    }

    fn check_options(&self, context: &Context) -> Result<()> {
        if context.options.seed.is_some() {
            return Err(Error::usage(
                "goldens are recorded with the exercise's own seed: set `seed` in exercise.toml",
            ));
        }
        if self.review {
            require_terminal()?;
        }
        Ok(())
    }

    fn exercises(&self, context: &Context, pack: &Pack) -> Result<Vec<Exercise>> {
        let exercises = pack.exercises(&context.options.exercises)?;
        let has_bundled = exercises.iter().any(|exercise| exercise.folder.is_none());
        if has_bundled && !self.check {
            return Err(Error::usage(
                "the bundled pack cannot be changed, nor can a zip: name your own folder with --pack",
            ));
        }
        Ok(exercises)
    }

    /// Opens the class that `--against` names, if it is given.
    fn roster(&self, pack: &Pack, exercises: &[Exercise]) -> Result<Option<Roster>> {
        let Some(path) = &self.against else {
            return Ok(None);
        };
        Roster::open(path, exercises, &pack.own_folders(exercises)).map(Some)
    }
}
