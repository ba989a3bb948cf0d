//! `gabarito bless`.

use super::{Context, Exit, grade::excluded, review};
use crate::engine::{Blessing, Change, Engine};
use crate::model::*;
use crate::pack::golden;
use crate::report::{Line, Page, Tone, View, goldens};
use crate::submission::Roster;
use serde_json::json;
use std::path::PathBuf;

/// Record the goldens again from the reference, or only verify them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito bless                  record every exercise of the pack
  gabarito bless -e hitbox
  gabarito bless --check          write nothing; exit with 1 if a golden would change
  gabarito bless --review --against submissions/")]
pub struct Args {
    /// Write nothing, and show what would change
    #[arg(long, group = "careful")]
    check: bool,
    /// Show each changed golden, to accept, reject or skip with one key
    #[arg(long, group = "careful")]
    review: bool,
    /// With --check or --review, say whose grades in this class would change
    #[arg(long, value_name = "SUBMISSIONS", requires = "careful")]
    against: Option<PathBuf>,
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
        if self.review {
            review::require_terminal()?;
        }
        let pack = context.pack(self.against.as_deref())?;
        let exercises = pack.exercises(&context.options.exercises)?;
        if !self.check && exercises.iter().any(|exercise| exercise.folder.is_none()) {
            return Err(Error::Usage(
                "the bundled pack cannot be changed: name your own with --pack".into(),
            ));
        }
        let roster = self
            .against
            .as_ref()
            .map(|path| Roster::open(path, &excluded(&pack, &exercises)))
            .transpose()?;
        let engine = context.engine(&pack, &Vec::from_iter(self.against.as_deref()), 1)?;
        let blessings =
            Error::gather(exercises.into_iter().map(|exercise| engine.bless(exercise)))?;
        let stale: Vec<&Blessing> =
            blessings.iter().filter(|blessing| !blessing.is_current()).collect();

        let mut page = context.page_of(&pack, None);
        let regrades =
            roster.as_ref().map(|roster| regrades(&engine, roster, &blessings)).transpose()?;
        if self.review && !stale.is_empty() {
            regrades.iter().for_each(|regrades| draw_regrades(&mut page, regrades));
            context.print(&page.ansi())?;
            return review::review(context, &stale);
        }
        if self.check {
            for blessing in &stale {
                blessing
                    .changes
                    .iter()
                    .for_each(|change| draw(&mut page, &context.view, blessing, change));
                page.gap();
            }
            regrades.iter().for_each(|regrades| draw_regrades(&mut page, regrades));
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
        context.answer(|| page.ansi(), || json!({ "format": 1, "written": !self.check, "regrades": regrades, "exercises": Vec::from_iter(blessings.iter().map(describe)) }))?;
        Ok(Exit::unless(self.check && !stale.is_empty()))
    }
}

/// A student whose grade the new goldens would change.
#[derive(serde::Serialize)]
struct Regrade {
    name: String,
    before: Option<Points>,
    after: Option<Points>,
}

fn regrades(engine: &Engine, roster: &Roster, blessings: &[Blessing]) -> Result<Vec<Regrade>> {
    let changed = blessings.iter().filter(|blessing| !blessing.changes.is_empty());
    let (old, new): (Vec<_>, Vec<_>) =
        changed.map(|blessing| (blessing.previous(), blessing.suite.clone())).unzip();
    let grade = |suites| {
        engine.grade(suites, roster.students.len(), |index| roster.read(&roster.students[index]))
    };
    let scores = grade(&old)?
        .into_iter()
        .zip(grade(&new)?)
        .map(|(before, after)| (before.score, after.score));
    let all = roster.students.iter().zip(scores).map(|(student, (before, after))| Regrade {
        name: student.name.clone(),
        before,
        after,
    });
    Ok(all.filter(|regrade| regrade.before != regrade.after).collect())
}

fn draw_regrades(page: &mut Page, regrades: &[Regrade]) {
    page.say(
        Tone::Strong,
        &format!("Grades that would change, if every change is taken: {}", regrades.len()),
    );
    let widest = regrades.iter().map(|regrade| regrade.name.chars().count()).max().unwrap_or(0);
    for Regrade { name, before, after } in regrades {
        let [old, new] = [before, after]
            .map(|score| score.map_or("not graded".into(), |score| score.to_string()));
        let by = before.zip(*after).map_or(String::new(), |(old, new)| {
            format!(" ({}{})", if new > old { "+" } else { "" }, new - old)
        });
        let tone = if after > before { Tone::Good } else { Tone::Bad };
        page.push(
            Line::of(Tone::Plain, format!("  {name}"))
                .padded(widest + 4)
                .and(Tone::Plain, format!("{old} → {new}"))
                .and(tone, by),
        );
    }
    page.gap();
}

pub fn store<'a>(sets: impl Iterator<Item = (&'a Blessing, &'a Files)>) -> Result<()> {
    let sets: Vec<_> = sets
        .filter_map(|(blessing, files)| Some((blessing.suite.exercise.folder.as_deref()?, files)))
        .collect();
    golden::store(&sets)
}
