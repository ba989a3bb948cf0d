//! `gabarito check`: proves each exercise of a pack, and lists what there is to mend.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{Details, open_pack, page_about, start_engine},
};
use crate::engine::author::{Depth, audit, check};
use crate::engine::cases::prepare;
use crate::model::{Error, Result};
use crate::report::authoring::check::{as_json, as_text};
use crate::submission::Roster;
use std::path::PathBuf;

/// Prove a pack: its references, goldens and samples, and with --mutants the strength of its cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito check
  gabarito check -e hitbox --mutants
  gabarito check -e hitbox --against submissions/")]
pub struct Args {
    /// Make small changes to each reference, and show those that keep full marks
    #[arg(long)]
    mutants: bool,
    /// Search a class's full-marks submissions for bugs, and propose the cases that expose them
    #[arg(long, value_name = "SUBMISSIONS")]
    against: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let pack = open_pack(context, self.against.as_deref())?;
        let form = OutputForm::chosen(&context.options)?;
        let selectors = &context.options.exercises;
        if pack.ids().is_empty() && selectors.is_empty() {
            context
                .console
                .note("this pack has no exercise yet; add one with `gabarito new ID`");
            return Ok(Exit::Done);
        }
        let exercises = pack.exercises(selectors)?;
        let samples = Error::gather(exercises.iter().map(|exercise| pack.samples(exercise)))?;
        let roster = match &self.against {
            Some(path) => Some(Roster::open(
                path,
                &exercises,
                &pack.own_folders(&exercises),
            )?),
            None => None,
        };
        let private_paths = Vec::from_iter(self.against.as_deref());
        let engine = start_engine(context, &pack, &private_paths, Details::First)?;

        let depth = if self.mutants {
            Depth::WithMutants
        } else {
            Depth::Usual
        };
        let mut checks = Vec::new();
        for (exercise, samples) in exercises.iter().cloned().zip(&samples) {
            checks.push(check(&engine, exercise, samples, depth)?);
        }

        if let Some(roster) = &roster {
            let audits = audit(&engine, &prepare(&engine, exercises)?, roster)?;
            for (check, audit) in checks.iter_mut().zip(audits) {
                check.audit = Some(audit);
            }
        }
        for check in &checks {
            context.warn_of_bare_objects(check.bare_objects.as_ref());
            for name in &check.untried {
                let id = &check.id;
                let text = format!("`{id}`: {name} was not tried, for want of its compiler");
                context.console.warn(&text);
            }
        }
        let text = page_about(context, &pack, None).ansi() + &as_text(&checks, &context.view);
        form.print(context, &text, &as_json(&checks))?;
        Ok(Exit::fell_short_if(
            checks.iter().any(|it| it.mistake_count() > 0),
        ))
    }
}
