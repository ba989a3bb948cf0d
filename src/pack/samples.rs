//! Reads an exercise's `samples/`. Each folder there is a submission, with a `sample.toml` that
//! declares what it should score.

use super::{keys::SampleFile, store::Store};
use crate::model::{Error, Mistake, Result, Sample};
use crate::reader::Document;

const DECLARATION: &str = "sample.toml";

pub fn read_all(exercise_folder: &Store) -> Result<Vec<Sample>> {
    let samples = exercise_folder.join("samples");
    let names = samples.folder_names();
    Error::gather(names.iter().map(|name| read(&samples.join(name), name)))
}

fn read(folder: &Store, name: &str) -> Result<Sample> {
    let declaration = folder.join(DECLARATION);
    let Some(bytes) = declaration.read()? else {
        return Err(no_score(folder));
    };
    let mut document = Document::new(&declaration.label(), &bytes);
    let declared: SampleFile = document.read()?;
    // Another mistake, such as a misspelt `score`, says more than this one would.
    if !declared.spans.has("score") && !document.has_mistakes() {
        return Err(no_score(folder));
    }
    let mut files = folder.files()?;
    files.remove(DECLARATION);
    document.finish()?;
    Ok(Sample {
        name: name.into(),
        files,
        score: declared.score.unwrap_or_default(),
        may_score_less: false,
        loses: declared.loses,
    })
}

fn no_score(folder: &Store) -> Error {
    Mistake::new(format!("{} declares no score", folder.label()))
        .help("put a sample.toml in it, with a line such as score = 1.0")
        .into()
}
