//! Calls and their answers, read and written as an interactive Python session.

use super::notation::{Expr, Reader, Statement, SyntaxError};
use super::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The statement ran, and its result does not count.
    Quiet,
    Value(Value),
    Raises(String),
}

/// Statements, each with its answer where the text gives one.
pub type Session = (Vec<Statement>, Vec<Option<Answer>>);

/// Reads bare statements, or `>>>` statements with their answers beneath.
pub fn parse_session(text: &str) -> Result<Session, String> {
    let lines = text
        .lines()
        .map(|line| line.trim_start().strip_prefix("... ").unwrap_or(line));
    let text = lines.collect::<Vec<_>>().join("\n");
    read(&mut Reader::new(&text)).map_err(|SyntaxError { offset, message }| {
        let index = text[..offset].matches('\n').count();
        let line: String = text
            .lines()
            .nth(index)
            .unwrap_or("")
            .trim()
            .chars()
            .take(60)
            .collect();
        format!("{message}, in `{line}`")
    })
}

fn read(reader: &mut Reader) -> Result<Session, SyntaxError> {
    let (mut statements, mut answers) = (Vec::new(), Vec::new());
    skip_blank(reader);
    let prompted = reader.rest().starts_with(">>>");
    while !reader.rest().is_empty() {
        if prompted && !reader.eat(">>>") {
            return reader.fail("expected `>>>`");
        }
        let statement = reader.statement()?;
        end_line(reader)?;
        let answered = prompted && !reader.rest().is_empty() && !reader.rest().starts_with(">>>");
        answers.push(if reader.eat("raises ") {
            let class = reader.name()?;
            if reader.eat("(") || reader.eat(":") {
                return reader.fail("`raises` takes only the class; messages are not compared");
            }
            end_line(reader)?;
            Some(Answer::Raises(class))
        } else if statement.quiet {
            Some(Answer::Quiet)
        } else if answered {
            let value = reader.value()?;
            end_line(reader)?;
            Some(Answer::Value(value))
        } else {
            None
        });
        statements.push(statement);
    }
    Ok((statements, answers))
}

fn skip_blank(reader: &mut Reader) {
    reader.take_while(char::is_whitespace);
    while reader.eat("#") {
        reader.take_while(|c| c != '\n');
        reader.take_while(char::is_whitespace);
    }
}

fn end_line(reader: &mut Reader) -> Result<(), SyntaxError> {
    reader.eat("");
    if !reader.rest().is_empty() && !reader.rest().starts_with(['\n', '#']) {
        return reader
            .fail("expected the end of the line: write one call a line, without operators");
    }
    skip_blank(reader);
    Ok(())
}

pub fn write_session(statements: &[Statement], answers: &[Option<Answer>]) -> String {
    let mut text = String::new();
    for (index, statement) in statements.iter().enumerate() {
        text += &format!(">>> {}\n", statement.text.replace('\n', "\n... "));
        match answers.get(index) {
            Some(Some(Answer::Value(value))) => text += &format!("{}\n", pretty(value)),
            Some(Some(Answer::Raises(class))) => text += &format!("raises {class}\n"),
            _ => {}
        }
    }
    text
}

/// Writes a long collection of collections one item a line, so that a diff can point at one.
pub fn pretty(value: &Value) -> String {
    indented(value, 1)
}

fn indented(value: &Value, indent: usize) -> String {
    let flat = value.to_string();
    let nested = |item: &Value| !item.items().is_empty() || matches!(item, Value::Dict(_));
    let items: Vec<String> = match value {
        _ if flat.chars().count() + indent <= 72 => return flat,
        Value::Dict(pairs) if indent == 1 || pairs.iter().any(|(_, item)| nested(item)) => pairs
            .iter()
            .map(|(key, item)| format!("{key}: {item}"))
            .collect(),
        _ if value.items().len() > 1 && value.items().iter().any(nested) => value
            .items()
            .iter()
            .map(|item| indented(item, indent + 1))
            .collect(),
        _ => return flat,
    };
    let (open, close) = (&flat[..1], &flat[flat.len() - 1..]);
    format!(
        "{open}{}{close}",
        items.join(&format!(",\n{}", " ".repeat(indent)))
    )
}

/// An expression and all the expressions inside it.
fn parts(expr: &Expr) -> Vec<&Expr> {
    let inner: Vec<&Expr> = match expr {
        Expr::Literal(_) | Expr::Name(_) => Vec::new(),
        Expr::List(items)
        | Expr::Tuple(items)
        | Expr::Set(items)
        | Expr::Dict(items)
        | Expr::Call(_, items) => items.iter().collect(),
        Expr::Method(target, _, args) => args.iter().chain([&**target]).collect(),
        Expr::Index(target, index) => vec![target, index],
    };
    [expr]
        .into_iter()
        .chain(inner.into_iter().flat_map(parts))
        .collect()
}

/// The results of earlier statements that an expression uses.
pub fn names_read(expr: &Expr) -> Vec<&str> {
    let names = parts(expr).into_iter().filter_map(|part| match part {
        Expr::Name(name) => Some(name.as_str()),
        _ => None,
    });
    names.collect()
}
