//! One student's results, with the teacher's decisions on them, and the one place that adds up.

use super::{
    criterion_report::CriterionReport,
    exercise_report::ExerciseReport,
    failure::is_default,
    marking::{Automatic, Flag, Late, LineComment, PlatformLateness},
    note::Note,
    points::Points,
    problem::Problem,
    text::fold,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionReport {
    pub name: String,
    /// The course platform's number for this student.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// The final points, or `None` if any part could not be graded or is still to be marked.
    pub score: Option<Points>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub automatic: Automatic,
    pub max: Points,
    /// The path that `grade` was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub platform_lateness: Option<PlatformLateness>,
    /// One item for each assignment that was late. Only a term has more than one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub late: Vec<Late>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub comment: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub line_comments: Vec<LineComment>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: Vec<Flag>,
    pub exercises: Vec<ExerciseReport>,
    /// Exercises of the pack that were not counted, for want of a file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub absent: Vec<String>,
}

/// What a manual criterion with no mark does to a total.
#[derive(Clone, Copy, PartialEq)]
pub enum Unmarked {
    /// It counts for neither the score nor the maximum, as when a student grades their own work.
    LeftOut,
    /// There is no total until it has a mark, as in a class.
    Awaited,
}

impl SubmissionReport {
    /// Returns the key that a class is sorted by: the name without case or accents, then the name
    /// as written, then the id.
    pub fn order(name: &str, id: &Option<String>) -> impl Ord + use<> {
        (fold(name), name.to_string(), id.clone())
    }

    /// Names the student for messages, as in `Ana Lima (12)`.
    pub fn title(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }

    /// Leaves only the verdict of each hidden case and, in a class, the likeness of its answer.
    pub fn hide(&mut self) {
        let is_in_a_class = self.path.is_none();
        for exercise in &mut self.exercises {
            exercise.hide(is_in_a_class);
        }
    }

    /// Works out every score and total from the results and the marks. No other code does.
    pub fn add_up(&mut self, unmarked: Unmarked) {
        for exercise in &mut self.exercises {
            exercise.apply_marks_and_gates();
            let mut counted = Vec::from_iter(exercise.criteria.iter());
            counted.retain(|it| unmarked == Unmarked::Awaited || !it.is_unmarked());
            // A sum of options is `None` if any of them is.
            exercise.score = counted.iter().map(|it| it.score).sum();
            exercise.max = counted.iter().map(|it| it.max).sum();
            counted.retain(|it| !it.manual);
            let automatic = counted.iter().map(|it| it.automatic_score()).sum();
            exercise.automatic = Automatic::beside(automatic, exercise.score);
        }
        let ids = Vec::from_iter(self.exercises.iter().map(|it| it.id.clone()));
        self.score = self.total_of(&ids);
        self.max = self.exercises.iter().map(|it| it.max).sum();
        let automatic = self.exercises.iter().map(|it| it.automatic_score());
        self.automatic = Automatic::beside(automatic.sum(), self.score);
    }

    /// Returns the final points of these exercises, after what their lateness costs.
    pub fn total_of(&self, exercises: &[String]) -> Option<Points> {
        let mut total = self.before_lateness(exercises)?;
        for late in &self.late {
            if late.exercises.iter().all(|id| exercises.contains(id)) {
                total = total - self.cost_of(late)?;
            }
        }
        Some(total)
    }

    /// Returns the points that are taken off for this lateness.
    pub fn cost_of(&self, late: &Late) -> Option<Points> {
        Some(self.before_lateness(&late.exercises)?.percent(late.percent))
    }

    /// Returns the points that are taken off for all lateness.
    pub fn late_penalty(&self) -> Option<Points> {
        self.late.iter().map(|late| self.cost_of(late)).sum()
    }

    fn before_lateness(&self, ids: &[String]) -> Option<Points> {
        let exercises = self.exercises.iter().filter(|it| ids.contains(&it.id));
        exercises.map(|it| it.score).sum()
    }

    /// Returns the points of all but the criteria that are still to mark, before any lateness.
    pub fn points_so_far(&self) -> Option<Points> {
        self.decided_criteria().map(|(_, it)| it.score).sum()
    }

    pub fn automatic_score(&self) -> Option<Points> {
        self.automatic.or(self.score)
    }

    /// Yields each criterion, with the exercise that it is in.
    pub fn criteria(&self) -> impl Iterator<Item = (&ExerciseReport, &CriterionReport)> {
        self.exercises.iter().flat_map(|exercise| {
            exercise
                .criteria
                .iter()
                .map(move |criterion| (exercise, criterion))
        })
    }

    /// Yields the criteria that are not waiting for the teacher's mark.
    pub fn decided_criteria(&self) -> impl Iterator<Item = (&ExerciseReport, &CriterionReport)> {
        self.criteria().filter(|(_, it)| !it.is_unmarked())
    }

    pub fn is_ungraded(&self) -> bool {
        self.decided_criteria().any(|(_, it)| it.score.is_none())
    }

    pub fn is_unmarked(&self) -> bool {
        self.criteria().any(|(_, it)| it.is_unmarked())
    }

    pub fn has_marks_or_comments(&self) -> bool {
        !self.comment.is_empty()
            || !self.line_comments.is_empty()
            || self.criteria().any(|(_, it)| it.mark.is_some())
    }

    pub fn has_decisions(&self) -> bool {
        self.has_marks_or_comments() || self.late.iter().any(|late| late.percent > Points::ZERO)
    }

    /// Returns the line of code that a comment is on, if the student's code has it.
    pub fn line_of(&self, comment: &LineComment) -> Option<&str> {
        let mut listings = self.exercises.iter().flat_map(|it| &it.sources);
        listings
            .find(|it| it.file == comment.file)?
            .line(comment.line)
    }

    /// Returns a text that changes whenever any of the student's code does.
    pub fn code_digest(&self) -> String {
        self.exercises.iter().map(|it| &*it.digest).collect()
    }

    /// Returns the problem that left the submission without a score, if one did.
    pub fn obstacle(&self) -> Option<&Problem> {
        let failure = self
            .criteria()
            .filter(|(_, criterion)| criterion.score.is_none())
            .find_map(|(_, criterion)| criterion.failure.as_ref())?;
        Some(&failure.problem)
    }
}
