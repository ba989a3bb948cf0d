//! Recognises Canvas's gradebook, which has a column for each assignment of the course.
//!
//! ```text
//! Student,ID,Section,Hitbox (301),Lecker (302)
//! Points Possible,,,10.00,5.00
//! "Lima, Ana",12,A,,
//! ```

use super::{
    grid::{Grid, number},
    layout::{StudentRow, WorksheetLayout},
};
use crate::model::{
    Lang, Text,
    text::{captures, fold, has_word, is_match},
};
use itertools::Itertools;

const STUDENT: [&str; 3] = ["student", "aluno", "estudante"];
const SECTION: [&str; 4] = ["section", "secao", "seccao", "seccion"];

/// The titles that an exercise's assignment may have in a gradebook.
pub fn titles_of(id: &str, title: Option<&Text>) -> Vec<String> {
    let mut titles = Vec::new();
    if let Some(title) = title {
        titles.push(title.get(Lang::En).into());
        titles.push(title.get(Lang::Pt).into());
    }
    titles.push(id.into());
    titles
}

/// `None` if this row is not Canvas's header, and an error if it is but cannot be used.
pub fn layout(
    grid: &Grid,
    header: usize,
    wanted_column: Option<&str>,
    titles: &[String],
) -> Result<Option<WorksheetLayout>, String> {
    let Some(id_column) = grid.find_first(header, |cell| cell == "id") else {
        return Ok(None);
    };
    let gradebook = Gradebook {
        grid,
        header,
        id_column,
    };
    let grade_column = gradebook.grade_column(wanted_column, titles)?;
    let max = gradebook.points_possible(grade_column)?;
    Ok(Some(WorksheetLayout {
        students: gradebook.students(&max.unwrap_or_default()),
        grade_column,
        feedback_column: None,
    }))
}

struct Gradebook<'a> {
    grid: &'a Grid,
    header: usize,
    id_column: usize,
}

impl Gradebook<'_> {
    /// The one column that the teacher named, or else that has an exercise's title.
    fn grade_column(&self, wanted: Option<&str>, titles: &[String]) -> Result<usize, String> {
        let assignments = self.assignments();
        let mut choices = Vec::new();
        if let Some(wanted) = wanted {
            choices = self.grid.find(self.header, |cell| cell == fold(wanted));
            if choices.is_empty() {
                choices = self.titled(&assignments, wanted);
            }
        } else if let [only] = assignments[..] {
            choices.push(only);
        } else {
            for title in titles {
                choices.extend(self.titled(&assignments, title));
            }
        }
        choices.dedup();
        if let [only] = choices[..] {
            return Ok(only);
        }
        let headings = assignments
            .iter()
            .map(|&column| format!("`{}`", self.heading(column)))
            .join(", ");
        Err(format!(
            "choose the assignment with --column; it has {headings}"
        ))
    }

    /// Canvas ends an assignment's heading with its number. Where none has one, any column after
    /// the section may be an assignment.
    fn assignments(&self) -> Vec<usize> {
        let Gradebook { grid, header, .. } = *self;
        let numbered = grid.find(header, |cell| is_match(r"\(\d+\)$", cell));
        if !numbered.is_empty() {
            return numbered;
        }
        let section = grid.find_last(header, |cell| SECTION.contains(&cell));
        let mut columns = grid.find(header, |cell| !cell.is_empty());
        columns.retain(|&column| column > section.unwrap_or(self.id_column));
        columns
    }

    /// The columns with this title before Canvas's number; failing that, those whose title holds it.
    fn titled(&self, columns: &[usize], title: &str) -> Vec<usize> {
        let title = fold(title);
        let mut exact = Vec::new();
        let mut holding = Vec::new();
        for &column in columns {
            let heading = fold(&self.heading(column));
            let before_number = heading.rsplit_once(" (").map(|(before, _)| before);
            if before_number == Some(&title) {
                exact.push(column);
            } else if has_word(&heading, &title) {
                holding.push(column);
            }
        }
        if exact.is_empty() { holding } else { exact }
    }

    /// The column's maximum, from a row between the header and the first student.
    fn points_possible(&self, column: usize) -> Result<Option<String>, String> {
        for row in self.grid.rows_below(self.header) {
            if self.student_id(row).is_some() {
                break;
            }
            let cell = self.grid.cell(row, column);
            if number(&cell).is_some() {
                return Ok(Some(cell));
            }
            if self.grid.find_first(row, says_points_possible).is_some() {
                return Err(format!(
                    "the points possible of `{}` are `{cell}`, not a number",
                    self.heading(column)
                ));
            }
        }
        Ok(None)
    }

    fn students(&self, max: &str) -> Vec<StudentRow> {
        let Gradebook { grid, header, .. } = *self;
        let name_column = grid.find_first(header, |cell| STUDENT.contains(&cell));
        let mut students = Vec::new();
        for at in grid.rows_below(header) {
            if let Some(id) = self.student_id(at) {
                students.push(StudentRow {
                    at,
                    id,
                    name: grid.cell(at, name_column.unwrap_or(0)),
                    max: max.into(),
                    ..StudentRow::default()
                });
            }
        }
        students
    }

    fn student_id(&self, row: usize) -> Option<String> {
        let cell = self.grid.cell(row, self.id_column);
        // A spreadsheet may have turned 123 into 123.0.
        Some(captures(r"^(\d+)([.,]0+)?$", &cell)?[1].into())
    }

    fn heading(&self, column: usize) -> String {
        self.grid.cell(self.header, column)
    }
}

/// In English, Portuguese or Spanish.
fn says_points_possible(cell: &str) -> bool {
    cell.contains("possi") || cell.contains("posib")
}

#[cfg(test)]
mod tests {
    use super::{Grid, layout};

    fn column_for(title: &str) -> Option<usize> {
        let csv = "Student,ID,War (1),War again (2),Week 3: Hitbox (3)\nAna,12,,,\n";
        let found = layout(&Grid::new(csv.as_bytes(), ','), 0, None, &[title.into()]);
        Some(found.ok()??.grade_column)
    }

    #[test]
    fn an_exact_title_wins_over_one_that_only_holds_it() {
        assert_eq!(column_for("war"), Some(2));
        assert_eq!(column_for("hitbox"), Some(4));
        assert_eq!(column_for("box"), None);
    }
}
