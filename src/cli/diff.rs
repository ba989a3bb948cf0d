//! `gabarito diff`.

use super::{Context, Exit, grade::Sitting};
use crate::engine::Suite;
use crate::model::{Case, Error, Recipe, Report, Result, text};
use crate::report::View;
use std::{path::PathBuf, sync::Arc};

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
        let mut sitting = Sitting::open(context, &self.submission, false)?;
        let mut report = match &self.case {
            Some(wanted) => one_case(&mut sitting, wanted)?,
            None => sitting.grade()?,
        };
        context.publish(
            &mut report,
            &View {
                full: true,
                side_by_side: self.side_by_side,
                ..context.view.clone()
            },
        )?;
        Ok(context.exit_for(&report, true))
    }
}

fn one_case(sitting: &mut Sitting, wanted: &str) -> Result<Report> {
    let all = || {
        sitting
            .suites
            .iter()
            .flat_map(|suite| suite.cases.iter().flatten())
    };
    let names = |case: &Case| {
        let Recipe { criterion, id, .. } = &*case.recipe;
        [
            case.id.clone(),
            format!("{criterion}/{}", case.id),
            id.clone(),
            format!("{criterion}/{id}"),
            criterion.clone(),
        ]
    };
    let Some(rank) = all()
        .filter_map(|case| names(case).iter().position(|name| name == wanted))
        .min()
    else {
        let nearest = text::nearest(wanted, all().map(|case| case.id.as_str()))
            .map(|id| format!("; did you mean `{id}`?"));
        return Err(Error::Usage(format!(
            "no case is called `{wanted}`{}",
            nearest.unwrap_or_default()
        )));
    };
    let is_wanted = |case: &Case| names(case)[rank] == wanted;
    let asked: Vec<String> = all()
        .filter(|case| is_wanted(case))
        .map(|case| case.recipe.criterion.clone())
        .collect();
    sitting
        .suites
        .iter_mut()
        .for_each(|suite| narrow(suite, &is_wanted));
    let mut report = sitting.grade()?;
    for submission in &mut report.submissions {
        for exercise in &mut submission.exercises {
            Arc::make_mut(&mut exercise.criteria)
                .retain(|criterion| asked.contains(&criterion.id) && !criterion.cases.is_empty());
            exercise.score = exercise
                .criteria
                .iter()
                .map(|criterion| criterion.score)
                .sum();
            exercise.max = exercise
                .criteria
                .iter()
                .map(|criterion| criterion.max)
                .sum();
        }
        submission
            .exercises
            .retain(|exercise| !exercise.criteria.is_empty());
        submission.score = submission
            .exercises
            .iter()
            .map(|exercise| exercise.score)
            .sum();
        submission.max = submission
            .exercises
            .iter()
            .map(|exercise| exercise.max)
            .sum();
    }
    Ok(report)
}

/// Keeps the wanted cases, and whole the criteria that they build on: those decide the stand-ins.
fn narrow(suite: &mut Suite, is_wanted: &impl Fn(&Case) -> bool) {
    let mut bases: Vec<&String> = Vec::new();
    for (criterion, cases) in suite.exercise.criteria.iter().zip(&mut suite.cases).rev() {
        cases.retain(|case| bases.contains(&&criterion.id) || is_wanted(case));
        bases.extend(criterion.builds_on.iter().filter(|_| !cases.is_empty()));
    }
}
