//! Decides whose each entry of one folder is.
//!
//! Moodle's names are known one by one, and Canvas's only from all of them together. Any other
//! entry is one student's, unless it is litter or the teacher's. Those are strays, which the
//! teacher is told of, so that no student is lost in silence.

use super::{canvas, entry::ClassEntry, moodle, owner::Owner};
use crate::model::{lowercase_extension, stem, text::fold};
use crate::submission::{
    decoding::without_txt,
    reading::{is_archive, is_litter},
};
use std::path::PathBuf;

/// Loose files with these endings are the teacher's, not a student's.
const TEACHERS_ENDINGS: [&str; 9] = [
    "csv", "xlsx", "ods", "md", "json", "html", "toml", "sh", "log",
];
/// The names of litter so common that it is dropped without being listed as a stray.
const NEVER_A_STUDENT: [&str; 7] = [
    "__MACOSX",
    ".DS_Store",
    ".git",
    ".gitignore",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
];
/// A folder with all of these holds the results of an earlier grading.
const OUR_OUTPUT: [&str; 4] = ["report.json", "grades.csv", "index.html", "feedback"];

pub struct OwnedEntry {
    pub owner: Owner,
    pub entry: ClassEntry,
}

/// The entries of one folder, divided into students' entries and the rest.
#[derive(Default)]
pub struct Ownership {
    pub owned: Vec<OwnedEntry>,
    /// The names of the entries that belong to no student.
    pub strays: Vec<String>,
    /// The names of the folders and archives that were opened to reach the students.
    pub wrappers: Vec<String>,
    pub is_canvas: bool,
    /// Whether any entry has a name that a platform gave it.
    pub is_from_a_platform: bool,
}

impl Ownership {
    /// Decides whose each entry is. Skips the `excluded` paths, such as the pack's.
    pub fn of(entries: Vec<ClassEntry>, excluded: &[PathBuf]) -> Ownership {
        let mut ownership = Ownership::default();
        let mut undecided = Vec::new();
        for entry in entries {
            if is_dropped_silently(&entry, excluded) {
                continue;
            }
            if let Some(owner) = moodle::owner(&entry.name) {
                ownership.add_from_a_platform(owner, entry);
            } else if is_our_output(&entry) || is_litter(&entry.name) {
                ownership.strays.push(entry.name);
            } else {
                undecided.push(entry);
            }
        }
        let from_canvas = canvas_owners(&undecided);
        for (entry, owner) in undecided.into_iter().zip(from_canvas) {
            if let Some(owner) = owner {
                ownership.is_canvas = true;
                ownership.add_from_a_platform(owner, entry);
            } else if is_teachers_file(&entry) {
                ownership.strays.push(entry.name);
            } else if let Some(download) = moodle_download_in(&entry) {
                ownership.add_moodle_download(download);
                ownership.wrappers.push(entry.name);
            } else {
                ownership.add_plain(entry);
            }
        }
        ownership
    }

    fn add_from_a_platform(&mut self, owner: Owner, entry: ClassEntry) {
        self.is_from_a_platform = true;
        self.owned.push(OwnedEntry { owner, entry });
    }

    /// Adds the entries of a Moodle download that lies inside the class's folder. A teacher with
    /// several classes may put their downloads side by side.
    fn add_moodle_download(&mut self, entries: Vec<ClassEntry>) {
        for entry in entries {
            if NEVER_A_STUDENT.contains(&entry.name.as_str()) {
                continue;
            }
            if let Some(owner) = moodle::owner(&entry.name) {
                self.add_from_a_platform(owner, entry);
            } else if is_teachers_file(&entry) || is_litter(&entry.name) {
                self.strays.push(entry.name);
            } else {
                self.add_plain(entry);
            }
        }
    }

    /// Adds an entry that is simply named after its student, such as `ana.py`.
    fn add_plain(&mut self, entry: ClassEntry) {
        let owner = Owner {
            name: name_without_endings(&entry).into(),
            file: entry.name.clone(),
            ..Owner::default()
        };
        self.owned.push(OwnedEntry { owner, entry });
    }
}

