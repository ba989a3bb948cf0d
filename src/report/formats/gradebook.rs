//! `grades.csv`: a row for each student, and a column for each criterion.
//!
//! Scripts count on the columns up to `status`, so those of a term and of marks come after it.

use crate::class::{CriterionColumn, criterion_columns, in_columns};
use crate::model::{Points, Report, SubmissionReport, text::pattern};
use crate::report::{
    text::line::visible,
    view::View,
    words::{Words, say, status::status},
};
use csv::{Terminator, WriterBuilder};

/// Excel reads a file as UTF-8 only if it starts with this mark.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A sign that opens a formula, at the start of a cell or after either separator.
const FORMULA_START: &str = r#"(^|[;,])([\s"]*[=+@＝-])"#;

pub fn render(report: &Report, view: &View) -> String {
    let columns = criterion_columns(report);
    let mut writer = WriterBuilder::new()
        .delimiter(if view.semicolons { b';' } else { b',' })
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    // Writing cannot fail: it goes to memory, and all the rows have one length.
    let has_decisions = report.has_decisions();
    let mut cells = header(view.words, &columns);
    let assignments = &report.pack.assignments;
    cells.extend(assignments.iter().map(|it| inert(&it.exercises.join("+"))));
    if has_decisions {
        cells.extend(["automatic", "late-penalty", "comment"].map(|key| say!(view.words, key)));
    }
    let _ = writer.write_record(cells);
    for submission in &report.submissions {
        let mut cells = row(view, submission, &columns);
        for assignment in assignments {
            cells.push(number(view, submission.total_of(&assignment.exercises)));
        }
        if has_decisions {
            cells.push(number(view, submission.automatic_score()));
            cells.push(number(view, submission.late_penalty()));
            cells.push(inert(&submission.comment.replace('\n', " ")));
        }
        let _ = writer.write_record(cells);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

fn header(words: Words, columns: &[CriterionColumn]) -> Vec<String> {
    let mut cells = vec![say!(words, "name"), say!(words, "id")];
    for column in columns {
        cells.push(inert(&format!("{}/{}", column.exercise, column.criterion)));
    }
    for key in ["total", "max", "status"] {
        cells.push(say!(words, key).to_lowercase());
    }
    cells
}

fn row(view: &View, submission: &SubmissionReport, columns: &[CriterionColumn]) -> Vec<String> {
    let id = submission.id.as_deref().unwrap_or("");
    let mut cells = vec![inert(&submission.name), inert(id)];
    for criterion in in_columns(submission, columns) {
        cells.push(number(view, criterion.and_then(|it| it.score)));
    }
    cells.push(number(view, submission.score));
    cells.push(number(view, Some(submission.max)));
    cells.push(inert(&status(view.words, submission)));
    cells
}

/// Formats points for a cell. What was not graded is an empty cell, and never a zero.
fn number(view: &View, points: Option<Points>) -> String {
    match points {
        None => String::new(),
        Some(points) if view.semicolons => points.to_string().replace('.', ","),
        Some(points) => points.to_string(),
    }
}

/// Escapes text so that no spreadsheet takes it for a formula, even one that splits the line on the
/// other separator: `=1+1` becomes `'=1+1`.
pub fn inert(text: &str) -> String {
    let formula_start = pattern(FORMULA_START).expect("the pattern is valid");
    formula_start.replace_all(&visible(text), "$1'$2").into()
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn a_formula_is_quoted_wherever_a_cell_could_start() {
        assert_eq!(inert("=1+1"), "'=1+1");
        assert_eq!(inert("Ana; @SUM(A1)"), "Ana;' @SUM(A1)");
        assert_eq!(inert("Ana-Maria"), "Ana-Maria");
    }
}
