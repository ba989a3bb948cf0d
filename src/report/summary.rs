//! What a class's results add up to: the distribution, common mistakes, and cases that may be wrong.

use super::{
    View, gradebook,
    page::{Line, Page, Tone},
    words::say,
};
use crate::model::{
    CaseReport, CriterionReport, Digest, ExerciseReport, Points, Problem, Report, SubmissionReport,
    Verdict,
};
use std::collections::BTreeMap;

/// Students who fail the same cases of one exercise in the same way.
pub struct Group<'a> {
    pub exercise: &'a ExerciseReport,
    pub students: Vec<usize>,
}

pub fn groups(report: &Report) -> Vec<Group<'_>> {
    let mut groups: BTreeMap<u128, Group> = BTreeMap::new();
    for (index, submission) in report.submissions.iter().enumerate() {
        for exercise in submission
            .exercises
            .iter()
            .filter(|exercise| exercise.score.is_some_and(|score| score < exercise.max))
        {
            let of_criterion = |digest: Digest, criterion: &CriterionReport| {
                let failures = criterion.failure.iter().chain(
                    criterion
                        .first_failing()
                        .and_then(|case| case.failure.as_ref()),
                );
                let problems: Vec<_> = failures
                    .map(|failure| (&failure.problem, &failure.hint))
                    .collect();
                digest
                    .data(&Vec::from_iter(
                        criterion
                            .cases
                            .iter()
                            .map(|case| (case.verdict, case.signature)),
                    ))
                    .text(format!("{problems:?}"))
            };
            let key = exercise
                .criteria
                .iter()
                .fold(Digest::default().text(&exercise.id), of_criterion)
                .short();
            groups
                .entry(key)
                .or_insert(Group {
                    exercise,
                    students: Vec::new(),
                })
                .students
                .push(index);
        }
    }
    let mut groups: Vec<Group> = groups
        .into_values()
        .filter(|group| group.students.len() > 1)
        .collect();
    groups.sort_by_key(|group| {
        (
            std::cmp::Reverse(group.students.len()),
            group.students[0],
            &group.exercise.id,
        )
    });
    groups
}

impl Group<'_> {
    /// The criteria lost, and the hint or problem of the first.
    pub fn describe(&self, view: &View) -> (String, String) {
        let (words, exercise) = (view.words, self.exercise);
        let lost: Vec<&CriterionReport> = exercise
            .criteria
            .iter()
            .filter(|criterion| !criterion.is_full())
            .collect();
        let ids = lost
            .iter()
            .map(|criterion| criterion.id.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        let failure = lost.iter().find_map(|criterion| criterion.cause());
        let cases: Vec<String> = lost
            .iter()
            .flat_map(|criterion| criterion.failing())
            .map(|case| case.id.clone())
            .collect();
        let cause = match failure.map(|failure| (&failure.hint, &failure.problem)) {
            Some((Some(hint), _)) => words.hint(hint),
            Some((None, problem)) if *problem != Problem::Differs => words.problem(problem),
            _ => say!(
                words,
                "failing-cases",
                count = cases.len(),
                cases = some(view, &cases, 4)
            ),
        };
        (
            format!(
                "{} · {ids} · {}",
                exercise.id,
                words.score(exercise.score, exercise.max)
            ),
            cause,
        )
    }
}

pub fn some(view: &View, names: &[String], most: usize) -> String {
    let rest = (names.len() > most).then(|| {
        format!(
            " {}",
            say!(view.words, "and-more", count = names.len() - most)
        )
    });
    names[..names.len().min(most)].join(", ") + &rest.unwrap_or_default()
}

/// Sentences on the cases in which most of the class agrees with each other and not with the golden.
pub fn doubts(report: &Report, view: &View) -> Vec<String> {
    type Votes = BTreeMap<(Verdict, Option<u32>), usize>;
    let mut answers: BTreeMap<[&str; 3], (usize, Votes)> = BTreeMap::new();
    for (exercise, criterion) in report
        .submissions
        .iter()
        .flat_map(SubmissionReport::criteria)
    {
        let has_run =
            |case: &&CaseReport| case.verdict != Verdict::Missing && !case.verdict.is_general();
        for case in criterion.cases.iter().filter(has_run) {
            let (total, votes) = answers
                .entry([&exercise.id, &criterion.id, &case.id])
                .or_default();
            *total += 1;
            if matches!(case.verdict, Verdict::Wrong | Verdict::Presentation)
                && (case.hidden || case.signature.is_some())
            {
                *votes.entry((case.verdict, case.signature)).or_default() += 1;
            }
        }
    }
    // Cases with the same tally share a sentence; those whose answers are known come first.
    let mut doubted: BTreeMap<(bool, &str, usize, usize), Vec<String>> = BTreeMap::new();
    for ([exercise, criterion, case], (total, votes)) in answers {
        for ((_, signature), count) in votes
            .into_iter()
            .filter(|&(_, count)| count >= 3 && 2 * count > total)
        {
            doubted
                .entry((signature.is_none(), exercise, count, total))
                .or_default()
                .push(format!("{criterion}/{case}"));
        }
    }
    let sentence = |((is_hidden, exercise, count, total), cases): (_, Vec<String>)| {
        let (key, n) = (
            if is_hidden { "agree-hidden" } else { "agree" },
            cases.len(),
        );
        say!(
            view.words,
            key,
            count = count,
            total = total,
            exercise = exercise,
            n = n,
            cases = some(view, &cases, 6)
        )
    };
    doubted.into_iter().map(sentence).collect()
}

