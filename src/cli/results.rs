//! The folder of a class's results, which `class` and `report` both write.

use super::{Context, Exit, output::write_file};
use crate::model::{Error, Lang, Note, Report, Result, SubmissionReport, Text, text};
use crate::report::{self, Format, View, merge, terminal::Sheet, worksheet::Worksheet};
use rayon::prelude::*;
use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

const FILES: [(&str, Format); 3] = [
    ("report.json", Format::Json),
    ("grades.csv", Format::Csv),
    ("index.html", Format::Html),
];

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
    /// Read before grading, so that a mistake in it costs no time.
    pub fn worksheet<'a>(
        &self,
        exercises: impl Iterator<Item = (&'a String, Option<&'a Text>)>,
    ) -> Result<Option<Worksheet>> {
        let Some(path) = &self.worksheet else {
            return Ok(None);
        };
        let names = |(id, title): (&String, Option<&Text>)| {
            let titles = title
                .into_iter()
                .flat_map(|title| [Lang::En, Lang::Pt].map(|lang| title.get(lang).to_string()));
            titles.chain([id.clone()]).collect::<Vec<_>>()
        };
        let bytes = fs::read(path).map_err(|error| Error::read(path, error))?;
        let parsed = Worksheet::parse(
            &bytes,
            self.column.as_deref(),
            &Vec::from_iter(exercises.flat_map(names)),
        );
        parsed
            .map(Some)
            .map_err(|cause| Error::Usage(format!("cannot fill in {}: {cause}", path.display())))
    }

    pub fn publish(
        &self,
        context: &Context,
        mut report: Report,
        worksheet: Option<Worksheet>,
    ) -> Result<Exit> {
        if !context.options.show_hidden {
            report.hide();
        }
        let written = self
            .out
            .as_ref()
            .map(|out| self.write(context, out, &report, worksheet))
            .transpose();
        context.publish(&mut report, &context.view)?;
        written?
            .into_iter()
            .flatten()
            .for_each(|note| context.note(&note));
        for note in untidy_answers(&report) {
            context.warn(&context.view.words.note(note));
        }
        Ok(context.exit_for(&report, false))
    }

    /// Returns what there is to tell about it.
    fn write(
        &self,
        context: &Context,
        out: &Path,
        report: &Report,
        worksheet: Option<Worksheet>,
    ) -> Result<Vec<String>> {
        let view = &View {
            width: 80,
            ..context.view.clone()
        };
        let (folder, names) = (out.join("feedback"), feedback_names(report));
        remove_departed(out, &names);
        let mut written: Vec<Result<()>> = Vec::new();
        for (name, format) in FILES {
            written.push(
                report::render(format, report, view)
                    .and_then(|text| write_file(&out.join(name), text.as_bytes())),
            );
        }
        let hand_back = |(submission, name)| {
            write_file(
                &folder.join(name),
                Sheet {
                    view,
                    pack: &report.pack,
                    submission,
                }
                .handout()
                .as_bytes(),
            )
        };
        written.push(fs::create_dir_all(&folder).map_err(|error| Error::write(&folder, error)));
        written.par_extend(report.submissions.par_iter().zip(&names).map(hand_back));
        let mut notes = vec![format!(
            "wrote report.json, grades.csv, index.html and feedback/ in {}",
            out.display()
        )];

        if let (Some(worksheet), Some(original)) = (worksheet, &self.worksheet) {
            let name = original.file_name().unwrap_or_default().to_string_lossy();
            let is_taken = FILES
                .iter()
                .any(|(ours, _)| ours.eq_ignore_ascii_case(&name))
                || out.join(&*name).canonicalize().ok() == original.canonicalize().ok();
            let (path, filled) = (
                out.join(format!("{}{name}", if is_taken { "filled-" } else { "" })),
                worksheet.fill(report, view),
            );
            written.push(write_file(&path, &filled.bytes));
            let grades = if filled.count == 1 { "grade" } else { "grades" };
            notes.push(format!(
                "filled in {} {grades} in {}",
                filled.count,
                path.display()
            ));
            notes.extend(
                (!filled.is_scaled)
                    .then(|| "it has no Points Possible row, so the grades are not scaled".into()),
            );
            for (side, names) in [
                ("worksheet, with no submission", filled.only_in_worksheet),
                (
                    "submissions, with no row of their own",
                    filled.only_in_class,
                ),
            ] {
                notes.extend(
                    (!names.is_empty())
                        .then(|| format!("only in the {side}: {}", names.join("; "))),
                );
            }
            for conflict in filled.conflicts {
                notes.push(format!(
                    "no grade was written, since one id has two names: {conflict}"
                ));
            }
        }
        written.into_iter().collect::<Result<()>>().map(|()| notes)
    }
}

/// One note for each of the teacher's files that fails a program only by how it was saved.
fn untidy_answers(report: &Report) -> Vec<&Note> {
    let criteria = report
        .submissions
        .iter()
        .flat_map(SubmissionReport::criteria);
    let notes = criteria.flat_map(|(_, criterion)| &criterion.notes);
    let mut files = HashSet::new();
    notes
        .filter(|note| matches!(note, Note::UntidyAnswer { file, .. } if files.insert(file)))
        .collect()
}

/// A file name for each student that is valid everywhere, and differs from the others in more than case.
fn feedback_names(report: &Report) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |submission: &SubmissionReport| {
        let whole = submission.name.chars().take(50).chain(
            submission
                .id
                .iter()
                .flat_map(|id| "_".chars().chain(id.chars().take(20))),
        );
        let safe: String = whole
            .map(|c| {
                if c.is_alphanumeric() || " -_.'".contains(c) {
                    c
                } else {
                    '_'
                }
            })
            .collect();
        let safe = safe.trim_matches([' ', '.', '-']);
        let numbered = (1..).map(|count| {
            if count == 1 && !safe.is_empty() {
                format!("{safe}.txt")
            } else {
                format!("{safe}_{count}.txt")
            }
        });
        numbered
            .into_iter()
            .find(|name| taken.insert(text::fold(name)))
            .unwrap_or_default()
    };
    report.submissions.iter().map(name).collect()
}

/// Removes the feedback of students who were in the last report and are not in this one.
fn remove_departed(out: &Path, current: &[String]) {
    let current: HashSet<&str> = current.iter().map(String::as_str).collect();
    let mut present = fs::read_dir(out.join("feedback"))
        .into_iter()
        .flatten()
        .flatten();
    if present.any(|entry| !current.contains(&*entry.file_name().to_string_lossy()))
        && let Some(last) = fs::read(out.join("report.json"))
            .ok()
            .and_then(|bytes| merge::parse("", &bytes).ok())
    {
        for name in feedback_names(&last)
            .iter()
            .filter(|name| !current.contains(name.as_str()))
        {
            let _ = fs::remove_file(out.join("feedback").join(name));
        }
    }
}
