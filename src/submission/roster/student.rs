//! One student or team, with all the entries of the class that are theirs.
//!
//! Two people never share a row. So entries are joined only where a platform says that they are one
//! person's, and never because their names are alike.

use super::{
    entry::{EntryContent, PackedData, PackedFile},
    ownership::OwnedEntry,
};
use crate::model::{Note, Problem, SubmissionReport};
use crate::submission::reading::{
    Collector, Destination, ZipMember, not_a_regular_file, read_file, read_folder, unpacked_path,
    unzip_members,
};
use itertools::Itertools;
use std::{collections::BTreeMap, env, path::PathBuf, sync::PoisonError};

pub struct Student {
    pub name: String,
    /// The platform's id for the student, if the class came from a platform.
    pub id: Option<String>,
    /// The file that the teacher chose as the answer, by the exercise's id.
    pub choices: BTreeMap<String, String>,
    entries: Vec<OwnedEntry>,
}

/// What the entries of one student have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StudentKey {
    /// The person to whom a platform says that the entries belong.
    Person { name: String, id: Option<String> },
    /// The index of an entry that no platform named. Nothing says that two such entries are one
    /// person's, so each has a key of its own.
    PlainEntry(usize),
}

/// Groups the entries by student, and sorts the students as a report lists them.
pub(super) fn students_of(entries: Vec<OwnedEntry>) -> Vec<Student> {
    let mut by_key: BTreeMap<StudentKey, Student> = BTreeMap::new();
    for (index, owned) in entries.into_iter().enumerate() {
        let student = by_key.entry(key_of(&owned, index)).or_insert(Student {
            name: owned.owner.name.clone(),
            id: owned.owner.id.clone(),
            choices: BTreeMap::new(),
            entries: Vec::new(),
        });
        student.entries.push(owned);
    }
    let mut students: Vec<Student> = by_key.into_values().collect();
    tell_namesakes_apart(&mut students);
    students.sort_by_cached_key(|student| SubmissionReport::order(&student.name, &student.id));
    students
}

fn key_of(owned: &OwnedEntry, index: usize) -> StudentKey {
    // A platform always adds to the name that a student gave a file, so this entry is a plain one.
    if owned.owner.file == owned.entry.name {
        return StudentKey::PlainEntry(index);
    }
    StudentKey::Person {
        name: owned.owner.name.clone(),
        id: owned.owner.id.clone(),
    }
}

/// Renames students who share a name and have no id, each after their entry: two called `ana`
/// become `ana.py` and `ana.zip`.
fn tell_namesakes_apart(students: &mut [Student]) {
    let uses_of_name = students.iter().counts_by(|student| student.name.clone());
    for student in students {
        if student.id.is_none() && uses_of_name[&student.name] > 1 {
            student.name = student.entries[0].entry.name.clone();
        }
    }
}

impl Student {
    /// Returns the path by which `grade` or `diff` would find this file of the student's. For a
    /// class that came in an archive, it is the path once that is unpacked.
    pub fn path_for(&self, file: &str) -> String {
        let holder = self.entries.iter().find(|owned| owned.owner.file == file);
        let entry = &holder.unwrap_or(&self.entries[0]).entry;
        let mut path = entry
            .disk_path()
            .cloned()
            .unwrap_or(entry.name.clone().into());
        if entry.is_folder() && self.choices.values().any(|chosen| chosen == file) {
            path.push(file);
        }
        let here = env::current_dir().unwrap_or_default();
        path.strip_prefix(here)
            .unwrap_or(&path)
            .display()
            .to_string()
    }

    /// Reads all of the student's entries, and notes a late submission.
    pub(super) fn read_into(
        &self,
        collector: &mut Collector,
        excluded: &[PathBuf],
    ) -> Result<(), Problem> {
        if self.entries.iter().any(|owned| owned.owner.is_late) {
            collector.note(Note::Late);
        }
        for owned in &self.entries {
            read_entry(collector, owned, excluded)?;
        }
        Ok(())
    }
}

fn read_entry(
    collector: &mut Collector,
    OwnedEntry { owner, entry }: &OwnedEntry,
    excluded: &[PathBuf],
) -> Result<(), Problem> {
    match &entry.content {
        // A link to a folder is followed, since only the teacher can have put one here. A link to a
        // file is refused, since it may be a student's.
        EntryContent::Disk(path) if path.is_dir() => read_folder(collector, path, excluded),
        EntryContent::Disk(path) if path.is_file() && !path.is_symlink() => {
            read_file(collector, path, &owner.file)
        }
        EntryContent::Disk(_) => Err(not_a_regular_file(&owner.file)),
        EntryContent::PackedFile(data) => {
            let file = PackedFile {
                path: owner.file.clone(),
                data: data.clone(),
            };
            read_packed(collector, &owner.name, &[file])
        }
        EntryContent::PackedFolder(files) => read_packed(collector, &owner.name, files),
    }
}

/// Reads one student's part of the class's archive. A problem names the student in place of that
/// archive.
fn read_packed(
    collector: &mut Collector,
    student_name: &str,
    files: &[PackedFile],
) -> Result<(), Problem> {
    // The name stands in for an archive's path, where a slash would mean a folder to unpack into.
    let archive_name = student_name.replace('/', " ");
    let mut members = Vec::new();
    let mut class_zip = None;
    for file in files.iter().filter(|file| !file.path.ends_with('/')) {
        match &file.data {
            PackedData::InMemory(data) => collector.add(&file.path, data.clone())?,
            PackedData::InZip { zip, index } => {
                class_zip = Some(zip);
                members.push(ZipMember {
                    path: unpacked_path(&archive_name, &file.path)?,
                    index: *index,
                });
            }
        }
    }
    let Some(zip) = class_zip else {
        return Ok(());
    };
    let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
    unzip_members(collector, &mut zip, student_name, &members)
}
