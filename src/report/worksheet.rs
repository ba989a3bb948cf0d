//! Fills in a teacher's own Moodle worksheet or Canvas gradebook. Every other byte of it is kept.

use super::{View, gradebook, page::escape_html};
use crate::model::{
    text::{Decoded, captures, fold},
    *,
};
use std::ops::Range;

/// A CSV file as the places of its cells. A library would parse it, but not write it back as it was.
struct Grid {
    file: Decoded,
    separator: char,
    rows: Vec<Vec<Range<usize>>>,
}

fn split(text: &str, separator: char) -> Vec<Vec<Range<usize>>> {
    let (mut rows, mut row, mut start, mut is_quoted) = (Vec::new(), Vec::new(), 0, false);
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        if c == '"' && text[start..].trim_start_matches(' ').starts_with('"') {
            is_quoted = !is_quoted;
        } else if !is_quoted && (c == separator || c == '\n' || c == '\r') {
            row.push(start..at);
            start = text.len().min(at + 1);
            rows.extend((c != separator).then(|| std::mem::take(&mut row)));
        }
    }
    rows
}

impl Grid {
    fn cell(&self, row: usize, column: usize) -> String {
        let raw =
            self.rows[row].get(column).map_or("", |range| self.file.text[range.clone()].trim());
        raw.strip_prefix('"')
            .and_then(|raw| raw.strip_suffix('"'))
            .map_or(raw.into(), |inner| inner.replace("\"\"", "\"").trim().into())
    }

    fn find(&self, row: usize, test: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.rows[row].len())
            .filter(|&column| test(&fold(&self.cell(row, column)).replace('_', " ")))
            .collect()
    }

    fn below(&self, header: usize) -> Range<usize> {
        header + 1..self.rows.len()
    }
}

/// `1.000,00` and `1,000.00` are told apart by which sign comes last.
fn number(text: &str) -> Option<Points> {
    let decimal = text.rfind(['.', ',']).unwrap_or(text.len());
    format!(
        "{}.{}",
        text[..decimal].replace(['.', ',', ' ', '\u{a0}'], ""),
        text.get(decimal + 1..).unwrap_or("")
    )
    .parse()
    .ok()
}

struct Row {
    at: usize,
    id: String,
    name: String,
    /// As written, since it also shows the decimal sign.
    max: String,
}

pub struct Worksheet {
    grid: Grid,
    rows: Vec<Row>,
    grade: usize,
    feedback: Option<usize>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub count: usize,
    pub is_scaled: bool,
    pub only_in_worksheet: Vec<String>,
    pub only_in_class: Vec<String>,
}

