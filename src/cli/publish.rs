//! Gives a command's result to whoever asked: on stdout, in `--report` files, and to GitHub Actions.

use super::{
    context::{Context, variable},
    options::{Options, ReportFile},
};
use crate::disk::write_file;
use crate::model::{Error, Report, Result};
use crate::report::{Format, View, json, render};
use anstream::adapter::strip_str;
use std::{fs::OpenOptions, io::Write, path::Path};

/// Files are the same whatever the terminal's width.
const FILE_WIDTH: usize = 80;

/// How a command answers whose result is not a report.
#[derive(Clone, Copy)]
pub enum OutputForm {
    Text,
    Json,
}

impl OutputForm {
    /// Call it before the work, so that a wrong option costs no time and changes no file.
    pub fn chosen(options: &Options) -> Result<OutputForm> {
        match options.format {
            None | Some(Format::Text) if options.reports.is_empty() => Ok(OutputForm::Text),
            Some(Format::Json) if options.reports.is_empty() => Ok(OutputForm::Json),
            _ => Err(Error::usage(
                "this command writes no report: it has only --format text and --format json",
            )),
        }
    }

    /// Prints whichever of the two was asked for.
    pub fn print(self, context: &Context, text: &str, data: &serde_json::Value) -> Result<()> {
        match self {
            OutputForm::Text => context.console.print(text),
            OutputForm::Json => context.console.print(&json::text(data)),
        }
    }
}

pub fn view_for_files(view: &View) -> View {
    View {
        width: FILE_WIDTH,
        ..view.clone()
    }
}

/// Writes every format that was asked for. One that fails does not keep the others from being
/// written; the first error is returned afterwards.
pub fn publish(context: &Context, report: &mut Report, view: &View) -> Result<()> {
    let options = &context.options;
    if !options.show_hidden {
        report.hide();
    }
    let in_files = view_for_files(view);
    let mut written = Vec::new();
    for file in &options.reports {
        written.push(write_report(file, report, &in_files));
    }

    let is_on_github = variable("GITHUB_ACTIONS").is_some_and(|value| value == "true");
    let usual_format = if is_on_github {
        Format::Github
    } else {
        Format::Text
    };
    let format = options.format.unwrap_or(usual_format);
    if let Some(path) = variable("GITHUB_STEP_SUMMARY")
        && (is_on_github || format == Format::Github)
    {
        let summary = render(Format::Markdown, report, &in_files)?;
        written.push(append(Path::new(&path), &summary));
    }

    context.console.print(&render(format, report, view)?)?;
    written.into_iter().collect()
}

fn write_report(file: &ReportFile, report: &Report, view: &View) -> Result<()> {
    let coloured = render(file.format, report, view)?;
    write_file(&file.path, strip_str(&coloured).to_string().as_bytes())
}

fn append(path: &Path, text: &str) -> Result<()> {
    let file = OpenOptions::new().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| Error::write(path, error))
}
