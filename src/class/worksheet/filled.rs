//! A worksheet with the grades written in, and all that the teacher has to be told about it.

use std::path::Path;

pub struct FilledWorksheet {
    pub bytes: Vec<u8>,
    /// How many grades were written.
    pub grades: usize,
    /// Whether the worksheet has a maximum, to which the grades were scaled.
    pub is_scaled: bool,
    /// The students whose rows matched no submission.
    pub only_in_worksheet: Vec<String>,
    /// The students whose submissions matched no row.
    pub only_in_class: Vec<String>,
    /// A sentence on each submission and row that have one id and different names.
    pub clashes: Vec<String>,
    /// A sentence on each grade or comment that was there, and is now another.
    pub replaced: Vec<String>,
}

impl FilledWorksheet {
    /// Returns what to tell the teacher once the worksheet is saved at `path`.
    pub fn notes(&self, path: &Path) -> Vec<String> {
        let count = self.grades;
        let grades = if count == 1 { "grade" } else { "grades" };
        let mut notes = vec![format!("filled in {count} {grades} in {}", path.display())];
        if !self.is_scaled {
            notes.push("it has no Points Possible row, so the grades are not scaled".into());
        }
        if !self.only_in_worksheet.is_empty() {
            notes.push(format!(
                "only in the worksheet, with no submission: {}",
                self.only_in_worksheet.join("; ")
            ));
        }
        if !self.only_in_class.is_empty() {
            notes.push(format!(
                "only in the submissions, with no row of their own: {}",
                self.only_in_class.join("; ")
            ));
        }
        for clash in &self.clashes {
            notes.push(format!(
                "no grade was written, since one id has two names: {clash}"
            ));
        }
        notes
    }
}
