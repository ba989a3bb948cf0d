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
use std::{collections::BTreeMap, path::PathBuf, sync::PoisonError};

pub struct Student {
    pub name: String,
    /// The platform's, if they came from one.
    pub id: Option<String>,
    entries: Vec<OwnedEntry>,
}

/// What the entries of one student have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StudentKey {
    /// The platform says whose they are.
    Person { name: String, id: Option<String> },
    /// Nothing says that two plain entries are one person's, so each has a number of its own.
    PlainEntry(usize),
}

/// In the order of a report.
pub(super) fn students_of(entries: Vec<OwnedEntry>) -> Vec<Student> {
    let mut by_key: BTreeMap<StudentKey, Student> = BTreeMap::new();
    for (number, owned) in entries.into_iter().enumerate() {
        let student = by_key.entry(key_of(&owned, number)).or_insert(Student {
            name: owned.owner.name.clone(),
            id: owned.owner.id.clone(),
            entries: Vec::new(),
        });
        student.entries.push(owned);
    }
    let mut students: Vec<Student> = by_key.into_values().collect();
    tell_namesakes_apart(&mut students);
    students.sort_by_cached_key(|student| SubmissionReport::order(&student.name, &student.id));
    students
}

fn key_of(owned: &OwnedEntry, number: usize) -> StudentKey {
    // A platform always adds to the name that the student gave a file.
    if owned.owner.file == owned.entry.name {
        return StudentKey::PlainEntry(number);
    }
    StudentKey::Person {
        name: owned.owner.name.clone(),
        id: owned.owner.id.clone(),
    }
}

/// With no id to tell them apart, `ana.py` and `ana.zip` keep their whole names.
fn tell_namesakes_apart(students: &mut [Student]) {
    let uses_of_name = students.iter().counts_by(|student| student.name.clone());
    for student in students {
        if student.id.is_none() && uses_of_name[&student.name] > 1 {
            student.name = student.entries[0].entry.name.clone();
        }
    }
}

impl Student {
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
        // Only the teacher can have put a link to a folder here. A file's may be a student's.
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

/// Reads one student's part of the class's archive. A problem names the student, `who`, in place of
/// that archive.
fn read_packed(collector: &mut Collector, who: &str, files: &[PackedFile]) -> Result<(), Problem> {
    // With a slash in it, the name would pass for a folder to unpack into.
    let as_an_archive = who.replace('/', " ");
    let mut members = Vec::new();
    let mut class_zip = None;
    for file in files.iter().filter(|file| !file.path.ends_with('/')) {
        match &file.data {
            PackedData::InMemory(data) => collector.add(&file.path, data.clone())?,
            PackedData::InZip { zip, index } => {
                class_zip = Some(zip);
                members.push(ZipMember {
                    path: unpacked_path(&as_an_archive, &file.path)?,
                    index: *index,
                });
            }
        }
    }
    let Some(zip) = class_zip else {
        return Ok(());
    };
    let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
    unzip_members(collector, &mut zip, who, &members)
}
