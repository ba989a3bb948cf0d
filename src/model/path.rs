//! The paths of a tree of files. They are relative, with `/` between their parts on any system.

use std::path::MAIN_SEPARATOR;

/// The names that mean a device to Windows, in any case and with any ending.
const DEVICES: [&str; 6] = ["aux", "con", "conin$", "conout$", "nul", "prn"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Turns a relative path of this system into such a path.
pub fn with_slashes(path: &str) -> String {
    path.replace(MAIN_SEPARATOR, "/")
}

/// Whether Windows can have a file at this path. It cannot have `aux.py` or `why?.txt`.
pub fn is_valid_on_windows(path: &str) -> bool {
    !path.contains(|c| c < ' ' || r#"<>:"\|?*"#.contains(c))
        && !path
            .split('/')
            .any(|name| name.ends_with([' ', '.']) || is_a_device(name))
}

fn is_a_device(name: &str) -> bool {
    let start = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_lowercase();
    match start.strip_suffix(|c: char| c.is_ascii_digit()) {
        Some(unnumbered) => NUMBERED_DEVICES.contains(&unnumbered),
        None => DEVICES.contains(&start.as_str()),
    }
}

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
    use super::{is_valid_on_windows, joined};

    #[test]
    fn windows_refuses_devices_and_some_signs() {
        for path in ["aux.py", "a/CON", "Com1.tar.gz", "nul/a", "a?.txt", "a./b"] {
            assert!(!is_valid_on_windows(path), "{path}");
        }
        for path in ["auxiliar.py", "a.aux", "com.txt", "com10", ".out/ação"] {
            assert!(is_valid_on_windows(path), "{path}");
        }
    }

    #[test]
    fn a_path_may_climb_but_not_leave_the_tree() {
        assert_eq!(joined("a/b/", "..\\c.h").as_deref(), Some("a/c.h"));
        assert_eq!(joined("a/", "../../c.h"), None);
    }
}
