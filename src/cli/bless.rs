//! `gabarito bless`.

use super::{Context, Exit, context::pack_name};
use crate::engine::{Blessing, Change};
use crate::model::*;
use crate::pack::golden;
use crate::report::{Page, Tone, View, goldens, terminal};
use serde_json::json;

/// Record the goldens again from the reference, or only verify them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito bless                  record every exercise of the pack
  gabarito bless -e hitbox
  gabarito bless --check          write nothing; exit with 1 if a golden would change")]
pub struct Args {
    /// Write nothing, and show what would change
    #[arg(long)]
    check: bool,
}

pub fn state(change: &Change) -> &'static str {
    match (change.old.is_empty(), change.new.is_empty()) {
        (true, _) => "new",
        (_, true) => "removed",
        _ => "changed",
    }
}

pub fn draw(page: &mut Page, view: &View, blessing: &Blessing, change: &Change) {
    let name = format!("{}/{}", blessing.suite.exercise.id, change.case);
    goldens::change(page, view, &name, state(change), &change.input, &change.differences());
}

pub fn summary(blessing: &Blessing) -> String {
    let count = |wanted: &'static str| {
        (blessing.changes.iter().filter(|change| state(change) == wanted).count(), wanted)
    };
    let counts =
        ["new", "changed", "removed"].map(count).into_iter().filter(|(count, _)| *count > 0);
    match counts.map(|(count, state)| format!("{count} {state}")).collect::<Vec<_>>().join(", ") {
        _ if blessing.is_current() => "the goldens are current".into(),
        counts if counts.is_empty() => "the same transcripts, with new fingerprints".into(),
        counts => counts,
    }
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        context.wants_json()?;
        if context.options.seed.is_some() {
            return Err(Error::Usage(
                "goldens are recorded with the exercise's own seed: set `seed` in exercise.toml"
                    .into(),
            ));
        }
        let pack = context.pack(None)?;
        let exercises = pack.exercises(&context.options.exercises)?;
        if !self.check && exercises.iter().any(|exercise| exercise.folder.is_none()) {
            return Err(Error::Usage(
                "the bundled pack cannot be changed: name your own with --pack".into(),
            ));
        }
        let engine = context.engine(&pack, &[], 1)?;
        let blessings =
            Error::gather(exercises.into_iter().map(|exercise| engine.bless(exercise)))?;
        let stale: Vec<&Blessing> =
            blessings.iter().filter(|blessing| !blessing.is_current()).collect();

        let mut page = context.view.page();
        terminal::pack_line(
            &mut page,
            &context.view,
            &PackInfo { path: pack_name(&pack), ..PackInfo::default() },
        );
        if self.check {
            for blessing in &stale {
                blessing
                    .changes
                    .iter()
                    .for_each(|change| draw(&mut page, &context.view, blessing, change));
                page.gap();
            }
        } else {
            store(stale.iter().map(|blessing| (*blessing, &blessing.goldens)))?;
        }
        for blessing in &blessings {
            page.say(
                Tone::Plain,
                &format!("{}: {}", blessing.suite.exercise.id, summary(blessing)),
            );
        }
        if self.check && !stale.is_empty() {
            page.say(Tone::Bad, "The goldens are stale. Run `gabarito bless` to record them.");
        }
        let describe = |blessing: &Blessing| {
            let changes = blessing.changes.iter().map(|change| json!({ "case": change.case, "state": state(change), "differences": change.differences() }));
            json!({ "id": blessing.suite.exercise.id, "current": blessing.is_current(), "changes": Vec::from_iter(changes) })
        };
        context.answer(|| page.ansi(), || json!({ "format": 1, "written": !self.check, "exercises": Vec::from_iter(blessings.iter().map(describe)) }))?;
        Ok(Exit::unless(self.check && !stale.is_empty()))
    }
}

pub fn store<'a>(sets: impl Iterator<Item = (&'a Blessing, &'a Files)>) -> Result<()> {
    let sets: Vec<_> = sets
        .filter_map(|(blessing, files)| Some((blessing.suite.exercise.folder.as_deref()?, files)))
        .collect();
    golden::store(&sets)
}
