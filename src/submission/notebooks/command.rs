//! The lines of a cell that are IPython's and not Python's: `!ls`, `%time f()`, `len?`, `pip list`.

use crate::model::text::{captures, is_match};

/// How a command starts, once it is Python.
pub const SHELL: &str = "get_ipython().";

/// IPython takes these for commands even without their `%`, in a cell of one line.
const AUTOMAGICS: &str = "pip conda mamba uv ls ll dir cd pwd cat mkdir rm rmdir cp mv clear cls \
    env who whos history reset run time timeit matplotlib load_ext precision config lsmagic";
/// The shell commands that are run, since later cells may need their files. The others install,
/// download or only show things.
const FILE_COMMANDS: &str = "mkdir cp mv rm touch echo printf cat ls pwd unzip tar";

/// `!argument` or `%magic argument`, perhaps after `names = `.
const ESCAPED: &str = r"^([\w.,\[\] ]+=\s*)?(?:!|%+(\w*))\s*(.*)$";
/// `?name`, `name?` or `name??`.
const HELP: &str = r"^(\?.*|[\w.*]+\?\??\s*)$";

#[derive(Default)]
pub struct IpythonCommand<'a> {
    /// The `names = ` before it, if its result is kept.
    pub target: &'a str,
    /// The magic's name; empty for a shell command or a request for help.
    magic: &'a str,
    argument: &'a str,
}

impl<'a> IpythonCommand<'a> {
    /// A line that a `!`, `%` or `?` marks as a command.
    pub fn marked(line: &'a str) -> Option<Self> {
        // Most lines have none of them, and a pattern is compiled only on its first use.
        if line.contains(['%', '!'])
            && let Some(&[_, target, magic, argument]) = captures(ESCAPED, line).as_deref()
        {
            return Some(IpythonCommand {
                target,
                magic,
                argument,
            });
        }
        if line.contains('?') && is_match(HELP, line) {
            return Some(IpythonCommand::default());
        }
        None
    }

    /// A magic that is written without its `%`.
    pub fn unmarked(line: &'a str) -> Option<Self> {
        let line = line.trim_end();
        let (magic, rest) = line.split_once(' ').unwrap_or((line, ""));
        let argument = rest.trim_start();
        if !is_one_of(AUTOMAGICS, magic) || continues_as_python(argument) {
            return None;
        }
        Some(IpythonCommand {
            target: "",
            magic,
            argument,
        })
    }

    /// `None` for a command that is left out, since it does nothing for the program's result.
    pub fn as_python(&self) -> Option<String> {
        match self.magic {
            "time" if !self.argument.is_empty() => Some(self.argument.into()),
            magic @ ("run" | "cd") => {
                let argument = quoted(self.argument);
                Some(format!("{SHELL}run_line_magic('{magic}', {argument})"))
            }
            _ => self.as_shell_call(),
        }
    }

    fn as_shell_call(&self) -> Option<String> {
        let shell_line = match self.magic {
            "" => self.argument.to_string(),
            magic => format!("{magic} {}", self.argument),
        };
        let goes_on_below = self.argument.ends_with('\\');
        if goes_on_below || !is_one_of(FILE_COMMANDS, first_word(&shell_line)) {
            return None;
        }
        Some(format!("{SHELL}system({})", quoted(&shell_line)))
    }

    /// The Python that takes its place if it is left out. A shell command's result is a list.
    pub fn placeholder(&self) -> &'static str {
        if self.target.is_empty() { "pass" } else { "[]" }
    }
}

/// What follows the first word in `time = 3`, `time += 3` and `run (x)`.
fn continues_as_python(rest: &str) -> bool {
    rest.starts_with(['=', '(', ',', ':', '[']) || first_word(rest).ends_with('=')
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or("")
}

fn is_one_of(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// A JSON string is a Python string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
