//! `gabarito new`: writes a small exercise that works, for the author to make their own.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::{open_pack, start_engine_for_the_author},
};
use crate::disk::write_new_files;
use crate::engine::author::{bless, store};
use crate::model::{Error, Files, Result};
use crate::pack::{
    self,
    scaffold::{self, ReferenceLanguage, Shape},
};
use serde_json::json;
use std::slice;

/// Add an exercise to the pack, with a reference and its goldens
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito new sum                          a program, with a Python reference
  gabarito new median --function
  gabarito new median --function --reference c")]
pub struct Args {
    /// Its id, which is also the name of the student's file
    id: String,
    /// Grade a function, in place of a program's output
    #[arg(long)]
    function: bool,
    /// The language of the reference
    #[arg(long, value_name = "LANGUAGE", default_value = "python")]
    reference: ReferenceLanguage,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        let files = self.write_exercise(context)?;
        self.write_goldens(context)?;

        let names = Vec::from_iter(files.keys());
        let mut text = String::from("Wrote, and blessed:\n");
        for name in &names {
            text += &format!("  {name}\n");
        }
        text += "Make them yours, then run `gabarito bless` and `gabarito check`.\n";
        form.print(context, &text, &json!({ "format": 1, "files": names }))?;
        Ok(Exit::Done)
    }

    fn write_exercise(&self, context: &Context) -> Result<Files> {
        let id = &self.id;
        if !pack::is_id(id) {
            let message = format!("`{id}` cannot be an id: use letters, digits, `-` and `_`");
            return Err(Error::Usage(message));
        }
        let pack = open_pack(context, None)?;
        let Some(root) = pack.root.on_disk() else {
            return Err(Error::usage(
                "there is no pack here: start one with `gabarito init DIR`, or name it with --pack",
            ));
        };
        if root.join("cases").join(id).exists() {
            return Err(Error::Usage(format!("the pack has `{id}` already")));
        }
        let shape = if self.function {
            Shape::Function
        } else {
            Shape::Program
        };
        let files = scaffold::exercise(id, shape, self.reference);
        write_new_files(root, &files)?;
        Ok(files)
    }

    /// Blesses the new exercise. Opens the pack again, so that it has the new reference.
    fn write_goldens(&self, context: &Context) -> Result<()> {
        let pack = open_pack(context, None)?;
        let engine = start_engine_for_the_author(context, &pack)?;
        let exercise = pack.exercises(slice::from_ref(&self.id))?.remove(0);
        store(&[bless(&engine, exercise)?])
    }
}
