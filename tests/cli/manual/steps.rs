//! Reads a page of the manual as the steps that its reader would take.
//!
//! Each fenced block has to be one of these, so that none goes untested by accident:
//!
//! - After the line ``File `PATH`:``, or ``Arquivo `PATH`:``, it is the text of that file.
//! - A `sh` block is commands that must succeed. Their output is not shown.
//! - A `console` block is commands after `$ `, each followed by all that it prints, on stdout and
//!   stderr together. A line `...` stands for any number of lines.
//! - After the line `<!-- not run: REASON -->`, it is left alone.

const FENCE: &str = "```";
const NOT_RUN: &str = "<!-- not run: ";
const PROMPT: &str = "$ ";

#[derive(Debug, PartialEq)]
pub enum Step {
    /// Save a file, at a path from the current folder.
    File { path: String, text: String },
    /// Run commands that must all succeed.
    Script(String),
    /// Run one command, which must print these lines.
    Command { line: String, shown: Vec<String> },
}

impl Step {
    pub fn shows_output(&self) -> bool {
        match self {
            Step::Command { shown, .. } => !shown.is_empty(),
            Step::File { .. } | Step::Script(_) => false,
        }
    }
}

struct Block<'a> {
    /// The last line before it that is not blank.
    label: &'a str,
    language: &'a str,
    lines: Vec<&'a str>,
}

/// The steps in order, or what is wrong with a block.
pub fn read(page: &str) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    for block in blocks(page) {
        if block.label.starts_with(NOT_RUN) {
            continue;
        }
        let text = block.lines.join("\n") + "\n";
        if let Some(path) = file_named_by(block.label) {
            steps.push(Step::File { path, text });
        } else if block.language == "sh" {
            steps.push(Step::Script(text));
        } else if block.language == "console" {
            steps.extend(commands(&block.lines)?);
        } else {
            return Err(format!("this is neither run nor marked `not run`:\n{text}"));
        }
    }
    Ok(steps)
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut label = "";
    let mut rest = page.lines();
    while let Some(line) = rest.next() {
        if let Some(language) = line.trim_start().strip_prefix(FENCE) {
            let inside = rest.by_ref().take_while(|line| line.trim() != FENCE);
            blocks.push(Block {
                label,
                language,
                lines: inside.collect(),
            });
        }
        if !line.is_empty() {
            label = line;
        }
    }
    blocks
}

fn file_named_by(label: &str) -> Option<String> {
    let rest = label
        .strip_prefix("File `")
        .or(label.strip_prefix("Arquivo `"))?;
    Some(rest.strip_suffix("`:")?.to_string())
}

fn commands(lines: &[&str]) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    for line in lines {
        if let Some(command) = line.strip_prefix(PROMPT) {
            steps.push(Step::Command {
                line: command.to_string(),
                shown: Vec::new(),
            });
        } else if let Some(Step::Command { shown, .. }) = steps.last_mut() {
            shown.push(line.to_string());
        } else {
            return Err(format!("no command comes before this output: {line}"));
        }
    }
    Ok(steps)
}

#[test]
fn a_block_that_nothing_accounts_for_is_refused() {
    assert!(read("Like this:\n\n```toml\nformat = 1\n```\n").is_err());
}

#[test]
fn a_mark_excuses_only_the_block_right_after_it() {
    let page = "<!-- not run: slow -->\n```sh\nsleep 99\n```\n\n```sh\ntrue\n```\n";
    assert_eq!(read(page), Ok(vec![Step::Script("true\n".into())]));
}
