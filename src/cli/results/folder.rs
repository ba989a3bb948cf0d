//! Where things are in a folder of results, and what it remembers in `.gabarito/`.

use super::marks_file::MarksFile;
use crate::class::SavedReport;
use crate::disk::write_file;
use crate::model::{Error, Lang, Report, Result};
use crate::report::json;
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

pub const REPORT: &str = "report.json";
pub const GRADES: &str = "grades.csv";
pub const PAGE: &str = "index.html";
pub const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
pub const MARKS: &str = "marks.toml";
const SETTINGS: &str = "settings.json";

#[derive(Clone)]
pub struct Folder(pub PathBuf);

/// The options that the folder was written with, so that `mark` writes it in the same way.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub lang: Lang,
    pub semicolons: bool,
    /// The marks, where they are not the folder's own.
    pub marks: Option<PathBuf>,
    pub worksheet: Option<WorksheetSettings>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WorksheetSettings {
    /// The name of the filled copy.
    pub name: String,
    pub column: Option<String>,
}

/// Keeps other commands of ours out until it is dropped. It is empty where files cannot be locked.
pub struct Lock {
    _file: Option<File>,
}

impl Folder {
    /// Returns the folder of results that a saved report is in, if it is in one.
    pub fn holding(report: &Path) -> Option<Folder> {
        let folder = report.parent().filter(|_| report.ends_with(REPORT))?;
        Some(Folder(folder.into()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Returns the path of a file that is only for gabarito.
    pub fn private(&self, name: &str) -> PathBuf {
        self.0.join(".gabarito").join(name)
    }

    pub fn report_path(&self) -> PathBuf {
        self.path(REPORT)
    }

    pub fn report(&self) -> Result<Report> {
        let path = self.report_path();
        let bytes = fs::read(&path).map_err(|error| Error::read(&path, error))?;
        Ok(SavedReport::parse(&path.display().to_string(), &bytes)?.report)
    }

    pub fn own_marks(&self) -> MarksFile {
        MarksFile(self.path(MARKS))
    }

    /// Returns the marks that the folder was last written with.
    pub fn marks(&self) -> MarksFile {
        let elsewhere = self.settings().and_then(|settings| settings.marks);
        elsewhere.map_or(self.own_marks(), MarksFile)
    }

    /// Returns `None` for a folder that an earlier release wrote.
    pub fn settings(&self) -> Option<Settings> {
        serde_json::from_slice(&fs::read(self.private(SETTINGS)).ok()?).ok()
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        write_file(&self.private(SETTINGS), json::text(settings).as_bytes())
    }

    /// Waits until no one else is writing the outputs.
    pub fn lock_outputs(&self) -> Lock {
        self.lock("outputs.lock")
    }

    /// Returns `None` while someone is writing the outputs.
    pub fn try_lock_outputs(&self) -> Option<Lock> {
        let file = self.lock_file("outputs.lock");
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Lock { _file: file }),
        }
    }

    /// Waits until no other `mark` is changing the marks.
    pub fn lock_marks(&self) -> Lock {
        self.lock("marks.lock")
    }

    fn lock(&self, name: &str) -> Lock {
        let file = self.lock_file(name);
        Lock {
            _file: file.filter(|file| file.lock().is_ok()),
        }
    }

    fn lock_file(&self, name: &str) -> Option<File> {
        let path = self.private(name);
        fs::create_dir_all(path.parent()?).ok()?;
        File::options().create(true).append(true).open(path).ok()
    }
}
