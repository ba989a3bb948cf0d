//! `gabarito class`: finds the students, grades them all, and writes the folder of results.

use crate::class::ShardChoice;
use crate::cli::{
    context::Context,
    exit::Exit,
    results::Results,
    setup::{Details, open_pack, pack_name, start_engine},
};
use crate::engine::cases::{bare_objects, prepare};
use crate::engine::grade::{choose_for_a_class, grade_students, report_of};
use crate::model::{Error, Exercise, Result};
use crate::submission::{Roster, Student};
use itertools::Itertools;
use std::{fs, path::PathBuf};

/// Grade a whole class, and write its gradebook, its page and each student's feedback
#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.required(true)), after_help = "\
Examples:
  gabarito class submissions/ --out results
  gabarito class moodle.zip --out results -e hitbox --worksheet Notas.csv --lang pt
  gabarito class submissions/ --out shard-2 --shard 2/4      merge with `gabarito report`")]
pub struct Args {
    /// A folder with a subfolder, file or archive for each student, or a Moodle or Canvas download
    submissions: PathBuf,
    #[command(flatten)]
    results: Results,
    /// Count every exercise of the pack, even those that nobody handed in
    #[arg(long)]
    all: bool,
    /// Grade only share K of N
    #[arg(long, value_name = "K/N", conflicts_with = "worksheet")]
    shard: Option<ShardChoice>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        // clap requires `--out` for this command, so the default is never taken.
        let out = self.results.out.clone().unwrap_or_default();
        let pack = open_pack(context, Some(&self.submissions))?;
        let exercises = pack.exercises(&context.options.exercises)?;

        let mut not_students = pack.own_folders(&exercises);
        if let Ok(existing_out) = out.canonicalize() {
            not_students.push(existing_out);
        }
        let roster = Roster::open(&self.submissions, &exercises, &not_students)?;
        tell_how_it_was_read(context, &roster);

        let engine = start_engine(context, &pack, &[&self.submissions, &out], Details::Few)?;
        let exercises = self.exercises_to_count(context, exercises, &roster)?;

        // A bad worksheet or folder is found now, and not after a long wait.
        let titles = exercises.iter().map(|it| (&it.id, Some(&it.title)));
        let worksheet = self.results.worksheet(titles)?;
        fs::create_dir_all(&out).map_err(|error| Error::write(&out, error))?;

        let exercises = prepare(&engine, exercises)?;
        for ready in &exercises {
            context.warn_of_bare_objects(bare_objects(ready).as_ref());
        }
        let graded = grade_students(
            &engine,
            &exercises,
            &roster,
            &self.students_to_grade(&roster),
        )?;
        let mut report = report_of(&engine, pack_name(&pack), &exercises, graded);
        report.shard = self.shard.map(|shard| shard.of(&roster.students));
        self.results.publish(context, report, worksheet)
    }

    /// Keeps the exercises that anyone handed in, unless the options or the pack leave no choice.
    fn exercises_to_count(
        &self,
        context: &Context,
        exercises: Vec<Exercise>,
        roster: &Roster,
    ) -> Result<Vec<Exercise>> {
        let is_settled = self.all || !context.options.exercises.is_empty() || exercises.len() == 1;
        if is_settled {
            return Ok(exercises);
        }
        let chosen = choose_for_a_class(exercises, roster, &self.submissions)?;
        let names = chosen
            .iter()
            .map(|it| format!("{} ({})", it.exercise.id, it.count))
            .join(", ");
        let note = format!("grading what anyone handed in: {names}. Choose with -e.");
        context.console.note(&note);
        Ok(chosen.into_iter().map(|it| it.exercise).collect())
    }

    fn students_to_grade<'a>(&self, roster: &'a Roster) -> Vec<&'a Student> {
        let mut students = Vec::from_iter(&roster.students);
        if let Some(shard) = self.shard {
            students.retain(|student| shard.holds(student));
        }
        students
    }
}

fn tell_how_it_was_read(context: &Context, roster: &Roster) {
    if !roster.wrappers.is_empty() {
        let folders = roster.wrappers.join(", ");
        context
            .console
            .note(&format!("found the students inside: {folders}"));
    }
    if !roster.strays.is_empty() {
        let files = roster.strays.join(", ");
        context
            .console
            .note(&format!("not taken for submissions: {files}"));
    }
}
