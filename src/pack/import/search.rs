//! Recognises the exercises in a file or a folder, and hands each to its importer.

use super::{
    coderunner, doctest,
    draft::{Drafted, Remark},
    kattis, okpy,
    origin::{Origin, ending_of, folder_around, name_of, walk},
    repeats::add_unless_repeated,
    tko, vpl,
};
use crate::model::{Error, Language, Points, Result, stop_if_interrupted};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The endings of the files that may hold tests.
const ENDINGS: [&str; 11] = [
    "cases", "doctest", "ipynb", "md", "py", "rst", "tio", "toml", "txt", "vpl", "xml",
];

/// Lists a draft or a refusal for each exercise at `source`. Nothing within `pack` is looked at.
pub fn search(
    source: &Path,
    pack: &Path,
    languages: &[Arc<Language>],
    points: Option<Points>,
) -> Result<Vec<Drafted>> {
    let folder = if source.is_dir() {
        source
    } else {
        folder_around(source)
    };
    let origin = Origin {
        root: folder
            .canonicalize()
            .map_err(|error| Error::read(source, error))?,
        languages,
        points,
    };
    let mut found = Vec::new();
    let mut files = Vec::new();
    for entry in walk(source, usize::MAX) {
        match entry {
            Ok(path) => files.push(path),
            Err(remark) => found.push(Err(remark)),
        }
    }
    if let Ok(pack) = pack.canonicalize() {
        files.retain(|path| !is_in_the_pack(path, &pack));
    }
    // A package's own file says what the rest of its folder is for.
    for file in files.clone() {
        stop_if_interrupted()?;
        if let Some(package) = import_package(&file, &origin) {
            files.retain(|path| !path.starts_with(folder_around(&file)));
            found.extend(package);
        }
    }
    for siblings in by_folder(files) {
        stop_if_interrupted()?;
        found.extend(import_files(&siblings, &origin));
    }
    if found.is_empty() {
        let reason = "there is no exercise here in a format that `import` knows";
        found.push(Err(Remark::new(source, reason)));
    }
    Ok(found)
}

fn is_in_the_pack(path: &Path, pack: &Path) -> bool {
    let real = path.canonicalize().unwrap_or_default();
    real.starts_with(pack.join("cases")) || real.starts_with(pack.join("reference"))
}

fn import_package(file: &Path, origin: &Origin) -> Option<Vec<Drafted>> {
    if name_of(file) == "problem.yaml" {
        return Some(vec![kattis::import(folder_around(file), origin)]);
    }
    if !okpy::is_an_assignment(file, origin) {
        return None;
    }
    Some(okpy::import_assignment(file, origin).unwrap_or_else(|remark| vec![Err(remark)]))
}

fn by_folder(mut files: Vec<PathBuf>) -> Vec<Vec<PathBuf>> {
    files.sort_by(|one, other| one.parent().cmp(&other.parent()));
    let groups = files.chunk_by(|one, other| one.parent() == other.parent());
    groups.map(Vec::from).collect()
}

/// Imports the files of one folder.
fn import_files(files: &[PathBuf], origin: &Origin) -> Vec<Drafted> {
    let mut found = Vec::new();
    let mut of_tko = Vec::new();
    let mut of_okpy = Vec::new();
    for file in files {
        let ending = ending_of(file);
        if !ENDINGS.contains(&&*ending) {
            continue;
        }
        let text = match origin.text(file) {
            Ok(text) => text,
            Err(remark) => {
                found.push(Err(remark));
                continue;
            }
        };
        match &*ending {
            "cases" | "vpl" => found.push(vpl::import(file, &text, origin)),
            "xml" => found.extend(coderunner::import(file, &text)),
            "ipynb" => found.extend(okpy::import_notebook(file, &text, origin)),
            "md" | "tio" | "toml" if tko::has_tests(file, &text) => of_tko.push(file.clone()),
            "py" if okpy::is_a_test(&text) => of_okpy.push(file.clone()),
            "py" | "doctest" | "rst" | "txt" => found.extend(doctest::import(file, &text, origin)),
            _ => {}
        }
    }
    for drafted in tko::import(&of_tko, origin) {
        add_unless_repeated(&mut found, drafted);
    }
    if !of_okpy.is_empty() {
        found.push(okpy::import_tests(&of_okpy, origin));
    }
    found
}
