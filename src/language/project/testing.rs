//! Small projects for the tests of each language's layout.

use super::{file_tree::FileTree, sources::Sources};
use crate::model::{Files, Grammar, Language, text::clean};
use std::sync::Arc;

/// Makes sources of files that are given as pairs of path and text.
pub fn sources_of(grammar: Grammar, ending: &str, files: &[(&str, &str)]) -> Sources {
    let language = Language {
        extensions: vec![ending.into()],
        headers: vec!["h".into()],
        grammar: Some(grammar),
        ..Language::default()
    };
    let mut all = Files::new();
    for &(path, text) in files {
        all.insert(path.into(), text.into());
    }
    let tree = Arc::new(FileTree::of(all));
    Sources::new(tree, Arc::new(language), |_, data| clean(data))
}
