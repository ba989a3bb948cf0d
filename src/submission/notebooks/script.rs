//! A Jupyter notebook as a script: its code cells in order. Saved outputs are never read.

use super::{cell::to_python, command::GET_IPYTHON};
use crate::model::{Files, is_inside};
use serde::Deserialize;

const COLAB_WORKING_DIRECTORY: &str = "/content/";
/// A prefix that no written file's name may have, since a build puts its own files in `.out`.
const RESERVED_PREFIX: &str = ".o";

/// The little of an `.ipynb` file's JSON that is needed.
#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    source: Option<CellSource>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Joined(String),
    Split(Vec<String>),
}

#[derive(Default)]
pub struct NotebookScript {
    pub text: String,
    /// The line of `text`, counted from 1, at which each code cell starts.
    pub cells: Vec<usize>,
    /// The files of `%%writefile` cells.
    pub written: Files,
    /// Whether any command of IPython's was left out.
    pub had_magics: bool,
}

impl NotebookScript {
    /// Converts a notebook's JSON into a script. An error says why the text is no notebook.
    pub fn convert(json: &str) -> Result<NotebookScript, String> {
        let notebook: Notebook = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let mut script = NotebookScript::default();
        let mut line = 1;
        for cell in notebook.cells {
            if cell.cell_type != "code" {
                continue;
            }
            let source = match cell.source {
                Some(CellSource::Joined(text)) => text,
                Some(CellSource::Split(lines)) => lines.concat(),
                None => String::new(),
            };
            let code = script.code_of(&source.replace("\r\n", "\n"));
            script.cells.push(line);
            script.text += &code;
            line += code.matches('\n').count();
        }
        Ok(script)
    }

    /// Whether the script has only comments, `pass` and commands, such as a `%run` of another file.
    pub fn does_nothing_itself(&self) -> bool {
        self.text.lines().map(str::trim).all(|line| {
            line.is_empty()
                || line == "pass"
                || line.starts_with('#')
                || line.starts_with(GET_IPYTHON)
        })
    }

    /// Converts a cell to Python, and acts on its `%%magic` if it has one. The code ends with one
    /// extra line, which parts it from the next cell.
    fn code_of(&mut self, cell: &str) -> String {
        let Some(magic) = cell.trim_start().strip_prefix("%%") else {
            return self.python_of(cell) + "\n";
        };
        let (first_line, body) = magic.split_once('\n').unwrap_or((magic, ""));
        let words: Vec<&str> = first_line
            .split_whitespace()
            .map(|word| word.trim_matches(['"', '\'']))
            .collect();
        match words[..] {
            ["writefile" | "file", ref options @ .., name] => {
                self.write_file(name, options, body);
                "\n".into()
            }
            ["capture", ..] if !body.trim_start().starts_with("%%capture") => self.captured(body),
            // These only measure the cell, or say that it is Python.
            ["time" | "timeit" | "prun" | "python" | "python3", ..] => {
                self.had_magics = true;
                format!("pass\n{}\n", self.python_of(body))
            }
            _ => {
                self.had_magics = true;
                "\n".into()
            }
        }
    }

    /// Converts the lines of a cell, and records whether a command was left out.
    fn python_of(&mut self, source: &str) -> String {
        let cell = to_python(source);
        self.had_magics |= cell.had_magics;
        cell.code
    }

    /// Converts the body of a `%%capture` cell, between calls that start and end the capture. The
    /// first call takes the line of `%%capture` and the second the extra line, so no line moves.
    fn captured(&mut self, body: &str) -> String {
        let mut code = self.code_of(body);
        code.pop();
        format!("{GET_IPYTHON}start_capture()\n{code}{GET_IPYTHON}end_capture()\n")
    }

    /// Records the file of a `%%writefile` cell in `written`. A name that is reserved, or that
    /// leads out of the working directory, counts as a command left out.
    fn write_file(&mut self, name: &str, options: &[&str], body: &str) {
        let name = name
            .trim_start_matches("./")
            .trim_start_matches(COLAB_WORKING_DIRECTORY);
        if !is_inside(name) || name.starts_with(RESERVED_PREFIX) {
            self.had_magics = true;
            return;
        }
        let mut text = String::new();
        // The only option of `%%writefile` is `--append`, or `-a`.
        if !options.is_empty()
            && let Some(earlier) = self.written.get(name)
        {
            text += &earlier.text();
        }
        text += body.strip_suffix('\n').unwrap_or(body);
        text.push('\n');
        self.written.insert(name.into(), text.into());
    }
}

#[cfg(test)]
mod tests {
    use super::NotebookScript;
    use serde_json::json;

    fn script_of(cells: [&str; 2]) -> NotebookScript {
        let cells = cells.map(|source| json!({"cell_type": "code", "source": source}));
        NotebookScript::convert(&json!({"cells": cells}).to_string()).unwrap()
    }

    #[test]
    fn a_timed_cell_runs_and_keeps_its_line_numbers() {
        let script = script_of(["%%time\na = 1", "b = 2"]);
        assert_eq!(script.text, "pass\na = 1\n\nb = 2\n\n");
        assert_eq!(script.cells, [1, 4]);
    }

    #[test]
    fn a_written_file_can_be_added_to() {
        let script = script_of(["%%writefile a.py\nx = 1", "%%writefile -a a.py\ny = 2"]);
        assert_eq!(script.written["a.py"].text(), "x = 1\ny = 2\n");
        assert!(script.does_nothing_itself());
    }
}
