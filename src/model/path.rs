//! The paths of a tree of files. They are relative, with `/` between their parts on any system.

/// `c.py` of `a/b/c.py`.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `a/b/` of `a/b/c.py`; empty at the root.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// `c` of `a/b/c.py`.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// `py` of `a/b/c.PY`; empty if there is none.
pub fn lowercase_extension(path: &str) -> String {
    match file_name(path).rsplit_once('.') {
        Some((_, ending)) => ending.to_lowercase(),
        None => String::new(),
    }
}

/// Whether a path stays within the folder that it is relative to.
pub fn is_inside(path: &str) -> bool {
    let has_plain_parts = path.split('/').all(|part| !["", ".", ".."].contains(&part));
    has_plain_parts && !path.contains('\0')
}

/// The path that `relative` leads to from a folder, unless it leaves the tree.
pub fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::joined;

    #[test]
    fn a_path_may_climb_but_not_leave_the_tree() {
        assert_eq!(joined("a/b/", "..\\c.h").as_deref(), Some("a/c.h"));
        assert_eq!(joined("a/", "../../c.h"), None);
    }
}
