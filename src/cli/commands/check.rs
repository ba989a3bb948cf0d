//! `gabarito check`: proves each exercise of a pack, and lists what there is to mend.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, page_about, start_engine_for_the_author},
};
use crate::engine::author::{Depth, check};
use crate::model::{Error, Result};
use crate::report::authoring::check::{as_json, as_text};

/// Prove a pack: its references, goldens and samples, and with --mutants the strength of its cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito check
  gabarito check -e hitbox --mutants")]
pub struct Args {
    /// Make small changes to each reference, and show those that keep full marks
    #[arg(long)]
    mutants: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let pack = open_pack(context, None)?;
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
        let engine = start_engine_for_the_author(context, &pack)?;

        let depth = if self.mutants {
            Depth::WithMutants
        } else {
            Depth::Usual
        };
        let mut checks = Vec::new();
        for (exercise, samples) in exercises.into_iter().zip(&samples) {
            checks.push(check(&engine, exercise, samples, depth)?);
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
