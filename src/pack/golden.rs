//! The `golden/` folder: recorded cases as plain files, with a manifest of fingerprints.

use crate::calls::{Value, parse_session, parse_value, write_session};
use crate::model::{
    Blob, Case, Digest, Error, Exercise, Files, Input, Recipe, Result, Transcript, folder_of, text,
    under,
};
use rustix::fs::{CWD, RenameFlags, renameat_with};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

pub const MANIFEST: &str = "manifest.toml";
/// `exercise.toml` as it was last blessed. It is no golden, and never makes them stale.
pub const RUBRIC: &str = "rubric.toml";
const STAGING: &str = ".golden-new";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Manifest {
    format: u64,
    /// By `criterion/recipe`.
    #[serde(default)]
    pub cases: BTreeMap<String, Entry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The case as written, with its fixtures and seed.
    pub case: String,
    /// The programs that made it.
    pub reference: String,
    /// The recorded files themselves.
    pub files: String,
}

pub fn key(recipe: &Recipe) -> String {
    format!("{}/{}", recipe.criterion, recipe.id)
}

impl Manifest {
    pub fn read(goldens: &Files) -> Result<Manifest, String> {
        let Some(data) = goldens.get(MANIFEST) else {
            return Ok(Manifest::default());
        };
        let manifest: Manifest =
            toml::from_str(&text::clean(data)).map_err(|e| e.message().to_string())?;
        match manifest.format {
            super::FORMAT => Ok(manifest),
            other => Err(format!("format {other} needs a newer gabarito")),
        }
    }

    /// Puts the manifest among `goldens`, unless there is nothing to list.
    pub fn write(self, goldens: &mut Files) {
        goldens.remove(MANIFEST);
        if !self.cases.is_empty() {
            let body = toml::to_string(&Manifest {
                format: super::FORMAT,
                ..self
            })
            .unwrap_or_default();
            goldens.insert(
                MANIFEST.into(),
                format!("# Written by `gabarito bless`.\n{body}").into(),
            );
        }
    }
}

/// Everything in a recipe that can change what the reference is asked. Stored, so it never changes.
pub fn fingerprint(exercise: &Exercise, recipe: &Recipe) -> String {
    let script = &recipe.script;
    let comparison = recipe.kind.comparison();
    let digest = Digest::default()
        .text(&exercise.id)
        .text(exercise.seed)
        .list(recipe.case_ids().iter());
    let digest = digest
        .field(&script.stdin)
        .list(script.args.iter())
        .text(&script.calls);
    let digest = digest
        .files(&script.fixtures)
        .files(&recipe.shared_fixtures)
        .files(&script.files);
    let digest = digest
        .list(script.stdout.iter().map(Blob::text))
        .text(&recipe.setup);
    let digest = digest
        .list(recipe.generator.iter())
        .list(recipe.keep.iter())
        .list(recipe.kind.judge().into_iter());
    let digest = digest
        .list(comparison.output_files.iter())
        .text(comparison.includes_stdout)
        .text(recipe.kind.conduct().expected_exit_code());
    digest.text(exercise.call_main).hex()
}

/// The files of a recipe's cases.
pub fn files_of(goldens: &Files, recipe: &Recipe) -> Files {
    let of_case = |id: String| {
        let prefix = format!("{}/{id}.", recipe.criterion);
        under(goldens, &prefix)
            .into_iter()
            .map(move |(ending, data)| (format!("{prefix}{ending}"), data))
    };
    recipe.case_ids().into_iter().flat_map(of_case).collect()
}

pub fn encode(case: &Case) -> Files {
    let (input, expected) = (&case.input, &case.expected);
    let list = |items: Vec<Value>| Blob::from(format!("{}\n", Value::List(items)));
    let mut parts = Files::new();
    let mut put =
        |name: &str, present: bool, data: Blob| present.then(|| parts.insert(name.into(), data));
    put("stdin", !input.stdin.is_empty(), input.stdin.clone());
    put(
        "args",
        !input.args.is_empty(),
        list(input.args.iter().cloned().map(Value::Str).collect()),
    );
    put(
        "session",
        !input.calls.is_empty(),
        write_session(&input.calls, &expected.answers).into(),
    );
    put(
        "stdout",
        expected.stdout.is_some(),
        expected.stdout.clone().unwrap_or_default(),
    );
    let reads = expected
        .reads
        .iter()
        .map(|at| Value::Int(at.to_string()))
        .collect();
    put("reads", !expected.reads.is_empty(), list(reads));
    for (name, data) in &input.fixtures {
        put(
            &format!("fixtures/{name}"),
            case.recipe.script.fixtures.contains_key(name),
            data.clone(),
        );
    }
    for (name, data) in &expected.files {
        put(&format!("files/{name}"), true, data.clone());
    }
    parts
        .into_iter()
        .map(|(part, data)| {
            (
                format!("{}/{}.{part}", case.recipe.criterion, case.id),
                data,
            )
        })
        .collect()
}

