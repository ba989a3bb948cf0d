//! `gabarito class`: finds the students, grades them all, and writes the folder of results.

use crate::class::{Marks, Person, Rubric, ShardChoice, check_entries, entries_of, titles_of};
use crate::cli::{
    context::Context,
    exit::Exit,
    results::{MarksToApply, Results, publish_results},
    setup::{Details, asking_for_a_pack, open_pack, pack_name, start_engine},
};
use crate::engine::cases::{bare_objects, prepare};
use crate::engine::explain::explain_submissions;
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
    /// Also search each failing program for its smallest failing input, and for a fix
    #[arg(long)]
    explain: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        // clap requires `--out` for this command, so the default is never taken.
        let out = self.results.folder().map(|it| it.0).unwrap_or_default();
        let pack = open_pack(context, Some(&self.submissions))?;
        let exercises = pack.exercises(&context.options.exercises)?;

        let mut not_students = pack.own_folders(&exercises);
        if let Ok(existing_out) = out.canonicalize() {
            not_students.push(existing_out);
        }
        let mut roster = Roster::open(&self.submissions, &exercises, &not_students)?;
        tell_how_it_was_read(context, &roster);

        let engine = start_engine(context, &pack, &[&self.submissions, &out], Details::Few)?;
        let exercises = self
            .exercises_to_count(context, exercises, &roster)
            .map_err(|error| asking_for_a_pack(error, &pack))?;

        // A bad worksheet, mark or folder is found now, and not after a long wait.
        let titles = exercises
            .iter()
            .flat_map(|it| titles_of(&it.id, Some(&it.title)));
        let worksheet = self.results.worksheet(&Vec::from_iter(titles))?;
        if let Some(file) = self.results.marks()? {
            let marks = file.read()?;
            let choosing = choose_files(&mut roster, &marks);
            Error::gather([
                choosing,
                check_entries(&marks, &Rubric::of_exercises(&exercises)),
            ])?;
        }
        fs::create_dir_all(&out).map_err(|error| Error::write(&out, error))?;

        let exercises = prepare(&engine, exercises)?;
        for ready in &exercises {
            context.warn_of_bare_objects(bare_objects(ready).as_ref());
        }
        let students = self.students_to_grade(&roster);
        let mut graded = grade_students(&engine, &exercises, &roster, &students)?;
        if self.explain {
            explain_submissions(
                &engine,
                &exercises,
                &students,
                |it| roster.read(it),
                &mut graded,
            )?;
        }
        let mut report = report_of(&engine, pack_name(&pack), &exercises, graded);
        report.shard = self.shard.map(|shard| shard.of(&roster.students));
        report.download = roster.download;
        let marks = self
            .results
            .marks()?
            .map_or(MarksToApply::Empty, MarksToApply::File);
        publish_results(context, self.results.folder(), report, marks, worksheet)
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

/// Gives each student the files that the teacher chose. Fails if an entry is nobody's.
fn choose_files(roster: &mut Roster, marks: &Marks) -> Result<()> {
    let people = roster.students.iter().map(|student| Person {
        name: &student.name,
        id: student.id.as_deref(),
    });
    let entries = entries_of(marks, &Vec::from_iter(people), false)?;
    for (student, entry) in roster.students.iter_mut().zip(entries) {
        for (exercise, file) in entry.iter().flat_map(|entry| &entry.files) {
            student.choices.insert(exercise.clone(), file.value.clone());
        }
    }
    Ok(())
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
