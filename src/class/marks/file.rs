//! Reads `marks.toml`, and reports all that is wrong in the file itself.

use super::moment::Moment;
use crate::model::{Error, Mistake, Points, Result};
use crate::reader::{
    Document, FromToml, Placed, TomlValue, as_table, read_key, report_unknown_keys,
};
use itertools::Itertools;
use std::collections::BTreeMap;

pub const FORMAT: u64 = 1;

const TOP_KEYS: [&str; 6] = [
    "format",
    "due",
    "late_percent_per_day",
    "late_grace_minutes",
    "late_cap_percent",
    "student",
];
const STUDENT_KEYS: [&str; 9] = [
    "who",
    "handed_in",
    "due",
    "late_percent",
    "comment",
    "marks",
    "lines",
    "files",
    "seen",
];

#[derive(Default)]
pub struct Marks {
    pub due: Option<Placed<Moment>>,
    pub percent_per_day: Points,
    pub grace_minutes: u64,
    pub cap_percent: Option<Points>,
    pub entries: Vec<Entry>,
}

/// One `[[student]]`.
pub struct Entry {
    /// Its place among the file's entries.
    pub index: usize,
    pub who: Placed<Who>,
    pub handed_in: Option<Placed<Moment>>,
    /// The student's own deadline.
    pub due: Option<Placed<Moment>>,
    /// What lateness costs this student, whatever the rule says.
    pub late_percent: Option<Points>,
    pub comment: String,
    /// Points, by `exercise/criterion`.
    pub marks: BTreeMap<String, Placed<Points>>,
    /// Comments, by `file:line`.
    pub lines: BTreeMap<String, Placed<String>>,
    /// The file to grade, by exercise.
    pub files: BTreeMap<String, Placed<String>>,
    /// The digest of the code that was marked, by exercise.
    pub seen: BTreeMap<String, Placed<String>>,
}

/// A student's id or name.
pub struct Who(pub String);

struct Percent(Points);

impl Marks {
    /// `name` is the file's, for messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Marks> {
        let mut document = Document::new(name, bytes);
        let marks = document.read().map_err(as_marks_error)?;
        document.finish().map_err(as_marks_error)?;
        Ok(marks)
    }

    fn check_deadlines(&self, document: &mut Document) {
        for entry in &self.entries {
            let lacks_a_deadline = match (&entry.handed_in, &entry.due) {
                (Some(alone), None) | (None, Some(alone)) if self.due.is_none() => Some(alone),
                _ => None,
            };
            if let Some(moment) = lacks_a_deadline {
                let mistake = Mistake::new("this needs the class's deadline")
                    .help("add it at the top of the file, as in due = 2026-03-10T23:59:00");
                document.report_placed(moment.blame(mistake));
            }
        }
        let own = self.entries.iter().flat_map(|it| [&it.handed_in, &it.due]);
        let moments = [&self.due].into_iter().chain(own).flatten();
        let mut neighbours = moments.tuple_windows();
        if let Some((_, odd)) = neighbours.find(|(a, b)| a.value.has_zone != b.value.has_zone) {
            let mistake = Mistake::new("times with a zone cannot be compared with times without")
                .help("write them all with a zone, such as -03:00, or all without");
            document.report_placed(odd.blame(mistake));
        }
    }
}

fn belongs_at_the_top(key: &str) -> bool {
    TOP_KEYS.contains(&key) && !STUDENT_KEYS.contains(&key)
}

fn as_marks_error(error: Error) -> Error {
    match error {
        Error::Pack(mistakes) => Error::Marks(mistakes),
        other => other,
    }
}

/// Splits `hitbox.py:4` into its file and its line.
pub fn split_line_key(key: &str) -> Option<(&str, usize)> {
    let (file, line) = key.rsplit_once(':')?;
    Some((file, line.parse().ok()?))
}

impl FromToml for Marks {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let table = as_table(value, document)?;
        let format: Option<Placed<u64>> = read_key(table, "format", document);
        if let Some(format) = format.filter(|it| it.value != FORMAT) {
            let mistake = Mistake::new(format!("unknown format {}", format.value))
                .help(format!("this gabarito reads format = {FORMAT}"));
            document.report_placed(format.blame(mistake));
            return None;
        }
        report_unknown_keys(table, &TOP_KEYS, document);
        let per_day: Option<Percent> = read_key(table, "late_percent_per_day", document);
        let cap: Option<Percent> = read_key(table, "late_cap_percent", document);
        let mut marks = Marks {
            due: read_key(table, "due", document),
            percent_per_day: per_day.map_or(Points::ZERO, |it| it.0),
            grace_minutes: read_key(table, "late_grace_minutes", document).unwrap_or(0),
            cap_percent: cap.map(|it| it.0),
            entries: read_key(table, "student", document).unwrap_or_default(),
        };
        for (index, entry) in marks.entries.iter_mut().enumerate() {
            entry.index = index;
        }
        // A deadline that could not be read would be called a missing one too.
        if !document.has_mistakes() {
            marks.check_deadlines(document);
        }
        Some(marks)
    }
}

impl FromToml for Entry {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let table = as_table(value, document)?;
        report_unknown_keys(table, &[&STUDENT_KEYS[..], &TOP_KEYS].concat(), document);
        for key in table.keys().filter(|key| belongs_at_the_top(key.get_ref())) {
            let mistake = Mistake::new(format!("`{key}` is about the whole class"))
                .help("move it above the first [[student]]");
            document.report(key.span(), mistake);
        }
        if !table.contains_key("who") {
            let mistake = Mistake::new("`who` is missing").help("add who = \"an id or a name\"");
            document.report(value.span(), mistake);
        }
        let late_percent: Option<Percent> = read_key(table, "late_percent", document);
        let entry = Entry {
            index: 0,
            who: read_key(table, "who", document)?,
            handed_in: read_key(table, "handed_in", document),
            due: read_key(table, "due", document),
            late_percent: late_percent.map(|it| it.0),
            comment: read_key(table, "comment", document).unwrap_or_default(),
            marks: read_key(table, "marks", document).unwrap_or_default(),
            lines: read_key(table, "lines", document).unwrap_or_default(),
            files: read_key(table, "files", document).unwrap_or_default(),
            seen: read_key(table, "seen", document).unwrap_or_default(),
        };
        entry.check(document);
        Some(entry)
    }
}

impl Entry {
    fn check(&self, document: &mut Document) {
        for (key, comment) in &self.lines {
            if split_line_key(key).is_none() {
                let mistake = Mistake::new(format!("`{key}` is not a file and a line"))
                    .help("write it as lines.\"hitbox.py:4\"");
                document.report_placed(comment.blame(mistake));
            }
        }
        if let Some(handed_in) = self.handed_in.as_ref().filter(|it| !it.value.has_time) {
            let mistake = Mistake::new("`handed_in` needs a time of day")
                .help("write it as 2026-03-12T08:00:00");
            document.report_placed(handed_in.blame(mistake));
        }
    }
}

impl FromToml for Who {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        if value.get_ref().is_integer() {
            return document.text_of(value).map(|digits| Who(digits.into()));
        }
        String::from_toml(value, document).map(Who)
    }
}

impl FromToml for Percent {
    fn from_toml(value: &TomlValue, document: &mut Document) -> Option<Self> {
        let percent = Points::from_toml(value, document)?;
        if percent > Points::HUNDRED {
            document.report(value.span(), Mistake::new("a percentage is at most 100"));
        }
        Some(Percent(percent))
    }
}
