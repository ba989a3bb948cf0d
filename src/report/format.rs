//! The list of formats, and the function that writes each.

use super::{
    formats::{classroom50, github, gradebook, gradescope, json, junit, markdown, vpl},
    html,
    text::{sheet::Sheet, terminal},
    view::View,
};
use crate::model::{Error, Report, Result};

// What `--format` chooses. A doc comment here would change `--help`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "terminal", alias = "table")]
    Text,
    Json,
    Html,
    Csv,
    Junit,
    Markdown,
    Github,
    Gradescope,
    Classroom50,
    Vpl,
}

/// Renders the report in this format. Text and GitHub's log come with colours, which the writer
/// strips where they are not wanted.
pub fn render(format: Format, report: &Report, view: &View) -> Result<String> {
    Ok(match format {
        Format::Text => terminal::render(report, view).ansi(),
        Format::Json => json::text(report),
        Format::Html => html::render(report, view)?,
        Format::Csv => gradebook::render(report, view),
        Format::Junit => junit::render(report, view),
        Format::Markdown => markdown::render(report, view),
        Format::Github => github::render(report, view),
        Format::Gradescope => gradescope::render(only_student(format, report, view)?),
        Format::Classroom50 => classroom50::render(only_student(format, report, view)?)?,
        Format::Vpl => vpl::render(only_student(format, report, view)?),
    })
}

fn only_student<'a>(format: Format, report: &'a Report, view: &'a View) -> Result<Sheet<'a>> {
    match &report.submissions[..] {
        [submission] => Ok(Sheet::new(view, report, submission)),
        several => Err(Error::usage(format!(
            "the {format:?} format holds one student, and this report has {}",
            several.len()
        ))),
    }
}
