//! `gabarito report`: merges saved reports, and writes them out again without grading anything.

use crate::class::{self, SavedReport};
use crate::cli::{context::Context, exit::Exit, results::Results};
use crate::model::{Error, Result};
use std::{fs, path::PathBuf};

/// Render saved reports again, in any format; several are merged
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito report results/report.json --format csv --lang pt
  gabarito report report.json --report junit=report.xml
  gabarito report shard-*/report.json --out results --worksheet Notas.csv")]
pub struct Args {
    /// Reports that `class` or `grade` wrote as JSON
    #[arg(required = true, value_name = "REPORT.json")]
    saved: Vec<PathBuf>,
    #[command(flatten)]
    results: Results,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let mut saved = Vec::new();
        for path in &self.saved {
            let bytes = fs::read(path).map_err(|error| Error::read(path, error))?;
            saved.push(SavedReport::parse(&path.display().to_string(), &bytes)?);
        }
        let report = class::merge(saved)?;

        // A class is graded on the same exercises throughout, so the first student's will do.
        let exercises = match report.submissions.first() {
            Some(first) => first.exercises.as_slice(),
            None => &[],
        };
        let titles = exercises.iter().map(|it| (&it.id, it.title.as_ref()));
        let worksheet = self.results.worksheet(titles)?;
        self.results.publish(context, report, worksheet)
    }
}
