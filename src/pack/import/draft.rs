//! An exercise on its way into a pack. Every importer yields this.

use crate::model::{Files, Ignore, Matching, Points, Scoring};
use serde::Serialize;
use std::{collections::BTreeMap, path::Path};

/// In the name of a file, this stands for the exercise's id.
pub const ID: &str = "@ID@";

/// An exercise, or why there is none.
pub type Drafted = Result<Draft, Remark>;

#[derive(Clone, Default)]
pub struct Draft {
    /// The file or folder that it came from.
    pub origin: String,
    /// What its id is made from.
    pub name: String,
    pub title: Option<String>,
    /// The value of `files`. If it is empty, any language will do.
    pub file_names: Vec<String>,
    pub limits: DraftLimits,
    /// The flags of a language, by its name.
    pub flags: BTreeMap<String, Vec<String>>,
    pub criteria: Vec<DraftCriterion>,
    /// Its statements, pairs, fixtures and support, by their paths in the exercise's folder.
    pub files: Files,
    pub checker: Option<Checker>,
    /// The first that is right, and is one file, becomes the reference. The others are samples.
    pub solutions: Vec<Solution>,
    /// If given, the limit on time is to be this many times the slowest right solution's.
    pub time_multiplier: Option<f64>,
    /// What has no equivalent.
    pub left_out: Vec<Remark>,
    /// What was assumed, or passed over at no cost to any grade.
    pub notes: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    pub file: String,
    pub reason: String,
}

#[derive(Clone, Default, Serialize)]
pub struct DraftLimits {
    pub cpu_seconds: Option<f64>,
    pub memory_mib: Option<u64>,
    pub output_mib: Option<u64>,
}

#[derive(Clone, Default)]
pub struct DraftCriterion {
    /// What its id is made from.
    pub name: String,
    pub points: Points,
    pub scoring: Scoring,
    pub cases: Vec<DraftCase>,
}

/// The fields after `name` are keys of `[[criterion.case]]`, in the order that they are written.
#[derive(Clone, Default, Serialize)]
pub struct DraftCase {
    /// What its id is made from.
    #[serde(skip)]
    pub name: String,
    pub pairs: Option<String>,
    pub hidden: bool,
    pub weight: Option<Points>,
    pub deduction: Option<Points>,
    pub args: Vec<String>,
    pub fixtures: BTreeMap<String, String>,
    pub stdin: Option<String>,
    pub code: Option<String>,
    pub after_main: bool,
    pub doctest: Option<String>,
    #[serde(flatten)]
    pub expected: Expectation,
    pub also: Vec<Expectation>,
    pub ignore_lines: Option<String>,
    pub any_exit_code: bool,
    pub compare_stdout: Option<bool>,
    pub checker_args: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Expectation {
    pub stdout: Option<String>,
    pub compare_by: Option<Matching>,
    pub ignore: Vec<Ignore>,
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub exit_code: Option<i32>,
}

#[derive(Clone)]
pub struct Checker {
    /// The one of `files` that starts it.
    pub main: String,
    pub files: Files,
}

#[derive(Clone)]
pub struct Solution {
    /// What a sample's folder is named after.
    pub name: String,
    pub files: Files,
    /// A right one earns full marks, and any other nothing.
    pub is_right: bool,
}

impl Draft {
    pub fn new(origin: &Path, name: &str) -> Draft {
        Draft {
            origin: label(origin),
            name: name.into(),
            ..Draft::default()
        }
    }

    pub fn leave_out(&mut self, file: &Path, reason: impl Into<String>) {
        self.left_out.push(Remark::new(file, reason));
    }

    pub fn note(&mut self, file: &Path, reason: impl Into<String>) {
        self.notes.push(Remark::new(file, reason));
    }

    pub fn points(&self) -> Points {
        self.criteria.iter().map(|criterion| criterion.points).sum()
    }

    pub fn cases(&self) -> impl Iterator<Item = &DraftCase> {
        self.criteria.iter().flat_map(|criterion| &criterion.cases)
    }

    /// Refuses a draft with no case, and gives the reasons why its cases were left out.
    pub fn unless_empty(mut self) -> Drafted {
        self.criteria
            .retain(|criterion| !criterion.cases.is_empty());
        if !self.criteria.is_empty() {
            return Ok(self);
        }
        let reason = match self.left_out.last() {
            Some(remark) => format!("it has no case that can be imported: {}", remark.reason),
            None => "it has no case".into(),
        };
        Err(Remark {
            file: self.origin,
            reason,
        })
    }
}

impl DraftCriterion {
    /// Makes the only criterion of an exercise whose failures take points off, and says it in the
    /// plainest keys that give the same scores.
    pub fn by_deductions(points: Points, mut cases: Vec<DraftCase>) -> DraftCriterion {
        let count = cases.len();
        let is_all_or_nothing = cases.iter().all(|it| it.deduction >= Some(points));
        let are_shares = cases
            .iter()
            .all(|it| it.deduction.map(|cost| cost.times(count)) == Some(points));
        if is_all_or_nothing || are_shares {
            cases.iter_mut().for_each(|case| case.deduction = None);
        }
        DraftCriterion {
            name: "tests".into(),
            points,
            scoring: if is_all_or_nothing && !are_shares {
                Scoring::All
            } else {
                Scoring::Share
            },
            cases,
        }
    }
}

impl Remark {
    pub fn new(file: &Path, reason: impl Into<String>) -> Remark {
        Remark {
            file: label(file),
            reason: reason.into(),
        }
    }
}

fn label(path: &Path) -> String {
    let plain = path
        .strip_prefix(".")
        .ok()
        .filter(|it| *it != Path::new(""));
    plain.unwrap_or(path).display().to_string()
}

/// Returns `None` for an empty text, so that its key is not written.
pub fn unless_blank(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}
