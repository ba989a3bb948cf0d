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
    expr::{Expr, Step},
    literal::{NOT_A_VALUE, value_of},
    pretty::pretty,
    python,
    scanner::{Parsed, Reader, SyntaxError},
    statement::{Answer, Form, Raised, Statement},
};
use std::collections::BTreeSet;

const PROMPT: &str = ">>>";
/// Starts each further line of a statement.
const CONTINUATION: &str = "... ";
/// How much of a line an error quotes.
const QUOTED_CHARS: usize = 60;
/// Python's keywords that the common notation could take for a name, as in `not(x)` or `pass`.
const KEYWORDS: [&str; 7] = ["assert", "await", "del", "not", "pass", "raise", "return"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    pub statements: Vec<Statement>,
    /// The answer to each statement, or `None` where the text does not give it.
    pub answers: Vec<Option<Answer>>,
}

/// Parses a session, with or without prompts. An error ends by quoting the line that is to blame,
/// as in ``expected `>>>`, in `f(2)` ``.
pub fn parse_session(written: &str) -> Result<Session, String> {
    let mut text = String::new();
    let mut joints = BTreeSet::new();
    for line in written.lines() {
        match continued(line) {
            Some(rest) => {
                joints.insert(text.len().saturating_sub(1));
                text += rest;
            }
            None => text += line,
        }
        text.push('\n');
    }
    let mut reader = Reader::new(&text);
    skip_blanks_and_comments(&mut reader);
    let session_reader = SessionReader {
        has_prompts: reader.is_at(PROMPT),
        reader,
        joints,
    };
    session_reader
        .session()
        .map_err(|error| describe(&error, &text))
}

/// Returns what follows the `...` of a line that continues a statement.
fn continued(line: &str) -> Option<&str> {
    match line.trim_start() {
        "..." => Some(""),
        line => line.strip_prefix(CONTINUATION),
    }
}

fn describe(error: &SyntaxError, text: &str) -> String {
    let lines_before = text[..error.offset].matches('\n').count();
    let line = text.lines().nth(lines_before).unwrap_or("");
    let quoted: String = line.trim().chars().take(QUOTED_CHARS).collect();
    format!("{}, in `{quoted}`", error.message)
}

struct SessionReader<'a> {
    reader: Reader<'a>,
    /// Without prompts, every line is a statement or a `raises`. The first line decides for all.
    has_prompts: bool,
    /// The offset of each line break that a `...` followed.
    joints: BTreeSet<usize>,
}

impl SessionReader<'_> {
    fn session(mut self) -> Parsed<Session> {
        let mut session = Session::default();
        while !self.reader.rest().is_empty() {
            if self.has_prompts && !self.reader.eat(PROMPT) {
                return self.reader.fail("expected `>>>`");
            }
            let statement = self.statement()?;
            skip_blanks_and_comments(&mut self.reader);
            session.answers.push(self.answer(&statement)?);
            session.statements.push(statement);
        }
        Ok(session)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        self.reader.skip_spaces();
        if let Some(statement) = self.common_statement()? {
            return Ok(statement);
        }
        let start = self.reader.clone();
        self.reader.take(python::logical_line(self.reader.rest()));
        while self.joints.contains(&self.reader.offset()) {
            self.reader.take("\n".len());
            self.reader.take(python::logical_line(self.reader.rest()));
        }
        let text = &start.rest()[..self.reader.offset() - start.offset()];
        match python::statement(text) {
            Some(statement) => Ok(statement),
            None => start.fail("this is not Python (a statement's further lines start with `...`)"),
        }
    }

    /// Reads the statement if all of it is in the common notation, and otherwise stays put.
    fn common_statement(&mut self) -> Parsed<Option<Statement>> {
        let mut ahead = self.reader.clone();
        let step = match ahead.step() {
            Ok(step) if is_common(&step) => step,
            Err(error) if ahead.is_too_deep() => return Err(error),
            _ => return Ok(None),
        };
        let length = ahead.offset() - self.reader.offset();
        let rest_of_line = ahead.take_while(|c| c != '\n');
        if !is_blank_or_comment(rest_of_line) || self.joints.contains(&ahead.offset()) {
            return Ok(None);
        }
        Ok(Some(Statement {
            text: self.reader.take(length).trim_end().into(),
            quiet: !matches!(step, Step::Show(_)),
            form: Form::Common(step),
        }))
    }

    /// Reads what stands beneath a statement, if that is its answer.
    fn answer(&mut self, statement: &Statement) -> Parsed<Option<Answer>> {
        let reader = &mut self.reader;
        let answer = if reader.eat("raises ") {
            Answer::Raises(raised(reader)?)
        } else if statement.quiet {
            return Ok(Some(Answer::Quiet));
        } else if !self.has_prompts || reader.rest().is_empty() || reader.is_at(PROMPT) {
            return Ok(None);
        } else {
            match value_of(reader.expr()?) {
                Some(value) => Answer::Value(value),
                None => return reader.fail(NOT_A_VALUE),
            }
        };
        if !is_blank_or_comment(reader.take_while(|c| c != '\n')) {
            return reader.fail("expected one value: text needs quotes, and an exception `raises`");
        }
        skip_blanks_and_comments(reader);
        Ok(Some(answer))
    }
}

