//! `gabarito report`.

use super::{Context, Exit, results::Results};
use crate::model::{Error, Result};
use crate::report::merge;
use std::path::PathBuf;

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
        let read = |path: &PathBuf| {
            let (name, bytes) = (
                path.display().to_string(),
                std::fs::read(path).map_err(|error| Error::read(path, error))?,
            );
            merge::parse(&name, &bytes).map(|report| (name, report))
        };
        let report = merge::merge(self.saved.iter().map(read).collect::<Result<_>>()?)?;
        let exercises = report
            .submissions
            .iter()
            .take(1)
            .flat_map(|submission| &submission.exercises);
        let worksheet = self
            .results
            .worksheet(exercises.map(|exercise| (&exercise.id, exercise.title.as_ref())))?;
        self.results.publish(context, report, worksheet)
    }
}
