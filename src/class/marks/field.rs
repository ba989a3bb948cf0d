//! One value of a student's entry, as the marking page reads and sets it.

use super::file::{Entry, split_line_key};
use crate::model::{ExerciseReport, Points};
use serde::{Deserialize, Serialize};

/// In JSON it is its key in the file, without quotes: `comment`, or `marks.hitbox/style`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Field {
    Comment,
    LatePercent,
    /// The points of this `exercise/criterion`.
    Mark(String),
    /// The comment on this `file:line`.
    Line(String),
    /// The file to grade for this exercise.
    File(String),
    /// The digest of the code that this exercise was marked on.
    Seen(String),
}

impl Field {
    /// Returns its key in the entry and, if that is a table, its key in there.
    pub(super) fn keys(&self) -> (&'static str, Option<&str>) {
        match self {
            Field::Comment => ("comment", None),
            Field::LatePercent => ("late_percent", None),
            Field::Mark(name) => ("marks", Some(name)),
            Field::Line(place) => ("lines", Some(place)),
            Field::File(exercise) => ("files", Some(exercise)),
            Field::Seen(exercise) => ("seen", Some(exercise)),
        }
    }

    pub fn is_a_number(&self) -> bool {
        matches!(self, Field::Mark(_) | Field::LatePercent)
    }

    /// Returns its value in this entry. An empty text stands for none.
    pub fn text_in(&self, entry: Option<&Entry>) -> String {
        let text = entry.and_then(|entry| match self {
            Field::Comment => Some(entry.comment.clone()),
            Field::LatePercent => entry.late_percent.map(|it| it.to_string()),
            Field::Mark(name) => entry.marks.get(name).map(|it| it.value.to_string()),
            Field::Line(place) => entry.lines.get(place).map(|it| it.value.clone()),
            Field::File(exercise) => entry.files.get(exercise).map(|it| it.value.clone()),
            Field::Seen(exercise) => entry.seen.get(exercise).map(|it| it.value.clone()),
        });
        text.unwrap_or_default().trim().into()
    }

    /// Spells what someone typed as `text_in` would: `,5` is `0.5`. Fails for a number that is none.
    pub fn normalised(&self, typed: &str) -> Result<String, String> {
        let text = typed.trim();
        if !self.is_a_number() || text.is_empty() {
            return Ok(text.into());
        }
        let mut digits = text.replace(',', ".");
        if digits.starts_with('.') {
            digits.insert(0, '0');
        }
        Ok(digits.parse::<Points>()?.to_string())
    }

    /// Whether it is a decision on this exercise's code.
    pub(super) fn concerns(&self, exercise: &ExerciseReport) -> bool {
        match self {
            Field::Comment => true,
            Field::Mark(name) => exercise
                .criteria
                .iter()
                .any(|it| exercise.name_of(it) == *name),
            Field::Line(place) => {
                let file = split_line_key(place).map_or("", |(file, _)| file);
                exercise.sources.iter().any(|source| source.file == file)
            }
            Field::LatePercent | Field::File(_) | Field::Seen(_) => false,
        }
    }
}

impl From<Field> for String {
    fn from(field: Field) -> String {
        match field.keys() {
            (table, Some(key)) => format!("{table}.{key}"),
            (key, None) => key.into(),
        }
    }
}

impl TryFrom<String> for Field {
    type Error = String;

    fn try_from(text: String) -> Result<Field, String> {
        Ok(match text.split_once('.') {
            None if text == "comment" => Field::Comment,
            None if text == "late_percent" => Field::LatePercent,
            Some(("marks", name)) => Field::Mark(name.into()),
            Some(("lines", place)) => Field::Line(place.into()),
            Some(("files", exercise)) => Field::File(exercise.into()),
            Some(("seen", exercise)) => Field::Seen(exercise.into()),
            _ => return Err(format!("`{text}` is no field of the marks")),
        })
    }
}
