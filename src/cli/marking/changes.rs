//! Saves what the teacher decides in the page.
//!
//! Each change is made to the marks as they are on disk at that moment, and is checked before the
//! file is replaced. So two tabs, or a tab and an editor, undo nothing of each other's.

use super::desk::{Desk, State};
use crate::class::{Field, MarksEditor};
use crate::disk::write_durably;
use crate::model::{Error, Points, SubmissionReport};
use crate::report::{Words, say};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// One value, typed for one student.
#[derive(Deserialize)]
pub struct Edit {
    student: String,
    field: Field,
    value: String,
    /// The value that the page showed before.
    was: String,
    /// The digest of the code that the page showed.
    code: Option<String>,
}

/// Values for the students who made the same mistake as the open one.
#[derive(Deserialize)]
pub struct Gift {
    student: String,
    others: Vec<String>,
    values: BTreeMap<Field, String>,
}

struct Change {
    student: usize,
    field: Field,
    value: String,
}

/// What the page needs to show the change.
#[derive(Serialize)]
pub struct Reply {
    before: u64,
    version: u64,
    rows: String,
    desk: String,
    summary: String,
}

pub enum Refusal {
    Failed(Error),
    /// In the words of the page's language.
    Said(String),
    /// The same, for a value that can never be saved.
    Impossible(String),
    /// The field has this value, which the page has not seen.
    Clash(String),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::Failed(error)
    }
}

pub fn save(desk: &Desk, edit: Edit) -> Result<Reply, Refusal> {
    let words = desk.view.words;
    let _lock = desk.folder.lock_marks();
    let mut state = desk.current();
    let student = find_student(&state, &edit.student, words)?;
    let submission = &state.report.submissions[student];
    if edit
        .code
        .is_some_and(|code| code != submission.code_digest())
    {
        return Err(Refusal::Said(say!(words, "code-changed")));
    }
    let value = checked(&edit.field, &edit.value, submission, words)?;
    let current = edit.field.text_in(state.entries()?[student]);
    if current != value && edit.field.normalised(&edit.was) != Ok(current.clone()) {
        return Err(Refusal::Clash(current));
    }
    let field = edit.field;
    commit(
        desk,
        &mut state,
        student,
        &[Change {
            student,
            field,
            value,
        }],
    )
}

pub fn give(desk: &Desk, gift: Gift) -> Result<Reply, Refusal> {
    let words = desk.view.words;
    let _lock = desk.folder.lock_marks();
    let mut state = desk.current();
    let open = find_student(&state, &gift.student, words)?;
    let mut students = BTreeSet::from([open]);
    for key in &gift.others {
        students.insert(find_student(&state, key, words)?);
    }
    let entries = state.entries()?;
    let mut changes = Vec::new();
    let mut passed_over = Vec::new();
    for &student in &students {
        let submission = &state.report.submissions[student];
        for (field, typed) in &gift.values {
            let value = checked(field, typed, submission, words)?;
            let current = field.text_in(entries[student]);
            // The open student's own values are where the gift came from.
            if value.is_empty() || (student == open && !current.is_empty()) {
                continue;
            }
            let field = field.clone();
            match with_gift(&field, &current, value) {
                Some(value) => changes.push(Change {
                    student,
                    field,
                    value,
                }),
                None => passed_over.push(submission.name.clone()),
            }
        }
    }
    passed_over.dedup();
    let mut reply = commit(desk, &mut state, open, &changes)?;
    reply.summary = say!(words, "given-to", count = students.len() - 1);
    if !passed_over.is_empty() {
        let names = passed_over.join(", ");
        reply.summary += &format!(" {}", say!(words, "kept-their-marks", names = names));
    }
    Ok(reply)
}

/// Returns the field's new value, or `None` if the student has another mark, which stays. A comment
/// gains the lines that it lacks.
fn with_gift(field: &Field, current: &str, gift: String) -> Option<String> {
    if current.is_empty() || current == gift {
        return Some(gift);
    }
    if *field != Field::Comment {
        return None;
    }
    let new_lines = gift
        .lines()
        .filter(|line| !current.lines().any(|it| it == *line));
    Some(Vec::from_iter(current.lines().chain(new_lines)).join("\n"))
}

pub fn find_student(state: &State, key: &str, words: Words) -> Result<usize, Refusal> {
    let index = state.roll.index_of(key);
    index.ok_or_else(|| Refusal::Said(say!(words, "no-such-student")))
}

/// Returns what was typed as it is to be saved, or why it cannot be.
fn checked(
    field: &Field,
    typed: &str,
    submission: &SubmissionReport,
    words: Words,
) -> Result<String, Refusal> {
    let Ok(value) = field.normalised(typed) else {
        return Err(Refusal::Impossible(say!(words, "not-a-number")));
    };
    let max = match field {
        Field::LatePercent => Some(Points::HUNDRED),
        Field::Mark(name) => {
            let found = submission
                .criteria()
                .find(|(of, it)| of.name_of(it) == *name);
            found.map(|(_, criterion)| criterion.max)
        }
        _ => None,
    };
    if let Some(max) = max.filter(|max| value.parse().is_ok_and(|it: Points| it > *max)) {
        return Err(Refusal::Impossible(say!(
            words,
            "above-the-maximum",
            max = words.points(max)
        )));
    }
    Ok(value)
}

/// Makes the changes in the file, and answers with the desk of the `open` student.
fn commit(
    desk: &Desk,
    state: &mut State,
    open: usize,
    changes: &[Change],
) -> Result<Reply, Refusal> {
    if let Some(trouble) = &state.trouble {
        return Err(trouble.clone().into());
    }
    let before = state.version;
    let bytes = edited(state, changes)?;
    state.take_marks(desk.marks_file.parse(&bytes)?, bytes)?;
    if let Err(error) = write_durably(&desk.marks_file.real_path(), &state.marks_bytes) {
        // This makes the next request read the file again.
        state.marks_bytes.clear();
        state.trouble = Some(error.clone());
        return Err(error.into());
    }
    state.notice.clear();
    for Change {
        student,
        field,
        value,
    } in changes
    {
        let title = state.report.submissions[*student].title();
        state.saved_here.note(title, field, value);
    }
    let page = state.page(&desk.view);
    Ok(Reply {
        before,
        version: state.version,
        rows: page.rows(&Vec::from_iter(changes.iter().map(|it| it.student).dedup()))?,
        desk: page.desk(open, state.entries()?[open])?,
        summary: String::new(),
    })
}

/// Returns the text of the marks with these changes, in which each student's stand together.
fn edited(state: &State, changes: &[Change]) -> Result<Vec<u8>, Error> {
    let mut editor = MarksEditor::new(&state.marks_bytes)?;
    let entries = state.entries()?;
    for own in changes.chunk_by(|a, b| a.student == b.student) {
        let student = own[0].student;
        let mut entry = editor.student(&state.report.submissions[student], entries[student])?;
        for change in own {
            entry.set(&change.field, &change.value);
        }
    }
    Ok(editor.bytes())
}
