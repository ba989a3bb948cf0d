//! A notebook's code as the first release converted it, which left every command out. The
//! fingerprints of the goldens that it recorded cover that text.

use super::command::SHELL;

/// Takes the code as it is converted now.
pub fn without_commands(code: &str) -> String {
    let mut earlier = String::new();
    for line in code.lines() {
        match line.split_once(SHELL) {
            Some((_, "end_capture()")) => {}
            Some((indent, _)) if indent.trim().is_empty() => earlier += &format!("{indent}pass"),
            _ => earlier += line,
        }
        earlier.push('\n');
    }
    earlier
}
