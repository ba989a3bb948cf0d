//! The options that `class` and `report` share.

use super::{folder::Folder, marks_file::MarksFile, worksheet::WorksheetFile};
use crate::cli::setup::require_existing;
use crate::model::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Results {
    /// Where to write report.json, grades.csv, index.html and feedback/
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Your marks, comments and deadlines [default: marks.toml under --out]
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// A Moodle worksheet or Canvas gradebook to fill in; the copy goes under --out
    #[arg(long, value_name = "FILE", requires = "out")]
    worksheet: Option<PathBuf>,
    /// The worksheet's column for the grade, where that is not clear
    #[arg(long, value_name = "NAME", requires = "worksheet")]
    column: Option<String>,
}

impl Results {
    pub fn folder(&self) -> Option<Folder> {
        self.out.clone().map(Folder)
    }

    /// Returns the marks of `--marks`, or else those under `--out` if there are any.
    pub fn marks(&self) -> Result<Option<MarksFile>> {
        if let Some(path) = &self.marks {
            require_existing(path)?;
            return Ok(Some(MarksFile(path.clone())));
        }
        let own = self.folder().map(|folder| folder.own_marks());
        Ok(own.filter(MarksFile::exists))
    }

    /// Reads the worksheet. `titles` are those that its assignment may have.
    pub fn worksheet(&self, titles: &[String]) -> Result<Option<WorksheetFile>> {
        let Some((path, folder)) = self.worksheet.as_ref().zip(self.folder()) else {
            return Ok(None);
        };
        WorksheetFile::given(path, self.column.clone(), titles, &folder).map(Some)
    }
}
