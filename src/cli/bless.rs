//! `gabarito bless`.

use super::{Context, Exit, grade::excluded, review};
use crate::engine::{Blessing, Change, Engine, Suite};
use crate::model::{Error, Files, Points, Result};
use crate::pack::{Pack, golden};
use crate::report::{Line, Page, Tone, View, goldens};
use crate::submission::Roster;
use serde_json::{Value, json};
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
    goldens::change(
        page,
        view,
        &name,
        state(change),
        &change.input,
        &change.differences(),
    );
}

pub fn summary(blessing: &Blessing) -> String {
    let count = |wanted: &'static str| {
        (
            blessing
                .changes
                .iter()
                .filter(|change| state(change) == wanted)
                .count(),
            wanted,
        )
    };
    let counts = ["new", "changed", "removed"]
        .map(count)
        .into_iter()
        .filter(|(count, _)| *count > 0);
    match counts
        .map(|(count, state)| format!("{count} {state}"))
        .collect::<Vec<_>>()
        .join(", ")
    {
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
            .map(|path| Roster::open(path, &exercises, &excluded(&pack, &exercises)))
            .transpose()?;
        let engine = context.engine(&pack, &Vec::from_iter(self.against.as_deref()), 1)?;
        let blessings =
            Error::gather(exercises.into_iter().map(|exercise| engine.bless(exercise)))?;
        let stale: Vec<&Blessing> = blessings
            .iter()
            .filter(|blessing| !blessing.is_current())
            .collect();

        let mut page = context.page_of(&pack, None);
        let regrades = roster
            .as_ref()
            .map(|roster| regrades(&engine, &pack, roster, &blessings))
            .transpose()?;
        if self.review {
            regrades
                .iter()
                .for_each(|regrades| draw_regrades(&mut page, regrades));
        }
        if self.review && !stale.is_empty() {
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
            regrades
                .iter()
                .for_each(|regrades| draw_regrades(&mut page, regrades));
        } else {
            let changed = blessings
                .iter()
                .filter(|it| !it.is_current() || it.has_new_rubric());
            store(changed.map(|blessing| (blessing, &blessing.goldens)))?;
        }
        for blessing in &blessings {
            page.say(
                Tone::Plain,
                &format!("{}: {}", blessing.suite.exercise.id, summary(blessing)),
            );
        }
        if self.check && !stale.is_empty() {
            page.say(
                Tone::Bad,
                "The goldens are stale. Run `gabarito bless` to record them.",
            );
        }
        context.answer(
            || page.ansi(),
            || self.as_json(&blessings, regrades.as_ref()),
        )?;
        Ok(Exit::unless(self.check && !stale.is_empty()))
    }

    fn as_json(&self, blessings: &[Blessing], regrades: Option<&Regrades>) -> Value {
        json!({
            "format": 1,
            "written": !self.check,
            "regrades": regrades.map(|it| &it.students),
            "unknown_rubrics": regrades.map(|it| &it.unknown_rubrics),
            "exercises": Vec::from_iter(blessings.iter().map(blessing_as_json)),
        })
    }
}

fn blessing_as_json(blessing: &Blessing) -> Value {
    json!({
        "id": blessing.suite.exercise.id,
        "current": blessing.is_current(),
        "changes": Vec::from_iter(blessing.changes.iter().map(change_as_json)),
    })
}

fn change_as_json(change: &Change) -> Value {
    json!({ "case": change.case, "state": state(change), "differences": change.differences() })
}

/// A student whose grade the new goldens would change.
#[derive(serde::Serialize)]
struct Regrade {
    name: String,
    before: Option<Points>,
    after: Option<Points>,
}

struct Regrades {
    students: Vec<Regrade>,
    /// The exercises of which only the goldens' changes could be counted.
    unknown_rubrics: Vec<String>,
}

fn regrades(
    engine: &Engine,
    pack: &Pack,
    roster: &Roster,
    blessings: &[Blessing],
) -> Result<Regrades> {
    let mut old = Vec::new();
    let mut new = Vec::new();
    let mut unknown_rubrics = Vec::new();
    for blessing in blessings {
        let exercise = &*blessing.suite.exercise;
        let then = pack.as_blessed(exercise);
        if then.is_none() {
            unknown_rubrics.push(exercise.id.clone());
        }
        let then = then.unwrap_or_else(|| exercise.clone());
        if !blessing.changes.is_empty() || then.rubric != exercise.rubric {
            old.push(Suite::as_blessed(then));
            new.push(blessing.suite.clone());
        }
    }
    let grade = |suites| {
        engine.grade(suites, roster.students.len(), |index| {
            roster.read(&roster.students[index])
        })
    };
    let scores = grade(&old)?
        .into_iter()
        .zip(grade(&new)?)
        .map(|(before, after)| (before.score, after.score));
    let all = roster
        .students
        .iter()
        .zip(scores)
        .map(|(student, (before, after))| Regrade {
            name: student.name.clone(),
            before,
            after,
        });
    let students = all
        .filter(|regrade| regrade.before != regrade.after)
        .collect();
    Ok(Regrades {
        students,
        unknown_rubrics,
    })
}

fn draw_regrades(
    page: &mut Page,
    Regrades {
        students: regrades,
        unknown_rubrics,
    }: &Regrades,
) {
    if !unknown_rubrics.is_empty() {
        let warning = format!(
            "For {}, only changes to the goldens are counted: the earlier rubric is not on record, \
             or pairs, fixtures, judges or support files have changed since.",
            unknown_rubrics.join(", ")
        );
        page.say(Tone::Warning, &warning);
    }
    if unknown_rubrics.is_empty() || !regrades.is_empty() {
        let count = regrades.len();
        page.say(
            Tone::Strong,
            &format!("Grades that would change, if every change is taken: {count}"),
        );
    }
    let widest = regrades
        .iter()
        .map(|regrade| regrade.name.chars().count())
        .max()
        .unwrap_or(0);
    for Regrade {
        name,
        before,
        after,
    } in regrades
    {
        let [old, new] = [before, after]
            .map(|score| score.map_or("not graded".into(), |score| score.to_string()));
        let by = before.zip(*after).map_or(String::new(), |(old, new)| {
            format!(" ({}{})", if new > old { "+" } else { "" }, new - old)
        });
        let tone = if after > before {
            Tone::Good
        } else {
            Tone::Bad
        };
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
        .filter_map(|(blessing, files)| {
            Some(golden::NewGoldens {
                folder: blessing.suite.exercise.folder.as_deref()?,
                files: blessing.folder_with(files),
            })
        })
        .collect();
    golden::store(&sets)
}
