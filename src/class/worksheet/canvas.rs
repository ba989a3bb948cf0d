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
    Lang, Report, Text,
    text::{captures, fold, has_word, is_match},
};
use itertools::Itertools;

const STUDENT_HEADINGS: [&str; 3] = ["student", "aluno", "estudante"];
const SECTION_HEADINGS: [&str; 4] = ["section", "secao", "seccao", "seccion"];
/// How English "possible" and Portuguese "possíveis" start, and how Spanish "posibles" does.
const STEMS_OF_POSSIBLE: [&str; 2] = ["possi", "posib"];

/// Returns the titles that an exercise's assignment may have in a gradebook: the exercise's title
/// in each language, and its id.
pub fn titles_of(id: &str, title: Option<&Text>) -> Vec<String> {
    let mut titles = Vec::new();
    if let Some(title) = title {
        titles.push(title.get(Lang::En).into());
        titles.push(title.get(Lang::Pt).into());
    }
    titles.push(id.into());
    titles
}

/// Returns the titles of a report's exercises. A class is graded on the same ones throughout.
pub fn titles_in(report: &Report) -> Vec<String> {
    let exercises = report
        .submissions
        .iter()
        .take(1)
        .flat_map(|it| &it.exercises);
    exercises
        .flat_map(|it| titles_of(&it.id, it.title.as_ref()))
        .collect()
}

/// Reads the gradebook's layout, taking `header_row` for its headings. Returns `None` if that row
/// is not Canvas's header, and an error if it is but cannot be used.
pub fn layout(
    grid: &Grid,
    header_row: usize,
    wanted_column: Option<&str>,
    titles: &[String],
) -> Result<Option<WorksheetLayout>, String> {
    let Some(id_column) = grid.find_first_normalised(header_row, |cell| cell == "id") else {
        return Ok(None);
    };
    let gradebook = Gradebook {
        grid,
        header_row,
        id_column,
    };
    let grade_column = gradebook.grade_column(wanted_column, titles)?;
    let max = gradebook.points_possible(grade_column)?;
    Ok(Some(WorksheetLayout {
        students: gradebook.students(max.as_deref()),
        grade_column,
        feedback_column: None,
    }))
}

struct Gradebook<'a> {
    grid: &'a Grid,
    header_row: usize,
    id_column: usize,
}

impl Gradebook<'_> {
    /// Chooses the column for the grades: the one that the teacher `wanted`, if they named one.
    /// Otherwise a sole assignment wins, whatever its title, and among several, the one with any of
    /// the exercises' `titles`. Fails unless exactly one column fits.
    fn grade_column(&self, wanted: Option<&str>, titles: &[String]) -> Result<usize, String> {
        let assignments = self.assignments();
        let mut choices = Vec::new();
        if let Some(wanted) = wanted {
            choices = self
                .grid
                .find_normalised(self.header_row, |cell| cell == fold(wanted));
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

    /// Finds the columns of assignments, whose headings Canvas ends with a number: `Hitbox (301)`.
    /// Where no heading has one, any column after the section may be an assignment.
    fn assignments(&self) -> Vec<usize> {
        let Gradebook {
            grid, header_row, ..
        } = *self;
        let numbered = grid.find_normalised(header_row, |cell| is_match(r"\(\d+\)$", cell));
        if !numbered.is_empty() {
            return numbered;
        }
        let section =
            grid.find_last_normalised(header_row, |cell| SECTION_HEADINGS.contains(&cell));
        let mut columns = grid.find_normalised(header_row, |cell| !cell.is_empty());
        columns.retain(|&column| column > section.unwrap_or(self.id_column));
        columns
    }

    /// Picks the `columns` that have exactly this title before Canvas's number. Failing that, picks
    /// those whose heading holds the title as whole words.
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

    /// Reads the column's maximum grade, if a row between the header and the first student has it.
    fn points_possible(&self, column: usize) -> Result<Option<String>, String> {
        for row in self.grid.rows_below(self.header_row) {
            if self.student_id(row).is_some() {
                break;
            }
            let cell = self.grid.cell(row, column);
            if number(&cell).is_some() {
                return Ok(Some(cell));
            }
            if self
                .grid
                .find_first_normalised(row, says_points_possible)
                .is_some()
            {
                return Err(format!(
                    "the points possible of `{}` are `{cell}`, not a number",
                    self.heading(column)
                ));
            }
        }
        Ok(None)
    }

    fn students(&self, max: Option<&str>) -> Vec<StudentRow> {
        let Gradebook {
            grid, header_row, ..
        } = *self;
        let name_column =
            grid.find_first_normalised(header_row, |cell| STUDENT_HEADINGS.contains(&cell));
        let mut students = Vec::new();
        for grid_row in grid.rows_below(header_row) {
            if let Some(id) = self.student_id(grid_row) {
                students.push(StudentRow {
                    grid_row,
                    id,
                    name: grid.cell(grid_row, name_column.unwrap_or(0)),
                    max: max.map(String::from),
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
        self.grid.cell(self.header_row, column)
    }
}

/// Whether a normalised cell is the label "Points Possible", in English, Portuguese or Spanish.
fn says_points_possible(cell: &str) -> bool {
    STEMS_OF_POSSIBLE.iter().any(|stem| cell.contains(stem))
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
