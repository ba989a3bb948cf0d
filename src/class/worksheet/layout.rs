//! Where a worksheet keeps its students and their grades, whichever platform wrote it.

pub struct WorksheetLayout {
    pub students: Vec<StudentRow>,
    pub grade_column: usize,
    /// The column for a comment to the student, which is never the grade's.
    pub feedback_column: Option<usize>,
}

#[derive(Default)]
pub struct StudentRow {
    /// Its row of the grid.
    pub at: usize,
    /// The platform's number for the student.
    pub id: String,
    /// In Moodle, the id's whole cell, such as `Participant 12`.
    pub label: String,
    pub name: String,
    /// Empty unless the assignment is done in teams.
    pub group: String,
    /// The maximum grade as written, since that also shows the decimal sign. It may be empty.
    pub max: String,
}

impl StudentRow {
    /// How messages name it.
    pub fn title(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }
}
