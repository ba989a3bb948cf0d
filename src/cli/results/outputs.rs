//! Writes all the files of a folder of results, from a report that has its marks.
//!
//! A file that cannot be written does not keep the others from being written. The first such error
//! is returned afterwards.

use super::{
    feedback::write_feedback,
    folder::{Folder, GRADES, MOODLE_FEEDBACK, PAGE, REPORT, Settings},
    marks_file::MarksFile,
    worksheet::{Remarks, WorksheetFile, clear_stale_worksheets},
};
use crate::cli::publish::view_for_files;
use crate::disk::write_file;
use crate::model::{Report, Result};
use crate::report::{Format, View, render};

const FILES: [(&str, Format); 3] = [
    (REPORT, Format::Json),
    (GRADES, Format::Csv),
    (PAGE, Format::Html),
];

pub struct Outputs<'a> {
    pub folder: &'a Folder,
    pub view: &'a View,
    pub marks: Option<&'a MarksFile>,
    pub worksheet: Option<&'a WorksheetFile>,
}

impl Outputs<'_> {
    /// The caller holds the folder's lock.
    pub fn write(&self, report: &Report) -> Result<Remarks> {
        let folder = self.folder;
        let view = &view_for_files(self.view);
        let mut remarks = Remarks::default();
        remarks.notes.push(format!(
            "wrote report.json, grades.csv, index.html and feedback/ in {}",
            folder.0.display()
        ));
        clear_stale_worksheets(folder, self.worksheet, report, &mut remarks);
        let mut written = vec![folder.save_settings(&self.settings())];
        for (name, format) in FILES {
            let text = render(format, report, view);
            written.push(text.and_then(|text| write_file(&folder.path(name), text.as_bytes())));
        }
        if let Some(worksheet) = self.worksheet {
            written.push(worksheet.fill(folder, report, view.words, &mut remarks));
        }
        let zipped = write_feedback(folder, report, view);
        written.into_iter().collect::<Result<()>>()?;
        if let Some(count) = zipped? {
            let students = if count == 1 { "student" } else { "students" };
            let zip = folder.path(MOODLE_FEEDBACK);
            remarks.notes.push(format!(
                "{} has the feedback of {count} {students}",
                zip.display()
            ));
        }
        Ok(remarks)
    }

    fn settings(&self) -> Settings {
        let marks = self.marks.map(MarksFile::real_path);
        Settings {
            lang: self.view.words.0,
            semicolons: self.view.semicolons,
            marks: marks.filter(|path| *path != self.folder.own_marks().real_path()),
            worksheet: self.worksheet.map(|it| it.settings.clone()),
        }
    }
}
