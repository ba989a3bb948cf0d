//! Calls and their answers, read and written as an interactive Python session:
//!
//! ```text
//! >>> account = Account(10)
//! >>> account.withdraw(3)
//! 7
//! >>> account.withdraw(99)
//! raises ValueError
//! ```
//!
//! An author who leaves the answers to `bless` may write bare statements, without the `>>>`.

use super::{
    notation::{Reader, Statement, SyntaxError},
    pretty::pretty,
    value::Value,
};

const PROMPT: &str = ">>>";
/// Starts each further line of a statement.
const CONTINUATION: &str = "... ";
/// How much of a line an error quotes.
const QUOTED_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The statement ran, and its result does not count.
    Quiet,
    /// The statement gave this result.
    Value(Value),
    /// The statement raised an exception of this class.
    Raises(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    pub statements: Vec<Statement>,
    /// The answer to each statement, or `None` where the text does not give it.
    pub answers: Vec<Option<Answer>>,
}

/// How a session is written. Its first statement decides for all.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// One statement a line, and no results.
    Bare,
    /// `>>>` before each statement, and its result beneath.
    Prompted,
}

/// Parses a session, with or without prompts. An error ends by quoting the line that is to blame,
/// as in ``expected `>>>`, in `f(2)` ``.
pub fn parse_session(text: &str) -> Result<Session, String> {
    let text = without_continuations(text);
    read_session(&mut Reader::new(&text)).map_err(|error| describe(&error, &text))
}

fn without_continuations(text: &str) -> String {
    let lines: Vec<&str> = text
        .lines()
        .map(|line| line.trim_start().strip_prefix(CONTINUATION).unwrap_or(line))
        .collect();
    lines.join("\n")
}

fn describe(error: &SyntaxError, text: &str) -> String {
    let lines_before = text[..error.offset].matches('\n').count();
    let line = text.lines().nth(lines_before).unwrap_or("");
    let quoted: String = line.trim().chars().take(QUOTED_CHARS).collect();
    format!("{}, in `{quoted}`", error.message)
}

fn read_session(reader: &mut Reader) -> Result<Session, SyntaxError> {
    skip_blanks_and_comments(reader);
    let style = if reader.rest().starts_with(PROMPT) {
        Style::Prompted
    } else {
        Style::Bare
    };
    let mut session = Session::default();
    while !reader.rest().is_empty() {
        if style == Style::Prompted && !reader.eat(PROMPT) {
            return reader.fail("expected `>>>`");
        }
        let statement = reader.statement()?;
        end_line(reader)?;
        let answer = read_answer(reader, &statement, style)?;
        session.statements.push(statement);
        session.answers.push(answer);
    }
    Ok(session)
}

/// Reads what stands beneath a statement, if that is its answer.
fn read_answer(
    reader: &mut Reader,
    statement: &Statement,
    style: Style,
) -> Result<Option<Answer>, SyntaxError> {
    if reader.eat("raises ") {
        let class = reader.name()?;
        if reader.eat("(") || reader.eat(":") {
            return reader.fail("`raises` takes only the class; messages are not compared");
        }
        end_line(reader)?;
        return Ok(Some(Answer::Raises(class)));
    }
    if statement.quiet {
        return Ok(Some(Answer::Quiet));
    }
    let rest = reader.rest();
    if style == Style::Bare || rest.is_empty() || rest.starts_with(PROMPT) {
        return Ok(None);
    }
    let value = reader.value()?;
    end_line(reader)?;
    Ok(Some(Answer::Value(value)))
}

/// Moves on to the next line that says something. Only a comment may be left on this one.
fn end_line(reader: &mut Reader) -> Result<(), SyntaxError> {
    skip_spaces(reader);
    let rest = reader.rest();
    if !rest.is_empty() && !rest.starts_with(['\n', '#']) {
        let message = "expected the end of the line: write one call a line, without operators";
        return reader.fail(message);
    }
    skip_blanks_and_comments(reader);
    Ok(())
}

fn skip_spaces(reader: &mut Reader) {
    // `eat` skips spaces before it looks for its text.
    reader.eat("");
}

fn skip_blanks_and_comments(reader: &mut Reader) {
    reader.take_while(char::is_whitespace);
    while reader.eat("#") {
        reader.take_while(|c| c != '\n');
        reader.take_while(char::is_whitespace);
    }
}

/// Writes the statements after `>>>` prompts, each with its answer beneath. There may be fewer
/// answers than statements.
pub fn write_session(statements: &[Statement], answers: &[Option<Answer>]) -> String {
    let line_break = format!("\n{CONTINUATION}");
    let mut text = String::new();
    for (index, statement) in statements.iter().enumerate() {
        text += &format!("{PROMPT} {}\n", statement.text.replace('\n', &line_break));
        match answers.get(index).and_then(Option::as_ref) {
            Some(Answer::Value(value)) => text += &format!("{}\n", pretty(value)),
            Some(Answer::Raises(class)) => text += &format!("raises {class}\n"),
            Some(Answer::Quiet) | None => {}
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{Answer, Value, parse_session};

    #[test]
    fn each_statement_takes_the_answer_beneath_it() {
        let text = ">>> a = f()\n>>> g(a)\n7  # why\n>>> g(0)\nraises ValueError\n>>> g(1)\n";
        let expected = [
            Some(Answer::Quiet),
            Some(Answer::Value(Value::Int("7".into()))),
            Some(Answer::Raises("ValueError".into())),
            None,
        ];
        assert_eq!(parse_session(text).unwrap().answers, expected);
    }

    #[test]
    fn without_prompts_every_line_is_a_statement() {
        assert_eq!(parse_session("f(1)\n7\n").unwrap().answers, [None, None]);
    }

    #[test]
    fn an_error_quotes_its_line() {
        let error = parse_session(">>> f(1)\n1\nf(2)\n").unwrap_err();
        assert_eq!(error, "expected `>>>`, in `f(2)`");
    }
}
