//! Tells whether a language can say all that a case's calls say.
//!
//! A program that cannot be asked a question has not answered it wrongly. So such a case is never
//! run: `check` tells the author, and a student is not graded.

use super::{registry::capabilities, vocabulary::Vocabulary};
use crate::calls::{
    Answer, Expr, Statement, Step, Value, built_ins_under_test, is_built_in, is_in_every_language,
};
use crate::model::{Case, Exercise, Language, text::has_word};
use crate::syntax::Outline;

/// A language, as one exercise and one program use it.
pub struct Speaker<'a> {
    pub language: &'a Language,
    pub exercise: &'a Exercise,
    pub vocabulary: &'a Vocabulary,
    /// The program's outline, or an empty one to ask about the language alone.
    pub outline: &'a Outline,
}

impl Speaker<'_> {
    /// Returns the first statement that the language cannot make, or whose answer it cannot give.
    pub fn first_inexpressible<'c>(&self, case: &'c Case) -> Option<&'c Statement> {
        if capabilities(self.language).runs_any_statement {
            return None;
        }
        for (index, statement) in case.input.calls.iter().enumerate() {
            let answer = case.expected.answers.get(index).and_then(Option::as_ref);
            let Some(step) = statement.step() else {
                return Some(statement);
            };
            let can_ask = step.walk().iter().all(|expr| self.can_ask(expr, case));
            if !can_ask || answer.is_some_and(|answer| !self.can_answer(step, answer)) {
                return Some(statement);
            }
        }
        None
    }

    fn can_ask(&self, expr: &Expr, case: &Case) -> bool {
        match expr {
            Expr::Method(_, name, _) if self.vocabulary.pythons_methods.contains(name) => {
                self.has_objects() && self.is_at_hand(name)
            }
            Expr::Method(..) | Expr::Dict(_) | Expr::Set(_) => self.has_objects(),
            Expr::Name(name) => !self.is_supplied(name) || is_assigned(name, case),
            Expr::Call(name, _) => !self.is_supplied(name) && !self.is_pythons(name, case),
            // With the name of one of the program's functions, it is a call with keywords.
            Expr::Record(name, _) => {
                let is_function = self.outline.has_function(name);
                !self.is_supplied(name) && (name.starts_with(char::is_uppercase) || !is_function)
            }
            _ => true,
        }
    }

    fn can_answer(&self, step: &Step, answer: &Answer) -> bool {
        let values = answer.values();
        if !values.iter().all(|value| self.can_give(value)) {
            return false;
        }
        let is_a_result = matches!(step.value(), Expr::Call(..));
        let needs_objects = match answer {
            Answer::Raises(_) => true,
            // A pointer does not tell how many items it points to.
            Answer::Value(Value::List(_) | Value::Tuple(_)) if is_a_result => {
                !self.is_the_references_language()
            }
            _ => values
                .iter()
                .any(|it| matches!(it, Value::Dict(_) | Value::Set(_))),
        };
        !needs_objects || self.has_objects()
    }

    fn can_give(&self, value: &Value) -> bool {
        let built_values = capabilities(self.language).built_values;
        match value {
            Value::Built(class, _) => built_values.contains(&class.as_str()),
            Value::Bytes(_) => false,
            _ => true,
        }
    }

    fn has_objects(&self) -> bool {
        capabilities(self.language).has_objects || self.exercise.driver(self.language).is_some()
    }

    fn is_the_references_language(&self) -> bool {
        let reference = self.exercise.reference.as_ref();
        reference.is_some_and(|path| self.language.owns(path))
    }

    fn is_supplied(&self, name: &str) -> bool {
        self.vocabulary.supplied.contains(name) && !self.is_at_hand(name)
    }

    /// Whether the name means one of Python's built-in functions, and not one of the student's.
    fn is_pythons(&self, name: &str, case: &Case) -> bool {
        is_built_in(name)
            && !is_in_every_language(name)
            && !self.is_at_hand(name)
            && !self.vocabulary.own_built_ins.iter().any(|own| own == name)
            && !built_ins_under_test(&case.input.calls).contains(name)
    }

    /// Whether the program, or the exercise's driver for it, has something of this name.
    fn is_at_hand(&self, name: &str) -> bool {
        let driver = self.exercise.driver(self.language);
        self.outline.defines_name(name) || driver.is_some_and(|code| has_word(&code.text(), name))
    }
}

fn is_assigned(name: &str, case: &Case) -> bool {
    let mut steps = case.input.calls.iter().filter_map(Statement::step);
    steps.any(|step| matches!(step, Step::Assign { target, .. } if target.name() == Some(name)))
}
