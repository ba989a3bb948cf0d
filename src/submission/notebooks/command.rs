//! The lines of a cell that are IPython's and not Python's: `!ls`, `%time f()`, `len?`, `pip list`.

use crate::model::text::{captures, is_match};

/// How the Python for a command starts: with IPython's shell object.
pub const GET_IPYTHON: &str = "get_ipython().";

/// The magics that IPython accepts even without their `%`, in a cell of one line.
const AUTOMAGICS: &str = "pip conda mamba uv ls ll dir cd pwd cat mkdir rm rmdir cp mv clear cls \
    env who whos history reset run time timeit matplotlib load_ext precision config lsmagic";
/// The shell commands that are run, since later cells may need their files. The others install,
/// download or only show things.
const FILE_COMMANDS: &str = "mkdir cp mv rm touch echo printf cat ls pwd unzip tar";

/// Matches `!argument` or `%magic argument`, perhaps after `names = `.
const MARKED_COMMAND: &str = r"^([\w.,\[\] ]+=\s*)?(?:!|%+(\w*))\s*(.*)$";
/// Matches a request for help: `?name`, `name?` or `name??`.
const HELP: &str = r"^(\?.*|[\w.*]+\?\??\s*)$";

#[derive(Default)]
pub struct IpythonCommand<'a> {
    /// The `names = ` before the command; empty if its result is not kept.
    pub target: &'a str,
    /// The magic's name; empty for a shell command or a request for help.
    magic: &'a str,
    argument: &'a str,
}

impl<'a> IpythonCommand<'a> {
    /// Parses a line that a `!`, `%` or `?` marks as a command. Returns `None` for any other line.
    pub fn marked(line: &'a str) -> Option<Self> {
        // Most lines have no such mark, and a pattern is compiled only on its first use.
        if line.contains(['%', '!'])
            && let Some(&[_, target, magic, argument]) = captures(MARKED_COMMAND, line).as_deref()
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

    /// Parses a magic that is written without its `%`, such as `pip list`. Returns `None` for any
    /// other line.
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

    /// Translates the command to Python. Returns `None` for a command that is left out, since it
    /// does nothing for the program's result.
    pub fn as_python(&self) -> Option<String> {
        match self.magic {
            "time" if !self.argument.is_empty() => Some(self.argument.into()),
            magic @ ("run" | "cd") => {
                let argument = quoted(self.argument);
                Some(format!(
                    "{GET_IPYTHON}run_line_magic('{magic}', {argument})"
                ))
            }
            _ => self.as_shell_call(),
        }
    }

    /// Translates one of `FILE_COMMANDS`, if it is on a single line. Returns `None` otherwise.
    fn as_shell_call(&self) -> Option<String> {
        let shell_line = match self.magic {
            "" => self.argument.to_string(),
            magic => format!("{magic} {}", self.argument),
        };
        let goes_on_below = self.argument.ends_with('\\');
        if goes_on_below || !is_one_of(FILE_COMMANDS, first_word(&shell_line)) {
            return None;
        }
        Some(format!("{GET_IPYTHON}system({})", quoted(&shell_line)))
    }

    /// Returns the Python that replaces a command that is left out. An assignment gets `[]`, since
    /// a shell command's result is a list.
    pub fn placeholder(&self) -> &'static str {
        if self.target.is_empty() { "pass" } else { "[]" }
    }
}

/// Whether `rest`, the line after its first word, shows that the line is Python, as in `time = 3`,
/// `time += 3` and `run (x)`.
fn continues_as_python(rest: &str) -> bool {
    rest.starts_with(['=', '(', ',', ':', '[']) || first_word(rest).ends_with('=')
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or("")
}

fn is_one_of(spaced_words: &str, word: &str) -> bool {
    spaced_words.split_whitespace().any(|listed| listed == word)
}

/// Writes the text as a Python string literal. A JSON string is one.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
