//! Sentences on a class as a whole, which its summary and its HTML page share.

use super::catalogue::{Words, say};
use crate::class::{Band, Doubt, Scores};
use crate::model::Report;
use itertools::Itertools;

const CASES_NAMED_IN_A_DOUBT: usize = 6;

/// Says how many students were graded, with their mean and median.
pub fn headline(words: Words, report: &Report) -> String {
    let scores = Scores::of(report);
    let all = report.submissions.iter();
    let count = all.len();
    let graded = all.clone().filter(|it| it.score.is_some()).count();
    let ungraded = all.filter(|it| it.is_ungraded()).count();
    let unmarked = count - graded - ungraded;
    let tally = say!(
        words,
        if unmarked > 0 {
            "tally-unmarked"
        } else {
            "tally"
        },
        count = count,
        graded = graded,
        unmarked = unmarked,
        ungraded = ungraded
    );
    let Some((mean, median)) = scores.mean().zip(scores.median()) else {
        return tally;
    };
    let statistics = say!(
        words,
        if scores.are_automatic {
            "statistics-automatic"
        } else {
            "statistics"
        },
        mean = words.decimal(format!("{mean:.2}")),
        median = words.decimal(format!("{median:.2}")),
        max = words.points(scores.max)
    );
    format!("{tally} {statistics}")
}

/// Words a score, or a range of scores.
pub fn band_label(words: Words, band: &Band) -> String {
    match band.below {
        Some(below) => format!("{} – <{}", words.points(band.from), words.points(below)),
        None => words.points(band.from),
    }
}

/// Warns that some cases may be wrong.
pub fn doubt_sentence(words: Words, doubt: &Doubt) -> String {
    let Doubt { dissent, cases } = doubt;
    say!(
        words,
        "agree",
        count = dissent.agreeing,
        total = dissent.total,
        exercise = dissent.exercise,
        n = cases.len(),
        cases = first_few(words, cases, CASES_NAMED_IN_A_DOUBT)
    )
}

/// Says `and 3 more` when only the first `shown` of `count` things are shown. Returns `None` if
/// nothing is left out.
pub fn and_more(words: Words, count: usize, shown: usize) -> Option<String> {
    if count <= shown {
        return None;
    }
    Some(say!(words, "and-more", count = count - shown))
}

/// Lists the first names and counts the rest: `a, b and 3 more`.
fn first_few(words: Words, names: &[String], most: usize) -> String {
    let shown = names.iter().take(most).join(", ");
    match and_more(words, names.len(), most) {
        Some(more) => format!("{shown} {more}"),
        None => shown,
    }
}
