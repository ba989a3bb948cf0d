//! Whatever a student prints or is called, it stays text in every format.

use super::inputs::{bytes, seeded, text, tolerance};
use crate::class::SavedReport;
use crate::compare::{Run, compare};
use crate::model::{
    Case, CaseReport, CriterionReport, ExerciseReport, Failure, Grammar, Input, Kind, Lang,
    Listing, Note, PackInfo, Points, REPORT_FORMAT, Recipe, Report, SubmissionReport, Tolerance,
    Transcript, TranscriptCase, Unmarked, Verdict,
};
use crate::report::{Format, View, Words, handout, json, render};
use anstream::adapter::strip_str;
use clap::ValueEnum;
use proptest::{prelude::any, prop_compose, proptest};
use std::sync::Arc;

prop_compose! {
    /// The report of a student who printed something else than was expected, after a right start.
    fn report()(
        name in text(),
        start in bytes(),
        expected in bytes(),
        actual in bytes(),
        tolerance in tolerance(),
        is_dialogue in any::<bool>(),
        is_of_a_class in any::<bool>(),
    ) -> Report {
        let expected = transcript(&[&start[..], &expected].concat(), is_dialogue);
        let actual = transcript(&[&start[..], &actual].concat(), is_dialogue);
        let mut report = report_of_one(&name, failure(&expected, actual, tolerance));
        if !is_of_a_class {
            report.submissions[0].path = Some(name);
        }
        report
    }
}

prop_compose! {
    /// Makes a view of any width, with every option as in `plain_view` or every option flipped.
    fn view()(is_opposite in any::<bool>(), width in 0..120_usize) -> View {
        View {
            words: Words(if is_opposite { Lang::Pt } else { Lang::En }),
            width,
            full: is_opposite,
            side_by_side: is_opposite,
            semicolons: is_opposite,
            ..plain_view()
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_report_is_read_back_as_written(report in report()) {
        let saved = SavedReport::parse("", json::text(&report).as_bytes()).unwrap();
        assert_eq!(saved.report, report);
    }

    #[test]
    fn a_students_text_stays_text_in_every_format(report in report(), view in view()) {
        let feedback = handout(&view, &report.pack, &report.submissions[0]);
        assert!(!feedback.contains(|c: char| c.is_control() && c != '\n'));
        for &format in Format::value_variants() {
            assert_no_injection(format, &report, &view);
        }
    }
}

/// Asserts that the rendered report holds no control character, script or platform command from a
/// student's text.
fn assert_no_injection(format: Format, report: &Report, view: &View) {
    let mut text = render(format, report, view).unwrap();
    if matches!(format, Format::Text | Format::Github) {
        text = strip_str(&text).to_string();
    }
    assert!(
        !text.contains(['\0', '\x1b', '\u{202e}']),
        "{format:?}: {text}"
    );
    assert!(!text.contains("##["), "{format:?}: {text}");
    if format == Format::Html {
        assert_eq!(
            text.matches("<script>").count(),
            usize::from(report.single().is_none())
        );
    }
    let our_commands = match format {
        Format::Github if report.single().is_some() => 2,
        Format::Vpl => 1,
        _ => 0,
    };
    let commands = text
        .lines()
        .filter(|line| is_a_command(line.trim_start(), format));
    assert_eq!(commands.count(), our_commands, "{format:?}: {text}");
}

/// Whether a platform would obey this line. Any format may end up in GitHub's log, but VPL reads
/// only its own.
fn is_a_command(line: &str, format: Format) -> bool {
    line.starts_with("::") || (format == Format::Vpl && line.starts_with("Grade :="))
}

pub fn plain_view() -> View {
    View {
        words: Words(Lang::En),
        width: 80,
        full: false,
        side_by_side: false,
        flowing: false,
        semicolons: false,
        environment: Default::default(),
    }
}

fn transcript(stdout: &[u8], is_dialogue: bool) -> Transcript {
    Transcript {
        stdout: Some(stdout.into()),
        reads: if is_dialogue {
            vec![stdout.len() / 2]
        } else {
            Vec::new()
        },
        ..Transcript::default()
    }
}

/// Compares two transcripts, and returns the failure if they differ. The actual output serves as
/// the case's input and the run's stderr too, so that those are shown.
fn failure(expected: &Transcript, actual: Transcript, tolerance: Tolerance) -> Option<Failure> {
    let printed = actual.stdout.clone()?;
    let mut kind = TranscriptCase::default();
    kind.comparison.tolerance = tolerance;
    let mut case = Case::bare(Input {
        stdin: printed.clone(),
        ..Input::default()
    });
    case.recipe = Arc::new(Recipe {
        kind: Kind::Transcript(kind),
        ..Recipe::default()
    });
    let run = Run {
        transcript: actual,
        stderr: printed,
        ..Run::default()
    };
    let failed = compare(&case, expected, &run).err()?;
    Some(*failed.given(&case.input).failure)
}

/// Makes the report of a class of one student, who fails its one case. `name` is both the student's
/// and the file's.
pub fn report_of_one(name: &str, failure: Option<Failure>) -> Report {
    let case = CaseReport {
        id: "a".into(),
        verdict: Verdict::Wrong,
        hidden: false,
        signature: Some(1),
        likeness: None,
        failure: failure.map(Arc::new),
    };
    let criterion = CriterionReport {
        id: "c".into(),
        score: Some(Points::ZERO),
        max: Points::ONE,
        cases: vec![case],
        ..CriterionReport::default()
    };
    let exercise = ExerciseReport {
        id: "e".into(),
        file: Some(name.into()),
        notes: vec![Note::Unpacked {
            file: name.repeat(4),
        }],
        criteria: Arc::new(vec![criterion]),
        path: Some(name.into()),
        sources: vec![Listing {
            file: name.into(),
            text: name.into(),
            grammar: Some(Grammar::Python),
            cells: Vec::new(),
            more: 0,
        }],
        ..ExerciseReport::default()
    };
    let mut submission = SubmissionReport {
        name: name.into(),
        exercises: vec![exercise],
        ..SubmissionReport::default()
    };
    submission.add_up(Unmarked::Awaited);
    Report {
        format: REPORT_FORMAT,
        pack: PackInfo::default(),
        sandbox: String::new(),
        shard: None,
        download: None,
        submissions: vec![submission],
    }
}
