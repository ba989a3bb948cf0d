//! `gabarito class`.

use super::{
    Context, Exit,
    context::pack_name,
    grade::{excluded, nothing_to_grade},
    results::Results,
};
use crate::model::{Digest, Error, Result, Shard};
use crate::submission::{Roster, Student};
use std::path::PathBuf;

/// Enough of each criterion's failures to explain it, and few enough for thousands of students.
const DETAILS: usize = 3;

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
    #[arg(long, value_name = "K/N", value_parser = shard, conflicts_with = "worksheet")]
    shard: Option<(usize, usize)>,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("write K/N with K from 1 to N, such as 2/4")
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let pack = context.pack(Some(&self.submissions))?;
        let mut exercises = pack.exercises(&context.options.exercises)?;
        let out = self.results.out.clone().unwrap_or_default();
        let not_students = [
            excluded(&pack, &exercises),
            Vec::from_iter(out.canonicalize()),
        ]
        .concat();
        let roster = Roster::open(&self.submissions, &exercises, &not_students)?;
        if !roster.wrappers.is_empty() {
            context.note(&format!(
                "found the students inside: {}",
                roster.wrappers.join(", ")
            ));
        }
        if !roster.strays.is_empty() {
            context.note(&format!(
                "not taken for submissions: {}",
                roster.strays.join(", ")
            ));
        }
        let engine = context.engine(&pack, &[&self.submissions, &out], DETAILS)?;

        // Everyone is graded on the same exercises, and every shard chooses alike.
        if !self.all && context.options.exercises.is_empty() && exercises.len() > 1 {
            let counts = engine.answered(&exercises, roster.students.len(), |index| {
                roster.read(&roster.students[index])
            })?;
            if counts.iter().all(|&count| count == 0) {
                return Err(nothing_to_grade(&self.submissions, &exercises));
            }
            let chosen: Vec<_> = exercises
                .into_iter()
                .zip(counts)
                .filter(|(_, count)| *count > 0)
                .collect();
            let names: Vec<String> = chosen
                .iter()
                .map(|(exercise, count)| format!("{} ({count})", exercise.id))
                .collect();
            context.note(&format!(
                "grading what anyone handed in: {}. Choose with -e.",
                names.join(", ")
            ));
            exercises = chosen.into_iter().map(|(exercise, _)| exercise).collect();
        }
        let worksheet = self.results.worksheet(
            exercises
                .iter()
                .map(|exercise| (&exercise.id, Some(&exercise.title))),
        )?;
        std::fs::create_dir_all(&out).map_err(|error| Error::write(&out, error))?;
        let suites = engine.suites(exercises)?;

        let key = |student: &Student| student.id.clone().unwrap_or_else(|| student.name.clone());
        let is_ours = |student: &&Student| {
            self.shard.is_none_or(|(index, count)| {
                Digest::default().text(key(student)).short() % count as u128 == index as u128 - 1
            })
        };
        let students: Vec<&Student> = roster.students.iter().filter(is_ours).collect();
        let mut graded = engine.grade(&suites, students.len(), |index| {
            roster.read(students[index])
        })?;
        for (submission, student) in graded.iter_mut().zip(students) {
            (submission.name, submission.id) = (student.name.clone(), student.id.clone());
        }
        let mut report = engine.report(pack_name(&pack), &suites, graded);
        report.shard = self.shard.map(|(index, count)| Shard {
            index,
            count,
            class: Digest::default()
                .list(roster.students.iter().map(key))
                .hex(),
        });
        self.results.publish(context, report, worksheet)
    }
}
