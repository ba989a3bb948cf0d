//! `gabarito init`: makes the folders of a new pack.

use crate::cli::{context::Context, exit::Exit, publish::OutputForm};
use crate::disk::write_new_files;
use crate::model::{Files, Result, prefixed};
use crate::pack::{Pack, scaffold::empty_pack};
use serde_json::json;
use std::path::PathBuf;

/// Start a pack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito init course && cd course && gabarito new sum
  gabarito init playground --examples")]
pub struct Args {
    /// The folder to make; it may exist already
    dir: PathBuf,
    /// Copy the six bundled exercises into it
    #[arg(long)]
    examples: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        write_new_files(&self.dir, &self.files()?)?;

        let next = if self.examples {
            "gabarito check"
        } else {
            "gabarito new ID"
        };
        let text = format!(
            "Started a pack in {}. Go there and run `{next}`.\n",
            self.dir.display()
        );
        form.print(context, &text, &json!({ "format": 1, "pack": self.dir }))?;
        Ok(Exit::Done)
    }

    fn files(&self) -> Result<Files> {
        let mut files = empty_pack();
        if self.examples {
            for folder in ["cases", "reference"] {
                let bundled = Pack::bundled().join(folder).files()?;
                files.extend(prefixed(bundled, &format!("{folder}/")));
            }
        }
        Ok(files)
    }
}
