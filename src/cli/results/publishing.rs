//! The last step of `class` and `report`: apply the marks, write the folder, print the summary, and
//! tell the teacher what needs their eye.

use super::{
    feedback::remove_feedback_of_departed,
    folder::Folder,
    marks_file::MarksFile,
    outputs::Outputs,
    worksheet::{Remarks, WorksheetFile},
};
use crate::class::{self, Marks};
use crate::cli::{context::Context, exit::Exit, publish::publish};
use crate::model::{Flag, Report, Result};
use crate::report::{Words, say};

const LATENESS_UNKNOWN: &str = "the marks put a price on lateness, but nothing says who was late. \
    Give Moodle's worksheet with --worksheet, or a handed_in for each late student";

pub enum MarksToApply {
    File(MarksFile),
    /// There is no file, and the report has just been graded.
    Empty,
    /// There is no file, so a saved report keeps the marks that it has.
    AsSaved,
}

pub fn publish_results(
    context: &Context,
    folder: Option<Folder>,
    mut report: Report,
    marks: MarksToApply,
    mut worksheet: Option<WorksheetFile>,
) -> Result<Exit> {
    if !context.options.show_hidden {
        report.hide();
    }
    // The marks are read only now, since the teacher may have gone on marking during a regrade.
    let lock = folder.as_ref().map(Folder::lock_outputs);
    let last = folder.as_ref().and_then(|folder| folder.report().ok());
    if let Some((folder, last)) = folder.as_ref().zip(last.as_ref()) {
        class::remember_what_was_marked(&mut report, last);
        if worksheet.is_none() && is_of_the_same_assignment(last, &report) {
            worksheet = WorksheetFile::kept(folder, &report);
        }
    }
    let mut remarks = Remarks::default();
    apply(&marks, worksheet.as_ref(), &mut report, &mut remarks)?;

    let mut written = Ok(Remarks::default());
    if let Some(folder) = &folder {
        let marks = match &marks {
            MarksToApply::File(file) => Some(file),
            MarksToApply::Empty | MarksToApply::AsSaved => None,
        };
        remarks.warnings.extend(marks_passed_over(folder, marks));
        if let Some(last) = &last {
            remove_feedback_of_departed(folder, last, &report);
            remarks.notes.extend(class::grade_changes(last, &report));
            remarks
                .warnings
                .extend(class::shifted_overrides(last, &report));
        }
        if folder
            .settings()
            .is_some_and(|it| it.lang != context.view.words.0)
        {
            let note = "the feedback is now in another language than before; --lang chooses it";
            remarks.notes.push(note.into());
        }
        let outputs = Outputs {
            folder,
            view: &context.view,
            marks,
            worksheet: worksheet.as_ref(),
        };
        written = outputs.write(&report);
    }
    drop(lock);

    publish(context, &mut report, &context.view)?;
    remarks
        .warnings
        .extend(warnings_in(&report, context.view.words));
    for remarks in written.iter().chain([&remarks]) {
        remarks.notes.iter().for_each(|it| context.console.note(it));
        remarks
            .warnings
            .iter()
            .for_each(|it| context.console.warn(it));
    }
    written?;
    Ok(Exit::for_a_class(&report, context.options.min_score))
}

fn is_of_the_same_assignment(last: &Report, report: &Report) -> bool {
    report.shard.is_none()
        && last
            .pack
            .fingerprints
            .keys()
            .eq(report.pack.fingerprints.keys())
}

fn apply(
    marks: &MarksToApply,
    worksheet: Option<&WorksheetFile>,
    report: &mut Report,
    remarks: &mut Remarks,
) -> Result<()> {
    if let Some(file) = worksheet {
        file.worksheet.note_lateness(&mut report.submissions);
    }
    let has_new_lateness = worksheet.is_some() && !report.has_decisions() && !report.is_of_a_term();
    let marks = match marks {
        MarksToApply::File(file) => file.read()?,
        MarksToApply::AsSaved if !has_new_lateness => return Ok(()),
        MarksToApply::AsSaved | MarksToApply::Empty => Marks::default(),
    };
    if report.shard.is_none() && class::is_lateness_unknown(report, &marks) {
        remarks.warnings.push(LATENESS_UNKNOWN.into());
    }
    class::apply_marks(report, &marks)
}

/// Warns of the folder's own marks, or those that it last had, if this run reads others.
fn marks_passed_over(folder: &Folder, read: Option<&MarksFile>) -> Option<String> {
    let read = read.map(MarksFile::real_path);
    let mut others = [folder.marks(), folder.own_marks()].into_iter();
    let other = others.find(|it| it.exists() && Some(it.real_path()) != read)?;
    Some(format!(
        "the marks in {} were not applied; --marks chooses them",
        other.0.display()
    ))
}

fn warnings_in(report: &Report, words: Words) -> Vec<String> {
    let untidy = class::untidy_answers(report).into_iter();
    let mut warnings = Vec::from_iter(untidy.map(|note| words.note(note)));
    for assignment in class::lonely_assignments(report) {
        let name = assignment.exercises.join("+");
        warnings.push(format!(
            "no student of {name} was found in another assignment; check the names"
        ));
    }
    for submission in &report.submissions {
        for flag in &submission.flags {
            let remedy = match flag {
                Flag::Changed { exercise, digest } => {
                    say!(words, "if-marks-hold", exercise = exercise, digest = digest)
                }
                Flag::LateByUnknown | Flag::UnreadStatus { .. } => say!(words, "say-how-late"),
                Flag::ChoiceNotGraded { .. } | Flag::NoSuchLine { .. } => String::new(),
            };
            warnings.push(format!(
                "{}: {} {remedy}",
                submission.title(),
                words.flag(flag)
            ));
        }
    }
    warnings
}
