//! A notebook's code as the first release converted it, which left every command out. The
//! fingerprints of the goldens that it recorded cover that text.

use super::command::GET_IPYTHON;

/// Turns a notebook's code, as it is converted now, into what the first release made of it: a line
/// that is a command becomes `pass`, and the end of a capture becomes an empty line.
pub fn without_commands(code: &str) -> String {
    let mut old_code = String::new();
    for line in code.lines() {
        match line.split_once(GET_IPYTHON) {
            Some((_, "end_capture()")) => {}
            Some((indent, _)) if indent.trim().is_empty() => old_code += &format!("{indent}pass"),
            _ => old_code += line,
        }
        old_code.push('\n');
    }
    old_code
}
