//! `gabarito list`: a line for each exercise of the pack.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, pack_name, page_about},
};
use crate::model::Result;
use crate::report::statement;
use serde_json::json;

/// List the exercises of the pack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito list
  gabarito list --pack ../course --format json")]
pub struct Args {}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        let view = &context.view;
        let pack = open_pack(context, None)?;
        let exercises = pack.exercises(&context.options.exercises)?;

        let mut page = page_about(context, &pack, None);
        statement::list(&mut page, view, &exercises);
        let summaries: Vec<_> = exercises
            .iter()
            .map(|it| statement::summary(view, it))
            .collect();
        let data = json!({ "format": 1, "pack": pack_name(&pack), "exercises": summaries });
        form.print(context, &page.ansi(), &data)?;
        Ok(Exit::Done)
    }
}
