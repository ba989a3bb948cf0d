//! Applies an `exercise.toml` to an exercise: first the keys at its top, then its criteria.

use super::{limits::limits_of, reference::find_reference};
use crate::model::{Exercise, Mistake, Result, is_inside};
use crate::pack::{
    format::check_format,
    keys::ExerciseFile,
    rubric::{Resources, read_criteria},
    shared::PackShared,
    store::Store,
};
use crate::reader::{Document, Spans};

/// Sets the exercise's keys and criteria from `toml`, the text of its `exercise.toml`. Fails with
/// all of the file's mistakes at once.
pub fn apply_exercise_toml(
    exercise: &mut Exercise,
    toml: &str,
    shared: &PackShared,
    folder: &Store,
) -> Result<()> {
    let mut document = Document::new(&folder.join("exercise.toml").label(), toml.as_bytes());
    let file: ExerciseFile = document.read()?;
    check_format(file.format, &file.spans, &mut document);
    check_has_criteria(&file, &mut document);
    apply_top_keys(exercise, &file, shared, &mut document);

    let resources = Resources {
        folder,
        fixtures: folder.join("fixtures").files()?,
        support: &exercise.support,
        programs: &exercise.programs,
        has_reference: find_reference(exercise)?.is_some(),
    };
    exercise.criteria = read_criteria(&file, &resources, &mut document)?;
    for recipe in exercise.recipes() {
        if let Some(mistake) = (shared.lint)(recipe, exercise) {
            document.report_placed(mistake);
        }
    }
    document.finish()
}

fn check_has_criteria(file: &ExerciseFile, document: &mut Document) {
    if !file.spans.has("criterion") || file.criterion.as_ref().is_some_and(Vec::is_empty) {
        let mistake = Mistake::new("this exercise has no criteria").help("add a [[criterion]]");
        document.report(0..0, mistake);
    }
}

fn apply_top_keys(
    exercise: &mut Exercise,
    file: &ExerciseFile,
    shared: &PackShared,
    document: &mut Document,
) {
    if let Some(changes) = &file.language {
        let mut table = shared.languages.clone();
        table.change(changes.clone(), &file.spans, document);
        exercise.languages = table.languages();
    }
    if let Some(title) = &file.title {
        exercise.title = title.clone();
    }
    if let Some(names) = &file.files {
        check_accepted_names(names, &file.spans, document);
        exercise.file_names = names.clone();
    }
    if let Some(table) = &file.limits {
        exercise.limits = limits_of(table, document);
    }
    if let Some(paths) = &file.readable {
        exercise.readable.extend(shared.resolve_readable(paths));
    }
    exercise.seed = file.seed.unwrap_or(0);
    exercise.free_sleep = file.free_sleep.unwrap_or(false);
    exercise.call_main = file.call_main.unwrap_or(false);
    exercise.equivalent_mutants = file.equivalent_mutant.clone().unwrap_or_default();
}

fn check_accepted_names(names: &[String], spans: &Spans, document: &mut Document) {
    if names.is_empty() || !names.iter().all(|name| is_plain_name(name)) {
        let mistake = Mistake::new("these are not file names")
            .help("list plain names, such as [\"sum\", \"soma.py\"]");
        document.report(spans.of("files"), mistake);
    }
}

fn is_plain_name(name: &str) -> bool {
    is_inside(name) && !name.contains('/')
}
