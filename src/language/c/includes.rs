//! Finds the header that an `#include` means.
//!
//! The include path that its author's IDE had is not handed in. So a header that is not beside the
//! file is looked for everywhere, and the folder in which it turns up is then searched.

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
    let beside = joined(folder_of(from), written).unwrap_or_default();
    if include.starts_with('"')
        && let Some(link) = sources.link_at(&beside)
    {
        return Ok(Some(link));
    }

    // The tail is the path without its leading dots: `../util/list.h` gives `util/list.h`.
    let Some(tail) = joined("", written.trim_start_matches(['.', '/'])) else {
        return Ok(None);
    };
    let headers = headers_ending_in(sources, &tail);
    let origins = headers.keys().copied().collect();
    let Some(origin) = sources.best(origins, |path| sources.closeness(from, path))? else {
        return Ok(None);
    };

    // A path that climbs says for itself where the header has to be.
    if written.starts_with("..") && !beside.is_empty() {
        return Ok(Some(Link::to(origin).wanted_at(&beside)));
    }
    let folder = ancestors(headers[origin]).nth(depth(&tail)).unwrap_or("");
    let link = Link::to(origin).wanted_at(&format!("{folder}{tail}"));
    Ok(Some(link.found_by_searching(folder)))
}

/// Finds the headers whose path or alias ends in `tail`, and maps the real path of each to the one
/// that matched. Letter case is ignored, as Windows ignores it.
fn headers_ending_in<'a>(sources: &'a Sources, tail: &str) -> BTreeMap<&'a str, &'a str> {
    let ending = format!("/{}", tail.to_lowercase());
    let mut headers = BTreeMap::new();
    for path in sources.with_file_name_in_any_case(file_name(tail)) {
        if format!("/{}", path.to_lowercase()).ends_with(&ending)
            && let Some(origin) = sources.tree.origin_of(path)
        {
            headers.insert(origin.as_str(), path.as_str());
        }
    }
    headers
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
