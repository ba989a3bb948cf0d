//! Writes each student's feedback, as text and as a page, and the zip that Moodle takes.

use super::folder::{Folder, MOODLE_FEEDBACK};
use crate::class::{feedback_stems, moodle_prefix};
use crate::disk::write_file;
use crate::model::{Download, Error, Files, Report, Result, SubmissionReport};
use crate::platforms::zip;
use crate::report::{View, handout, student_page};
use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use std::{collections::HashSet, fs, path::Path};

const FEEDBACK: &str = "feedback";
const ENDINGS: [&str; 2] = ["txt", "html"];

/// Returns how many students are in the zip for Moodle, or `None` if there is no such zip.
pub fn write_feedback(folder: &Folder, report: &Report, view: &View) -> Result<Option<usize>> {
    let path = folder.path(FEEDBACK);
    fs::create_dir_all(&path).map_err(|error| Error::write(&path, error))?;
    let stems = feedback_stems(&report.submissions);
    let students = report.submissions.par_iter().zip(&stems);
    let written: Vec<Result<Files>> = students
        .map(|(submission, stem)| write_for(submission, &path.join(stem), report, view))
        .collect();
    let mut for_moodle = Files::new();
    for files in written {
        for_moodle.extend(files?);
    }
    let path = folder.path(MOODLE_FEEDBACK);
    if for_moodle.is_empty() {
        let _ = fs::remove_file(path);
        return Ok(None);
    }
    let zipped = zip(&for_moodle).map_err(|error| Error::write(&path, error))?;
    write_file(&path, &zipped)?;
    Ok(Some(for_moodle.len() / ENDINGS.len()))
}

/// Writes one student's files, and returns what Moodle is to get of them.
fn write_for(
    submission: &SubmissionReport,
    stem: &Path,
    report: &Report,
    view: &View,
) -> Result<Files> {
    let texts = [
        handout(view, &report.pack, submission),
        student_page(view, &report.pack, submission)?,
    ];
    let is_ready = report.download == Some(Download::Moodle) && !submission.is_unmarked();
    let prefix = moodle_prefix(submission).filter(|_| is_ready);
    let mut for_moodle = Files::new();
    for (ending, text) in ENDINGS.iter().zip(texts) {
        let mut path = stem.as_os_str().to_owned();
        path.push(format!(".{ending}"));
        write_file(path.as_ref(), text.as_bytes())?;
        if let Some(prefix) = &prefix {
            for_moodle.insert(format!("{prefix}{FEEDBACK}.{ending}"), text.into());
        }
    }
    Ok(for_moodle)
}

/// Removes the feedback of students who were in the last report and are not in this one. Any other
/// file in the folder is the teacher's, and stays.
pub fn remove_feedback_of_departed(folder: &Folder, last: &Report, report: &Report) {
    let current: HashSet<String> = feedback_stems(&report.submissions).into_iter().collect();
    let stems = feedback_stems(&last.submissions).into_iter();
    for stem in stems.filter(|stem| !current.contains(stem)) {
        for ending in ENDINGS {
            let _ = fs::remove_file(folder.path(FEEDBACK).join(format!("{stem}.{ending}")));
        }
    }
}
