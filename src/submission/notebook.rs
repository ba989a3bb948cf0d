//! A Jupyter notebook as a script: its code cells in order. Saved outputs are never read.

use super::ipython::{self, SHELL};
use crate::model::{Files, is_inside};
use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Option<Lines>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Split(Vec<String>),
}

#[derive(Default)]
pub struct Script {
    pub text: String,
    /// The line at which each code cell starts.
    pub cells: Vec<usize>,
    /// The files of `%%writefile` cells.
    pub written: Files,
    pub had_magics: bool,
}

impl Script {
    /// Whether it does nothing itself, but perhaps run a file.
    pub fn is_empty(&self) -> bool {
        self.text.lines().map(str::trim).all(|line| {
            ["", "pass"].contains(&line) || line.starts_with('#') || line.starts_with(SHELL)
        })
    }
}

pub fn convert(json: &str) -> Result<Script, String> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let (mut script, mut line) = (Script::default(), 1);
    for cell in notebook
        .cells
        .into_iter()
        .filter(|cell| cell.cell_type == "code")
    {
        let source = match cell.source {
            Some(Lines::Joined(text)) => text,
            Some(Lines::Split(lines)) => lines.concat(),
            None => String::new(),
        };
        script.cells.push(line);
        let code = script.code_of(&source.replace("\r\n", "\n"));
        line += code.matches('\n').count();
        script.text += &code;
    }
    Ok(script)
}

impl Script {
    /// The cell as Python, with one more line after it.
    fn code_of(&mut self, cell: &str) -> String {
        let Some(magic) = cell.trim_start().strip_prefix("%%") else {
            return self.python(cell) + "\n";
        };
        let (first, body) = magic.split_once('\n').unwrap_or((magic, ""));
        let words: Vec<&str> = first
            .split_whitespace()
            .map(|word| word.trim_matches(['"', '\'']))
            .collect();
        match words[..] {
            ["writefile" | "file", ref options @ .., name] => {
                self.write(name.trim_start_matches("./"), body, !options.is_empty());
                "\n".into()
            }
            ["capture", ..] if !body.trim_start().starts_with("%%capture") => {
                let mut code = self.code_of(body);
                code.pop();
                format!("{SHELL}start_capture()\n{code}{SHELL}end_capture()\n")
            }
            ["time" | "timeit" | "prun" | "python" | "python3", ..] => {
                self.had_magics = true;
                format!("pass\n{}\n", self.python(body))
            }
            _ => {
                self.had_magics = true;
                "\n".into()
            }
        }
    }

    fn python(&mut self, source: &str) -> String {
        let cell = ipython::to_python(source);
        self.had_magics |= cell.had_magics;
        cell.code
    }

    fn write(&mut self, name: &str, body: &str, appends: bool) {
        // Colab's working directory.
        let name = name.trim_start_matches("/content/");
        if !is_inside(name) || name.starts_with(".o") {
            self.had_magics = true;
            return;
        }
        let earlier = self
            .written
            .get(name)
            .filter(|_| appends)
            .cloned()
            .unwrap_or_default();
        let text = format!(
            "{}{}\n",
            earlier.text(),
            body.strip_suffix('\n').unwrap_or(body)
        );
        self.written.insert(name.into(), text.into());
    }
}
