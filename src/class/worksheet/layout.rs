//! Where a worksheet keeps its students and their grades, whichever platform wrote it.

pub struct WorksheetLayout {
    pub students: Vec<StudentRow>,
    pub grade_column: usize,
    /// The column for a comment to the student, which is never the grade's.
    pub feedback_column: Option<usize>,
}

#[derive(Default)]
pub struct StudentRow {
    /// The index of the student's row in the grid.
    pub grid_row: usize,
    /// The platform's number for the student.
    pub id: String,
    /// In Moodle, the id's whole cell, such as `Participant 12`.
    pub label: String,
    pub name: String,
    /// The name of the student's team. It is empty unless the assignment is done in teams.
    pub group: String,
    /// What Moodle says of the submission, if the worksheet has that column.
    pub status: Option<String>,
    /// The maximum grade as written, since that also shows the decimal sign. It is `None` in a
    /// Canvas gradebook with no Points Possible row.
    pub max: Option<String>,
}

impl StudentRow {
    /// Names the student for messages, as in `Ana Lima (12)`.
    pub fn title(&self) -> String {
        format!("{} ({})", self.name, self.id)
    }
}
