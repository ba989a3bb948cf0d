//! Finds the line of a student's file that a failure points at.

use super::{failure::Failure, path::file_name, problem::Problem, text::pattern};

/// What follows a file's name in `a.py", line 3`, `a.ipynb", cell 2, line 3`, `a.c:3` and
/// `a.ipynb:[2]:3`.
const PLACE: &str =
    r#"^(?:(?<traceback>", (?:cell (?<cell>\d+), )?line )|:(?:\[(?<nth>\d+)\]:)?)(?<line>\d+)"#;

impl Failure {
    /// Returns the line of this file that a hint is about, or else the last that a traceback
    /// mentions, or the first that a compiler does.
    /// `cells` are the lines at which a notebook's cells start.
    pub fn line_in(&self, path: &str, cells: &[usize]) -> Option<usize> {
        let name = file_name(path);
        if let Problem::Leak { file, line, .. } = &self.problem {
            return (file_name(file) == name).then_some(*line);
        }
        if let Some(site) = self.sites().find(|site| file_name(&site.file) == name) {
            return Some(site.line);
        }
        let message = self.message.text();
        let mut blamed = None;
        for (start, _) in message.match_indices(name) {
            if message[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                continue;
            }
            let Some(place) = pattern(PLACE)?.captures(&message[start + name.len()..]) else {
                continue;
            };
            let line: usize = place["line"].parse().ok()?;
            let cell = place.name("cell").or(place.name("nth"));
            let lines_before = match cell {
                Some(cell) => start_of_cell(cell.as_str(), cells)?.saturating_sub(1),
                None => 0,
            };
            if place.name("traceback").is_some() || blamed.is_none() {
                blamed = lines_before.checked_add(line);
            }
        }
        blamed
    }
}

fn start_of_cell(number: &str, cells: &[usize]) -> Option<usize> {
    let number: usize = number.parse().ok()?;
    cells.get(number.checked_sub(1)?).copied()
}

#[cfg(test)]
mod tests {
    use super::{Failure, Problem};

    fn line_of_a(message: &str) -> Option<usize> {
        let mut failure = Failure::from(Problem::DoesNotCompile);
        failure.message = message.into();
        failure.line_in("src/a.x", &[1, 10])
    }

    #[test]
    fn the_line_is_a_compilers_first_and_a_tracebacks_last() {
        assert_eq!(
            line_of_a("a.x: In f\nba.x:1: no\na.x:3: no\na.x:9"),
            Some(3)
        );
        assert_eq!(line_of_a("\"a.x\", line 3\n\"a.x\", line 9"), Some(9));
        assert_eq!(line_of_a("b.x:3"), None);
    }

    #[test]
    fn a_line_of_a_cell_is_counted_from_the_notebooks_top() {
        assert_eq!(line_of_a("\"a.x\", cell 2, line 3"), Some(12));
        assert_eq!(line_of_a("a.x:[2]:1: for"), Some(10));
    }
}
