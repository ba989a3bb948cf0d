//! Puts the marks into a report, in place of any that it had.

use super::{
    file::{Entry, Marks, split_line_key},
    lateness::apply_lateness,
    owners::entries_in,
    staleness::flag_changed_code,
};
use crate::model::{
    Error, Exercise, ExerciseReport, Flag, LineComment, Mistake, Points, Report, Result,
    SubmissionReport, Unmarked,
};
use crate::reader::{Placed, unknown_name};
use std::{collections::BTreeMap, sync::Arc};

/// What an entry may name: the exercises, and the criteria with their points.
#[derive(Default)]
pub struct Rubric {
    exercises: Vec<String>,
    /// By `exercise/criterion`.
    points: BTreeMap<String, Points>,
}

impl Rubric {
    pub fn of_exercises(exercises: &[Exercise]) -> Rubric {
        let mut rubric = Rubric::default();
        for exercise in exercises {
            rubric.exercises.push(exercise.id.clone());
            for criterion in &exercise.criteria {
                let name = format!("{}/{}", exercise.id, criterion.id);
                rubric.points.insert(name, criterion.points);
            }
        }
        rubric
    }

    fn of_results(submission: &SubmissionReport) -> Rubric {
        let criteria = submission.criteria();
        Rubric {
            exercises: Vec::from_iter(submission.exercises.iter().map(|it| it.id.clone())),
            points: BTreeMap::from_iter(criteria.map(|(of, it)| (of.name_of(it), it.max))),
        }
    }

    fn mistakes_in(&self, entry: &Entry) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for (name, mark) in &entry.marks {
            mistakes.extend(self.mistake_in(name, mark).map(|it| mark.blame(it)));
        }
        for (id, value) in entry.files.iter().chain(&entry.seen) {
            if !self.exercises.contains(id) {
                let message = format!("no exercise of this class is called `{id}`");
                let ids = self.exercises.iter().map(String::as_str);
                mistakes.push(value.blame(unknown_name(message, id, ids)));
            }
        }
        mistakes
    }

    fn mistake_in(&self, name: &str, mark: &Placed<Points>) -> Option<Mistake> {
        let Some(max) = self.points.get(name) else {
            let message = format!("no criterion is called `{name}`");
            let names = self.points.keys().map(String::as_str);
            return Some(unknown_name(message, name, names));
        };
        let points = mark.value;
        (points > *max).then(|| Mistake::new(format!("{points} is above the {max} of `{name}`")))
    }
}

/// Fails with every mark that does not fit the rubric.
pub fn check_entries(marks: &Marks, rubric: &Rubric) -> Result<()> {
    let entries = marks.entries.iter();
    refuse(entries.flat_map(|it| rubric.mistakes_in(it)).collect())
}

fn refuse(mistakes: Vec<Mistake>) -> Result<()> {
    if mistakes.is_empty() {
        return Ok(());
    }
    Err(Error::Marks(mistakes))
}

/// Changes nothing if any mark is wrong.
pub fn apply_marks(report: &mut Report, marks: &Marks) -> Result<()> {
    if report.is_of_a_term() {
        return Err(Error::usage(
            "a term has no marks of its own: mark each assignment in its own folder",
        ));
    }
    let entries = entries_in(report, marks)?;
    let mut mistakes = Vec::new();
    for (submission, entry) in report.submissions.iter().zip(&entries) {
        if let Some(entry) = entry {
            mistakes.extend(Rubric::of_results(submission).mistakes_in(entry));
        }
    }
    refuse(mistakes)?;
    for (submission, entry) in report.submissions.iter_mut().zip(entries) {
        apply_entry(submission, entry, marks);
    }
    Ok(())
}

fn apply_entry(submission: &mut SubmissionReport, entry: Option<&Entry>, marks: &Marks) {
    submission.flags.clear();
    submission.comment = entry.map_or("", |it| it.comment.trim()).into();
    submission.line_comments = entry.map(line_comments).unwrap_or_default();
    for exercise in &mut submission.exercises {
        set_marks(exercise, entry);
        let flag = entry.and_then(|entry| choice_not_graded(exercise, entry));
        submission.flags.extend(flag);
    }
    flag_changed_code(submission, entry);
    flag_lost_lines(submission);
    apply_lateness(submission, entry, marks);
    submission.add_up(match submission.path {
        Some(_) => Unmarked::LeftOut,
        None => Unmarked::Awaited,
    });
}

fn set_marks(exercise: &mut ExerciseReport, entry: Option<&Entry>) {
    for index in 0..exercise.criteria.len() {
        let name = exercise.name_of(&exercise.criteria[index]);
        let mark = entry.and_then(|it| it.marks.get(&name)).map(|it| it.value);
        // The criteria are shared between students, and are copied only if they have to change.
        if exercise.criteria[index].mark != mark {
            Arc::make_mut(&mut exercise.criteria)[index].mark = mark;
        }
    }
}

fn line_comments(entry: &Entry) -> Vec<LineComment> {
    let mut comments = Vec::new();
    for (key, comment) in &entry.lines {
        if let Some((file, line)) = split_line_key(key) {
            comments.push(LineComment {
                file: file.into(),
                line,
                comment: comment.value.trim().into(),
            });
        }
    }
    comments.sort_by_key(|it| (it.file.clone(), it.line));
    comments
}

fn choice_not_graded(exercise: &ExerciseReport, entry: &Entry) -> Option<Flag> {
    let chosen = &entry.files.get(&exercise.id)?.value;
    (exercise.file.as_ref() != Some(chosen)).then(|| Flag::ChoiceNotGraded {
        exercise: exercise.id.clone(),
        file: chosen.clone(),
    })
}

fn flag_lost_lines(submission: &mut SubmissionReport) {
    for comment in &submission.line_comments {
        if submission.line_of(comment).is_none() {
            submission.flags.push(Flag::NoSuchLine {
                file: comment.file.clone(),
                line: comment.line,
            });
        }
    }
}
