//! The teacher's worksheet, and its filled copy in the folder of results.
//!
//! The folder keeps the original, so that the copy follows every regrade and every mark.

use super::folder::{Folder, GRADES, MARKS, MOODLE_FEEDBACK, PAGE, REPORT, WorksheetSettings};
use crate::class::{Worksheet, titles_in};
use crate::disk::write_file;
use crate::model::{Error, Report, Result, lowercase_extension};
use crate::report::{Words, moodle_comment};
use std::{
    fs,
    path::{Path, PathBuf},
};

const ORIGINAL: &str = "worksheet";
/// The copy as we last wrote it, to tell whether the teacher has typed in it since.
const LAST_FILLED: &str = "worksheet-filled";
const OUR_FILES: [&str; 5] = [REPORT, GRADES, PAGE, MOODLE_FEEDBACK, MARKS];

pub struct WorksheetFile {
    pub worksheet: Worksheet,
    pub settings: WorksheetSettings,
    original: Vec<u8>,
    /// Where it was read from, if this command was given it.
    path: Option<PathBuf>,
}

/// What the teacher is told after the outputs are written.
#[derive(Default)]
pub struct Remarks {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl WorksheetFile {
    pub fn given(
        path: &Path,
        column: Option<String>,
        titles: &[String],
        folder: &Folder,
    ) -> Result<Self> {
        let original = fs::read(path).map_err(|error| Error::read(path, error))?;
        let worksheet = Worksheet::parse(&original, column.as_deref(), titles)
            .map_err(|cause| Error::usage(format!("cannot fill in {}: {cause}", path.display())))?;
        let name = name_of_copy(folder, path);
        Ok(WorksheetFile {
            worksheet,
            settings: WorksheetSettings { name, column },
            original,
            path: Some(path.into()),
        })
    }

    /// Returns the worksheet that the folder was last written with.
    pub fn kept(folder: &Folder, report: &Report) -> Option<Self> {
        let settings = folder.settings()?.worksheet?;
        let original = fs::read(folder.private(ORIGINAL)).ok()?;
        let worksheet = Worksheet::parse(&original, settings.column.as_deref(), &titles_in(report));
        Some(WorksheetFile {
            worksheet: worksheet.ok()?,
            settings,
            original,
            path: None,
        })
    }

    pub fn fill(
        &self,
        folder: &Folder,
        report: &Report,
        words: Words,
        remarks: &mut Remarks,
    ) -> Result<()> {
        let filled = self
            .worksheet
            .fill(&report.submissions, |it| moodle_comment(words, it));
        let path = folder.path(&self.settings.name);
        if fs::read(&path).is_ok_and(|old| old != filled.bytes) && !is_as_we_left_it(folder, &path)
        {
            remarks
                .warnings
                .push(set_aside(folder, &self.settings.name)?);
        }
        write_file(&folder.private(ORIGINAL), &self.original)?;
        write_file(&path, &filled.bytes)?;
        write_file(&folder.private(LAST_FILLED), &filled.bytes)?;
        if self.path.is_none() {
            let note = "used the worksheet of the last run; give --worksheet for a newer one";
            remarks.notes.push(note.into());
        }
        remarks.notes.extend(filled.notes(&path));
        let replaced = filled.replaced.iter();
        remarks
            .warnings
            .extend(replaced.map(|it| format!("in the worksheet, {it}")));
        Ok(())
    }

    fn is_at(&self, folder: &Folder, path: &Path) -> bool {
        let mut own = self
            .path
            .clone()
            .into_iter()
            .chain([folder.path(&self.settings.name)]);
        own.any(|own| is_same_file(&own, path))
    }
}

/// The copy keeps the original's name, with `filled-` in front if it would replace the original or
/// one of our files.
fn name_of_copy(folder: &Folder, original: &Path) -> String {
    let name = original.file_name().unwrap_or_default().to_string_lossy();
    let is_ours = OUR_FILES.iter().any(|it| it.eq_ignore_ascii_case(&name));
    if is_ours || is_same_file(&folder.path(&name), original) {
        return format!("filled-{name}");
    }
    name.into()
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|real| other.canonicalize().is_ok_and(|it| it == real))
}

fn is_as_we_left_it(folder: &Folder, path: &Path) -> bool {
    fs::read(path).ok() == fs::read(folder.private(LAST_FILLED)).ok()
}

/// Renames a file that we are about to replace, and returns the warning that says so.
fn set_aside(folder: &Folder, name: &str) -> Result<String> {
    let mut aside = folder.path(&format!("old-{name}"));
    let mut number = 1;
    while aside.exists() {
        number += 1;
        aside = folder.path(&format!("old-{number}-{name}"));
    }
    let path = folder.path(name);
    fs::rename(&path, &aside).map_err(|error| Error::write(&aside, error))?;
    Ok(format!(
        "{} may have been edited, so it is kept as {}. What you typed there belongs in marks.toml",
        path.display(),
        aside.display()
    ))
}

/// Removes the filled copy of the last run unless it is the `current` one, and warns of any other
/// worksheet in the folder. Call it before the folder's settings are replaced.
pub fn clear_stale_worksheets(
    folder: &Folder,
    current: Option<&WorksheetFile>,
    report: &Report,
    remarks: &mut Remarks,
) {
    let last = folder.settings().and_then(|settings| settings.worksheet);
    let paths = fs::read_dir(&folder.0)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name == GRADES || current.is_some_and(|it| it.is_at(folder, &path)) {
            continue;
        }
        let was_ours = last.as_ref().is_some_and(|it| it.name == name);
        if was_ours && is_as_we_left_it(folder, &path) && fs::remove_file(&path).is_ok() {
            remarks
                .notes
                .push(format!("removed {}, which had old grades", path.display()));
        } else if was_ours || is_a_worksheet(&path, report) {
            let warning = format!(
                "{} was not filled in by this run, and may have old grades",
                path.display()
            );
            remarks.warnings.push(warning);
        }
    }
}

fn is_a_worksheet(path: &Path, report: &Report) -> bool {
    lowercase_extension(&path.to_string_lossy()) == "csv"
        && fs::read(path)
            .is_ok_and(|bytes| Worksheet::parse(&bytes, None, &titles_in(report)).is_ok())
}
