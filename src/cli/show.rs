//! `gabarito show`.

use super::{Context, Exit, context::pack_name};
use crate::engine::Suite;
use crate::model::{Error, Result};
use crate::report::{View, statement};
use serde_json::json;

/// Show an exercise: its statement, rubric and public examples
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gabarito show hitbox\n  gabarito show lecker --lang pt\n  gabarito show hitbox --all"
)]
pub struct Args {
    /// The exercise; -e does as well
    #[arg(value_name = "ID_OR_PATH")]
    id: Option<String>,
    /// Show every public case, not only the first of each criterion
    #[arg(long)]
    all: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (pack, options) = (context.pack(None)?, &context.options);
        let wanted: Vec<String> = self.id.iter().chain(&options.exercises).cloned().collect();
        if wanted.is_empty() && pack.ids().len() > 1 {
            return Err(Error::Usage(format!(
                "name the exercise to show: {}",
                pack.ids().join(", ")
            )));
        }
        let exercises = pack.exercises(&wanted)?;
        let suites = match options.seed {
            Some(_) => context.engine(&pack, &[], 0)?.suites(exercises)?,
            None => Error::gather(exercises.into_iter().map(Suite::recorded))?,
        };
        let view = View {
            full: true,
            ..context.view.clone()
        };
        let mut page = context.page_of(&pack, options.seed);
        for suite in &suites {
            statement::show(
                &mut page,
                &view,
                &suite.exercise,
                &suite.cases,
                self.all,
                options.show_hidden,
            );
        }
        let details = suites.iter().map(|suite| {
            statement::details(&view, &suite.exercise, &suite.cases, options.show_hidden)
        });
        context.answer(|| page.ansi(), || json!({ "format": 1, "pack": pack_name(&pack), "exercises": Vec::from_iter(details) }))?;
        Ok(Exit::Done)
    }
}
