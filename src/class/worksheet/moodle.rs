//! Recognises Moodle's grading worksheet, whose headings are in the site's language.
//!
//! ```text
//! Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments
//! Participant 12,Ana Lima,Submitted,,10.00,
//! ```
//!
//! A column is found by its heading in the languages that we know, and otherwise by its place.

use super::{
    grid::{Grid, number},
    layout::{StudentRow, WorksheetLayout},
};
use crate::model::text::{captures, fold};

const GRADE_HEADINGS: [&str; 5] = ["grade", "nota", "note", "calificacion", "bewertung"];
const GROUP_HEADINGS: [&str; 5] = ["group", "grupo", "groupe", "gruppe", "gruppo"];
const STATUS_HEADINGS: [&str; 5] = ["status", "estado", "situacao", "statut", "stato"];
const SCALE_HEADINGS: [&str; 5] = ["scale", "escala", "bareme", "skala", "scala"];
/// Parts of the feedback column's heading. `coment` is in "comentários" and "comentarios".
const PARTS_OF_FEEDBACK: [&str; 4] = ["feedback", "coment", "comment", "kommentar"];

/// A word and a number, such as `Participant 12` or `Teilnehmer/in12`.
const PARTICIPANT: &str = r"^\p{L}[\p{L} /_.:-]{4,}?\s*(\d+)$";

/// Reads the worksheet's layout, taking `header_row` for its headings. Returns `None` if that row
/// is not Moodle's header, and an error if it is but cannot be used.
pub fn layout(
    grid: &Grid,
    header_row: usize,
    wanted_column: Option<&str>,
) -> Result<Option<WorksheetLayout>, String> {
    let id_column = grid
        .find_first_normalised(header_row, is_id_heading)
        .unwrap_or(0);
    let mut students = participants(grid, header_row, id_column);
    if students.is_empty() || participant_id(&grid.cell(header_row, id_column)).is_some() {
        return Ok(None);
    }
    let max_column = max_column(grid, header_row, &students).ok_or(
        "it has no column for the maximum grade; an assignment graded on a scale cannot be filled in",
    )?;
    let grade_column = match wanted_column {
        Some(wanted) => grid.find_first_normalised(header_row, |cell| cell == fold(wanted)),
        None => usual_grade_column(grid, header_row, id_column, max_column),
    };
    let grade_column =
        grade_column.ok_or("its grade column was not found; name it with --column")?;

    let name_column = grid.find_first_normalised(header_row, is_name_heading);
    let group_column = grid.find_last_normalised(header_row, |cell| GROUP_HEADINGS.contains(&cell));
    let status_column = grid.find_first_normalised(header_row, |it| STATUS_HEADINGS.contains(&it));
    for student in &mut students {
        student.status = status_column.map(|column| grid.cell(student.grid_row, column));
        student.name = grid.cell(student.grid_row, name_column.unwrap_or(id_column + 1));
        student.max = Some(numeric_max(grid, student, max_column)?);
        if let Some(column) = group_column {
            student.group = grid.cell(student.grid_row, column);
        }
    }
    let feedback_column = grid.find_last_normalised(header_row, is_feedback_heading);
    Ok(Some(WorksheetLayout {
        students,
        grade_column,
        feedback_column: feedback_column.filter(|&column| column != grade_column),
    }))
}

fn is_id_heading(cell: &str) -> bool {
    cell == "id" || cell.starts_with("identif") || cell.starts_with("kennung")
}

/// Whether a normalised heading has "name", or "nom" as in "nome", "nombre" and "nom complet".
fn is_name_heading(cell: &str) -> bool {
    cell.contains("name") || cell.contains("nom")
}

fn is_feedback_heading(cell: &str) -> bool {
    PARTS_OF_FEEDBACK.iter().any(|part| cell.contains(part))
}

