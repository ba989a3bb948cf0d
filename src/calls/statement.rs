//! One statement of a session, and what it answers.

use super::{
    expr::{Expr, Step},
    value::Value,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub text: String,
    /// Whether the statement has no result to compare, as an assignment has none.
    pub quiet: bool,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Literals, names, calls, attributes, indexes and records, which every language has.
    Common(Step),
    /// Any other Python. It has the names of the statement's variables and functions.
    Python(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The statement ran, and its result does not count.
    Quiet,
    /// The statement gave this result.
    Value(Value),
    /// The statement raised an exception.
    Raises(Raised),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Raised {
    pub class: String,
    /// The exception's text, on one line. `None` where it is not compared.
    pub message: Option<String>,
}

impl Statement {
    pub fn step(&self) -> Option<&Step> {
        match &self.form {
            Form::Common(step) => Some(step),
            Form::Python(_) => None,
        }
    }

    /// Whether two statements do the same, however they are spaced and quoted.
    pub fn is_same_as(&self, other: &Statement) -> bool {
        self.text == other.text || (self.step().is_some() && self.step() == other.step())
    }

    /// Lists every expression of a common statement, at any depth.
    pub fn exprs(&self) -> Vec<&Expr> {
        self.step().map(Step::walk).unwrap_or_default()
    }

    /// Lists the variables, functions and classes that the statement names, but not their members.
    pub fn names(&self) -> Vec<&str> {
        match &self.form {
            Form::Common(step) => step.walk().into_iter().filter_map(Expr::name).collect(),
            Form::Python(names) => names.iter().map(String::as_str).collect(),
        }
    }

    /// Lists the functions and methods that a statement of the common forms calls.
    pub fn functions(&self) -> Vec<&str> {
        let names = self.exprs().into_iter().filter_map(|expr| match expr {
            Expr::Call(name, _) | Expr::Method(_, name, _) => Some(name.as_str()),
            _ => None,
        });
        names.collect()
    }
}

impl Answer {
    /// Returns the answer as it is recorded: see [`Value::plain`].
    pub fn plain(&self) -> Answer {
        match self {
            Answer::Value(value) => Answer::Value(value.plain()),
            other => other.clone(),
        }
    }

    /// Lists the answer's value, and every value inside it.
    pub fn values(&self) -> Vec<&Value> {
        match self {
            Answer::Value(value) => value.walk(),
            Answer::Quiet | Answer::Raises(_) => Vec::new(),
        }
    }

    /// Lists the classes of the objects in it of which nothing more is said.
    pub fn bare_classes(&self) -> Vec<&str> {
        let mut classes = Vec::new();
        for value in self.values() {
            if let Value::Object(class) = value {
                classes.push(class.as_str());
            }
        }
        classes
    }

    /// Lists the names of the fields of its records.
    pub fn field_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for value in self.values() {
            if let Value::Record(record) = value {
                names.extend(record.fields.iter().map(|(name, _)| name.as_str()));
            }
        }
        names
    }
}
