//! What `bless` shows: each golden that changes, old against new, and whose grades would change.

use crate::engine::author::{Blessing, Change, ChangeKind, Proposal, Regrade, Regrades};
use crate::model::{Part, Points};
use crate::report::{
    Line, Page, Tone, View,
    diff::{self, SideNames},
    feedback,
};
use serde_json::{Value, json};

/// Draws every change of each stale exercise.
pub fn draw_changes(page: &mut Page, view: &View, blessings: &[Blessing]) {
    for blessing in blessings.iter().filter(|it| !it.is_current()) {
        for change in &blessing.changes {
            draw_change(page, view, blessing, change);
        }
        page.gap();
    }
}

/// Draws what one question of a review is about: a changed golden, or else the exercise's summary.
pub fn draw_proposal(page: &mut Page, view: &View, proposal: &Proposal) {
    match proposal.change {
        Some(change) => draw_change(page, view, proposal.blessing, change),
        None => page.say(Tone::Strong, &summary(proposal.blessing)),
    }
}

fn draw_change(page: &mut Page, view: &View, blessing: &Blessing, change: &Change) {
    let exercise = &blessing.exercise().id;
    let title = format!("{exercise}/{} · {}", change.case, name_of(change.kind()));
    page.gap();
    page.push(Line::of(Tone::Warning, "~ ").and(Tone::Strong, title));
    if change.kind() == ChangeKind::Changed {
        feedback::input(page, view, &change.input);
    }
    for difference in change.differences() {
        if let Part::File(file) = &difference.part {
            let title = format!("golden/{file}");
            let sides = SideNames {
                expected: "old",
                actual: "new",
            };
            diff::draw(page, view, &difference, &title, sides);
        }
    }
}

fn name_of(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::New => "new",
        ChangeKind::Changed => "changed",
        ChangeKind::Removed => "removed",
    }
}

/// Counts an exercise's changed goldens, as in `hitbox: 2 new, 1 changed`.
pub fn summary(blessing: &Blessing) -> String {
    let id = &blessing.exercise().id;
    if blessing.is_current() {
        return format!("{id}: the goldens are current");
    }
    if blessing.changes.is_empty() {
        return format!("{id}: the same transcripts, with new fingerprints");
    }
    let mut counts = Vec::new();
    for kind in [ChangeKind::New, ChangeKind::Changed, ChangeKind::Removed] {
        let count = blessing
            .changes
            .iter()
            .filter(|it| it.kind() == kind)
            .count();
        if count > 0 {
            counts.push(format!("{count} {}", name_of(kind)));
        }
    }
    format!("{id}: {}", counts.join(", "))
}

/// Lists the students whose grades would change, each with the old score and the new.
pub fn draw_regrades(page: &mut Page, regrades: &Regrades) {
    let Regrades {
        students,
        unknown_rubrics,
    } = regrades;
    if !unknown_rubrics.is_empty() {
        let warning = format!(
            "For {}, only changes to the goldens are counted: the earlier rubric is not on record, \
             or pairs, fixtures, judges or support files have changed since.",
            unknown_rubrics.join(", ")
        );
        page.say(Tone::Warning, &warning);
    }
    // With a rubric unknown, a count of 0 would promise too much.
    if unknown_rubrics.is_empty() || !students.is_empty() {
        let count = students.len();
        let title = format!("Grades that would change, if every change is taken: {count}");
        page.say(Tone::Strong, &title);
    }
    let widest_name = students.iter().map(|it| it.name.chars().count()).max();
    for student in students {
        page.push(regrade_line(student, widest_name.unwrap_or(0)));
    }
    page.gap();
}

/// Words one student's change of grade, as in `  Ana   7.0 → 8.5 (+1.5)`.
fn regrade_line(
    Regrade {
        name,
        before,
        after,
    }: &Regrade,
    widest_name: usize,
) -> Line {
    let line = Line::of(Tone::Plain, format!("  {name}"))
        .padded(widest_name + 4)
        .and(
            Tone::Plain,
            format!("{} → {}", score(*before), score(*after)),
        );
    match (*before, *after) {
        (Some(old), Some(new)) if new > old => line.and(Tone::Good, format!(" (+{})", new - old)),
        (Some(old), Some(new)) => line.and(Tone::Bad, format!(" ({})", new - old)),
        _ => line,
    }
}

fn score(points: Option<Points>) -> String {
    match points {
        Some(points) => points.to_string(),
        None => "not graded".into(),
    }
}

pub fn as_json(blessings: &[Blessing], regrades: Option<&Regrades>, is_written: bool) -> Value {
    json!({
        "format": 1,
        "written": is_written,
        "regrades": regrades.map(|it| &it.students),
        "unknown_rubrics": regrades.map(|it| &it.unknown_rubrics),
        "exercises": Vec::from_iter(blessings.iter().map(blessing_as_json)),
    })
}

fn blessing_as_json(blessing: &Blessing) -> Value {
    json!({
        "id": blessing.exercise().id,
        "current": blessing.is_current(),
        "changes": Vec::from_iter(blessing.changes.iter().map(change_as_json)),
    })
}

fn change_as_json(change: &Change) -> Value {
    json!({
        "case": change.case,
        "state": name_of(change.kind()),
        "differences": change.differences(),
    })
}