impl Worksheet {
    /// `column` picks the grade's column; else, in a Canvas gradebook, one of the `titles` may.
    pub fn parse(
        bytes: &[u8],
        column: Option<&str>,
        titles: &[String],
    ) -> Result<Worksheet, String> {
        if bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0\xcf") {
            return Err("it is a workbook; save it as CSV".into());
        }
        let mut cause = None;
        for separator in [',', ';', '\t', '|'] {
            let file = Decoded::new(bytes);
            let grid = Grid { rows: split(&file.text, separator), file, separator };
            let headers = (0..grid.rows.len().min(40))
                .filter(|&row| grid.find(row, |cell| !cell.is_empty()).len() >= 3);
            match headers.into_iter().find_map(|header| {
                moodle(&grid, header, column).or_else(|| canvas(&grid, header, column, titles))
            }) {
                Some(Ok((rows, grade, feedback))) => {
                    return Ok(Worksheet { grid, rows, grade, feedback });
                }
                Some(Err(problem)) => cause = cause.or(Some(problem)),
                None => {}
            }
        }
        Err(cause.unwrap_or("it is neither a Moodle grading worksheet (rows such as `Participant 123`) nor a Canvas gradebook (an `ID` column)".into()))
    }

    pub fn fill(&self, report: &Report, view: &View) -> Filled {
        let grid = &self.grid;
        let plain = |name: &str| {
            let mut words: Vec<String> = fold(name)
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect();
            words.sort();
            words
        };
        let names: Vec<_> = self.rows.iter().map(|row| plain(&row.name)).collect();
        let row_of = |submission: &SubmissionReport| {
            let name = plain(&submission.name);
            let is_theirs = |at: &usize| {
                submission.id.as_ref().map_or(names[*at] == name, |id| self.rows[*at].id == *id)
            };
            <[usize; 1]>::try_from((0..self.rows.len()).filter(is_theirs).collect::<Vec<_>>())
                .ok()
                .map(|[at]| at)
        };
        let places: Vec<Option<usize>> = report.submissions.iter().map(row_of).collect();
        // Namesakes are never guessed between.
        let is_sole =
            |place: &usize| places.iter().filter(|other| **other == Some(*place)).count() == 1;
        let places: Vec<Option<usize>> = places.iter().map(|place| place.filter(is_sole)).collect();

        let (mut edits, mut count): (Vec<(Range<usize>, String)>, _) = (Vec::new(), 0);
        for (submission, row) in report
            .submissions
            .iter()
            .zip(&places)
            .filter_map(|(submission, place)| Some((submission, &self.rows[(*place)?])))
        {
            let grade = submission.score.map(|score| {
                let scaled = number(&row.max).map_or(score, |max| max.share(score, submission.max));
                let sign = row
                    .max
                    .chars()
                    .rfind(|c| ".,".contains(*c))
                    .unwrap_or(if grid.separator == ';' { ',' } else { '.' });
                format!("{}{sign}{:02}", scaled.hundredths() / 100, scaled.hundredths() % 100)
            });
            count += usize::from(grade.is_some());
            let mut cells =
                vec![(Some(self.grade), grade), (self.feedback, Some(comment(view, submission)))];
            cells.sort();
            let mut present = grid.rows[row.at].len();
            for (column, text) in cells.into_iter().filter_map(|(column, text)| column.zip(text)) {
                let end = grid.rows[row.at].last().map_or(0, |last| last.end);
                let range = grid.rows[row.at].get(column).cloned().unwrap_or(end..end);
                let needs_quotes = text.contains([grid.separator, '"', ' '])
                    || grid.file.text[range.clone()].starts_with('"');
                // A spreadsheet may have dropped the empty cells at the end of a row.
                let padding =
                    grid.separator.to_string().repeat((column + 1).saturating_sub(present));
                present = present.max(column + 1);
                edits.push((
                    range,
                    padding
                        + &if needs_quotes {
                            format!("\"{}\"", text.replace('"', "\"\""))
                        } else {
                            text
                        },
                ));
            }
        }
        edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            text += &grid.file.text[copied..range.start];
            text += &new;
            copied = range.end;
        }
        let unmatched = self.rows.iter().enumerate().filter(|(at, _)| !places.contains(&Some(*at)));
        let unplaced = report.submissions.iter().zip(&places).filter(|(_, place)| place.is_none());
        Filled {
            bytes: grid.file.encode(&(text + &grid.file.text[copied..])),
            count,
            is_scaled: self.rows.iter().all(|row| !row.max.is_empty()),
            only_in_worksheet: unmatched
                .map(|(_, row)| format!("{} ({})", row.name, row.id))
                .collect(),
            only_in_class: unplaced.map(|(submission, _)| submission.name.clone()).collect(),
        }
    }
}

/// Moodle shows this cell as HTML.
fn comment(view: &View, submission: &SubmissionReport) -> String {
    let lost = submission.criteria().filter(|(_, criterion)| !criterion.is_full());
    let lost = lost.map(|(exercise, criterion)| {
        format!(
            "{}/{}: {}",
            exercise.id,
            criterion.id,
            view.words.score(criterion.score, criterion.max)
        )
    });
    let text = match submission.score {
        Some(_) => [view.words.score(submission.score, submission.max)]
            .into_iter()
            .chain(lost)
            .collect::<Vec<_>>()
            .join(" | "),
        None => gradebook::status(view, submission),
    };
    gradebook::inert(&escape_html(&text))
}

/// `None` if this is not that platform's header; an error if it is, but cannot be used.
type Layout = Option<Result<(Vec<Row>, usize, Option<usize>), String>>;