pub fn decode(goldens: &Files, recipe: &Recipe, id: &str) -> Result<crate::model::Example, String> {
    let parts = under(goldens, &format!("{}/{id}.", recipe.criterion));
    let part = |name: &str| parts.get(name).cloned().unwrap_or_default();
    let list = |name: &str| {
        parse_value(&part(name).text()).map_or(Vec::new(), |list| list.items().to_vec())
    };
    let crate::calls::Session {
        statements: calls,
        answers,
    } = parse_session(&part("session").text())?;
    let input = Input {
        stdin: part("stdin"),
        args: list("args")
            .iter()
            .filter_map(Value::as_str)
            .map(String::from)
            .collect(),
        calls,
        fixtures: recipe
            .shared_fixtures
            .clone()
            .into_iter()
            .chain(under(&parts, "fixtures/"))
            .collect(),
    };
    let reads = list("reads")
        .iter()
        .filter_map(|at| at.as_int()?.try_into().ok())
        .collect();
    Ok(crate::model::Example {
        input,
        expected: Transcript {
            stdout: parts.get("stdout").cloned(),
            answers,
            files: under(&parts, "files/"),
            reads,
        },
    })
}

/// Replaces the goldens of several exercises. All are written aside first, then each folder is
/// swapped in one step, so a kill at any moment leaves every exercise with a whole set.
pub fn store(sets: &[(&Path, Files)]) -> Result<()> {
    // Always in one order, so that two commands never wait for each other.
    let folders: BTreeSet<PathBuf> = sets
        .iter()
        .filter_map(|(folder, _)| folder.canonicalize().ok())
        .collect();
    let _locks: Vec<File> = folders
        .iter()
        .filter_map(|folder| locked(folder, File::lock))
        .collect();
    let staged = sets.iter().try_for_each(|(folder, files)| {
        stage(&folder.join(STAGING), files)
            .map_err(|error| Error::write(&folder.join("golden"), error))
    });
    let swapped = staged.and_then(|()| {
        sets.iter().try_for_each(|(folder, files)| {
            swap(folder, files).map_err(|error| Error::write(folder, error))
        })
    });
    for (folder, _) in sets {
        let _ = fs::remove_dir_all(folder.join(STAGING));
    }
    swapped
}

/// Keeps `store` from replacing an exercise's goldens while they are being read.
pub fn hold(folder: &Path) -> Option<File> {
    locked(folder, File::lock_shared)
}

/// A file system that has no locks goes without.
fn locked(folder: &Path, lock: fn(&File) -> io::Result<()>) -> Option<File> {
    let folder = File::open(folder).ok()?;
    lock(&folder).ok()?;
    Some(folder)
}

fn stage(staging: &Path, files: &Files) -> io::Result<()> {
    let _ = fs::remove_dir_all(staging);
    fs::create_dir_all(staging)?;
    fs::write(staging.join(".gitattributes"), "* -text\n")?;
    for (name, data) in files {
        fs::create_dir_all(staging.join(folder_of(name)))?;
        fs::write(staging.join(name), &**data)?;
    }
    Ok(())
}

fn swap(folder: &Path, files: &Files) -> io::Result<()> {
    let (new, golden) = (folder.join(STAGING), folder.join("golden"));
    if !golden.exists() {
        fs::rename(&new, &golden)?;
    } else if renameat_with(CWD, &new, CWD, &golden, RenameFlags::EXCHANGE).is_err() {
        // Some network file systems cannot exchange; the old set then waits under another name.
        let old = folder.join(".golden-old");
        let _ = fs::remove_dir_all(&old);
        fs::rename(&golden, &old)?;
        fs::rename(&new, &golden)?;
        fs::remove_dir_all(&old)?;
    }
    if files.is_empty() {
        fs::remove_dir_all(golden)
    } else {
        Ok(())
    }
}
