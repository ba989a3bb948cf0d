//! What a page needs of a class that no mark changes. It is worked out once for a report.

use super::{
    desk::Group,
    markup::Markup,
    similar::{self, MOST_PAIRS},
};
use crate::class::{Findings, Member, Reach, cohorts_of, common_mistakes, feedback_stems};
use crate::model::{Report, Result};
use crate::report::words::{Words, mistakes::mistake_title, say};
use itertools::Itertools;

pub struct Roll {
    /// What names each student in the page's address. It is the same after a regrade.
    pub(super) keys: Vec<String>,
    /// Each common mistake, followed by its parts that also give the same answers.
    circles: Vec<Circle>,
    pub(super) similar: Markup,
    pub(super) similar_count: usize,
}

struct Circle {
    exercise: String,
    title: String,
    students: Vec<usize>,
}

impl Roll {
    pub fn of(report: &Report, words: Words) -> Result<Roll> {
        let mut circles = Vec::new();
        for mistake in common_mistakes(report) {
            circles.push(Circle::new(
                mistake_title(words, &mistake),
                &mistake.members,
            ));
            for part in mistake.by_answers() {
                if (2..mistake.members.len()).contains(&part.len()) {
                    circles.push(Circle::new(say!(words, "same-answers"), part));
                }
            }
        }
        let cohorts = cohorts_of(report);
        let findings = Findings::of(&cohorts, Reach::Usual);
        let similar_count = findings.notable().len();
        Ok(Roll {
            keys: feedback_stems(&report.submissions),
            circles,
            similar: similar::render(words, &findings, similar_count.min(MOST_PAIRS))?,
            similar_count,
        })
    }

    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|other| other == key)
    }

    /// Lists the others who made each of this student's mistakes.
    pub(super) fn groups_of(&self, student: usize, report: &Report, words: Words) -> Vec<Group> {
        let mut groups = Vec::new();
        for circle in self
            .circles
            .iter()
            .filter(|it| it.students.contains(&student))
        {
            let others = circle.students.iter().copied().filter(|it| *it != student);
            groups.push(Group {
                exercise: circle.exercise.clone(),
                title: circle.title.clone(),
                how_many: say!(words, "others", count = circle.students.len() - 1),
                names: others
                    .clone()
                    .map(|it| &report.submissions[it].name)
                    .join(", "),
                // No key has a slash, since each is a file's name.
                keys: others.map(|it| &self.keys[it]).join("/"),
            });
        }
        groups
    }
}

impl Circle {
    fn new(title: String, members: &[Member]) -> Circle {
        Circle {
            exercise: members[0].exercise.id.clone(),
            title,
            students: members.iter().map(|it| it.student).sorted().collect(),
        }
    }
}
