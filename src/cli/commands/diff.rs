//! `gabarito diff`: grades as `grade` does, and shows the failures in place of the table.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::publish,
    sitting::{Counted, Sitting},
};
use crate::engine::grade::CaseChoice;
use crate::model::{Report, Result};
use std::path::PathBuf;

/// Show the failing cases in full, as coloured diffs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito diff hitbox.py
  gabarito diff hitbox.py --case corner --side-by-side
  gabarito diff lecker.py --case dialogue --color always | less -R")]
pub struct Args {
    /// A file, notebook, folder or archive
    submission: PathBuf,
    /// Only this case, this CRITERION/CASE, or all the cases of this criterion
    #[arg(long, value_name = "ID")]
    case: Option<String>,
    /// Put the expected text and the actual text in two columns
    #[arg(long)]
    side_by_side: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let sitting = Sitting::open(context, &self.submission, Counted::HandedIn)?;
        let mut report = match &self.case {
            Some(name) => grade_only(name, &sitting)?,
            None => sitting.grade(&sitting.prepare()?)?,
        };
        let mut view = context.full_view();
        view.side_by_side = self.side_by_side;
        publish(context, &mut report, &view)?;
        Ok(Exit::for_one_student(&report, context.options.min_score))
    }
}

fn grade_only(name: &str, sitting: &Sitting) -> Result<Report> {
    let mut exercises = sitting.prepare()?;
    let choice = CaseChoice::named(name, &exercises)?;
    for exercise in &mut exercises {
        choice.narrow_exercise(exercise);
    }
    let mut report = sitting.grade(&exercises)?;
    for submission in &mut report.submissions {
        choice.narrow_report(submission);
    }
    Ok(report)
}
