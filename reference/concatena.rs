//! Joins two text files line by line, with a tab between.

use std::{fs, io};

pub fn concatena_ficheiros(a: &str, b: &str, c: &str) -> io::Result<()> {
    let (left, right) = (fs::read_to_string(a)?, fs::read_to_string(b)?);
    let mut joined = String::new();
    for (first, second) in left.lines().zip(right.lines()) {
        joined.push_str(&format!("{first}\t{second}\n"));
    }
    fs::write(c, joined)
}