fn moodle(grid: &Grid, header: usize, wanted: Option<&str>) -> Layout {
    let participant = |row: usize, column: usize| {
        Some(
            captures(r"^\p{L}[\p{L} /_.:-]{4,}?\s*(\d+)$", &grid.cell(row, column))?[1].to_string(),
        )
    };
    let identifier = *grid
        .find(header, |cell| {
            ["identif", "kennung"].iter().any(|start| cell.starts_with(start)) || cell == "id"
        })
        .first()
        .unwrap_or(&0);
    let students: Vec<(usize, String)> =
        grid.below(header).filter_map(|row| Some((row, participant(row, identifier)?))).collect();
    if students.is_empty() || participant(header, identifier).is_some() {
        return None;
    }
    // Headers are translated. In every language the maximum is one number throughout, right after the grade.
    let (first, is_name) = (students[0].0, |cell: &str| {
        ["name", "nome", "nom"].iter().any(|part| cell.contains(part))
    });
    let is_constant = |column: &usize| {
        number(&grid.cell(first, *column)).is_some()
            && students.iter().all(|(row, _)| grid.cell(*row, *column) == grid.cell(first, *column))
    };
    let Some(max) = grid
        .find(header, |cell| cell.contains("max"))
        .pop()
        .or_else(|| (2..grid.rows[header].len()).rfind(is_constant))
    else {
        return Some(Err("it has no column for the maximum grade; an assignment graded on a scale cannot be filled in".into()));
    };
    let named = grid.find(header, |cell| {
        wanted.map_or(
            ["grade", "nota", "note", "calificacion", "bewertung"].contains(&cell),
            |wanted| cell == fold(wanted),
        )
    });
    let Some(grade) = named
        .first()
        .copied()
        .or(max.checked_sub(1).filter(|&before| wanted.is_none() && before > identifier + 1))
    else {
        return Some(Err("its grade column was not found; name it with --column".into()));
    };
    if let Some((row, _)) = students.iter().find(|(row, _)| number(&grid.cell(*row, max)).is_none())
    {
        return Some(Err(format!(
            "the maximum grade `{}` of {} is not a number",
            grid.cell(*row, max),
            grid.cell(*row, identifier)
        )));
    }
    let feedback = grid
        .find(header, |cell| {
            ["feedback", "coment", "comment", "kommentar"].iter().any(|part| cell.contains(part))
        })
        .pop();
    let name = *grid.find(header, is_name).first().unwrap_or(&(identifier + 1));
    let rows = students.into_iter().map(|(at, id)| Row {
        at,
        id,
        name: grid.cell(at, name),
        max: grid.cell(at, max),
    });
    Some(Ok((rows.collect(), grade, feedback.filter(|&column| column != grade))))
}

fn canvas(grid: &Grid, header: usize, wanted: Option<&str>, titles: &[String]) -> Layout {
    let id = *grid.find(header, |cell| cell == "id").first()?;
    let numbered = grid.find(header, |cell| captures(r"\(\d+\)$", cell).is_some());
    let section = grid
        .find(header, |cell| ["section", "secao", "seccao", "seccion"].contains(&cell))
        .pop()
        .unwrap_or(id);
    let assignments = if numbered.is_empty() {
        grid.find(header, |cell| !cell.is_empty())
            .into_iter()
            .filter(|&column| column > section)
            .collect()
    } else {
        numbered
    };
    let containing = |part: &str| {
        assignments
            .iter()
            .copied()
            .filter(|&column| text::has_word(&fold(&grid.cell(header, column)), &fold(part)))
            .collect::<Vec<_>>()
    };
    let mut choices = match wanted {
        Some(wanted) => Some(grid.find(header, |cell| cell == fold(wanted)))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| containing(wanted)),
        None if assignments.len() == 1 => assignments.clone(),
        None => titles.iter().flat_map(|title| containing(title)).collect(),
    };
    choices.dedup();
    let [grade] = choices[..] else {
        let names = assignments
            .iter()
            .map(|&column| format!("`{}`", grid.cell(header, column)))
            .collect::<Vec<_>>()
            .join(", ");
        return Some(Err(format!("choose the assignment with --column; it has {names}")));
    };
    // A spreadsheet may have turned 123 into 123.0.
    let id_of =
        |row: usize| Some(captures(r"^(\d+)([.,]0+)?$", &grid.cell(row, id))?[1].to_string());
    let is_points = |row: &usize| {
        !grid.find(*row, |cell| cell.contains("possi") || cell.contains("posib")).is_empty()
    };
    let mut above = grid.below(header).take_while(|&row| id_of(row).is_none());
    let possible = above.find(|row| is_points(row) || number(&grid.cell(*row, grade)).is_some());
    let possible = possible.map(|row| grid.cell(row, grade));
    if let Some(cell) = possible.as_ref().filter(|cell| number(cell).is_none()) {
        return Some(Err(format!(
            "the points possible of `{}` are `{cell}`, not a number",
            grid.cell(header, grade)
        )));
    }
    let name = *grid
        .find(header, |cell| ["student", "aluno", "estudante"].contains(&cell))
        .first()
        .unwrap_or(&0);
    let row = |at: usize| {
        Some(Row {
            at,
            id: id_of(at)?,
            name: grid.cell(at, name),
            max: possible.clone().unwrap_or_default(),
        })
    };
    Some(Ok((grid.below(header).filter_map(row).collect(), grade, None)))
}
