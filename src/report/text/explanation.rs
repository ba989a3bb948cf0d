//! Why one criterion lost points, and the notes that go with a student's results.
//!
//! A criterion may have a general failure, such as a compile error, which is told once for all its
//! cases. Of the cases with failures of their own, the first is told and the rest are counted.

use super::{
    clues::draw_clues,
    comments::draw_comments,
    feedback,
    line::{Flow, Line},
    page::Page,
    repeat,
    search::draw_search,
    sheet::Sheet,
    tone::Tone,
};
use crate::model::{CaseReport, CriterionReport, ExerciseReport, Note, Verdict};
use crate::report::words::{
    Words,
    marking::{criterion_notes, submission_notes},
    say,
};
use itertools::Itertools;

/// Draws one criterion's failures and notes on a new page, which is empty if there are none.
pub fn explain(sheet: Sheet, exercise: &ExerciseReport, criterion: &CriterionReport) -> Page {
    let explanation = Explanation {
        sheet,
        exercise,
        criterion,
    };
    let mut page = sheet.view.page();
    explanation.draw_general_failure(&mut page);
    explanation.draw_cases(&mut page);
    page
}

/// Draws the notes of the submission and of each exercise on a new page, with the teacher's comments.
pub fn all_notes(sheet: Sheet) -> Page {
    let words = sheet.view.words;
    let mut page = sheet.view.page();
    draw_sentences(&mut page, words, &submission_notes(words, sheet.submission));
    for exercise in &sheet.submission.exercises {
        draw_notes(&mut page, words, &exercise.notes);
    }
    draw_comments(&mut page, words, sheet.submission);
    page
}

/// Draws each sentence as a note.
pub fn draw_sentences(page: &mut Page, words: Words, sentences: &[String]) {
    for sentence in sentences {
        draw_note(page, words, sentence);
    }
}

pub fn draw_notes(page: &mut Page, words: Words, notes: &[Note]) {
    for note in notes {
        draw_note(page, words, &words.note(note));
    }
}

fn draw_note(page: &mut Page, words: Words, text: &str) {
    let lead = Line::of(Tone::Dim, format!("{} ", say!(words, "note")));
    page.prose(lead, Tone::Plain, text);
}

/// One criterion of one student, to be drawn in parts.
pub struct Explanation<'a> {
    pub sheet: Sheet<'a>,
    pub exercise: &'a ExerciseReport,
    pub criterion: &'a CriterionReport,
}

impl Explanation<'_> {
    /// Draws the criterion's general failure, under a heading that names every criterion with that
    /// same failure.
    pub fn draw_general_failure(&self, page: &mut Page) {
        let Some(failure) = &self.criterion.failure else {
            return;
        };
        let Some(verdict) = self.general_verdict() else {
            return;
        };
        let criteria = self.exercise.criteria.iter();
        let sharing = criteria.filter(|other| other.failure == self.criterion.failure);
        self.draw_heading(page, &sharing.map(|it| &it.id).join(", "), verdict);
        feedback::failure(page, self.sheet.view, failure);
    }

    /// Returns the verdict that the general failure gave to the cases that it stopped.
    fn general_verdict(&self) -> Option<Verdict> {
        self.criterion.failure.as_ref()?;
        let general = [Verdict::NotGraded, Verdict::CompileError, Verdict::Missing];
        let mut verdicts = self.criterion.failing().map(|case| case.verdict);
        verdicts.find(|verdict| general.contains(verdict))
    }

    /// Draws everything but the general failure: the failing cases, the skipped ones, and the
    /// notes.
    pub fn draw_cases(&self, page: &mut Page) {
        let told = self.cases_to_tell();
        for case in &told {
            self.draw_case(page, case);
        }
        self.draw_other_failures(page, &told);
        draw_clues(page, self.sheet.view, &self.criterion.clues);
        self.draw_skipped(page);
        let words = self.sheet.view.words;
        let notes = criterion_notes(words, self.exercise, self.criterion);
        if !notes.is_empty() {
            page.gap();
            draw_sentences(page, words, &notes);
        }
        if self.is_the_last_that_fails() {
            draw_search(page, self.sheet, self.exercise);
        }
    }

    fn is_the_last_that_fails(&self) -> bool {
        let mut criteria = self.exercise.criteria.iter();
        let last = criteria.rfind(|it| it.failing().count() > 0);
        last.is_some_and(|last| last.id == self.criterion.id)
    }

    fn cases_to_tell(&self) -> Vec<&CaseReport> {
        let mut cases = if self.sheet.view.full {
            Vec::from_iter(self.criterion.failing())
        } else {
            Vec::from_iter(self.criterion.first_failing())
        };
        cases.retain(|case| case.failure.is_some());
        cases
    }

    /// Draws a case's own failure, if it has one, with the command that shows it again.
    pub fn draw_case(&self, page: &mut Page, case: &CaseReport) {
        let Some(failure) = &case.failure else {
            return;
        };
        let words = self.sheet.view.words;
        let name = say!(words, "case", id = case.id);
        let subject = format!("{} · {name}", self.criterion.id);
        self.draw_heading(page, &subject, case.verdict);
        feedback::failure(page, self.sheet.view, failure);
        if let Some(command) = repeat::command(self.sheet, self.exercise, self.criterion, case) {
            // Never wrapped, so that it can be copied.
            let lead = Line::of(Tone::Dim, format!("  {} ", say!(words, "repeat")));
            page.push(lead.and(Tone::Plain, command).with_flow(Flow::Command));
        }
    }

    /// Counts the failing cases that neither the general failure nor those `told` account for.
    fn draw_other_failures(&self, page: &mut Page, told: &[&CaseReport]) {
        let words = self.sheet.view.words;
        let general_verdict = self.general_verdict();
        let (hidden, public): (Vec<&CaseReport>, Vec<&CaseReport>) = self
            .criterion
            .failing()
            .filter(|case| Some(case.verdict) != general_verdict)
            .filter(|case| told.iter().all(|other| other.id != case.id))
            .partition(|case| case.hidden);
        let Some(first) = public.first().or(hidden.first()) else {
            return;
        };
        if told.is_empty() {
            self.draw_heading(page, &self.criterion.id, first.verdict);
        }
        let mut sentences = Vec::new();
        if !public.is_empty() {
            sentences.push(say!(words, "also-failing", count = public.len()));
        }
        if !hidden.is_empty() {
            sentences.push(say!(words, "hidden-failing", count = hidden.len()));
        }
        page.prose(Line::of(Tone::Plain, "  "), Tone::Dim, &sentences.join(" "));
    }

    /// Draws the general failure as a note, if all that it did was make cases be skipped.
    fn draw_skipped(&self, page: &mut Page) {
        let Some(failure) = &self.criterion.failure else {
            return;
        };
        let skipped = self.criterion.count(Verdict::Skipped);
        if skipped == 0 || self.general_verdict().is_some() {
            return;
        }
        let words = self.sheet.view.words;
        let text = say!(
            words,
            "skipped",
            count = skipped,
            criterion = self.criterion.id,
            reason = words.problem(&failure.problem)
        );
        draw_note(page, words, &text);
    }

    fn draw_heading(&self, page: &mut Page, subject: &str, verdict: Verdict) {
        let lead = match verdict {
            Verdict::Presentation => Line::of(Tone::Warning, "~ "),
            Verdict::NotGraded => Line::of(Tone::Warning, "? "),
            _ => Line::of(Tone::Bad, "✗ "),
        };
        let verdict = self.sheet.view.words.verdict(verdict);
        page.gap();
        page.prose(lead, Tone::Strong, &format!("{subject} · {verdict}"));
    }
}
