//! Makes a `Source` of one file and all that it needs, laid out as its working directory will be.

use super::{
    data::data_files,
    joining::{join_definers, join_provided},
    provided::Provided,
    purpose::Purpose,
};
use crate::language::project::{BuildPlan, Project};
use crate::model::{
    Entry, Files, Note, Problem, Source, folder_of, stem,
    text::{Decoded, has_word},
};
use crate::submission::{
    choosing::names::accepted_stems,
    decoding::{has_notebook_ending, without_txt},
    unfit::Unfit,
};
use crate::syntax::{MAX_SOURCE_MIB, is_too_large};
use std::sync::Arc;

/// The stem that a main file is renamed to, when its own name need not or cannot be kept.
const PLAIN_STEM: &str = "submission";
/// The length at which a path is too long for a file system.
const PATH_LIMIT_BYTES: usize = 1000;
/// The longest name of one file or folder that a file system takes.
const MAX_NAME_BYTES: usize = 255;

/// All that is needed to make a `Source` of a chosen file.
#[derive(Clone, Copy)]
pub struct Assembly<'a> {
    pub project: &'a Project,
    /// The teacher's files, which are in the project too.
    pub provided: &'a Provided,
    /// The sorted paths of the submission's files that belong to no language.
    pub sorted_data_paths: &'a [String],
    /// The file that was chosen.
    pub chosen: &'a str,
    pub purpose: Purpose<'a>,
}

impl Assembly<'_> {
    /// Assembles the program that starts at `main`: the chosen file, or one that a chosen notebook
    /// writes.
    pub fn program_from(self, main: &str, notes: &mut Vec<Note>) -> Result<Source, Unfit> {
        let sources = &self.project.sources;
        if is_too_large(sources.text(main)) {
            return Err(Unfit::not_graded(Problem::TooLarge {
                file: self.chosen.into(),
                mib: MAX_SOURCE_MIB,
            }));
        }
        let provided = self
            .provided
            .entry
            .iter()
            .chain(&self.provided.other_sources);
        let paths = Vec::from_iter(provided.map(String::as_str));
        let fitted = self.project.fit_provided(main, &paths);
        let project = fitted.as_ref().unwrap_or(self.project);
        Assembly { project, ..self }.gathered_from(main, notes)
    }

    fn gathered_from(self, main: &str, notes: &mut Vec<Note>) -> Result<Source, Unfit> {
        let sources = &self.project.sources;
        let mut plan = self.project.gather(main)?;
        join_provided(self.project, &mut plan, self.provided)?;
        if let Purpose::Answer { exercise, .. } = self.purpose {
            join_definers(self.project, &mut plan, exercise)?;
        }
        let own_origins = Vec::from_iter(plan.origins().cloned());
        if let Some(entry) = &self.provided.entry {
            self.project.start_from(&mut plan, entry)?;
        }
        // Finding the data may move the plan's root, so it is done before the plan is
        // arranged.
        let data = match self.purpose {
            Purpose::Tool | Purpose::Reference(_) => Files::new(),
            Purpose::Answer { .. } => data_files(sources, self.sorted_data_paths, &mut plan),
        };
        self.project.arrange(&mut plan);
        if plan.main == main && plan.parts[main].may_be_renamed {
            let path = self.plain_main_path(&plan);
            plan.rename(main, path);
        }
        for part in plan.parts.values() {
            let origin = &part.origin;
            if let Some(note) = decoding_note(origin, &sources.tree.files[origin]) {
                notes.push(note);
            }
        }
        if self.provided.entry.is_none() {
            return Ok(self.source_of(&plan, data));
        }
        let whole = self.source_of(&plan, data);
        Ok(with_entry_apart(whole, &plan, main, &own_origins))
    }

    /// Lays out the plan's sources and resources, and the `data` files, by their paths from the
    /// root.
    fn source_of(self, plan: &BuildPlan, data: Files) -> Source {
        let mut source = Source {
            main: plan.inside_root(&plan.main).into(),
            files: data,
            ..Source::default()
        };
        for path in &plan.resources {
            let data = self.project.sources.tree.files[path].clone();
            source.files.insert(plan.inside_root(path).into(), data);
        }
        for (path, part) in &plan.parts {
            let name = plan.inside_root(path);
            if part.is_extra_compiler_input && *path != plan.main {
                source.linked.push(name.into());
            }
            if self.is_the_library(&part.origin) {
                source.library = Some(name.into());
            }
            source.origins.push(part.origin.clone());
            source.files.insert(name.into(), part.text.as_str().into());
        }
        remove_unwritable(&mut source.files);
        source.language = Arc::new(plan.language.clone());
        source
    }

    fn is_the_library(self, path: &str) -> bool {
        match self.purpose {
            Purpose::Tool | Purpose::Reference(_) => false,
            Purpose::Answer { library, .. } => library == Some(path),
        }
    }

    /// Whether the program was asked to have this stem.
    pub fn is_accepted_stem(self, name: &str) -> bool {
        match self.purpose {
            Purpose::Tool | Purpose::Reference(_) => name == stem(self.chosen),
            Purpose::Answer { exercise, .. } => {
                accepted_stems(exercise).any(|accepted| accepted == name)
            }
        }
    }

    /// Returns the path to give the main file. An expected name stays, and any other becomes
    /// `PLAIN_STEM`, so that equal programs are equal however they were saved.
    fn plain_main_path(self, plan: &BuildPlan) -> String {
        let folder = folder_of(&plan.main);
        let own_stem = stem(without_txt(&plan.main));
        let is_expected = self.is_accepted_stem(own_stem) || is_named_by_a_helper(plan, own_stem);
        if is_expected && is_identifier(own_stem) && !has_notebook_ending(&plan.main) {
            return plan.language.file_named(&format!("{folder}{own_stem}"));
        }
        let mut plain = format!("{folder}{PLAIN_STEM}");
        while plan.parts.contains_key(&plan.language.file_named(&plain)) {
            plain.push('_');
        }
        plan.language.file_named(&plain)
    }
}

