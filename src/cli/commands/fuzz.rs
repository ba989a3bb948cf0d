//! `gabarito fuzz`: searches each exercise of a submission for an input that its cases lack.

use crate::cli::{
    context::Context,
    exit::Exit,
    publish::OutputForm,
    setup::page_about,
    sitting::{Counted, Sitting},
};
use crate::engine::author::{Budget, Search, can_fuzz, fuzz};
use crate::model::{Error, Exercise, Result};
use crate::report::authoring::fuzz::{Fuzzed, as_json, draw};
use crate::submission::{Finder, Naming};
use std::{
    path::PathBuf,
    time::{Duration, UNIX_EPOCH},
};

const USUAL_COUNT: usize = 1000;

/// Search fresh inputs for a difference from the reference, and shrink it to a small case
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito fuzz lecker.py
  gabarito fuzz hitbox.py --count 20000 --seconds 120
  gabarito fuzz hitbox.py --seed 7           the same search again")]
pub struct Args {
    /// A file, notebook, folder or archive
    submission: PathBuf,
    /// The most inputs to try, for each exercise
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT)]
    count: usize,
    /// The longest to search, for each exercise; shrinking may take as long again
    #[arg(long, value_name = "N", default_value_t = 10)]
    seconds: u32,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let form = OutputForm::chosen(&context.options)?;
        let sitting = Sitting::open(context, &self.submission, Counted::HandedIn)?;
        let seed = context.options.seed.unwrap_or_else(seed_from_the_clock);
        let results = self.search_each_exercise(context, &sitting, seed)?;

        let view = context.full_view();
        let mut page = page_about(context, &sitting.pack, Some(seed));
        for fuzzed in &results {
            draw(&mut page, &view, fuzzed, seed);
        }
        form.print(context, &page.ansi(), &as_json(&results, seed))?;
        Ok(Exit::fell_short_if(
            results.iter().any(|it| it.search.found.is_some()),
        ))
    }

    fn search_each_exercise(
        &self,
        context: &Context,
        sitting: &Sitting,
        seed: u64,
    ) -> Result<Vec<Fuzzed>> {
        let exercises = &sitting.choice.exercises;
        if !exercises
            .iter()
            .flat_map(Exercise::recipes)
            .any(|it| can_fuzz(it))
        {
            return Err(Error::usage(
                "there is nothing to draw inputs from: no case has a `count`, a `generator` or a \
                 `judge`",
            ));
        }
        let budget = Budget {
            seed,
            count: self.count,
            time: Duration::from_secs(self.seconds.into()),
        };
        let finder = Finder::new(sitting.submission.clone());
        let mut results = Vec::new();
        for exercise in exercises {
            let found = finder.find(exercise, Naming::for_exercise_count(exercises.len()));
            let source = found
                .source
                .map_err(|unfit| Error::Refused(unfit.problem))?;
            let search = fuzz(&sitting.engine, exercise, &source, budget)?;
            results.push(Fuzzed {
                exercise: exercise.id.clone(),
                command: self.command_to_repeat(context, exercise, seed, &search),
                search,
            });
        }
        Ok(results)
    }

    /// Returns the words of a command line that makes the same search again.
    fn command_to_repeat(
        &self,
        context: &Context,
        exercise: &Exercise,
        seed: u64,
        search: &Search,
    ) -> Vec<String> {
        let mut command = vec!["gabarito".into(), "fuzz".into()];
        command.push(self.submission.display().to_string());
        command.extend(["-e".into(), exercise.selector.clone()]);
        command.extend(["--seed".into(), seed.to_string()]);
        if let Some(pack) = &context.options.pack {
            command.extend(["--pack".into(), pack.display().to_string()]);
        }
        // The usual search would stop before it got as far.
        if search.tried > USUAL_COUNT {
            command.push(format!("--count={}", self.count));
            command.push(format!("--seconds={}", self.seconds));
        }
        command
    }
}

/// Makes a seed of six digits at most, to be easy to type.
fn seed_from_the_clock() -> u64 {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    now.as_millis() as u64 % 1_000_000
}
