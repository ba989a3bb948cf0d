//! Writes a command's result on stdout, in `--report` files, and to GitHub Actions.

use super::{
    context::{Context, non_empty_env_var},
    options::{Options, ReportFile},
};
use crate::disk::write_file;
use crate::model::{Error, Report, Result};
use crate::report::{Format, View, json, render};
use anstream::adapter::strip_str;
use std::{fs::OpenOptions, io::Write, path::Path};

/// The width of text in files, which are the same whatever the terminal's width.
const FILE_WIDTH: usize = 80;

/// The format of stdout, for a command whose result is not a report.
#[derive(Clone, Copy)]
pub enum OutputForm {
    Text,
    Json,
}

impl OutputForm {
    /// Reads `--format`, and refuses `--report` and the formats that only reports have. Call this
    /// before the work, so that a wrong option costs no time and changes no file.
    pub fn chosen(options: &Options) -> Result<OutputForm> {
        match options.format {
            None | Some(Format::Text) if options.reports.is_empty() => Ok(OutputForm::Text),
            Some(Format::Json) if options.reports.is_empty() => Ok(OutputForm::Json),
            _ => Err(Error::usage(
                "this command writes no report: it has only --format text and --format json",
            )),
        }
    }

    /// Prints `text`, or `data` if JSON was asked for.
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

/// Writes the report in every format asked for, after hiding its hidden cases unless
/// `--show-hidden` is given. A file that fails does not keep the others from being written; the
/// first error is returned afterwards.
pub fn publish(context: &Context, report: &mut Report, view: &View) -> Result<()> {
    let options = &context.options;
    if !options.show_hidden {
        report.hide();
    }
    let file_view = view_for_files(view);
    let mut write_results = Vec::new();
    for file in &options.reports {
        write_results.push(write_report(file, report, &file_view));
    }

    let is_on_github = non_empty_env_var("GITHUB_ACTIONS").is_some_and(|value| value == "true");
    let usual_format = if is_on_github {
        Format::Github
    } else {
        Format::Text
    };
    let format = options.format.unwrap_or(usual_format);
    if let Some(path) = non_empty_env_var("GITHUB_STEP_SUMMARY")
        && (is_on_github || format == Format::Github)
    {
        let summary = render(Format::Markdown, report, &file_view)?;
        write_results.push(append(Path::new(&path), &summary));
    }

    context.console.print(&render(format, report, view)?)?;
    write_results.into_iter().collect()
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
