//! `gabarito fuzz`.

use super::{Context, Exit, grade::Sitting};
use crate::engine::{Budget, Search, can_fuzz};
use crate::model::{Error, Exercise, Result};
use crate::report::{Line, Tone, View, authoring, feedback, say};
use crate::submission::Finder;
use serde_json::json;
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
        context.wants_json()?;
        let (sitting, exercises) = Sitting::choose(context, &self.submission, false)?;
        if !exercises
            .iter()
            .flat_map(Exercise::recipes)
            .any(|recipe| can_fuzz(recipe))
        {
            return Err(Error::Usage("there is nothing to draw inputs from: no case has a `count`, a `generator` or a `judge`".into()));
        }
        let seed = context.options.seed.unwrap_or_else(|| {
            UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.as_millis() as u64 % 1_000_000)
        });
        let budget = Budget {
            seed,
            count: self.count,
            time: Duration::from_secs(self.seconds.into()),
        };
        let (view, words) = (
            &View {
                full: true,
                ..context.view.clone()
            },
            context.view.words,
        );
        let mut page = context.page_of(&sitting.pack, Some(seed));
        let (mut data, mut has_found) = (Vec::new(), false);
        let finder = Finder::new(sitting.submission.clone());
        for exercise in &exercises {
            let found = finder.find(exercise, exercises.len() == 1);
            let source = found
                .source
                .map_err(|unfit| Error::Refused(unfit.problem))?;
            let Search { tried, found } = sitting.engine.fuzz(exercise, &source, budget)?;
            page.gap();
            let Some(example) = found else {
                page.prose(
                    Line::of(Tone::Good, "✓ "),
                    Tone::Plain,
                    &say!(words, "fuzz-clean", exercise = exercise.id, count = tried),
                );
                data.push(json!({ "id": exercise.id, "tried": tried, "found": null }));
                continue;
            };
            has_found = true;
            let (criterion, case) = (
                &example.case.recipe.criterion,
                authoring::pasteable(&example.case, &format!("fuzz-{seed}")),
            );
            page.push(Line::of(Tone::Bad, "✗ ").and(
                Tone::Strong,
                format!(
                    "{} · {criterion} · {}",
                    exercise.id,
                    words.verdict(example.verdict)
                ),
            ));
            feedback::failure(&mut page, view, &example.failure);
            let mut command = [
                "gabarito",
                "fuzz",
                &self.submission.to_string_lossy(),
                "-e",
                &exercise.selector,
                "--seed",
                &seed.to_string(),
            ]
            .map(String::from)
            .to_vec();
            command.extend(
                context
                    .options
                    .pack
                    .iter()
                    .flat_map(|path| ["--pack".into(), path.display().to_string()]),
            );
            command.extend(
                (tried > USUAL_COUNT)
                    .then(|| {
                        [
                            format!("--count={}", self.count),
                            format!("--seconds={}", self.seconds),
                        ]
                    })
                    .into_iter()
                    .flatten(),
            );
            page.push(
                Line::of(Tone::Dim, format!("  {} ", say!(words, "repeat")))
                    .and(Tone::Plain, feedback::shell(&command)),
            );
            if example.case.recipe.kind.judge().is_none() {
                page.push(Line::of(
                    Tone::Dim,
                    format!("  {}", say!(words, "fuzz-case")),
                ));
                authoring::code(&mut page, &case);
            }
            let found = json!({ "criterion": criterion, "verdict": example.verdict, "failure": example.failure, "case": case });
            data.push(json!({ "id": exercise.id, "tried": tried, "found": found }));
        }
        context.answer(
            || page.ansi(),
            || json!({ "format": 1, "seed": seed, "exercises": data }),
        )?;
        Ok(Exit::unless(has_found))
    }
}
