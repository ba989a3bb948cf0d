//! `gabarito init`.

use super::{Context, Exit, output::write_file};
use crate::model::{Error, Files, Result};
use crate::pack::{self, Pack};
use std::path::{Path, PathBuf};

/// Start a pack
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gabarito init course && cd course && gabarito new sum\n  gabarito init playground --examples"
)]
pub struct Args {
    /// The folder to make; it may exist already
    dir: PathBuf,
    /// Copy the six bundled exercises into it
    #[arg(long)]
    examples: bool,
}

/// Writes all of the files, or none if that would replace any.
pub fn create(root: &Path, files: &Files) -> Result<()> {
    if let Some(taken) = files
        .keys()
        .map(|name| root.join(name))
        .find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Error::Usage(format!(
            "{} exists already, so nothing was written",
            taken.display()
        )));
    }
    files
        .iter()
        .try_for_each(|(name, data)| write_file(&root.join(name), data))
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.wants_json()?;
        let mut files = Files::from([("exercise.schema.json".into(), pack::schema().into())]);
        for folder in ["cases", "reference"] {
            // Keeps git from changing line ends, and the folder in the repository while it is empty.
            files.insert(format!("{folder}/.gitattributes"), "* -text\n".into());
            if self.examples {
                files.extend(
                    Pack::bundled()
                        .join(folder)
                        .files()?
                        .into_iter()
                        .map(|(name, data)| (format!("{folder}/{name}"), data)),
                );
            }
        }
        create(&self.dir, &files)?;
        let next = if self.examples {
            "gabarito check"
        } else {
            "gabarito new ID"
        };
        context.answer(
            || {
                format!(
                    "Started a pack in {}. Go there and run `{next}`.\n",
                    self.dir.display()
                )
            },
            || serde_json::json!({ "format": 1, "pack": self.dir }),
        )?;
        Ok(Exit::Done)
    }
}