fn scores(report: &Report) -> (Vec<Points>, Points) {
    let mut scores: Vec<Points> = report
        .submissions
        .iter()
        .filter_map(|submission| submission.score)
        .collect();
    scores.sort();
    (
        scores,
        report
            .submissions
            .iter()
            .map(|submission| submission.max)
            .max()
            .unwrap_or_default(),
    )
}

pub fn headline(report: &Report, view: &View) -> String {
    let ((scores, max), count) = (scores(report), report.submissions.len());
    let tally = say!(
        view.words,
        "tally",
        count = count,
        graded = scores.len(),
        ungraded = count - scores.len()
    );
    let mean = |scores: &[Points]| {
        format!(
            "{:.2}",
            scores.iter().copied().sum::<Points>().float() / scores.len() as f64
        )
    };
    match scores.len() {
        0 => tally,
        n => format!(
            "{tally} {}",
            say!(
                view.words,
                "statistics",
                mean = mean(&scores),
                median = mean(&scores[(n - 1) / 2..=n / 2]),
                max = max
            )
        ),
    }
}

/// From full marks down: a label, and how many students fall under it.
pub fn distribution(report: &Report) -> Vec<(String, usize)> {
    let (scores, max) = scores(report);
    let exact: Vec<&[Points]> = scores.chunk_by(|a, b| a == b).collect();
    if exact.len() <= 9 {
        return exact
            .iter()
            .rev()
            .map(|equal| (equal[0].to_string(), equal.len()))
            .collect();
    }
    let edge = |step: usize| max.share(Points::whole(step), Points::whole(8));
    let band = |step: usize| {
        (
            format!("{} – <{}", edge(step), edge(step + 1)),
            scores
                .iter()
                .filter(|&&score| (edge(step)..edge(step + 1)).contains(&score))
                .count(),
        )
    };
    [(
        max.to_string(),
        scores.iter().filter(|&&score| score >= max).count(),
    )]
    .into_iter()
    .chain((0..8).rev().map(band))
    .collect()
}

/// The short version, for a terminal.
pub fn draw(page: &mut Page, view: &View, report: &Report) {
    let words = view.words;
    page.say(Tone::Strong, &headline(report, view));
    page.gap();
    let bands = distribution(report);
    let (most, widest) = bands.iter().fold((1, 0), |(most, widest), (label, count)| {
        (most.max(*count), widest.max(label.chars().count()))
    });
    for (label, count) in &bands {
        let bar = "■".repeat((count * (page.width - 26).min(40)).div_ceil(most));
        page.push(
            Line::of(Tone::Plain, format!("  {label:>widest$} "))
                .and(Tone::Typed, bar)
                .and(Tone::Plain, format!(" {count}")),
        );
    }
    let mut section = |title: String, tone: Tone, entries: Vec<(String, String)>, most: usize| {
        if !entries.is_empty() {
            page.gap();
            page.lines
                .extend((!title.is_empty()).then(|| Line::of(Tone::Strong, title)));
        }
        for (lead, text) in entries.iter().take(most) {
            page.prose(Line::of(tone, format!("  {lead} ")), Tone::Plain, text);
        }
        if entries.len() > most {
            page.push(Line::of(
                Tone::Dim,
                format!(
                    "  {}",
                    say!(words, "and-more", count = entries.len() - most)
                ),
            ));
        }
    };
    let mistake = |group: &Group| {
        let (title, cause) = group.describe(view);
        (
            format!("{:>3}×", group.students.len()),
            format!("{title}\n{cause}"),
        )
    };
    section(
        say!(words, "common-mistakes"),
        Tone::Bad,
        groups(report).iter().map(mistake).collect(),
        5,
    );
    section(
        String::new(),
        Tone::Warning,
        doubts(report, view)
            .into_iter()
            .map(|doubt| ("!".into(), doubt))
            .collect(),
        3,
    );
    let ungraded = report
        .submissions
        .iter()
        .filter(|submission| submission.score.is_none());
    let reason = |submission: &SubmissionReport| {
        (
            "?".into(),
            format!(
                "{} · {}",
                submission.name,
                gradebook::status(view, submission)
            ),
        )
    };
    section(
        String::new(),
        Tone::Warning,
        ungraded.map(reason).collect(),
        10,
    );
}
