//! `gabarito list`.

use super::{Context, Exit, context::pack_name};
use crate::model::Result;
use crate::report::statement;
use serde_json::json;

/// List the exercises of the pack
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gabarito list\n  gabarito list --pack ../course --format json"
)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (pack, view) = (context.pack(None)?, &context.view);
        let exercises = pack.exercises(&context.options.exercises)?;
        let mut page = context.page_of(&pack, None);
        statement::list(&mut page, view, &exercises);
        let summaries = exercises
            .iter()
            .map(|exercise| statement::summary(view, exercise));
        context.answer(|| page.ansi(), || json!({ "format": 1, "pack": pack_name(&pack), "exercises": Vec::from_iter(summaries) }))?;
        Ok(Exit::Done)
    }
}
