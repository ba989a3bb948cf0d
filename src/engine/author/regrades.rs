//! `bless --against`: grades a class by the old goldens and by the new, to see whose grades change.

use super::blessing::Blessing;
use crate::engine::cases::as_blessed;
use crate::engine::grade::grade_students;
use crate::engine::run::Engine;
use crate::model::{Points, Result};
use crate::pack::Pack;
use crate::submission::Roster;

pub struct Regrades {
    pub students: Vec<Regrade>,
    /// The exercises whose earlier rubric is unknown, so that only their goldens' changes count.
    pub unknown_rubrics: Vec<String>,
}

/// A student whose grade would change. The scores cover only the exercises that have changed.
#[derive(serde::Serialize)]
pub struct Regrade {
    pub name: String,
    pub before: Option<Points>,
    pub after: Option<Points>,
}

/// Grades the class before and after the blessings, and lists the students whose scores differ.
pub fn regrades(
    engine: &Engine,
    pack: &Pack,
    roster: &Roster,
    blessings: &[Blessing],
) -> Result<Regrades> {
    let mut old_exercises = Vec::new();
    let mut new_exercises = Vec::new();
    let mut unknown_rubrics = Vec::new();
    for blessing in blessings {
        let current = blessing.exercise();
        let as_last_blessed = pack.as_blessed(current).unwrap_or_else(|| {
            unknown_rubrics.push(current.id.clone());
            current.clone()
        });
        if !blessing.changes.is_empty() || as_last_blessed.rubric != current.rubric {
            old_exercises.push(as_blessed(as_last_blessed));
            new_exercises.push(blessing.ready.clone());
        }
    }

    let everyone = Vec::from_iter(&roster.students);
    let old_reports = grade_students(engine, &old_exercises, roster, &everyone)?;
    let new_reports = grade_students(engine, &new_exercises, roster, &everyone)?;
    let mut students = Vec::new();
    for (old, new) in old_reports.into_iter().zip(new_reports) {
        if old.score != new.score {
            students.push(Regrade {
                name: new.name,
                before: old.score,
                after: new.score,
            });
        }
    }
    Ok(Regrades {
        students,
        unknown_rubrics,
    })
}
