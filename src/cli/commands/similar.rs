//! `gabarito similar`: gathers a class's work, and prints the pairs that are most alike.

use crate::class::{Findings, Reach};
use crate::cli::{cohorts::gather_cohorts, context::Context, exit::Exit, publish::view_for_files};
use crate::disk::write_file;
use crate::model::{Error, Result};
use crate::report::{Format, View, json, similar, similar_page};
use anstream::adapter::strip_str;
use std::path::PathBuf;

const USUAL_COUNT: usize = 20;

/// Rank the pairs of students whose work is most alike
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito similar moodle.zip
  gabarito similar moodle.zip -e hitbox --earlier 2025/ --report html=similar.html")]
pub struct Args {
    /// A folder with a subfolder, file or archive for each student, or a Moodle or Canvas download
    submissions: PathBuf,
    /// A past term's submissions, to compare with these; repeatable
    #[arg(long, value_name = "DIR")]
    earlier: Vec<PathBuf>,
    /// List this many pairs, even of an exercise that is too short; 0 is all [default: 20]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let options = &context.options;
        let format = options.format.unwrap_or(Format::Text);
        let mut formats = options.reports.iter().map(|it| it.format).chain([format]);
        if formats.any(|it| !matches!(it, Format::Text | Format::Json | Format::Html)) {
            return Err(Error::usage(
                "this command has only the formats text, json and html",
            ));
        }
        let cohorts = gather_cohorts(context, &self.submissions, &self.earlier)?;
        let reach = match self.top {
            None => Reach::Usual,
            Some(0) => Reach::EveryPair,
            Some(_) => Reach::EveryExercise,
        };
        let findings = Findings::of(&cohorts, reach);
        for file in &options.reports {
            let text = self.render(file.format, &findings, &view_for_files(&context.view))?;
            write_file(&file.path, strip_str(&text).to_string().as_bytes())?;
        }
        context
            .console
            .print(&self.render(format, &findings, &context.view)?)?;
        Ok(Exit::Done)
    }

    fn render(&self, format: Format, findings: &Findings, view: &View) -> Result<String> {
        let count = match self.top {
            Some(0) => findings.pairs.len(),
            Some(count) => count,
            None if format == Format::Html => USUAL_COUNT.min(findings.notable().len()),
            None => USUAL_COUNT,
        };
        Ok(match format {
            Format::Json => json::text(&similar::json(findings, count)),
            Format::Html => similar_page(view.words, findings, count)?,
            _ => similar::text(view, findings, count).ansi(),
        })
    }
}
