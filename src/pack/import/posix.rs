//! Rewrites a POSIX extended regular expression, as glibc reads it, in the syntax of our patterns.

/// `by_line` is `REG_NEWLINE`: anchors hold at each line, and nothing unnamed matches a line break.
pub fn from_posix(posix: &str, ignores_case: bool, by_line: bool) -> Result<String, &'static str> {
    let mut pattern = flags_for(posix, ignores_case, by_line);
    let mut rest = posix;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => pattern += &escape(&mut rest)?,
            '[' => pattern += &bracket(&mut rest, by_line)?,
            '{' if rest.starts_with(',') => pattern += "{0",
            '(' if rest.starts_with('?') => return Err("`(?` is not POSIX"),
            // POSIX has no lazy repetition: this is an optional `+`.
            '+' if rest.starts_with('?') => pattern.push('*'),
            _ => pattern.push(c),
        }
    }
    match regex::bytes::Regex::new(&pattern) {
        Ok(_) => Ok(pattern),
        Err(_) => Err("it is not valid"),
    }
}

/// Students read the pattern, so it has only the flags that make a difference to it.
fn flags_for(posix: &str, ignores_case: bool, by_line: bool) -> String {
    let mut flags = String::new();
    if ignores_case {
        flags.push('i');
    }
    if by_line {
        flags.push('m');
    } else if posix.contains('.') {
        flags.push('s');
    }
    // It matches bytes, in the C locale.
    if ignores_case || !posix.is_ascii() || posix.contains(['.', '\\']) || posix.contains("[^") {
        flags += "-u";
    }
    if flags.is_empty() {
        return flags;
    }
    format!("(?{flags})")
}

fn escape(rest: &mut &str) -> Result<String, &'static str> {
    let c = rest.chars().next().ok_or("it ends in a backslash")?;
    *rest = &rest[c.len_utf8()..];
    Ok(match c {
        '1'..='9' => return Err("it refers back to a group"),
        'w' | 'W' | 's' | 'S' | 'b' | 'B' | '<' | '>' => format!("\\{c}"),
        '`' => r"\A".into(),
        '\'' => r"\z".into(),
        // Even `\d` and `\n` are only their letters.
        _ => regex::escape(&c.to_string()),
    })
}

/// Reads a class, after its `[`. A backslash in it is only itself, and so is a `]` that comes first.
fn bracket(rest: &mut &str, by_line: bool) -> Result<String, &'static str> {
    let mut class = String::from("[");
    if let Some(after) = rest.strip_prefix('^') {
        class += if by_line { r"^\n" } else { "^" };
        *rest = after;
    }
    let members = *rest;
    loop {
        let is_first = rest.len() == members.len();
        let c = rest.chars().next().ok_or("a `[` is never closed")?;
        if rest.starts_with("[:")
            && let Some((name, after)) = rest.split_once(":]")
        {
            class += &format!("{name}:]");
            *rest = after;
            continue;
        }
        *rest = &rest[c.len_utf8()..];
        match c {
            ']' if !is_first => return Ok(class + "]"),
            '-' if !is_first && !rest.starts_with(']') => class.push(c),
            _ if c.is_ascii() => class += &regex::escape(&c.to_string()),
            _ => class.extend(c.to_string().bytes().map(|byte| format!(r"\x{byte:02X}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::from_posix;

    fn matches(posix: &str, by_line: bool, text: &str) -> bool {
        let pattern = from_posix(posix, false, by_line).unwrap();
        regex::bytes::Regex::new(&pattern)
            .unwrap()
            .is_match(text.as_bytes())
    }

    #[test]
    fn a_backslash_means_what_glibc_takes_it_for() {
        assert!(matches(r"^\d[\n]\.$", false, r"d\."));
        assert!(!matches(r"\d", false, "7"));
        assert!(matches(r"^[]a-c[:digit:]-]+$", false, "]b7-"));
        assert_eq!(
            from_posix(r"(a)\1", false, false),
            Err("it refers back to a group")
        );
    }

    #[test]
    fn only_by_line_does_a_line_break_stop_a_match() {
        assert!(matches("a.b[^x]c", false, "a\nb\nc"));
        assert!(!matches("a[^x]b", true, "a\nb"));
        assert!(matches("^b$", true, "a\nb\n") && !matches("^b$", false, "b\n"));
    }
}