/// Makes the student's file the main one again, in a program that starts from a provided one. Calls
/// then need only the sources of `own_origins`, and not all that the provided `main` needs.
fn with_entry_apart(
    mut source: Source,
    plan: &BuildPlan,
    main: &str,
    own_origins: &[String],
) -> Source {
    source.entry = Some(Entry {
        main: source.main.clone(),
        linked: std::mem::take(&mut source.linked),
    });
    for (path, part) in &plan.parts {
        let name = plan.inside_root(path);
        if part.origin == main {
            source.main = name.into();
        } else if own_origins.contains(&part.origin)
            && (part.is_extra_compiler_input || *path == plan.main)
        {
            source.linked.push(name.into());
        }
    }
    source
}

/// Whether another source of the program has `name` as a word. A helper may import the main file,
/// which then has to keep its name.
fn is_named_by_a_helper(plan: &BuildPlan, name: &str) -> bool {
    plan.parts
        .iter()
        .any(|(path, part)| *path != plan.main && has_word(&part.text, name))
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Makes a note if the file was not in UTF-8. A BOM or CRLF alone needs none.
fn decoding_note(path: &str, data: &[u8]) -> Option<Note> {
    let encoding = Decoded::new(data).encoding;
    if encoding == encoding_rs::UTF_8 {
        return None;
    }
    Some(Note::Decoded {
        file: path.into(),
        from: encoding.name().into(),
    })
}

/// Removes the files that an archive can hold but a disk cannot: those with very long paths, and a
/// file `a` where there is also an `a/b`.
fn remove_unwritable(files: &mut Files) {
    files.retain(|path, _| !is_too_long(path));
    let mut also_folders = Vec::new();
    for path in files.keys() {
        if is_a_folder_in(files, path) {
            also_folders.push(path.clone());
        }
    }
    for path in also_folders {
        files.remove(&path);
    }
}

fn is_too_long(path: &str) -> bool {
    path.len() >= PATH_LIMIT_BYTES || path.split('/').any(|name| name.len() > MAX_NAME_BYTES)
}

fn is_a_folder_in(files: &Files, path: &str) -> bool {
    let folder = format!("{path}/");
    let next = files.range(folder.clone()..).next();
    next.is_some_and(|(next_path, _)| next_path.starts_with(&folder))
}

#[cfg(test)]
mod tests {
    use super::{Files, remove_unwritable};

    #[test]
    fn a_file_gives_way_to_a_folder_of_the_same_name() {
        let paths = ["a", "a.c", "a/b", &"n".repeat(256)];
        let mut files = Files::from(paths.map(|path| (path.into(), "".into())));
        remove_unwritable(&mut files);
        assert_eq!(Vec::from_iter(files.keys()), ["a.c", "a/b"]);
    }
}
