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
/// Litter that is not worth a note.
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

#[derive(Default)]
pub struct Ownership {
    pub owned: Vec<OwnedEntry>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
    /// The folders around the students, which were looked through.
    pub wrappers: Vec<String>,
    pub is_canvas: bool,
    /// Whether any entry has a name that a platform gave it.
    pub is_from_a_platform: bool,
}

impl Ownership {
    /// What is `excluded`, such as the pack, is passed over.
    pub fn of(entries: Vec<ClassEntry>, excluded: &[PathBuf]) -> Ownership {
        let mut ownership = Ownership::default();
        let mut rest = Vec::new();
        for entry in entries {
            if is_unworthy_of_note(&entry, excluded) {
                continue;
            }
            if let Some(owner) = moodle::owner(&entry.name) {
                ownership.add_from_a_platform(owner, entry);
            } else if is_our_output(&entry) || is_litter(&entry.name) {
                ownership.strays.push(entry.name);
            } else {
                rest.push(entry);
            }
        }
        let from_canvas = canvas_owners(&rest);
        for (entry, owner) in rest.into_iter().zip(from_canvas) {
            if let Some(owner) = owner {
                ownership.is_canvas = true;
                ownership.add_from_a_platform(owner, entry);
            } else if is_teachers(&entry) {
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

    /// A teacher with several classes may put their downloads side by side.
    fn add_moodle_download(&mut self, entries: Vec<ClassEntry>) {
        for entry in entries {
            if NEVER_A_STUDENT.contains(&entry.name.as_str()) {
                continue;
            }
            if let Some(owner) = moodle::owner(&entry.name) {
                self.add_from_a_platform(owner, entry);
            } else if is_teachers(&entry) || is_litter(&entry.name) {
                self.strays.push(entry.name);
            } else {
                self.add_plain(entry);
            }
        }
    }

    /// An entry that is simply named after its student.
    fn add_plain(&mut self, entry: ClassEntry) {
        let owner = Owner {
            name: name_without_endings(&entry).into(),
            file: entry.name.clone(),
            ..Owner::default()
        };
        self.owned.push(OwnedEntry { owner, entry });
    }
}

/// One for each entry.
fn canvas_owners(entries: &[ClassEntry]) -> Vec<Option<Owner>> {
    let mut places = Vec::new();
    let mut names = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        // The teacher's files have no say. A page with a name of Canvas's is a student's text.
        if is_teachers(entry) && !canvas::could_be_its_name(&entry.name) {
            continue;
        }
        places.push(place);
        // Canvas makes no folders, so each counts as a name that is not its own.
        names.push(if entry.is_folder() { "" } else { &entry.name });
    }
    let mut owners = vec![None; entries.len()];
    let found = canvas::owners(&names).unwrap_or_default();
    for (place, owner) in places.into_iter().zip(found) {
        owners[place] = owner;
    }
    owners
}

/// What a folder or zip holds, if any of that has a name of Moodle's.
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

/// `ana` of `ana.py`, `ana.py.txt` and `ana.tar.gz`. A folder has no ending.
fn name_without_endings(entry: &ClassEntry) -> &str {
    if entry.is_folder() {
        return &entry.name;
    }
    match entry.name.split_once(".tar.") {
        Some((name, _)) if is_archive(&entry.name) => name,
        _ => stem(without_txt(&entry.name)),
    }
}

fn is_unworthy_of_note(entry: &ClassEntry, excluded: &[PathBuf]) -> bool {
    let is_excluded = entry
        .disk_path()
        .is_some_and(|path| excluded.contains(path));
    // macOS keeps the attributes of `a` in `._a`.
    is_excluded || entry.name.starts_with("._") || NEVER_A_STUDENT.contains(&entry.name.as_str())
}

fn is_teachers(entry: &ClassEntry) -> bool {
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
