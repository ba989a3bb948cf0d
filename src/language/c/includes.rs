//! Finds the header that an `#include` means.
//!
//! The include path that its author's IDE had is not handed in. So a header that is not beside the
//! file is looked for everywhere, and the folder in which it turns up is added to the compiler's
//! include path.

use crate::language::project::{AmbiguousFiles, Sources, depth, folders::ancestors, link::Link};
use crate::model::{file_name, folder_of, joined};
use std::collections::BTreeMap;

/// Finds the header that the file at `from` includes. `include` is as written: `"list.h"` or
/// `<list.h>`. Returns `None` for a header that was not handed in, such as the system's.
pub fn find_header(
    sources: &Sources,
    from: &str,
    include: &str,
) -> Result<Option<Link>, AmbiguousFiles> {
    let written = include.trim_matches(['"', '<', '>']);
    // `None` if the path climbs out of the submission.
    let beside = joined(folder_of(from), written);
    if include.starts_with('"')
        && let Some(beside) = &beside
        && let Some(link) = sources.link_at(beside)
    {
        return Ok(Some(link));
    }

    // The tail is the path without its leading dots: `../util/list.h` gives `util/list.h`.
    let Some(tail) = joined("", written.trim_start_matches(['.', '/'])) else {
        return Ok(None);
    };
    let matched_paths = headers_ending_in(sources, &tail);
    let real_paths = matched_paths.keys().copied().collect();
    let Some(real_path) = sources.best(real_paths, |path| sources.closeness(from, path))? else {
        return Ok(None);
    };

    // A path that climbs says for itself where the header has to be.
    if written.starts_with("..")
        && let Some(beside) = &beside
    {
        return Ok(Some(Link::to(real_path).wanted_at(beside)));
    }
    let folder = include_folder(matched_paths[real_path], &tail);
    let link = Link::to(real_path).wanted_at(&format!("{folder}{tail}"));
    Ok(Some(link.found_by_searching(folder)))
}

/// Returns what is left of a path without its tail: `include/util/list.h` less `util/list.h` is
/// `include/`.
fn include_folder<'a>(path: &'a str, tail: &str) -> &'a str {
    ancestors(path).nth(depth(tail)).unwrap_or("")
}

/// Finds the headers whose path ends in `tail`, in any letter case, since Windows ignores it.
///
/// Maps each header's real path to the path that matched. The two differ for a file that a platform
/// renamed: Canvas's `list-1.h` also goes by `list.h`.
fn headers_ending_in<'a>(sources: &'a Sources, tail: &str) -> BTreeMap<&'a str, &'a str> {
    let ending = format!("/{}", tail.to_lowercase());
    let mut matched_paths = BTreeMap::new();
    for path in sources.with_file_name_in_any_case(file_name(tail)) {
        if format!("/{}", path.to_lowercase()).ends_with(&ending)
            && let Some(real_path) = sources.tree.origin_of(path)
        {
            matched_paths.insert(real_path.as_str(), path.as_str());
        }
    }
    matched_paths
}

#[cfg(test)]
mod tests {
    use super::find_header;
    use crate::language::project::testing::sources_of;
    use crate::model::Grammar;

    #[test]
    fn a_header_elsewhere_is_put_under_the_name_that_is_included() {
        let sources = sources_of(Grammar::C, "c", &[("include/util/List.h", "")]);
        let found = find_header(&sources, "src/main.c", "\"util/list.h\"");
        let link = found.unwrap().unwrap();
        assert_eq!(link.origin, "include/util/List.h");
        assert_eq!(link.path, "include/util/list.h");
        assert_eq!(link.search.as_deref(), Some("include/"));
    }

    #[test]
    fn different_headers_at_the_same_distance_tie() {
        let files = [("a/list.h", "int a;"), ("b/list.h", "int b;")];
        let sources = sources_of(Grammar::C, "c", &files);
        let tie = find_header(&sources, "main.c", "\"list.h\"").unwrap_err();
        assert_eq!(tie.0, ["a/list.h", "b/list.h"]);
    }
}
