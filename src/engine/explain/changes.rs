//! Sets a changed file beside the student's own, line by line.

use crate::model::{Change, Fix, Site, Source};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

/// Returns the source with another text in one file. A notebook's cells move with their lines.
pub fn with_file(source: &Source, file: &str, text: &str) -> Source {
    let mut changed = source.clone();
    changed.files.insert(file.into(), text.into());
    if file == source.main && source.is_notebook() {
        let differences = differences(&source.text(), text);
        for start in &mut changed.cells {
            let above = differences
                .iter()
                .filter(|it| it.old_range().start + 1 < *start);
            let (added, removed) = above.fold((0, 0), |(added, removed), it| {
                (added + it.new_range().len(), removed + it.old_range().len())
            });
            *start = (*start + added).saturating_sub(removed);
        }
    }
    changed
}

/// Describes the change of one file into `mended`, which has passed so many `fresh` inputs.
pub fn fix_of(source: &Source, file: &str, mended: &str, fresh: usize) -> Option<Fix> {
    let original = source.files.get(file)?.text();
    let old = Vec::from_iter(original.lines());
    let new = Vec::from_iter(mended.lines());
    let mut changes = Vec::new();
    for difference in differences(&original, mended) {
        changes.push(Change {
            line: line_of(&difference, &old, &new),
            before: written(&old[difference.old_range()]),
            after: written(&new[difference.new_range()]),
        });
    }
    let first = changes.first()?.line;
    let last = changes
        .last()
        .map(|it| it.line)
        .filter(|line| *line > first + 1);
    Some(Fix {
        site: Site::at(source, file, first)?,
        second: last.and_then(|line| Site::at(source, file, line)),
        fresh,
        changes,
    })
}

fn differences(original: &str, changed: &str) -> Vec<DiffOp> {
    let old = Vec::from_iter(original.lines().map(str::trim_end));
    let new = Vec::from_iter(changed.lines().map(str::trim_end));
    let mut steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    steps.retain(|step| step.tag() != DiffTag::Equal);
    steps
}

/// New lines belong with the line below them, unless they end a block: then with the one above.
fn line_of(difference: &DiffOp, old: &[&str], new: &[&str]) -> usize {
    let index = difference.old_range().start;
    if !difference.old_range().is_empty() {
        return index + 1;
    }
    let added = new[difference.new_range().start];
    let below = old.get(index).filter(|line| !line.trim().is_empty());
    match below {
        Some(below) if indent_of(below) >= indent_of(added) => index + 1,
        _ => index.max(1),
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn written(lines: &[&str]) -> Vec<String> {
    let with_code = lines.iter().filter(|line| !line.trim().is_empty());
    with_code.map(|line| line.to_string()).collect()
}
