//! The title of a common mistake, and the line that says where it is.

use super::catalogue::{Words, say};
use crate::class::{Cause, CommonMistake, failed_criteria, first_failure};
use crate::model::{Excerpt, Failure, Part, Problem, text::shorten};
use itertools::Itertools;

const LONGEST_QUOTE: usize = 70;
const LONGEST_CAUSE: usize = 200;
const PROMPT: &str = ">>> ";

/// Says the cause, if everyone has the same, and what fails, where that tells more.
pub fn mistake_title(words: Words, mistake: &CommonMistake) -> String {
    let cause = match &mistake.cause {
        None => return what_fails(words, mistake),
        Some(Cause::Hint(hint)) => words.hint(hint),
        Some(Cause::Problem(problem)) => words.problem(problem),
        Some(Cause::Complaint(complaint)) => {
            format!("{} `{complaint}`", words.problem(&Problem::DoesNotCompile))
        }
    };
    let cause = shorten(&cause, LONGEST_CAUSE);
    if mistake.is_about_some_cases {
        return format!("{} {cause}", what_fails(words, mistake));
    }
    cause
}

/// Names the exercise, the criteria that the mistake costs, and the score if all have the same.
pub fn mistake_place(words: Words, mistake: &CommonMistake) -> String {
    let exercises = mistake.members.iter().map(|member| member.exercise);
    let lost = exercises.clone().flat_map(failed_criteria);
    let lost = lost.map(|it| &it.id).unique().join(", ");
    let example = mistake.example().exercise;
    let place = format!("{} · {lost}", example.id);
    let Ok(score) = exercises
        .map(|it| it.automatic_score())
        .dedup()
        .exactly_one()
    else {
        return place;
    };
    let automatic = example.criteria.iter().filter(|it| !it.manual);
    let max = automatic.map(|it| it.max).sum();
    format!("{place} · {}", words.score(score, max))
}

fn what_fails(words: Words, mistake: &CommonMistake) -> String {
    let exercise = mistake.example().exercise;
    let count: usize = failed_criteria(exercise)
        .map(|it| it.failing().count())
        .sum();
    let Some(failure) = first_failure(exercise) else {
        return say!(words, "fails-hidden", count = count);
    };
    if matches!(
        failure.problem,
        Problem::Forbidden { .. } | Problem::Required { .. }
    ) {
        return say!(words, "fails-rule");
    }
    let input = match input_of(failure) {
        Some(input) => format!("`{}`", shorten(&input, LONGEST_QUOTE)),
        None => say!(words, "empty-input"),
    };
    let all_agree = mistake.by_answers().count() == 1;
    let mut sentence = match answer_of(failure).filter(|_| all_agree) {
        Some(answer) => say!(words, "gives", answer = answer, input = input),
        None => say!(words, "fails-on", input = input),
    };
    if count > 1 {
        sentence += &format!(" {}", say!(words, "also-failing", count = count - 1));
    }
    sentence
}

/// Returns the test, the call or the input that fails, on one line. `None` if the case has none.
fn input_of(failure: &Failure) -> Option<String> {
    let input = &failure.input;
    let session = match failure.differences.iter().find(|it| it.part == Part::Calls) {
        Some(difference) => text_before_the_difference(&difference.expected),
        None => input.calls.text().into(),
    };
    let last_call = session.lines().rev().find_map(|it| it.strip_prefix(PROMPT));
    let choices = [
        input.test.clone(),
        last_call.unwrap_or("").into(),
        input.code.text().split_whitespace().join(" "),
        input.stdin.text().trim().lines().join(" ⏎ "),
        input.args.join(" "),
        input.fixtures.keys().join(" "),
    ];
    choices.into_iter().find(|text| !text.is_empty())
}

/// Returns the line of the program's answer that first differs, unless that is empty.
fn answer_of(failure: &Failure) -> Option<String> {
    let actual = &failure.differences.first()?.actual;
    let line_number = text_before_the_difference(actual).matches('\n').count();
    let text = actual.text.text();
    let line = text.lines().nth(line_number)?.trim();
    (!line.is_empty() && !line.starts_with(PROMPT)).then(|| shorten(line, LONGEST_QUOTE))
}

fn text_before_the_difference(excerpt: &Excerpt) -> String {
    let before = excerpt.text.get(..excerpt.at).unwrap_or(&excerpt.text);
    String::from_utf8_lossy(before).into()
}
