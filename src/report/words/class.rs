//! Sentences on a class as a whole, which its summary and its HTML page share.

use super::catalogue::{Words, say};
use crate::class::{CommonMistake, Doubt, Scores};
use crate::model::{CriterionReport, Problem, Report};
use itertools::Itertools;

const CASES_NAMED_IN_A_MISTAKE: usize = 4;
const CASES_NAMED_IN_A_DOUBT: usize = 6;

/// Says how many students were graded, with their mean and median.
pub fn headline(words: Words, report: &Report) -> String {
    let scores = Scores::of(report);
    let count = report.submissions.len();
    let tally = say!(
        words,
        "tally",
        count = count,
        graded = scores.count(),
        ungraded = count - scores.count()
    );
    let Some((mean, median)) = scores.mean().zip(scores.median()) else {
        return tally;
    };
    let statistics = say!(
        words,
        "statistics",
        mean = format!("{mean:.2}"),
        median = format!("{median:.2}"),
        max = scores.max
    );
    format!("{tally} {statistics}")
}

/// Names the exercise, the criteria that the mistake costs, and the score that it leaves.
pub fn mistake_title(words: Words, mistake: &CommonMistake) -> String {
    let exercise = mistake.exercise;
    let lost = lost_criteria(mistake).map(|it| &it.id).join(", ");
    let score = words.score(exercise.score, exercise.max);
    format!("{} · {lost} · {score}", exercise.id)
}

/// Explains a mistake by its first failure's hint, or else by that failure's problem. Where the
/// problem says only that the output differs, names the failing cases instead.
pub fn mistake_cause(words: Words, mistake: &CommonMistake) -> String {
    if let Some(failure) = lost_criteria(mistake).find_map(CriterionReport::cause) {
        if let Some(hint) = &failure.hint {
            return words.hint(hint);
        }
        if failure.problem != Problem::Differs {
            return words.problem(&failure.problem);
        }
    }
    let cases: Vec<String> = lost_criteria(mistake)
        .flat_map(CriterionReport::failing)
        .map(|case| case.id.clone())
        .collect();
    say!(
        words,
        "failing-cases",
        count = cases.len(),
        cases = first_few(words, &cases, CASES_NAMED_IN_A_MISTAKE)
    )
}

fn lost_criteria<'a>(mistake: &CommonMistake<'a>) -> impl Iterator<Item = &'a CriterionReport> {
    mistake.exercise.criteria.iter().filter(|it| !it.is_full())
}

/// Warns that some cases may be wrong.
pub fn doubt_sentence(words: Words, doubt: &Doubt) -> String {
    let Doubt { dissent, cases } = doubt;
    let key = if dissent.is_hidden {
        "agree-hidden"
    } else {
        "agree"
    };
    say!(
        words,
        key,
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