fn is_common(step: &Step) -> bool {
    // `area(width=2)` is written like a record, but a call is what has a result to show.
    if let Step::Show(Expr::Record(name, _)) | Step::Quiet(Expr::Record(name, _)) = step
        && !name.starts_with(char::is_uppercase)
    {
        return false;
    }
    step.walk().into_iter().all(|expr| match expr {
        Expr::Bytes(_) | Expr::Ellipsis | Expr::Object(_) | Expr::Tagged(..) => false,
        _ => !expr.name().is_some_and(|name| KEYWORDS.contains(&name)),
    })
}

/// Reads `ValueError` or `ValueError: its message`, after the `raises`.
fn raised(reader: &mut Reader) -> Parsed<Raised> {
    let class = reader.name()?;
    if reader.is_at("(") {
        return reader.fail("write the message after a colon, as in `raises ValueError: too big`");
    }
    let mut message = None;
    if reader.eat(":") {
        message = Some(reader.take_while(|c| c != '\n').trim().to_string());
    }
    Ok(Raised { class, message })
}

fn is_blank_or_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty() || text.starts_with('#')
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
            Some(Answer::Raises(Raised { class, message })) => match message {
                Some(message) => text += &format!("raises {class}: {message}\n"),
                None => text += &format!("raises {class}\n"),
            },
            Some(Answer::Quiet) | None => {}
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{parse_session, write_session};

    #[test]
    fn a_session_is_written_back_without_its_comments() {
        let kept = ">>> a = f()\n>>> g(a)\n7\n>>> g(0)\nraises ValueError: no # of items\n\
            >>> for n in a:\n...     g(n)\n>>> g(1) + 1\n>>> g(2)\nraises KeyError\n";
        let commented = kept
            .replace("7\n", "7  # why\n")
            .replace("1\n", "1  # so\n");
        let session = parse_session(&commented).unwrap();
        assert_eq!(write_session(&session.statements, &session.answers), kept);
    }

    #[test]
    fn without_prompts_every_line_is_a_statement() {
        assert_eq!(parse_session("f(1)\n7\n").unwrap().answers, [None, None]);
    }

    fn is_common(text: &str) -> bool {
        let session = parse_session(text).unwrap();
        assert_eq!(session.statements.len(), 1, "{text}");
        session.statements[0].step().is_some()
    }

    #[test]
    fn what_every_language_has_is_told_from_what_only_python_has() {
        for text in ["p.x = f(P(x=1))[1:]", "f([1,\n2])", "P(x=1)", "A.f(-1);"] {
            assert!(is_common(text), "{text}");
        }
        for text in ["a + b", "f(x=1)", "f(1, x=2)", "not(a)", "f(1)\n... g(2)"] {
            assert!(!is_common(text), "{text}");
        }
    }

    #[test]
    fn an_error_quotes_its_line() {
        let error = parse_session(">>> f(1)\n1\nf(2)\n").unwrap_err();
        assert_eq!(error, "expected `>>>`, in `f(2)`");
        let error = parse_session("f(1)\nfor n in a:\n    f(n)\n").unwrap_err();
        assert!(error.ends_with("in `for n in a:`"), "{error}");
    }
}
