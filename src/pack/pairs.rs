//! Folders of `NAME.in` with `NAME.out`.

use super::store::Store;
use crate::model::{Blob, Error, Mistake, Recipe, Result, Script, extension, stem, text};

const ANSWERS: [&str; 3] = ["out", "ans", "sol"];

fn names(folder: &Store) -> Vec<String> {
    folder
        .list()
        .into_iter()
        .filter(|(_, is_folder)| !is_folder)
        .map(|(name, _)| name)
        .collect()
}

pub fn any(folder: &Store) -> bool {
    names(folder).iter().any(|name| extension(name) == "in")
}

/// A recipe like `shared` for each pair, with `2` before `10`.
pub fn read(folder: &Store, exact_bytes: bool, shared: &Recipe) -> Result<Vec<Recipe>> {
    let names = names(folder);
    let answers: std::collections::HashMap<_, _> = names
        .iter()
        .map(|name| ((stem(name), extension(name)), name))
        .collect();
    let load = |name: &str| -> Result<Blob> {
        let data = folder.join(name).read()?.unwrap_or_default();
        Ok(if exact_bytes {
            data
        } else {
            text::clean(&data).into()
        })
    };
    let mut inputs: Vec<&String> = names
        .iter()
        .filter(|name| extension(name) == "in")
        .collect();
    inputs.sort_by_cached_key(|name| natural(name));
    Error::gather(inputs.into_iter().map(|input| {
        let id = stem(input);
        let Some(answer) = ANSWERS
            .iter()
            .find_map(|ending| answers.get(&(id, ending.to_string())))
        else {
            let mistake = Mistake::new(format!(
                "{} has no expected output",
                folder.join(input).label()
            ));
            return Err(mistake
                .help(format!(
                    "add {id}.out (or .ans, .sol) beside it, or remove it"
                ))
                .into());
        };
        let stdout = Some(load(answer)?);
        Ok(Recipe {
            id: id.into(),
            script: Script {
                stdin: load(input)?,
                stdout,
                ..shared.script.clone()
            },
            answer_file: Some(folder.join(answer).label()),
            ..shared.clone()
        })
    }))
}

fn natural(name: &str) -> Vec<u8> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| {
        if run[0].is_ascii_digit() {
            20_usize.saturating_sub(run.len())
        } else {
            0
        }
    };
    runs.flat_map(|run| [vec![b'0'; padding(run)], run.to_vec()].concat())
        .collect()
}
