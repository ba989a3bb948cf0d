//! The paths of a tree of files. They are relative, with `/` between their parts on any system.

/// Returns the last part of a path: `a/b/c.py` gives `c.py`.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Returns the folder with its final slash: `a/b/c.py` gives `a/b/`, and `c.py` an empty text.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// Returns the file's name without its ending: `a/b/c.py` gives `c`.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Returns the file's ending, or an empty text if it has none: `a/b/c.PY` gives `py`.
pub fn lowercase_extension(path: &str) -> String {
    match file_name(path).rsplit_once('.') {
        Some((_, ending)) => ending.to_lowercase(),
        None => String::new(),
    }
}

/// Whether a path is sure to stay within its folder: it has no NUL, and no part that is empty, `.`
/// or `..`.
pub fn is_inside(path: &str) -> bool {
    let has_plain_parts = path.split('/').all(|part| !["", ".", ".."].contains(&part));
    has_plain_parts && !path.contains('\0')
}

/// Returns the path that `relative` leads to from `folder`, or `None` if it leaves the tree.
/// `relative` may use backslashes.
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
