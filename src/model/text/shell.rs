//! Words as they are typed into this system's shell.

/// Quotes a word, if it needs that.
pub fn shell_quoted(word: &str) -> String {
    if cfg!(windows) {
        return quoted_for_windows(word);
    }
    // Only a NUL cannot be quoted, and a line shows it as a picture.
    shlex::try_quote(word).map_or(word.into(), String::from)
}

/// `cmd.exe` knows no single quotes, and neither it nor PowerShell escapes by a backslash.
fn quoted_for_windows(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|c| c.is_alphanumeric() || r"-_.:/\".contains(c));
    if is_plain && !word.is_empty() {
        return word.into();
    }
    format!("\"{}\"", word.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::quoted_for_windows;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        assert_eq!(quoted_for_windows(r"C:\lab\média.py"), r"C:\lab\média.py");
        assert_eq!(quoted_for_windows(r"my lab\a.py"), r#""my lab\a.py""#);
    }
}
