//! Splits a class's folder or download into students. Their files are read only when needed.

mod canvas;
mod entry;
mod layout;
mod moodle;
mod owner;

use super::{
    Submission, archive,
    names::{accepted_stems, key_of},
    read::Reader,
};
use crate::model::{Error, Exercise, Note, Problem, Result, SubmissionReport};
use entry::{Content, Entry, Packed};
use layout::Surroundings;
use owner::Owner;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::PoisonError,
};

pub struct Roster {
    pub students: Vec<Student>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
    /// The folders around the students, which were looked through.
    pub wrappers: Vec<String>,
    is_canvas: bool,
    excluded: Vec<PathBuf>,
}

pub struct Student {
    pub name: String,
    pub id: Option<String>,
    parts: Vec<(Owner, Entry)>,
}

/// What the entries of one student have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    /// The platform says whose they are.
    Person { name: String, id: Option<String> },
    /// Nothing says that two plain entries are one person's, so each has a number of its own.
    Entry(usize),
}

impl Roster {
    pub fn open(path: &Path, exercises: &[Exercise], excluded: &[PathBuf]) -> Result<Roster> {
        let name = path.display().to_string();
        if !path.exists() {
            return Err(Error::Refused(Problem::NoSuchPath { path: name }));
        }
        let exercise_names = exercises
            .iter()
            .flat_map(accepted_stems)
            .map(key_of)
            .collect();
        let class = Entry {
            name: name.clone(),
            content: Content::Disk(path.into()),
        };
        let layout = Surroundings {
            excluded,
            exercise_names,
        }
        .layout(&class)?;
        if layout.owned.is_empty() {
            return Err(Error::Usage(format!(
                "{name} holds no submissions: expected a folder, file or archive for each student"
            )));
        }
        Ok(Roster {
            students: students_of(layout.owned),
            strays: layout.strays,
            wrappers: layout.wrappers,
            is_canvas: layout.is_canvas,
            excluded: excluded.into(),
        })
    }

    pub fn read(&self, student: &Student) -> Submission {
        let mut reader = Reader::new(&self.excluded);
        if student.parts.iter().any(|(owner, _)| owner.is_late) {
            reader.note(Note::Late);
        }
        let mut parts = student.parts.iter();
        let outcome = parts.try_for_each(|(owner, entry)| read_entry(&mut reader, owner, entry));
        Submission {
            is_renumbered: self.is_canvas,
            ..reader.finish(outcome)
        }
    }
}

fn students_of(owned: Vec<(Owner, Entry)>) -> Vec<Student> {
    let mut students: BTreeMap<Identity, Student> = BTreeMap::new();
    for (number, (owner, entry)) in owned.into_iter().enumerate() {
        let identity = if owner.file == entry.name {
            Identity::Entry(number)
        } else {
            Identity::Person {
                name: owner.name.clone(),
                id: owner.id.clone(),
            }
        };
        let new = Student {
            name: owner.name.clone(),
            id: owner.id.clone(),
            parts: Vec::new(),
        };
        students
            .entry(identity)
            .or_insert(new)
            .parts
            .push((owner, entry));
    }
    let mut students: Vec<Student> = students.into_values().collect();
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    for student in &students {
        *namesakes.entry(student.name.clone()).or_default() += 1;
    }
    for student in &mut students {
        // With no id to tell namesakes apart, `ana.py` and `ana.zip` keep their whole names.
        if student.id.is_none() && namesakes[&student.name] > 1 {
            student.name = student.parts[0].1.name.clone();
        }
    }
    students.sort_by_cached_key(|student| SubmissionReport::order(&student.name, &student.id));
    students
}

fn read_entry(reader: &mut Reader, owner: &Owner, entry: &Entry) -> Result<(), Problem> {
    match &entry.content {
        // Only the teacher can have put a link to a folder here. A file's may be a student's.
        Content::Disk(path) if path.is_dir() => reader.folder(path),
        Content::Disk(path) if path.is_file() && !path.is_symlink() => {
            reader.file(path, &owner.file)
        }
        Content::Disk(_) => Err(Problem::Unreadable {
            file: owner.file.clone(),
            cause: "not a regular file".into(),
        }),
        Content::Packed(packed) => {
            read_packed(reader, &owner.name, &[(owner.file.clone(), packed.clone())])
        }
        Content::Folder(files) => read_packed(reader, &owner.name, files),
    }
}

fn read_packed(reader: &mut Reader, who: &str, files: &[(String, Packed)]) -> Result<(), Problem> {
    let mut zipped = Vec::new();
    let mut shared_zip = None;
    for (path, packed) in files.iter().filter(|(path, _)| !path.ends_with('/')) {
        match packed {
            Packed::Memory(data) => reader.add(path, data.clone(), 0)?,
            Packed::Zip(zip, index) => {
                shared_zip = Some(zip);
                zipped.push((archive::inside(&who.replace('/', " "), path)?, *index));
            }
        }
    }
    let Some(zip) = shared_zip else { return Ok(()) };
    let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
    archive::unzip(reader, &mut zip, who, &zipped, 0)
}