/// Returns the rows that name a participant, with only their ids read so far.
fn participants(grid: &Grid, header_row: usize, id_column: usize) -> Vec<StudentRow> {
    let mut students = Vec::new();
    for grid_row in grid.rows_below(header_row) {
        let label = grid.cell(grid_row, id_column);
        if let Some(id) = participant_id(&label) {
            students.push(StudentRow {
                grid_row,
                id,
                label,
                ..StudentRow::default()
            });
        }
    }
    students
}

fn participant_id(cell: &str) -> Option<String> {
    Some(captures(PARTICIPANT, cell)?[1].into())
}

/// Finds the grade's column by its heading. Under an unknown heading, takes the column just before
/// the maximum, unless that is the id's or the name's.
fn usual_grade_column(
    grid: &Grid,
    header_row: usize,
    id_column: usize,
    max_column: usize,
) -> Option<usize> {
    if let Some(named) =
        grid.find_first_normalised(header_row, |cell| GRADE_HEADINGS.contains(&cell))
    {
        return Some(named);
    }
    let name_column = id_column + 1;
    let before_max = max_column.checked_sub(1)?;
    (before_max > name_column).then_some(before_max)
}

/// Finds the column of the maximum grade. An assignment graded on a scale has none.
fn max_column(grid: &Grid, header_row: usize, students: &[StudentRow]) -> Option<usize> {
    if let Some(named) = grid.find_last_normalised(header_row, |cell| cell.contains("max")) {
        return Some(named);
    }
    if grid
        .find_first_normalised(header_row, |it| SCALE_HEADINGS.contains(&it))
        .is_some()
    {
        return None;
    }
    // In every language the maximum is one number throughout, right after a column of grades.
    // An assignment on a scale has none, and lists the scale's steps there, one on each line.
    let mut found = None;
    let after_id_and_name = grid.columns(header_row).skip(2);
    for column in after_id_and_name {
        let Some(cell) = same_for_all(grid, students, column) else {
            continue;
        };
        if cell.contains('\n') {
            return None;
        }
        if number(&cell).is_some() && could_hold_grades(grid, students, column - 1) {
            found = Some(column);
        }
    }
    found
}

/// Returns the text of this column's cells, if it is the same for every student.
fn same_for_all(grid: &Grid, students: &[StudentRow], column: usize) -> Option<String> {
    let mut cells = students.iter().map(|it| grid.cell(it.grid_row, column));
    let first = cells.next()?;
    cells.all(|cell| cell == first).then_some(first)
}

fn could_hold_grades(grid: &Grid, students: &[StudentRow], column: usize) -> bool {
    let mut cells = students.iter().map(|it| grid.cell(it.grid_row, column));
    cells.all(|cell| cell.is_empty() || number(&cell).is_some())
}

/// Returns the student's maximum grade as written, or an error if it is not a number.
fn numeric_max(grid: &Grid, student: &StudentRow, max_column: usize) -> Result<String, String> {
    let max = grid.cell(student.grid_row, max_column);
    if number(&max).is_none() {
        let label = &student.label;
        return Err(format!(
            "the maximum grade `{max}` of {label} is not a number"
        ));
    }
    Ok(max)
}

#[cfg(test)]
mod tests {
    use super::{Grid, layout};

    #[test]
    fn under_unknown_headings_the_grade_stands_before_the_one_number_that_all_share() {
        let csv = "Tunniste,Koko nimi,Tila,Arvosana,Korkein\n\
                   Osallistuja 7,Ana,ok,,10\n\
                   Osallistuja 8,Bia,ok,4,10\n";
        let found = layout(&Grid::new(csv.as_bytes(), ','), 0, None);
        let found = found.unwrap().unwrap();
        assert_eq!(found.grade_column, 3);
        assert_eq!(found.students[1].title(), "Bia (8)");
    }

    #[test]
    fn an_assignment_on_a_scale_is_refused() {
        let csv = "Tunniste,Koko nimi,Arvosana,Asteikko\nOsallistuja 7,Ana,,\"bad\ngood\"\n";
        assert!(layout(&Grid::new(csv.as_bytes(), ','), 0, None).is_err());
    }
}
