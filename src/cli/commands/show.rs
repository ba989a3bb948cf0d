//! `gabarito show`: what a student needs to know of an exercise before writing it.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, pack_name, page_about, start_engine_for_the_author},
};
use crate::engine::cases::{from_goldens, prepare};
use crate::engine::grade::ReadyExercise;
use crate::model::{Error, Result};
use crate::pack::Pack;
use crate::report::statement::{self, ExampleChoice};
use serde_json::json;

/// Show an exercise: its statement, rubric and public examples
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito show hitbox
  gabarito show lecker --lang pt
  gabarito show hitbox --all")]
pub struct Args {
    /// The exercise; -e does as well
    #[arg(value_name = "ID_OR_PATH")]
    id: Option<String>,
    /// Show every public case, not only the first two of each criterion
    #[arg(long)]
    all: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let options = &context.options;
        let form = OutputForm::chosen(options)?;
        let view = context.full_view();
        let pack = open_pack(context, None)?;

        let choice = ExampleChoice {
            all: self.all,
            with_hidden: options.show_hidden,
        };
        let mut page = page_about(context, &pack, options.seed);
        let mut details = Vec::new();
        for ReadyExercise { exercise, cases } in self.exercises(context, &pack)? {
            statement::show(&mut page, &view, &exercise, &cases, choice);
            details.push(statement::details(&view, &exercise, &cases, choice));
        }
        let data = json!({ "format": 1, "pack": pack_name(&pack), "exercises": details });
        form.print(context, &page.ansi(), &data)?;
        Ok(Exit::Done)
    }

    fn exercises(&self, context: &Context, pack: &Pack) -> Result<Vec<ReadyExercise>> {
        let mut selectors = Vec::from_iter(self.id.clone());
        selectors.extend_from_slice(&context.options.exercises);
        let ids = pack.ids();
        if selectors.is_empty() && ids.len() > 1 {
            return Err(Error::Usage(format!(
                "name the exercise to show: {}",
                ids.join(", ")
            )));
        }
        let exercises = pack.exercises(&selectors)?;
        // Only new draws need anything to be run.
        if context.options.seed.is_none() {
            return Error::gather(exercises.into_iter().map(from_goldens));
        }
        prepare(&start_engine_for_the_author(context, pack)?, exercises)
    }
}
