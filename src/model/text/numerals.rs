//! Takes the numbers out of a text, as Moodle's VPL does.

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Whole(i64),
    Decimal(f64),
}

/// Lists the numbers as they are written. A run such as `1-2` or `1.2.3` is none.
pub fn numerals(output: &[u8]) -> Vec<&[u8]> {
    let mut found = Vec::new();
    for mut run in output.split(|byte| !b"0123456789+-.eE".contains(byte)) {
        while let [b'e' | b'E', rest @ ..] = run {
            run = rest;
        }
        if number_of(run).is_some() {
            found.push(run);
        }
    }
    found
}

pub fn is_a_numeral(text: &str) -> bool {
    numerals(text.as_bytes()) == [text.as_bytes()]
}

pub fn number_of(numeral: &[u8]) -> Option<Number> {
    let text = str::from_utf8(numeral).ok()?;
    if let Ok(whole) = text.parse() {
        return Some(Number::Whole(whole));
    }
    if let Ok(decimal) = text.parse() {
        return Some(Number::Decimal(decimal));
    }
    // VPL reads a number that is only begun, such as `-` or `1e`, as zero.
    let completed = format!("{text}0");
    if text.is_empty() || text == "." {
        None
    } else if completed.parse::<i64>().is_ok() {
        Some(Number::Whole(0))
    } else {
        completed.parse::<f64>().ok().map(|_| Number::Decimal(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::numerals;

    #[test]
    fn numbers_are_found_among_words() {
        let found = numerals(b"Idade:21, the -1.5e3m. Not 1-2 or 1.2.3...");
        assert_eq!(found, [&b"21"[..], b"-1.5e3"]);
    }
}
