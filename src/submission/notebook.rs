//! A Jupyter notebook as a script: its code cells in order. Saved outputs are never read.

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
    pub fn is_empty(&self) -> bool {
        self.text
            .lines()
            .map(str::trim)
            .all(|line| line.is_empty() || line == "pass" || line.starts_with('#'))
    }
}

pub fn convert(json: &str) -> Result<Script, String> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let (mut script, mut line) = (Script::default(), 1);
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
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
    fn code_of(&mut self, cell: &str) -> String {
        if let Some(magic) = cell.trim_start().strip_prefix("%%") {
            let (first, body) = magic.split_once('\n').unwrap_or((magic, ""));
            let words: Vec<&str> =
                first.split_whitespace().map(|word| word.trim_matches(['"', '\''])).collect();
            match words[..] {
                ["writefile" | "file", ref options @ .., name]
                    if is_inside(name.trim_start_matches("./")) && !name.starts_with(".o") =>
                {
                    let name = name.trim_start_matches("./");
                    let earlier = self
                        .written
                        .get(name)
                        .filter(|_| !options.is_empty())
                        .map(|data| data.text())
                        .unwrap_or_default();
                    self.written.insert(
                        name.into(),
                        format!("{earlier}{}\n", body.strip_suffix('\n').unwrap_or(body)).into(),
                    );
                    return "\n".into();
                }
                ["time" | "timeit" | "capture" | "prun" | "python" | "python3", ..] => {}
                _ => {
                    self.had_magics = true;
                    return "\n".into();
                }
            }
        }
        let (mut code, mut scanner) = (String::new(), Scanner::default());
        for line in cell.lines() {
            let content = line.trim_start();
            let indent = &line[..line.len() - content.len()];
            if scanner.is_between_statements() && content.starts_with(['%', '!']) {
                self.had_magics = true;
                code += &format!(
                    "{indent}{}\n",
                    content.strip_prefix("%time ").map_or("pass", str::trim_start)
                );
            } else {
                scanner.read(line);
                code += &format!("{line}\n");
            }
        }
        code + "\n"
    }
}

/// Knows enough Python to tell a magic from a `%` or `!=` that continues a statement or a string.
#[derive(Default)]
struct Scanner {
    brackets: usize,
    quote: Option<&'static str>,
    continued: bool,
}

impl Scanner {
    fn is_between_statements(&self) -> bool {
        self.brackets == 0 && self.quote.is_none() && !self.continued
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        while let Some(&byte) = rest.first() {
            let opens = ["\"\"\"", "'''", "\"", "'"]
                .into_iter()
                .find(|quote| rest.starts_with(quote.as_bytes()));
            let mut step = 1;
            match (self.quote, byte) {
                (Some(_), b'\\') => step = 2,
                (Some(quote), _) if rest.starts_with(quote.as_bytes()) => {
                    (self.quote, step) = (None, quote.len())
                }
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, _) => (self.quote, step) = (opens, opens.map_or(1, str::len)),
            }
            rest = rest.get(step..).unwrap_or_default();
        }
        self.continued = rest.is_empty() && line.ends_with('\\');
        self.quote = self.quote.filter(|quote| quote.len() == 3 || self.continued);
    }
}
