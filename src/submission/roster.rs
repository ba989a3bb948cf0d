//! Splits a class's folder or download into students. Their files are read only when needed.

use super::{
    Submission, archive,
    read::{Reader, is_litter, name_of},
};
use crate::model::*;
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufReader, Read, Seek},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};
use zip::ZipArchive;

const MOODLE: &str = r"^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)$";
const CANVAS: &str = r"^([^_]*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$";
/// Loose files with these endings are the teacher's, not a student's.
const TEACHERS: [&str; 9] = ["csv", "xlsx", "ods", "md", "json", "html", "toml", "sh", "log"];

pub struct Roster {
    pub students: Vec<Student>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
    zip: Option<Mutex<ZipArchive<BufReader<File>>>>,
    excluded: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    late: bool,
    parts: Vec<Part>,
}

/// A file, or on disk a folder, with its path inside the student's submission.
struct Part {
    path: String,
    stored: Stored,
    /// Canvas numbers its attachments in order of arrival.
    attachment: u64,
}

enum Stored {
    Disk(PathBuf),
    Zip(usize),
    Memory(Blob),
}

impl Roster {
    pub fn open(path: &Path, excluded: &[PathBuf]) -> Result<Roster> {
        let name = path.display().to_string();
        let mut roster = Roster {
            students: Vec::new(),
            strays: Vec::new(),
            zip: None,
            excluded: excluded.into(),
        };
        if !path.exists() {
            return Err(Error::Refused(Problem::NoSuchPath { path: name }));
        }
        let mut entries =
            if path.is_dir() { roster.list(path)? } else { roster.list_archive(path, &name)? };
        entries.retain(|(name, _)| !is_litter(&name.replace("../", "")));
        let tops: std::collections::BTreeSet<_> = entries
            .iter()
            .map(|(name, _)| name.split('/').next().unwrap_or("").to_string())
            .collect();
        if let (1, Some(top)) = (tops.len(), tops.first().filter(|top| !is_from_platform(top))) {
            // One folder or archive around the whole class is wrapping, not a student.
            if let [(_, Stored::Disk(inner))] = &entries[..] {
                let inner = Roster::open(inner, excluded).ok();
                if let Some(inner) =
                    inner.filter(|inner| inner.students.iter().any(|student| student.id.is_some()))
                {
                    return Ok(inner);
                }
            } else if entries.len() > 1 {
                entries
                    .iter_mut()
                    .for_each(|(name, _)| *name = name[top.len()..].trim_start_matches('/').into());
            }
        }
        roster.group(entries);
        match roster.students.is_empty() {
            true => Err(Error::Usage(format!(
                "{name} holds no submissions: expected a folder, file or archive for each student"
            ))),
            false => Ok(roster),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<(String, Stored)>> {
        let real = folder.canonicalize().map_err(|error| Error::read(folder, error))?;
        let entries = fs::read_dir(real)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .map_err(|error| Error::read(folder, error))?;
        let is_output =
            |path: &Path| path.join("report.json").is_file() && path.join("feedback").is_dir();
        let wanted = entries
            .into_iter()
            .filter(|entry| !self.excluded.contains(&entry.path()) && !is_output(&entry.path()));
        Ok(wanted
            .map(|entry| (name_of(entry.file_name().as_ref()), Stored::Disk(entry.path())))
            .collect())
    }

    fn list_archive(&mut self, path: &Path, name: &str) -> Result<Vec<(String, Stored)>> {
        let (mut file, mut magic) =
            (File::open(path).map_err(|error| Error::read(path, error))?, [0; 2]);
        if file.read_exact(&mut magic).and_then(|()| file.rewind()).is_ok() && magic == *b"PK" {
            let mut zip = ZipArchive::new(BufReader::new(file))
                .map_err(|error| Error::Refused(archive::corrupt(name, error)))?;
            let entries = archive::zip_entries(&mut zip, name).map_err(Error::Refused)?;
            self.zip = Some(Mutex::new(zip));
            return Ok(entries
                .into_iter()
                .map(|(name, index)| (name, Stored::Zip(index)))
                .collect());
        }
        if !archive::is_archive(name) {
            return Err(Error::Usage(format!(
                "{name} is neither a folder nor an archive; for one student, use `gabarito grade`"
            )));
        }
        // A tar cannot be read in pieces, so it is held whole, within the limits of one submission.
        let mut reader = Reader::new(&[]).keeping_archives();
        let outcome = reader.file(path, file_name(name));
        let whole = reader.finish(outcome);
        match whole.obstacle {
            Some(problem) => Err(Error::Refused(problem)),
            None => Ok(whole
                .files
                .into_iter()
                .map(|(name, data)| (name, Stored::Memory(data)))
                .collect()),
        }
    }

    fn group(&mut self, mut entries: Vec<(String, Stored)>) {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let mut students: BTreeMap<String, (String, Student)> = BTreeMap::new();
        for (entry, stored) in entries {
            let (top, below) = entry.split_once('/').unwrap_or((&entry, ""));
            let is_file =
                below.is_empty() && !matches!(&stored, Stored::Disk(path) if path.is_dir());
            let (name, id, path, late, attachment) =
                if let Some(parts) = text::captures(MOODLE, top) {
                    (parts[1], Some(parts[2]), if is_file { parts[3] } else { below }, false, 0)
                } else if let Some(parts) = text::captures(CANVAS, top).filter(|_| is_file) {
                    let path = if parts[5].is_empty() { parts[6] } else { parts[5] };
                    (
                        parts[1],
                        Some(parts[3]),
                        path,
                        !parts[2].is_empty(),
                        parts[4].parse().unwrap_or(0),
                    )
                } else if is_file
                    && (TEACHERS.contains(&extension(top).as_str())
                        || text::fold(top).starts_with("readme"))
                {
                    self.strays.push(top.into());
                    continue;
                } else if is_file {
                    (
                        top.split('.')
                            .next()
                            .filter(|_| top.contains(".tar."))
                            .unwrap_or(stem(super::find::without_txt(top))),
                        None,
                        top,
                        false,
                        0,
                    )
                } else {
                    (top, None, below, false, 0)
                };
            let key = id.map_or(format!("/{top}"), String::from);
            let new = || {
                (
                    top.to_string(),
                    Student { name: name.into(), id: id.map(String::from), ..Student::default() },
                )
            };
            let (_, student) = students.entry(key).or_insert_with(new);
            student.late |= late;
            student.parts.push(Part { path: path.into(), stored, attachment });
        }
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        students
            .values()
            .for_each(|(_, student)| *counts.entry(student.name.clone()).or_default() += 1);
        for (top, mut student) in students.into_values() {
            // With no id to tell namesakes apart, `ana.py` and `ana.zip` keep their whole names.
            if student.id.is_none() && counts[&student.name] > 1 {
                student.name = top;
            }
            self.students.push(student);
        }
        self.students
            .sort_by_cached_key(|student| SubmissionReport::order(&student.name, &student.id));
    }

    pub fn read(&self, student: &Student) -> Submission {
        let mut reader = Reader::new(&self.excluded);
        if student.late {
            reader.note(Note::Late);
        }
        let mut zipped = Vec::new();
        let mut add = |part: &Part, reader: &mut Reader| {
            let family =
                |part: &Part| (part.attachment > 0).then(|| without_resubmission(&part.path));
            if let Some(newer) = student
                .parts
                .iter()
                .find(|other| other.attachment > part.attachment && family(other) == family(part))
            {
                reader
                    .note(Note::PassedOver { file: part.path.clone(), chosen: newer.path.clone() });
                return Ok(());
            }
            match &part.stored {
                // Only the teacher can have put a link to a folder here. A file's may be a student's.
                Stored::Disk(path) if path.is_dir() => reader.folder(path)?,
                Stored::Disk(path) if path.is_file() && !path.is_symlink() => {
                    reader.file(path, &part.path)?
                }
                Stored::Disk(_) => {
                    return Err(Problem::Unreadable {
                        file: part.path.clone(),
                        cause: "not a regular file".into(),
                    });
                }
                Stored::Memory(data) => reader.add(&part.path, data.clone(), 0)?,
                Stored::Zip(index) => zipped
                    .push((archive::inside(&student.name.replace('/', " "), &part.path)?, *index)),
            }
            Ok(())
        };
        let mut outcome = student.parts.iter().try_for_each(|part| add(part, &mut reader));
        if let (Ok(()), Some(zip)) = (&outcome, &self.zip) {
            let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
            outcome = archive::unzip(&mut reader, &mut zip, &student.name, &zipped, 0);
        }
        reader.finish(outcome)
    }
}

fn is_from_platform(name: &str) -> bool {
    [MOODLE, CANVAS].iter().any(|platform| text::captures(platform, name).is_some())
}

/// Canvas turns a second `hitbox.py` into `hitbox-1.py`.
fn without_resubmission(name: &str) -> String {
    text::captures(r"^(.*)-\d{1,2}(\.[^.]+)$", name)
        .map_or(name.into(), |parts| parts[1..].concat())
}
