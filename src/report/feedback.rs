//! One failure, told in full: what went wrong, on which input, a hint, and how to see it again.

use super::{
    View,
    cells::{Paint, cells, rows},
    diff,
    page::{Line, Page, Tone},
    words::say,
};
use crate::model::{
    Blob, CaseReport, CriterionReport, ExerciseReport, Failure, PackInfo, Part, Problem, RunNumber,
    ShownInput, SubmissionReport,
};
use std::ops::Range;

/// Which end of a long text matters.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Start,
    End,
}

/// A program's text under a title, behind a gutter.
pub fn quote(
    page: &mut Page,
    view: &View,
    title: &str,
    text: &[u8],
    typed: &[Range<usize>],
    keep: Keep,
) {
    page.push(Line::of(Tone::Strong, format!("  {title}")));
    let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let most = if view.full { 200 } else { 14 };
    let hidden = if lines.len() > most + 1 {
        lines.len() - most
    } else {
        0
    };
    let fold = (hidden > 0).then(|| {
        Line::of(
            Tone::Dim,
            format!("      ┆ {}", say!(view.words, "more-lines", count = hidden)),
        )
    });
    let shown = if keep == Keep::Start {
        0..lines.len() - hidden
    } else {
        hidden..lines.len()
    };
    page.lines
        .extend(fold.clone().filter(|_| keep == Keep::End));
    let mut start: usize = lines[..shown.start].iter().map(|line| line.len()).sum();
    for line in &lines[shown] {
        let own = typed
            .iter()
            .filter(|typed| (start..start + line.len()).contains(&typed.start));
        let typed: Vec<_> = own
            .map(|typed| typed.start - start..typed.end - start)
            .collect();
        let paint = Paint {
            typed: &typed,
            ..Paint::plain(Tone::Plain)
        };
        for row in rows(
            &cells(line, &paint),
            page.width - 8,
            if view.full { 40 } else { 4 },
            0,
        )
        .0
        {
            page.push(Line::of(Tone::Dim, "      │ ").then(&row));
        }
        start += line.len();
    }
    page.lines.extend(fold.filter(|_| keep == Keep::Start));
}

pub fn input(page: &mut Page, view: &View, input: &ShownInput) {
    let words = view.words;
    if !input.args.is_empty() {
        quote(
            page,
            view,
            &say!(words, "arguments"),
            shell(&input.args).as_bytes(),
            &[],
            Keep::Start,
        );
    }
    for (name, data) in &input.fixtures {
        quote(
            page,
            view,
            &say!(
                words,
                if data.is_empty() {
                    "empty-fixture"
                } else {
                    "fixture"
                },
                name = name
            ),
            data,
            &[],
            Keep::Start,
        );
        if !data.is_empty() && !data.ends_with(b"\n") && !data.ends_with("…".as_bytes()) {
            page.push(Line::of(
                Tone::Dim,
                format!("      ┆ {}", say!(words, "no-final-newline")),
            ));
        }
    }
    for (key, data, keep) in [
        ("input", &input.stdin, Keep::Start),
        ("calls", &input.calls, Keep::End),
    ] {
        if !data.is_empty() {
            quote(page, view, &say!(words, key), data, &[], keep);
        }
    }
}

pub fn failure(page: &mut Page, view: &View, failure: &Failure) {
    let words = view.words;
    let mut sentence = words.problem(&failure.problem);
    if let Some(RunNumber {
        number: run,
        count: runs,
    }) = failure.run
    {
        sentence += &format!(" {}", say!(words, "in-run", run = run, runs = runs));
    }
    page.prose(Line::of(Tone::Plain, "  "), Tone::Plain, &sentence);
    // A dialogue shows its input where it was typed.
    let is_dialogue = failure
        .differences
        .iter()
        .any(|difference| !difference.actual.typed.is_empty())
        && !view.full;
    let stdin = if is_dialogue {
        Blob::default()
    } else {
        failure.input.stdin.clone()
    };
    input(
        page,
        view,
        &ShownInput {
            stdin,
            ..failure.input.clone()
        },
    );
    for difference in &failure.differences {
        let (title, sides) = match &difference.part {
            Part::Stdout => (say!(words, "output"), ["expected", "yours"]),
            Part::Picked => (say!(words, "picked"), ["expected", "yours"]),
            Part::Calls => (say!(words, "calls"), ["expected", "yours"]),
            Part::Argument => (say!(words, "argument"), ["before", "after"]),
            Part::File(name) => (say!(words, "written", name = name), ["expected", "yours"]),
        };
        let [left, right] = sides.map(|key| say!(words, key));
        diff::draw(page, view, difference, &title, [&left, &right]);
    }
    if !failure.printed.is_empty() {
        quote(
            page,
            view,
            &say!(words, "printed"),
            &failure.printed,
            &[],
            Keep::End,
        );
    }
    if !failure.message.is_empty() {
        // A Python traceback ends with its cause; compilers, Java and sanitisers start with it.
        let text = failure.message.text();
        let starts_with_cause = failure.problem == Problem::DoesNotCompile
            || text.contains("\tat ")
            || text.contains("Sanitizer");
        let keep = if starts_with_cause && !text.contains("  File \"") {
            Keep::Start
        } else {
            Keep::End
        };
        quote(
            page,
            view,
            &say!(words, "message"),
            &failure.message,
            &[],
            keep,
        );
    }
    if let Some(hint) = &failure.hint {
        page.prose(
            Line::of(Tone::Warning, format!("  {} ", say!(words, "hint"))),
            Tone::Plain,
            &words.hint(hint),
        );
    }
}

pub fn shell(parts: &[impl AsRef<str>]) -> String {
    let quote = |part: &str| shlex::try_quote(part).map_or(part.into(), String::from);
    parts
        .iter()
        .map(|part| quote(part.as_ref()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The command that shows one case again.
pub fn repeat(
    pack: &PackInfo,
    submission: &SubmissionReport,
    exercise: &ExerciseReport,
    case: &str,
) -> Option<String> {
    let path = submission.path.as_ref().or(exercise.file.as_ref())?;
    let path = if path.starts_with('-') {
        format!("./{path}")
    } else {
        path.clone()
    };
    let mut parts = [
        "gabarito",
        "diff",
        &path,
        "-e",
        exercise.selector.as_ref().unwrap_or(&exercise.id),
        "--case",
        case,
    ]
    .map(String::from)
    .to_vec();
    parts.extend(
        pack.path
            .iter()
            .filter(|path| *path != "." && submission.path.is_some())
            .flat_map(|path| ["--pack".into(), path.clone()]),
    );
    parts.extend(
        pack.seed
            .iter()
            .flat_map(|seed| ["--seed".into(), seed.to_string()]),
    );
    Some(shell(&parts))
}

/// The id that picks this case and no other of the exercise.
pub fn case_name(
    exercise: &ExerciseReport,
    criterion: &CriterionReport,
    case: &CaseReport,
) -> String {
    let namesakes = exercise
        .criteria
        .iter()
        .flat_map(|criterion| &criterion.cases)
        .filter(|other| other.id == case.id)
        .count();
    if namesakes > 1 {
        format!("{}/{}", criterion.id, case.id)
    } else {
        case.id.clone()
    }
}
