//! Where Moodle and Canvas keep each student, the grade and its maximum.

use super::{
    Row,
    grid::{Grid, number},
};
use crate::model::text::{self, captures, fold};

/// `None` if this is not that platform's header; an error if it is, but cannot be used.
type Layout = Option<Result<(Vec<Row>, usize, Option<usize>), String>>;

const GROUP: [&str; 5] = ["group", "grupo", "groupe", "gruppe", "gruppo"];
const SCALE: [&str; 5] = ["scale", "escala", "bareme", "skala", "scala"];

pub(super) fn moodle(grid: &Grid, header: usize, wanted: Option<&str>) -> Layout {
    let participant = |row: usize, column: usize| {
        Some(
            captures(
                r"^\p{L}[\p{L} /_.:-]{4,}?\s*(\d+)$",
                &grid.cell(row, column),
            )?[1]
                .to_string(),
        )
    };
    let identifier = *grid
        .find(header, |cell| {
            ["identif", "kennung"]
                .iter()
                .any(|start| cell.starts_with(start))
                || cell == "id"
        })
        .first()
        .unwrap_or(&0);
    let students: Vec<(usize, String)> = grid
        .below(header)
        .filter_map(|row| Some((row, participant(row, identifier)?)))
        .collect();
    if students.is_empty() || participant(header, identifier).is_some() {
        return None;
    }
    let is_name = |cell: &str| cell.contains("name") || cell.contains("nom");
    let rows: Vec<usize> = students.iter().map(|(row, _)| *row).collect();
    let named_max = grid.find(header, |cell| cell.contains("max")).pop();
    let Some(max) = named_max.or_else(|| unnamed_maximum(grid, header, &rows)) else {
        return Some(Err("it has no column for the maximum grade; an assignment graded on a scale cannot be filled in".into()));
    };
    let named = grid.find(header, |cell| {
        wanted.map_or(
            ["grade", "nota", "note", "calificacion", "bewertung"].contains(&cell),
            |wanted| cell == fold(wanted),
        )
    });
    let Some(grade) = named.first().copied().or(max
        .checked_sub(1)
        .filter(|&before| wanted.is_none() && before > identifier + 1))
    else {
        return Some(Err(
            "its grade column was not found; name it with --column".into()
        ));
    };
    if let Some((row, _)) = students
        .iter()
        .find(|(row, _)| number(&grid.cell(*row, max)).is_none())
    {
        return Some(Err(format!(
            "the maximum grade `{}` of {} is not a number",
            grid.cell(*row, max),
            grid.cell(*row, identifier)
        )));
    }
    let feedback = grid
        .find(header, |cell| {
            ["feedback", "coment", "comment", "kommentar"]
                .iter()
                .any(|part| cell.contains(part))
        })
        .pop();
    let name = *grid
        .find(header, is_name)
        .first()
        .unwrap_or(&(identifier + 1));
    let group = grid.find(header, |cell| GROUP.contains(&cell)).pop();
    let rows = students.into_iter().map(|(at, id)| Row {
        at,
        id,
        label: grid.cell(at, identifier),
        group: group.map_or(String::new(), |column| grid.cell(at, column)),
        name: grid.cell(at, name),
        max: grid.cell(at, max),
    });
    Some(Ok((
        rows.collect(),
        grade,
        feedback.filter(|&column| column != grade),
    )))
}

/// Headers are translated. In every language the maximum is one number throughout, right after a
/// column of grades. An assignment on a scale has none, and lists the scale's steps there instead.
fn unnamed_maximum(grid: &Grid, header: usize, rows: &[usize]) -> Option<usize> {
    let cells = |column: usize| rows.iter().map(move |&row| grid.cell(row, column));
    let is_constant = |column: usize| cells(column).all(|cell| cell == grid.cell(rows[0], column));
    let mut columns = 2..grid.rows[header].len();
    let lists_steps =
        |column: usize| is_constant(column) && grid.cell(rows[0], column).contains('\n');
    if !grid.find(header, |cell| SCALE.contains(&cell)).is_empty()
        || columns.clone().any(lists_steps)
    {
        return None;
    }
    columns.rfind(|&column| {
        let follows_grades =
            cells(column - 1).all(|cell| cell.is_empty() || number(&cell).is_some());
        follows_grades && is_constant(column) && number(&grid.cell(rows[0], column)).is_some()
    })
}

pub(super) fn canvas(
    grid: &Grid,
    header: usize,
    wanted: Option<&str>,
    titles: &[String],
) -> Layout {
    let id = *grid.find(header, |cell| cell == "id").first()?;
    let numbered = grid.find(header, |cell| captures(r"\(\d+\)$", cell).is_some());
    let section = grid
        .find(header, |cell| {
            ["section", "secao", "seccao", "seccion"].contains(&cell)
        })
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
    let mut choices = match wanted {
        Some(wanted) => Some(grid.find(header, |cell| cell == fold(wanted)))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| titled(grid, header, &assignments, wanted)),
        None if assignments.len() == 1 => assignments.clone(),
        None => titles
            .iter()
            .flat_map(|title| titled(grid, header, &assignments, title))
            .collect(),
    };
    choices.dedup();
    let [grade] = choices[..] else {
        let names = assignments
            .iter()
            .map(|&column| format!("`{}`", grid.cell(header, column)))
            .collect::<Vec<_>>()
            .join(", ");
        return Some(Err(format!(
            "choose the assignment with --column; it has {names}"
        )));
    };
    // A spreadsheet may have turned 123 into 123.0.
    let id_of =
        |row: usize| Some(captures(r"^(\d+)([.,]0+)?$", &grid.cell(row, id))?[1].to_string());
    let is_points = |row: &usize| {
        !grid
            .find(*row, |cell| {
                cell.contains("possi") || cell.contains("posib")
            })
            .is_empty()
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
        .find(header, |cell| {
            ["student", "aluno", "estudante"].contains(&cell)
        })
        .first()
        .unwrap_or(&0);
    let row = |at: usize| {
        Some(Row {
            at,
            id: id_of(at)?,
            label: String::new(),
            group: String::new(),
            name: grid.cell(at, name),
            max: possible.clone().unwrap_or_default(),
        })
    };
    Some(Ok((
        grid.below(header).filter_map(row).collect(),
        grade,
        None,
    )))
}

/// The columns with this title before Canvas's number; failing that, those whose title holds it.
fn titled(grid: &Grid, header: usize, columns: &[usize], title: &str) -> Vec<usize> {
    let title = fold(title);
    let mut exact = Vec::new();
    let mut holding = Vec::new();
    for &column in columns {
        let cell = fold(&grid.cell(header, column));
        if cell.rsplit_once(" (").is_some_and(|(own, _)| own == title) {
            exact.push(column);
        } else if text::has_word(&cell, &title) {
            holding.push(column);
        }
    }
    if exact.is_empty() { holding } else { exact }
}
