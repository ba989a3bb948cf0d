//! Folders of pairs: `NAME.in` is a case's stdin, and `NAME.out` is its expected output.

use super::store::Store;
use crate::model::{Blob, Error, Mistake, Recipe, Result, lowercase_extension, stem, text};
use std::collections::HashMap;

const INPUT_ENDING: &str = "in";
/// The endings that an expected output may have. If an input has several, the earliest here wins.
const ANSWER_ENDINGS: [&str; 3] = ["out", "ans", "sol"];
/// Numbers in names are padded to this many digits, for sorting.
const SORTED_DIGITS: usize = 20;
const DEEPEST_SUBFOLDER: usize = 4;
/// The subfolders that have another meaning in an exercise.
const EXERCISES_OWN: [&str; 3] = ["fixtures", "golden", "support"];

/// How the files of a pair are read.
#[derive(Clone, Copy)]
pub enum PairDecoding {
    /// Converted to UTF-8 without a BOM or CRLF, whatever editor saved them.
    Cleaned,
    /// Left byte for byte as they are.
    Exact,
}

pub fn has_inputs(folder: &Store) -> bool {
    folder.file_names().iter().any(|name| is_input(name))
}

/// Whether the path has the ending of either half of a pair.
pub fn is_pair_file(path: &str) -> bool {
    is_input(path) || ANSWER_ENDINGS.contains(&lowercase_extension(path).as_str())
}

fn is_input(path: &str) -> bool {
    lowercase_extension(path) == INPUT_ENDING
}

/// Makes a recipe for each pair in the folder: a copy of `base_recipe`, with the pair's name, input
/// and expected output. Fails if an input has no expected output.
pub fn read(folder: &Store, decoding: PairDecoding, base_recipe: &Recipe) -> Result<Vec<Recipe>> {
    let names = folder.file_names();
    let pairs = PairFolder::new(folder, &names, decoding);
    let mut inputs: Vec<&String> = names.iter().filter(|name| is_input(name)).collect();
    inputs.sort_by_cached_key(|name| natural_order(name));
    Error::gather(inputs.iter().map(|input| pairs.recipe(input, base_recipe)))
}

/// Reads a folder's own pairs, and then those of its subfolders: `secret/1.in` is the case `secret-1`.
pub fn read_with_subfolders(folder: &Store, base_recipe: &Recipe) -> Result<Vec<Recipe>> {
    let mut recipes = read(folder, PairDecoding::Cleaned, base_recipe)?;
    for path in subfolders_with_pairs(folder, DEEPEST_SUBFOLDER) {
        for mut recipe in read(&folder.join(&path), PairDecoding::Cleaned, base_recipe)? {
            recipe.id = format!("{}-{}", path.replace('/', "-"), recipe.id);
            recipes.push(recipe);
        }
    }
    Ok(recipes)
}

/// A subfolder with inputs and no answer at all holds data, and no cases.
fn subfolders_with_pairs(folder: &Store, depth: usize) -> Vec<String> {
    let mut paths = Vec::new();
    for name in folder.folder_names() {
        if depth == 0 || EXERCISES_OWN.contains(&&*name) {
            continue;
        }
        let inner = folder.join(&name);
        if inner
            .file_names()
            .iter()
            .any(|it| is_pair_file(it) && !is_input(it))
        {
            paths.push(name.clone());
        }
        let deeper = subfolders_with_pairs(&inner, depth - 1);
        paths.extend(deeper.iter().map(|path| format!("{name}/{path}")));
    }
    paths
}

struct PairFolder<'a> {
    store: &'a Store,
    /// Each file's real name, keyed by that name with its ending in lower case: `1.out` for
    /// `1.OUT`.
    names: HashMap<String, &'a str>,
    decoding: PairDecoding,
}

impl<'a> PairFolder<'a> {
    fn new(store: &'a Store, file_names: &'a [String], decoding: PairDecoding) -> Self {
        let mut names = HashMap::new();
        for name in file_names {
            names.insert(
                format!("{}.{}", stem(name), lowercase_extension(name)),
                name.as_str(),
            );
        }
        PairFolder {
            store,
            names,
            decoding,
        }
    }

    fn recipe(&self, input: &str, base_recipe: &Recipe) -> Result<Recipe> {
        let id = stem(input);
        let Some(answer) = self.answer_file_of(id) else {
            let message = format!("{} has no expected output", self.store.join(input).label());
            let help = format!("add {id}.out (or .ans, .sol) beside it, or remove it");
            return Err(Mistake::new(message).help(help).into());
        };
        let mut recipe = base_recipe.clone();
        recipe.id = id.into();
        recipe.answer_file = Some(self.store.join(answer).label());
        recipe.script.stdout = Some(self.content_of(answer)?);
        recipe.script.stdin = self.content_of(input)?;
        Ok(recipe)
    }

    fn answer_file_of(&self, id: &str) -> Option<&str> {
        ANSWER_ENDINGS
            .iter()
            .find_map(|ending| self.names.get(&format!("{id}.{ending}")).copied())
    }

    fn content_of(&self, name: &str) -> Result<Blob> {
        let data = self.store.join(name).read()?.unwrap_or_default();
        Ok(match self.decoding {
            PairDecoding::Cleaned => text::clean(&data).into(),
            PairDecoding::Exact => data,
        })
    }
}

/// Returns a key that sorts `2.in` before `10.in`: the name, with zeros before each number in it.
fn natural_order(name: &str) -> Vec<u8> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut key = Vec::new();
    for run in runs {
        if run[0].is_ascii_digit() {
            let zeros = SORTED_DIGITS.saturating_sub(run.len());
            key.extend(std::iter::repeat_n(b'0', zeros));
        }
        key.extend(run);
    }
    key
}

#[cfg(test)]
mod tests {
    use super::natural_order;

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["b1.in", "a10.in", "10.in", "a9.in", "2.in"];
        names.sort_by_key(|name| natural_order(name));
        assert_eq!(names, ["2.in", "10.in", "a9.in", "a10.in", "b1.in"]);
    }
}
