//! One student's desk: for each exercise, their code beside its rubric and its failures.

use super::{
    audience::{Audience, InputBox},
    blocks, listing,
    markup::Markup,
    rubric,
    score_cell::ScoreCell,
    students::{Tag, tags_of},
};
use crate::class::Field;
use crate::model::{ExerciseReport, Flag, LineComment, Result, SubmissionReport};
use crate::report::{
    text::{sheet::Sheet, table::Sign, terminal::pack_line},
    words::{
        marking::submission_notes,
        say,
        status::{exercise_title, total},
    },
};
use serde::Serialize;

/// What only the marking page has.
#[derive(Default, Serialize)]
pub struct DeskExtras {
    pub groups: Vec<Group>,
    pub earlier_comments: Vec<String>,
}

/// The other students who made one of this student's mistakes.
#[derive(Serialize)]
pub struct Group {
    pub exercise: String,
    pub title: String,
    pub how_many: String,
    pub names: String,
    pub keys: String,
}

/// The values of `desk.html`.
#[derive(Serialize)]
struct Desk<'a> {
    is_the_teachers: bool,
    name: &'a str,
    id: &'a str,
    code: String,
    total: String,
    total_cell: ScoreCell,
    tags: Vec<Tag>,
    flags: Vec<FlagNotice>,
    notes: Vec<String>,
    exercises: Vec<ExerciseSection<'a>>,
    comment: &'a str,
    /// The comments on lines that the code no longer has.
    lost_comments: Vec<LostComment<'a>>,
    comment_box: Option<InputBox>,
    late_box: Option<InputBox>,
    pack: String,
    extras: DeskExtras,
}

#[derive(Serialize)]
struct FlagNotice {
    text: String,
    /// What to save when the teacher says that the marks still hold.
    confirmation: Option<Confirmation>,
}

#[derive(Serialize)]
struct Confirmation {
    input: InputBox,
    digest: String,
}

#[derive(Serialize)]
struct LostComment<'a> {
    comment: &'a LineComment,
    input: Option<InputBox>,
}

#[derive(Serialize)]
struct ExerciseSection<'a> {
    id: &'a str,
    title: &'a str,
    file: &'a str,
    score: ScoreCell,
    notes: Vec<String>,
    candidates: &'a [String],
    choice_box: Option<InputBox>,
    listings: Vec<Markup>,
    rubric: Markup,
    explanations: Vec<Markup>,
}

pub fn render(sheet: Sheet, audience: Audience, extras: DeskExtras) -> Result<Markup> {
    let Sheet {
        view, submission, ..
    } = sheet;
    let words = view.words;
    let mut notes = submission_notes(words, submission);
    if !submission.absent.is_empty() {
        notes.push(say!(
            words,
            "absent",
            exercises = submission.absent.join(", ")
        ));
    }
    let mut exercises = Vec::new();
    for exercise in &submission.exercises {
        exercises.push(section(sheet, exercise, audience)?);
    }
    let mut pack = view.page();
    if submission.path.is_some() {
        pack_line(&mut pack, view, sheet.pack);
    }
    let desk = Desk {
        is_the_teachers: sheet.is_the_teachers,
        name: &submission.name,
        id: submission.id.as_deref().unwrap_or(""),
        code: submission.code_digest(),
        total: total(words, submission),
        total_cell: ScoreCell::of_total(words, submission),
        tags: tags_of(submission),
        flags: submission
            .flags
            .iter()
            .map(|it| notice(sheet, it, audience))
            .collect(),
        notes,
        exercises,
        comment: &submission.comment,
        lost_comments: lost_comments(submission, audience),
        comment_box: audience.input_box(Field::Comment),
        late_box: late_box(sheet, audience),
        pack: pack.text(),
        extras,
    };
    Markup::render(words, "desk.html", &desk)
}

fn section<'a>(
    sheet: Sheet,
    exercise: &'a ExerciseReport,
    audience: Audience,
) -> Result<ExerciseSection<'a>> {
    let words = sheet.view.words;
    let mut listings = Vec::new();
    for source in &exercise.sources {
        listings.push(audience.share(listing::render(sheet, exercise, source, audience)?));
    }
    let sign = Sign::of_exercise(exercise);
    Ok(ExerciseSection {
        id: &exercise.id,
        title: exercise_title(words, exercise),
        file: exercise.file.as_deref().unwrap_or(""),
        score: ScoreCell::new(words, sign, exercise.score, exercise.max),
        notes: exercise.notes.iter().map(|note| words.note(note)).collect(),
        candidates: &exercise.candidates,
        choice_box: audience.input_box(Field::File(exercise.id.clone())),
        listings,
        rubric: audience.share(rubric::render(words, exercise, audience)?),
        explanations: blocks::explanations(sheet, exercise, audience)?,
    })
}

fn notice(sheet: Sheet, flag: &Flag, audience: Audience) -> FlagNotice {
    let mut confirmation = None;
    if let Flag::Changed { exercise, digest } = flag
        && let Some(input) = audience.input_box(Field::Seen(exercise.clone()))
    {
        let digest = digest.clone();
        confirmation = Some(Confirmation { input, digest });
    }
    FlagNotice {
        text: sheet.view.words.flag(flag),
        confirmation,
    }
}

fn lost_comments<'a>(submission: &'a SubmissionReport, audience: Audience) -> Vec<LostComment<'a>> {
    let mut lost = Vec::new();
    for comment in &submission.line_comments {
        if submission.line_of(comment).is_none() {
            let field = Field::Line(format!("{}:{}", comment.file, comment.line));
            let input = audience.input_box(field);
            lost.push(LostComment { comment, input });
        }
    }
    lost
}

/// Returns the box for the cost of lateness, for a student who is or may be late.
fn late_box(sheet: Sheet, audience: Audience) -> Option<InputBox> {
    let mut input = audience.input_box(Field::LatePercent)?;
    let submission = sheet.submission;
    let may_be_late = submission
        .flags
        .iter()
        .any(|it| matches!(it, Flag::UnreadStatus { .. }));
    let is_wanted = may_be_late || !submission.late.is_empty() || !input.value.is_empty();
    input.value = sheet.view.words.decimal(input.value.trim_end_matches(".0"));
    is_wanted.then_some(input)
}
