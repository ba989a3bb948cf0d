//! A language that a pack describes with its own `import` and `entry` patterns, or with none.

use crate::language::project::{
    layout::{Layout, Plan},
    sources::{Link, Sources, Tie},
};
use crate::model::{
    extension, folder_of, stem,
    text::{has_word, pattern, words},
};
use crate::syntax::EntryPoint;
use std::collections::BTreeSet;

pub struct PatternLayout;

impl Layout for PatternLayout {
    /// A line that matches `import` brings the files and folders beside `main` that it names.
    fn links(&self, sources: &Sources, main: &str, file: &str) -> Result<Vec<Link>, Tie> {
        let root = folder_of(main);
        let import = sources.language.import.as_deref().and_then(pattern);
        let lines = sources.text(file).lines();
        let lines = lines.filter(|line| import.as_ref().is_none_or(|it| it.is_match(line)));
        let mut paths = BTreeSet::new();
        for line in lines {
            for word in words(line) {
                let beginning = format!("{root}{word}");
                let alike = sources.paths_under(&beginning);
                paths.extend(
                    alike
                        .filter(|path| has_word(line, top_name(root, path)))
                        .cloned(),
                );
            }
        }
        // A source may be named nowhere, and only implement a header that is.
        if file != main && sources.language.headers.contains(&extension(file)) {
            let quoted = format!("{}\"", &file[root.len()..]);
            let others = sources.paths_under(root);
            paths.extend(
                others
                    .filter(|path| sources.text(path).contains(&quoted))
                    .cloned(),
            );
        }
        Ok(paths.iter().map(|path| Link::to(path)).collect())
    }

    /// The sources that are neither programs themselves nor included whole are compiled too.
    fn arrange(&self, sources: &Sources, plan: &mut Plan) {
        let language = &sources.language;
        let knows_entries = language.entry.is_some() || language.grammar.is_some();
        let mut included = BTreeSet::new();
        for part in plan.parts.values() {
            included.extend(
                part.text
                    .split('"')
                    .map(|piece| format!("{}{piece}", plan.root)),
            );
        }
        for (path, part) in &mut plan.parts {
            let is_program = knows_entries && sources.outline(path).entry != EntryPoint::Absent;
            part.is_compiled = language.extensions.contains(&extension(path))
                && !is_program
                && !included.contains(path);
        }
    }
}

/// The stem of the file or folder, directly under `root`, that a path goes through.
fn top_name<'a>(root: &str, path: &'a str) -> &'a str {
    stem(path[root.len()..].split('/').next().unwrap_or(""))
}
