//! One cell of a notebook as plain Python, line for line, by IPython's own rules.

use crate::model::text::captures;
use crate::syntax::python::is_unfinished;

/// IPython takes these for commands even without their `%`, in a cell of one line.
const AUTOMAGICS: &str = "pip conda mamba uv ls ll dir cd pwd cat mkdir rm rmdir cp mv clear cls env \
    who whos history reset run time timeit matplotlib load_ext precision config lsmagic";
/// The shell commands that are run, since later cells may need their files. The others install,
/// download or only show things.
const FILE_COMMANDS: &str = "mkdir cp mv rm touch echo printf cat ls pwd unzip tar";
/// How a command starts, once it is Python.
pub const SHELL: &str = "get_ipython().";
/// Telling a command from the middle of a string means parsing, which a huge cell could make slow.
const MAX_PARSED_BYTES: usize = 1 << 20;

pub struct Cell {
    pub code: String,
    /// Whether a command was left out.
    pub had_magics: bool,
}

pub fn to_python(source: &str) -> Cell {
    let lines = without_margin(source);
    let is_one_line = lines.iter().filter(|line| !line.trim().is_empty()).count() == 1;
    let mut cell = Cell {
        code: String::new(),
        had_magics: false,
    };
    // The code from here on has not yet been seen to end between two statements.
    let mut unchecked = 0;
    let mut parsed_bytes = 0;
    let mut lines = lines.into_iter();
    while let Some(line) = lines.next() {
        let content = line.trim_start();
        let indent = &line[..line.len() - content.len()];
        let command = as_command(content, is_one_line).filter(|_| {
            parsed_bytes += cell.code.len() - unchecked;
            parsed_bytes <= MAX_PARSED_BYTES && !is_unfinished(&cell.code[unchecked..])
        });
        let Some(command) = command else {
            cell.code += &format!("{line}\n");
            continue;
        };
        let python = command.as_python();
        cell.had_magics |= python.is_none();
        let stand_in = if command.target.is_empty() {
            "pass"
        } else {
            "[]"
        };
        unchecked = cell.code.len();
        cell.code += &format!(
            "{indent}{}{}\n",
            command.target,
            python.as_deref().unwrap_or(stand_in)
        );
        let mut last = line;
        while python.is_none() && last.ends_with('\\') {
            last = lines.next().unwrap_or("");
            cell.code.push('\n');
        }
    }
    cell
}

/// IPython drops the first line's indentation from every line, and the prompts of a pasted session.
fn without_margin(source: &str) -> Vec<&str> {
    let first = source
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or("");
    let margin = &first[..first.len() - first.trim_start().len()];
    let has_prompts = first.trim_start().starts_with(">>> ");
    let mut lines = Vec::new();
    for line in source.lines() {
        let line = line.strip_prefix(margin).unwrap_or(line);
        let prompts = [">>> ", "... ", ">>>", "..."]
            .into_iter()
            .filter(|_| has_prompts);
        let after_prompt = prompts
            .filter_map(|prompt| line.strip_prefix(prompt))
            .next();
        lines.push(after_prompt.unwrap_or(line));
    }
    lines
}

/// A line that is IPython's and not Python's.
struct Command<'a> {
    /// The `names = ` before it, if its result is kept.
    target: &'a str,
    /// The magic's name; empty for a shell command or a request for help.
    magic: &'a str,
    argument: &'a str,
}

fn as_command(line: &str, is_alone: bool) -> Option<Command<'_>> {
    if line.contains(['%', '!'])
        && let Some(parts) = captures(r"^([\w.,\[\] ]+=\s*)?(?:!|%+(\w*))\s*(.*)$", line)
    {
        return Some(Command {
            target: parts[1],
            magic: parts[2],
            argument: parts[3],
        });
    }
    if line.contains('?') && captures(r"^(\?.*|[\w.*]+\?\??\s*)$", line).is_some() {
        return Some(Command {
            target: "",
            magic: "",
            argument: "",
        });
    }
    let (word, rest) = line
        .trim_end()
        .split_once(' ')
        .unwrap_or((line.trim_end(), ""));
    let argument = rest.trim_start();
    // `time = 3` and `run (x)` are Python.
    let is_python = argument.starts_with(['=', '(', ',', ':', '['])
        || argument
            .split(' ')
            .next()
            .is_some_and(|first| first.ends_with('='));
    let is_automagic = is_alone && AUTOMAGICS.split_whitespace().any(|name| name == word);
    (is_automagic && !is_python).then_some(Command {
        target: "",
        magic: word,
        argument,
    })
}

impl Command<'_> {
    /// `None` for a command that is left out, since it does nothing for the program's result.
    fn as_python(&self) -> Option<String> {
        let Command {
            magic, argument, ..
        } = *self;
        let shell_line = if magic.is_empty() {
            argument.into()
        } else {
            format!("{magic} {argument}")
        };
        let program = shell_line.split(' ').next().unwrap_or("");
        match magic {
            "time" if !argument.is_empty() => Some(argument.into()),
            "run" | "cd" => Some(format!(
                "{SHELL}run_line_magic('{magic}', {})",
                quoted(argument)
            )),
            _ if FILE_COMMANDS.split(' ').any(|name| name == program)
                && !argument.ends_with('\\') =>
            {
                Some(format!("{SHELL}system({})", quoted(&shell_line)))
            }
            _ => None,
        }
    }
}

/// A JSON string is a Python string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A notebook's code as the first release converted it, which left every command out. The
/// fingerprints of its goldens cover that text.
pub fn without_commands(code: &str) -> String {
    let mut earlier = String::new();
    for line in code.lines() {
        earlier += &match line.split_once(SHELL) {
            Some((_, "end_capture()")) => "\n".into(),
            Some((indent, _)) if indent.trim().is_empty() => format!("{indent}pass\n"),
            _ => format!("{line}\n"),
        };
    }
    earlier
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
