//! Decides once, from all of its names, how a class is laid out and whose each entry is.

use super::{
    canvas,
    entry::{Content, Entry},
    moodle,
    owner::Owner,
};
use crate::language::project::is_build_file;
use crate::model::{Result, extension, stem, text::fold};
use crate::submission::{
    archive::is_archive, decode::without_txt, litter::is_litter, names::key_of,
};
use std::{collections::BTreeSet, path::PathBuf};

/// Loose files with these endings are the teacher's, not a student's.
const TEACHERS: [&str; 9] = [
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
const OUR_OUTPUT: [&str; 4] = ["report.json", "grades.csv", "index.html", "feedback"];
/// A folder that directly holds one of these is a project, and so one student's.
const PROJECT_PARTS: [&str; 2] = ["src", "main"];
const MAX_WRAPPERS: usize = 8;

pub struct Surroundings<'a> {
    /// Folders that are no student's, such as the pack.
    pub excluded: &'a [PathBuf],
    /// The keys of the names that the exercises accept.
    pub exercise_names: BTreeSet<String>,
}

#[derive(Default)]
pub struct Layout {
    pub owned: Vec<(Owner, Entry)>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
    /// The folders around the students, which were looked through.
    pub wrappers: Vec<String>,
    pub is_canvas: bool,
    is_from_a_platform: bool,
}

impl Surroundings<'_> {
    pub fn layout(&self, class: &Entry) -> Result<Layout> {
        let outer = self.level(class.children()?);
        Ok(self.unwrapped(&outer, MAX_WRAPPERS).unwrap_or(outer))
    }

    /// The class inside, if the only entry is a wrapping folder or archive and not a lone student.
    fn unwrapped(&self, outer: &Layout, depth_left: usize) -> Option<Layout> {
        let [(_, only)] = &outer.owned[..] else {
            return None;
        };
        if outer.is_from_a_platform || depth_left == 0 {
            return None;
        }
        let mut inner = self.level(only.children().ok()?);
        if !inner.is_from_a_platform {
            if inner
                .owned
                .iter()
                .any(|(_, entry)| self.is_part_of_a_project(entry))
            {
                return None;
            }
            if inner.owned.len() < 2 {
                inner = self.unwrapped(&inner, depth_left - 1)?;
            }
        }
        inner.strays.extend(outer.strays.iter().cloned());
        inner.wrappers.insert(0, only.name.clone());
        Some(inner)
    }

    fn is_part_of_a_project(&self, entry: &Entry) -> bool {
        let key = key_of(if entry.is_folder() {
            &entry.name
        } else {
            stem(&entry.name)
        });
        self.exercise_names.contains(&key)
            || PROJECT_PARTS.contains(&key.as_str())
            || is_build_file(&entry.name)
            || ["h", "hpp"].contains(&extension(&entry.name).as_str())
    }

    fn level(&self, entries: Vec<Entry>) -> Layout {
        let mut layout = Layout::default();
        let mut rest = Vec::new();
        for entry in entries
            .into_iter()
            .filter(|entry| !self.is_unworthy_of_note(entry))
        {
            if let Some(owner) = moodle::owner(&entry.name) {
                layout.is_from_a_platform = true;
                layout.owned.push((owner, entry));
            } else if is_our_output(&entry) || is_litter(&entry.name) {
                layout.strays.push(entry.name);
            } else {
                rest.push(entry);
            }
        }
        let from_canvas = canvas_owners(&rest);
        layout.is_canvas = from_canvas.iter().any(Option::is_some);
        layout.is_from_a_platform |= layout.is_canvas;
        for (entry, owner) in rest.into_iter().zip(from_canvas) {
            match owner {
                Some(owner) => layout.owned.push((owner, entry)),
                None if is_teachers(&entry) => layout.strays.push(entry.name),
                None => add_plain(&mut layout, entry),
            }
        }
        layout
    }

    fn is_unworthy_of_note(&self, entry: &Entry) -> bool {
        NEVER_A_STUDENT.contains(&entry.name.as_str())
            || entry.name.starts_with("._")
            || matches!(&entry.content, Content::Disk(path) if self.excluded.contains(path))
    }
}

/// One for each entry.
fn canvas_owners(entries: &[Entry]) -> Vec<Option<Owner>> {
    // Online text is the only page that is a student's.
    let counts = |entry: &Entry| !is_teachers(entry) || canvas::owners(&[&entry.name]).is_some();
    let counted = entries.iter().filter(|entry| counts(entry));
    let names: Vec<&str> = counted
        .map(|it| if it.is_folder() { "" } else { &it.name })
        .collect();
    let mut owners = canvas::owners(&names).unwrap_or_default().into_iter();
    entries
        .iter()
        .map(|entry| {
            if counts(entry) {
                owners.next().flatten()
            } else {
                None
            }
        })
        .collect()
}

/// A student's folder or file; or the Moodle download of one of several classes.
fn add_plain(layout: &mut Layout, entry: Entry) {
    let may_hold_a_download = entry.is_folder() || extension(&entry.name) == "zip";
    let children = if may_hold_a_download {
        entry.children().unwrap_or_default()
    } else {
        vec![]
    };
    let owners: Vec<Option<Owner>> = children.iter().map(|it| moodle::owner(&it.name)).collect();
    if owners.iter().flatten().next().is_none() {
        return layout.owned.push((plain_owner(&entry), entry));
    }
    for (child, owner) in children.into_iter().zip(owners) {
        match owner {
            Some(owner) => layout.owned.push((owner, child)),
            None if NEVER_A_STUDENT.contains(&child.name.as_str()) => {}
            None if is_teachers(&child) || is_litter(&child.name) => layout.strays.push(child.name),
            None => layout.owned.push((plain_owner(&child), child)),
        }
    }
    layout.is_from_a_platform = true;
    layout.wrappers.push(entry.name);
}

fn plain_owner(entry: &Entry) -> Owner {
    let name = match entry.name.split_once(".tar.") {
        _ if entry.is_folder() => &entry.name,
        Some((name, _)) if is_archive(&entry.name) => name,
        _ => stem(without_txt(&entry.name)),
    };
    Owner {
        name: name.into(),
        file: entry.name.clone(),
        ..Owner::default()
    }
}

fn is_teachers(entry: &Entry) -> bool {
    let is_paperwork = TEACHERS.contains(&extension(&entry.name).as_str())
        || fold(&entry.name).starts_with("readme");
    is_paperwork && !entry.is_folder()
}

fn is_our_output(entry: &Entry) -> bool {
    let Content::Disk(folder) = &entry.content else {
        return false;
    };
    OUR_OUTPUT.iter().all(|name| folder.join(name).exists())
}
