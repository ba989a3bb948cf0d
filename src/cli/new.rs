//! `gabarito new`.

use super::{Context, Exit, bless, init::create};
use crate::model::{Error, Result};
use crate::pack::{self, scaffold};

/// Add an exercise to the pack, with a reference and its goldens
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito new sum                          a program, with a Python reference
  gabarito new median --function
  gabarito new median --function --reference rust")]
pub struct Args {
    /// Its id, which is also the name of the student's file
    id: String,
    /// Grade a function, in place of a program's output
    #[arg(long)]
    function: bool,
    /// The language of the reference
    #[arg(long, value_name = "LANGUAGE", default_value = "python")]
    reference: scaffold::ReferenceLanguage,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.wants_json()?;
        if !pack::is_id(&self.id) {
            return Err(Error::Usage(format!(
                "`{}` cannot be an id: use letters, digits, `-` and `_`",
                self.id
            )));
        }
        let pack = context.pack(None)?;
        let root = pack.root.on_disk().ok_or(Error::Usage(
            "there is no pack here: start one with `gabarito init DIR`, or name it with --pack"
                .into(),
        ))?;
        if root.join("cases").join(&self.id).exists() {
            return Err(Error::Usage(format!("the pack has `{}` already", self.id)));
        }
        let shape = if self.function {
            scaffold::Shape::Function
        } else {
            scaffold::Shape::Program
        };
        let files = scaffold::exercise(&self.id, shape, self.reference);
        create(root, &files)?;
        let pack = context.pack(None)?;
        let blessing = context
            .engine(&pack, &[], 1)?
            .bless(pack.exercises(&[self.id])?.remove(0))?;
        bless::store([(&blessing, &blessing.goldens)].into_iter())?;
        let listed: String = files.keys().map(|name| format!("  {name}\n")).collect();
        let text = || {
            format!(
                "Wrote, and blessed:\n{listed}Make them yours, then run `gabarito bless` and `gabarito check`.\n"
            )
        };
        context
            .answer(
                text,
                || serde_json::json!({ "format": 1, "files": Vec::from_iter(files.keys()) }),
            )
            .map(|()| Exit::Done)
    }
}
