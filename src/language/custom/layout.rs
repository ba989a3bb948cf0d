//! A language that a pack describes with its own `import` and `entry` patterns, or with none.
//!
//! With no grammar to go by, a file is needed when another one's text has its name.

use crate::language::project::{
    AmbiguousFiles, BuildPlan, Layout, Sources, folders::first_stem_in, link::Link,
};
use crate::model::{
    folder_of, lowercase_extension,
    text::{has_word, pattern, words},
};
use crate::syntax::EntryPoint;
use std::collections::BTreeSet;

pub struct PatternLayout;

impl Layout for PatternLayout {
    fn links(
        &self,
        sources: &Sources,
        main_file: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        let root = folder_of(main_file);
        let mut paths = BTreeSet::new();
        for line in importing_lines(sources, file) {
            paths.extend(sources_named_in(sources, root, line));
        }
        // A source may be named nowhere, and only implement a header that is.
        if file != main_file
            && sources
                .language
                .headers
                .contains(&lowercase_extension(file))
        {
            paths.extend(sources_including(sources, root, file));
        }
        Ok(paths.iter().map(|path| Link::to(path)).collect())
    }

    /// Marks for the compiler each source that is no header, no program, and not included by
    /// another.
    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan) {
        let language = &sources.language;
        let knows_entries = language.entry.is_some() || language.grammar.is_some();
        let included = quoted_paths(plan);
        for (path, part) in &mut plan.parts {
            let is_header = !language.extensions.contains(&lowercase_extension(path));
            let is_program = knows_entries && sources.outline(path).entry != EntryPoint::Absent;
            part.is_extra_compiler_input = !is_header && !is_program && !included.contains(path);
        }
    }
}

/// Returns the file's lines that match the `import` pattern, or all of them if there is none.
fn importing_lines<'a>(sources: &'a Sources, file: &str) -> Vec<&'a str> {
    let mut lines: Vec<&str> = sources.text(file).lines().collect();
    if let Some(import) = sources.language.import.as_deref().and_then(pattern) {
        lines.retain(|line| import.is_match(line));
    }
    lines
}

/// Finds the sources that a line names: one directly in `root`, or a whole folder of them.
fn sources_named_in(sources: &Sources, root: &str, line: &str) -> Vec<String> {
    let mut named = Vec::new();
    for word in words(line) {
        for path in sources.paths_starting_with(&format!("{root}{word}")) {
            if has_word(line, first_stem_in(root, path)) {
                named.push(path.clone());
            }
        }
    }
    named
}

fn sources_including(sources: &Sources, root: &str, header: &str) -> Vec<String> {
    let before_a_quote = format!("{}\"", &header[root.len()..]);
    sources
        .paths_starting_with(root)
        .filter(|path| sources.text(path).contains(&before_a_quote))
        .cloned()
        .collect()
}

/// Returns the paths that the program may include: each stretch of its text between two quotes,
/// taken as a path from the plan's root.
fn quoted_paths(plan: &BuildPlan) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for part in plan.parts.values() {
        for piece in part.text.split('"') {
            paths.insert(format!("{}{piece}", plan.root));
        }
    }
    paths
}
