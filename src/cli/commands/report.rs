//! `gabarito report`: merges saved reports, and writes them out again without grading anything.

use crate::class::{self, SavedReport, titles_in};
use crate::cli::{
    context::Context,
    exit::Exit,
    results::{Folder, MarksFile, MarksToApply, Results, publish_results},
};
use crate::model::{Error, Result};
use itertools::Itertools;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Render saved reports again, in any format; shards, or a term's assignments, are merged
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito report results/report.json --out results          after editing results/marks.toml
  gabarito report results/report.json --format csv --lang pt
  gabarito report shard-*/report.json --out results --worksheet Notas.csv
  gabarito report week-*/report.json --out term")]
pub struct Args {
    /// Reports that `class` or `grade` wrote as JSON
    #[arg(required = true, value_name = "REPORT.json")]
    saved: Vec<PathBuf>,
    #[command(flatten)]
    results: Results,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let marks = self.results.marks()?.or_else(|| self.marks_of_them_all());
        let mut all = Vec::new();
        for path in &self.saved {
            let bytes = fs::read(path).map_err(|error| Error::read(path, error))?;
            let mut saved = SavedReport::parse(&path.display().to_string(), &bytes)?;
            if let Some(own) = marks_beside(path).filter(|_| marks.is_none()) {
                class::apply_marks(&mut saved.report, &own.read()?)?;
            }
            all.push(saved);
        }
        let report = class::merge(all)?;
        let worksheet = self.results.worksheet(&titles_in(&report))?;
        let marks = marks.map_or(MarksToApply::AsSaved, MarksToApply::File);
        publish_results(context, self.results.folder(), report, marks, worksheet)
    }

    /// Returns the marks of the reports' own folders, if those all have the same.
    fn marks_of_them_all(&self) -> Option<MarksFile> {
        let files: Vec<MarksFile> = self
            .saved
            .iter()
            .map(|it| marks_beside(it))
            .collect::<Option<_>>()?;
        files
            .into_iter()
            .unique_by(MarksFile::real_path)
            .exactly_one()
            .ok()
    }
}

fn marks_beside(report: &Path) -> Option<MarksFile> {
    Some(Folder::holding(report)?.marks()).filter(MarksFile::exists)
}