/// Returns each entry's owner by Canvas's rules, in the order of the entries. All are `None` unless
/// the entries are a download from Canvas.
fn canvas_owners(entries: &[ClassEntry]) -> Vec<Option<Owner>> {
    let mut indexes = Vec::new();
    let mut names = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        // The teacher's files do not count for or against Canvas. But a name such as
        // `eva_5_text.html` is a student's online text, despite its ending.
        if is_teachers_file(entry) && !canvas::is_canvas_name(&entry.name) {
            continue;
        }
        indexes.push(index);
        // Canvas makes no folders, so a folder counts against it: the empty name has no reading.
        names.push(if entry.is_folder() { "" } else { &entry.name });
    }
    let mut owners = vec![None; entries.len()];
    let found = canvas::owners(&names).unwrap_or_default();
    for (index, owner) in indexes.into_iter().zip(found) {
        owners[index] = owner;
    }
    owners
}

/// Lists the entries of a folder or zip. Returns `None` unless one of them has a name from Moodle.
fn moodle_download_in(entry: &ClassEntry) -> Option<Vec<ClassEntry>> {
    if !entry.is_folder() && lowercase_extension(&entry.name) != "zip" {
        return None;
    }
    let children = entry.children().ok()?;
    let is_a_download = children
        .iter()
        .any(|child| moodle::owner(&child.name).is_some());
    is_a_download.then_some(children)
}

/// Returns `ana` for `ana.py`, `ana.py.txt` and `ana.tar.gz`. A folder keeps its whole name.
fn name_without_endings(entry: &ClassEntry) -> &str {
    if entry.is_folder() {
        return &entry.name;
    }
    match entry.name.split_once(".tar.") {
        Some((name, _)) if is_archive(&entry.name) => name,
        _ => stem(without_txt(&entry.name)),
    }
}

fn is_dropped_silently(entry: &ClassEntry, excluded: &[PathBuf]) -> bool {
    let is_excluded = entry
        .disk_path()
        .is_some_and(|path| excluded.contains(path));
    // macOS keeps the attributes of `a` in `._a`.
    is_excluded || entry.name.starts_with("._") || NEVER_A_STUDENT.contains(&entry.name.as_str())
}

/// Whether an entry is a file of the teacher's paperwork, such as `grades.csv` or a README.
fn is_teachers_file(entry: &ClassEntry) -> bool {
    let is_paperwork = TEACHERS_ENDINGS.contains(&lowercase_extension(&entry.name).as_str())
        || fold(&entry.name).starts_with("readme");
    is_paperwork && !entry.is_folder()
}

fn is_our_output(entry: &ClassEntry) -> bool {
    let Some(folder) = entry.disk_path() else {
        return false;
    };
    OUR_OUTPUT.iter().all(|name| folder.join(name).exists())
}

#[cfg(test)]
mod tests {
    use super::{ClassEntry, Ownership};
    use crate::submission::roster::entry::{EntryContent, PackedData};

    fn ownership_of(files: [&str; 4]) -> Ownership {
        let entries = files.map(|name| ClassEntry {
            name: name.into(),
            content: EntryContent::PackedFile(PackedData::InMemory("".into())),
        });
        Ownership::of(entries.into(), &[])
    }

    fn students(ownership: &Ownership) -> Vec<&str> {
        let owned = ownership.owned.iter();
        owned.map(|owned| owned.owner.name.as_str()).collect()
    }

    #[test]
    fn a_plain_file_is_a_students_unless_it_is_paperwork_or_litter() {
        let ownership = ownership_of([".DS_Store", "ana.py.txt", "bia.tar.gz", "grades.csv"]);
        assert_eq!(students(&ownership), ["ana", "bia"]);
        assert_eq!(ownership.strays, ["grades.csv"]);
    }

    #[test]
    fn the_teachers_files_do_not_hide_a_canvas_download() {
        let ownership = ownership_of(["README", "a.csv", "b.html", "eva_5_text.html"]);
        assert!(ownership.is_canvas);
        assert_eq!(students(&ownership), ["eva"]);
    }
}
