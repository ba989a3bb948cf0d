//! One cell of a notebook as plain Python, by IPython's own rules.
//!
//! Each line stays on its own line, so that an error can name its place in the cell.

use super::command::IpythonCommand;
use crate::syntax::python::is_unfinished;

/// How many bytes may be parsed for one cell. Telling a command from the middle of a string means
/// parsing, which a huge cell could make slow.
const MAX_PARSED_BYTES: usize = 1 << 20;
/// The prompts of a pasted Python session, the longer ones first.
const PROMPTS: [&str; 4] = [">>> ", "... ", ">>>", "..."];

#[derive(Default)]
pub struct PythonCell {
    pub code: String,
    /// Whether a command was left out.
    pub had_magics: bool,
    /// The last byte offset in `code` at which a statement is known to start.
    statement_start: usize,
    parsed_bytes: usize,
}

/// Converts a cell's source, by translating or leaving out each of IPython's commands.
pub fn to_python(source: &str) -> PythonCell {
    let lines = without_margin(source);
    let is_one_line = lines.iter().filter(|line| !is_blank(line)).count() == 1;
    let mut cell = PythonCell::default();
    let mut lines = lines.into_iter();
    while let Some(line) = lines.next() {
        let mut command = IpythonCommand::marked(line.trim_start());
        if command.is_none() && is_one_line {
            command = IpythonCommand::unmarked(line.trim_start());
        }
        if let Some(command) = command
            && cell.is_between_statements()
        {
            cell.add_command(&command, line, &mut lines);
        } else {
            cell.add_line(line);
        }
    }
    cell
}

impl PythonCell {
    /// Whether the next line starts a statement, and so can be a command. Inside brackets or a
    /// string, a line that starts with `%` or `!` is Python. Always false once `MAX_PARSED_BYTES`
    /// is spent.
    fn is_between_statements(&mut self) -> bool {
        let unchecked = &self.code[self.statement_start..];
        self.parsed_bytes += unchecked.len();
        self.parsed_bytes <= MAX_PARSED_BYTES && !is_unfinished(unchecked)
    }

    /// Adds the Python for the command on `line`, or a placeholder if the command is left out. A
    /// command that is left out takes its continuation lines from `later_lines`.
    fn add_command<'a>(
        &mut self,
        command: &IpythonCommand,
        line: &'a str,
        later_lines: &mut impl Iterator<Item = &'a str>,
    ) {
        self.statement_start = self.code.len();
        self.code += indent_of(line);
        self.code += command.target;
        if let Some(python) = command.as_python() {
            self.add_line(&python);
            return;
        }
        self.had_magics = true;
        self.add_line(command.placeholder());
        // The lines that continue it are left out with it.
        let mut last_line = line;
        while last_line.ends_with('\\') {
            last_line = later_lines.next().unwrap_or("");
            self.add_line("");
        }
    }

    fn add_line(&mut self, line: &str) {
        self.code += line;
        self.code.push('\n');
    }
}

/// Splits a cell into lines. As IPython does, it drops the first line's indentation from every
/// line, and the prompts of a pasted session.
fn without_margin(source: &str) -> Vec<&str> {
    let first = source.lines().find(|line| !is_blank(line)).unwrap_or("");
    let margin = indent_of(first);
    let has_prompts = first.trim_start().starts_with(">>> ");
    let mut lines = Vec::new();
    for line in source.lines() {
        let mut line = line.strip_prefix(margin).unwrap_or(line);
        if has_prompts {
            line = without_prompt(line);
        }
        lines.push(line);
    }
    lines
}

fn without_prompt(line: &str) -> &str {
    PROMPTS
        .iter()
        .find_map(|prompt| line.strip_prefix(prompt))
        .unwrap_or(line)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

#[cfg(test)]
mod tests {
    use super::to_python;

    #[test]
    fn commands_become_python_on_the_same_line() {
        let rows = [
            ("!wget it's \\\n  long\nx = 1", "pass\n\nx = 1\n"),
            ("if a:\n    %env A=1", "if a:\n    pass\n"),
            ("gpu = !nvidia-smi\nlen?\n??len", "gpu = []\npass\npass\n"),
            (
                "files = !ls \"a b\"",
                "files = get_ipython().system(\"ls \\\"a b\\\"\")\n",
            ),
            ("x = %time f(1)", "x = f(1)\n"),
            ("pip install x", "pass\n"),
            ("  a = 1\n  if a:\n      b = 2", "a = 1\nif a:\n    b = 2\n"),
            (">>> for a in b:\n...     f(a)", "for a in b:\n    f(a)\n"),
        ];
        for (cell, python) in rows {
            assert_eq!(to_python(cell).code, python);
        }
    }

    #[test]
    fn python_that_looks_like_a_command_is_left_alone() {
        let cells = [
            "x = (7\n% 2)\n",
            "s = '''\n!not a command\nreally?\n'''\n",
            "ok = (a\n!= b)\n",
            "x = 7 \\\n% 2\n",
            "time = 3\n",
            "time += 3\n",
            "run(1)\n",
            "x = 1  # why?\n",
        ];
        for cell in cells {
            assert_eq!(to_python(cell).code, cell);
        }
    }
}
