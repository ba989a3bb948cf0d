//! What `grade` and `diff` print for one student. Other formats reuse its pieces.

use super::{
    View, feedback,
    page::{Line, Page, Tone},
    table,
    words::say,
};
use crate::model::{
    CaseReport, CriterionReport, ExerciseReport, Note, PackInfo, Report, SubmissionReport, Verdict,
};

/// One student of one report.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub view: &'a View,
    pub pack: &'a PackInfo,
    pub submission: &'a SubmissionReport,
}

pub fn pack_line(page: &mut Page, view: &View, pack: &PackInfo) {
    let mut parts = Vec::new();
    match &pack.path {
        Some(path) => parts.push(say!(view.words, "pack", path = path)),
        None if pack.none => {}
        None => parts.push(say!(view.words, "bundled-pack")),
    }
    parts.extend(pack.seed.map(|seed| say!(view.words, "seed", seed = seed)));
    if !parts.is_empty() {
        page.say(Tone::Dim, &parts.join(" · "));
    }
}

fn note(page: &mut Page, view: &View, text: &str) {
    page.prose(
        Line::of(Tone::Dim, format!("{} ", say!(view.words, "note"))),
        Tone::Plain,
        text,
    );
}

impl Sheet<'_> {
    /// The tables, with the first failure of each criterion; or, for a diff, every failure and no table.
    pub fn draw(&self, page: &mut Page) {
        let (submission, words) = (self.submission, self.view.words);
        self.notes(page, &submission.notes);
        for exercise in &submission.exercises {
            page.gap();
            let title = Line::of(
                Tone::Strong,
                words.text(&exercise.title).unwrap_or(&exercise.id),
            );
            match &exercise.file {
                Some(file) => page.prose(title.and(Tone::Dim, " · "), Tone::Dim, file),
                None => page.push(title),
            }
            if !self.view.full {
                let rows = exercise
                    .criteria
                    .iter()
                    .map(|criterion| table::row(words, criterion))
                    .collect();
                table::draw(
                    page,
                    words,
                    rows,
                    table::points(exercise.score, exercise.max),
                );
            }
            self.notes(page, &exercise.notes);
            let mut told = None;
            for criterion in exercise.criteria.iter() {
                let is_repeat = criterion.failure.is_some() && criterion.failure == told;
                self.criterion(page, exercise, criterion, !is_repeat);
                told = criterion.failure.clone().or(told);
            }
        }
        page.gap();
        if !submission.absent.is_empty() {
            page.say(
                Tone::Dim,
                &say!(words, "absent", exercises = submission.absent.join(", ")),
            );
        }
        let (passed, run) = submission
            .criteria()
            .map(|(_, criterion)| (criterion.count(Verdict::Pass), criterion.counted()))
            .fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let cases = say!(words, "cases-passed", passed = passed, count = run);
        let total = format!(
            "{}: {}",
            say!(words, "total"),
            words.score(submission.score, submission.max)
        );
        let tone = table::mark(submission.score, submission.max).1;
        page.push(match submission.score {
            // "0 of 51 passed" would read as a zero.
            None => Line::of(tone, total),
            Some(_) if self.view.full => Line::of(tone, cases),
            Some(_) => Line::of(tone, total).and(Tone::Dim, format!("  ({cases})")),
        });
    }

    /// The file to hand back to the student.
    pub fn handout(&self) -> String {
        let mut submission = self.submission.clone();
        submission.hide();
        let mut page = self.view.page();
        page.say(Tone::Strong, &submission.name);
        Sheet {
            submission: &submission,
            ..*self
        }
        .draw(&mut page);
        page.text()
    }

    /// All that there is to say of one criterion, on a page of its own.
    pub fn explain(&self, exercise: &ExerciseReport, criterion: &CriterionReport) -> Page {
        let mut page = self.view.page();
        self.criterion(&mut page, exercise, criterion, true);
        page
    }

    /// The notes of the submission and of each exercise.
    pub fn all_notes(&self) -> Page {
        let mut page = self.view.page();
        self.notes(&mut page, &self.submission.notes);
        self.submission
            .exercises
            .iter()
            .for_each(|exercise| self.notes(&mut page, &exercise.notes));
        page
    }

    pub fn notes(&self, page: &mut Page, notes: &[Note]) {
        notes
            .iter()
            .for_each(|each| note(page, self.view, &self.view.words.note(each)));
    }

    /// Why the criterion lost points. Without `general`, a failure that it shares with the last is left out.
    pub fn criterion(
        &self,
        page: &mut Page,
        exercise: &ExerciseReport,
        criterion: &CriterionReport,
        general: bool,
    ) {
        let words = self.view.words;
        let whole = criterion.failing().find(|case| {
            matches!(
                case.verdict,
                Verdict::NotGraded | Verdict::CompileError | Verdict::Missing
            )
        });
        let whole = whole.filter(|_| criterion.failure.is_some());
        let explained: Vec<&CaseReport> = match self.view.full {
            true => criterion
                .failing()
                .filter(|case| case.failure.is_some())
                .collect(),
            false => criterion
                .first_failing()
                .filter(|case| case.failure.is_some())
                .into_iter()
                .collect(),
        };
        if let (Some(failure), Some(case), true) = (&criterion.failure, whole, general) {
            let sharing = exercise
                .criteria
                .iter()
                .filter(|other| other.failure == criterion.failure);
            self.heading(
                page,
                &sharing
                    .map(|other| other.id.as_str())
                    .collect::<Vec<_>>()
                    .join(", "),
                case.verdict,
            );
            feedback::failure(page, self.view, failure);
        }
        for case in &explained {
            self.case(page, exercise, criterion, case);
        }
        let is_shown = |case: &&CaseReport| {
            explained.iter().any(|other| other.id == case.id)
                || whole.is_some_and(|other| other.verdict == case.verdict)
        };
        let (hidden, public): (Vec<_>, Vec<_>) = criterion
            .failing()
            .filter(|case| !is_shown(case))
            .partition(|case| case.hidden);
        if let Some(case) = public
            .first()
            .or(hidden.first())
            .filter(|_| explained.is_empty())
        {
            self.heading(page, &criterion.id, case.verdict);
        }
        let mut rest = Vec::new();
        rest.extend(
            (!public.is_empty()).then(|| say!(words, "also-failing", count = public.len())),
        );
        rest.extend(
            (!hidden.is_empty()).then(|| say!(words, "hidden-failing", count = hidden.len())),
        );
        if !rest.is_empty() {
            page.prose(Line::of(Tone::Plain, "  "), Tone::Dim, &rest.join(" "));
        }
        let skipped = criterion.cases.len() - criterion.counted();
        if let Some(failure) = criterion
            .failure
            .as_ref()
            .filter(|_| skipped > 0 && whole.is_none())
        {
            note(
                page,
                self.view,
                &say!(
                    words,
                    "skipped",
                    count = skipped,
                    criterion = criterion.id,
                    reason = words.problem(&failure.problem)
                ),
            );
        }
        if !criterion.notes.is_empty() {
            page.gap();
            self.notes(page, &criterion.notes);
        }
    }

    pub fn case(
        &self,
        page: &mut Page,
        exercise: &ExerciseReport,
        criterion: &CriterionReport,
        case: &CaseReport,
    ) {
        let Some(failure) = &case.failure else { return };
        self.heading(
            page,
            &format!(
                "{} · {}",
                criterion.id,
                say!(self.view.words, "case", id = case.id)
            ),
            case.verdict,
        );
        feedback::failure(page, self.view, failure);
        if let Some(command) = feedback::repeat(
            self.pack,
            self.submission,
            exercise,
            &feedback::case_name(exercise, criterion, case),
        ) {
            // Never wrapped, so that it can be copied.
            let hidden = if case.hidden { " --show-hidden" } else { "" };
            page.push(
                Line::of(Tone::Dim, format!("  {} ", say!(self.view.words, "repeat")))
                    .and(Tone::Plain, command + hidden),
            );
        }
    }

    fn heading(&self, page: &mut Page, subject: &str, verdict: Verdict) {
        let (mark, tone) = match verdict {
            Verdict::Presentation => ('~', Tone::Warning),
            Verdict::NotGraded => ('?', Tone::Warning),
            _ => ('✗', Tone::Bad),
        };
        page.gap();
        page.prose(
            Line::of(tone, format!("{mark} ")),
            Tone::Strong,
            &format!("{subject} · {}", self.view.words.verdict(verdict)),
        );
    }
}

pub fn render(report: &Report, view: &View) -> Page {
    let mut page = view.page();
    pack_line(&mut page, view, &report.pack);
    match report.single() {
        Some(submission) => Sheet {
            view,
            pack: &report.pack,
            submission,
        }
        .draw(&mut page),
        None => super::summary::draw(&mut page, view, report),
    }
    page
}
