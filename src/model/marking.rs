//! What a teacher's decisions leave in a report, beside the results.
//!
//! These are part of the JSON report, so fields are added and never changed.

use super::points::Points;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The score that the cases alone gave, which stands beside a final score that differs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Automatic {
    /// It is the final score, and is left out of the JSON.
    #[default]
    Same,
    Was(Option<Points>),
}

impl Automatic {
    pub fn beside(automatic: Option<Points>, score: Option<Points>) -> Automatic {
        if automatic == score {
            Automatic::Same
        } else {
            Automatic::Was(automatic)
        }
    }

    /// Returns the automatic score, given the final one.
    pub fn or(self, score: Option<Points>) -> Option<Points> {
        match self {
            Automatic::Same => score,
            Automatic::Was(automatic) => automatic,
        }
    }
}

impl Serialize for Automatic {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.or(None).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Automatic {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Option::deserialize(input).map(Automatic::Was)
    }
}

/// What Moodle's worksheet says of a submission, by Moodle's own deadline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PlatformLateness {
    OnTime,
    Late {
        seconds: i64,
    },
    /// The status may speak of lateness, in words that we cannot read.
    Unread {
        status: String,
    },
}

/// An assignment that is late, after any extension and grace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Late {
    /// The days begun, or `None` if that is not known.
    pub days: Option<usize>,
    /// The part of the score that it costs.
    pub percent: Points,
    pub exercises: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineComment {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    pub comment: String,
}

/// Which code the decisions on an exercise were made on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkedOn {
    /// The exercise's `digest` at that time.
    pub code: String,
    /// A digest of the decisions, to know them again after a regrade.
    pub decisions: String,
}

/// Something for the teacher to look at. No student is shown it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Flag {
    /// The code has changed since it was marked. `digest` is that of the new code.
    Changed { exercise: String, digest: String },
    /// The platform says that it is late, and not by how much.
    LateByUnknown,
    /// Moodle's status could not be read.
    UnreadStatus { status: String },
    /// The teacher chose a file, and another was graded, or none.
    ChoiceNotGraded { exercise: String, file: String },
    /// A comment is on a line that the student's code does not have.
    NoSuchLine { file: String, line: usize },
}
