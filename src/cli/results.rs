//! The folder of a class's results, which `class` and `report` both write.
//!
//! A file that cannot be written does not keep the others from being written, nor the summary from
//! being printed. The first such error is returned afterwards.

use super::{
    context::Context,
    exit::Exit,
    publish::{publish, view_for_files},
};
use crate::class::{self, SavedReport, Worksheet};
use crate::disk::write_file;
use crate::model::{Error, Report, Result, Text};
use crate::report::{self, Format, View};
use rayon::prelude::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

const REPORT: &str = "report.json";
const FILES: [(&str, Format); 3] = [
    (REPORT, Format::Json),
    ("grades.csv", Format::Csv),
    ("index.html", Format::Html),
];
const FEEDBACK: &str = "feedback";

#[derive(clap::Args)]
pub struct Results {
    /// Where to write report.json, grades.csv, index.html and feedback/
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// A Moodle worksheet or Canvas gradebook to fill in; the copy goes under --out
    #[arg(long, value_name = "FILE", requires = "out")]
    worksheet: Option<PathBuf>,
    /// The worksheet's column for the grade, where that is not clear
    #[arg(long, value_name = "NAME", requires = "worksheet")]
    column: Option<String>,
}

impl Results {
    /// Reads the worksheet, given each exercise's id and title. Call it before grading, so that a
    /// mistake in the worksheet costs no time.
    pub fn worksheet<'a>(
        &self,
        exercises: impl Iterator<Item = (&'a String, Option<&'a Text>)>,
    ) -> Result<Option<Worksheet>> {
        let Some(path) = &self.worksheet else {
            return Ok(None);
        };
        let bytes = fs::read(path).map_err(|error| Error::read(path, error))?;
        let titles: Vec<String> = exercises
            .flat_map(|(id, title)| class::titles_of(id, title))
            .collect();
        let worksheet = Worksheet::parse(&bytes, self.column.as_deref(), &titles)
            .map_err(|cause| Error::usage(format!("cannot fill in {}: {cause}", path.display())))?;
        Ok(Some(worksheet))
    }

    /// Writes the folder, if one was asked for, and prints the report.
    pub fn publish(
        &self,
        context: &Context,
        mut report: Report,
        worksheet: Option<Worksheet>,
    ) -> Result<Exit> {
        if !context.options.show_hidden {
            report.hide();
        }
        let written = self.write_folder(&context.view, &report, worksheet);
        publish(context, &mut report, &context.view)?;
        for note in written? {
            context.console.note(&note);
        }
        for note in class::untidy_answers(&report) {
            context.console.warn(&context.view.words.note(note));
        }
        Ok(Exit::for_a_class(&report, context.options.min_score))
    }

    /// Returns the notes that tell the teacher what was written.
    fn write_folder(
        &self,
        view: &View,
        report: &Report,
        worksheet: Option<Worksheet>,
    ) -> Result<Vec<String>> {
        let Some(out) = &self.out else {
            return Ok(Vec::new());
        };
        let view = &view_for_files(view);
        let names = class::feedback_file_names(&report.submissions);
        // This needs the last report, which is about to be replaced.
        remove_feedback_of_departed(out, &names);

        let mut written = Vec::new();
        for (name, format) in FILES {
            let text = report::render(format, report, view);
            written.push(text.and_then(|text| write_file(&out.join(name), text.as_bytes())));
        }
        written.push(write_feedback(&out.join(FEEDBACK), &names, report, view));
        let mut notes = vec![format!(
            "wrote report.json, grades.csv, index.html and feedback/ in {}",
            out.display()
        )];
        if let Some(worksheet) = worksheet
            && let Some(original) = &self.worksheet
        {
            let filled = worksheet.fill(&report.submissions, |submission| {
                report::moodle_comment(view.words, submission)
            });
            let path = path_of_copy(out, original);
            written.push(write_file(&path, &filled.bytes));
            notes.extend(filled.notes(&path));
        }
        written.into_iter().collect::<Result<()>>()?;
        Ok(notes)
    }
}

fn write_feedback(folder: &Path, names: &[String], report: &Report, view: &View) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))?;
    let students = report.submissions.par_iter().zip(names);
    let written: Vec<Result<()>> = students
        .map(|(submission, name)| {
            let text = report::handout(view, &report.pack, submission);
            write_file(&folder.join(name), text.as_bytes())
        })
        .collect();
    written.into_iter().collect()
}

/// Returns where the filled worksheet goes in `out`. It keeps its name, with `filled-` in front if
/// it would replace the original or one of our files.
fn path_of_copy(out: &Path, original: &Path) -> PathBuf {
    let name = original.file_name().unwrap_or_default().to_string_lossy();
    let path = out.join(&*name);
    let is_ours = FILES.iter().any(|(it, _)| it.eq_ignore_ascii_case(&name));
    let is_the_original = path.canonicalize().ok() == original.canonicalize().ok();
    if is_ours || is_the_original {
        return out.join(format!("filled-{name}"));
    }
    path
}

/// Removes the feedback of students who were in the last report and are not in this one. Any other
/// file in the folder is the teacher's, and stays.
fn remove_feedback_of_departed(out: &Path, current_names: &[String]) {
    let folder = out.join(FEEDBACK);
    let current: HashSet<&str> = current_names.iter().map(String::as_str).collect();
    // A large report is slow to read, and most often nobody has left.
    if !holds_other_files(&folder, &current) {
        return;
    }
    let Some(last) = last_report(out) else {
        return;
    };
    for name in class::feedback_file_names(&last.submissions) {
        if !current.contains(name.as_str()) {
            let _ = fs::remove_file(folder.join(name));
        }
    }
}

fn holds_other_files(folder: &Path, names: &HashSet<&str>) -> bool {
    let Ok(entries) = fs::read_dir(folder) else {
        return false;
    };
    entries
        .flatten()
        .any(|entry| !names.contains(&*entry.file_name().to_string_lossy()))
}

fn last_report(out: &Path) -> Option<Report> {
    let bytes = fs::read(out.join(REPORT)).ok()?;
    let saved = SavedReport::parse(REPORT, &bytes).ok()?;
    Some(saved.report)
}
