//! The calls that an exercise's cases make of one function, and how to draw another like them.

use super::shape::{Seen, Shape};
use crate::calls::{Answer, Expr, Statement, Step, Value, parse_session, value_of};
use crate::generate::draws::Draws;
use crate::model::Case;
use itertools::Itertools;

/// One call of a case, whose arguments are all written out, and which has a result.
pub struct Specimen<'a> {
    pub case: &'a Case,
    pub function: &'a str,
    pub arguments: Vec<Value>,
}

impl<'a> Specimen<'a> {
    /// Lists a case's calls. It has none unless they are all that it does.
    pub fn all_in(case: &'a Case) -> Vec<Specimen<'a>> {
        let is_alone = case.input.stdin.is_empty() && case.recipe.script.fixtures.is_empty();
        let calls = case.input.calls.iter().zip(&case.expected.answers);
        let answered = calls.filter(|(_, answer)| !matches!(answer, Some(Answer::Raises(_))));
        let specimens: Option<_> = answered.map(|(call, _)| Specimen::of(case, call)).collect();
        specimens.filter(|_| is_alone).unwrap_or_default()
    }

    fn of(case: &'a Case, statement: &'a Statement) -> Option<Specimen<'a>> {
        let Step::Show(Expr::Call(function, arguments)) = statement.step()? else {
            return None;
        };
        let arguments = arguments.iter().map(literal).collect::<Option<_>>()?;
        Some(Specimen {
            case,
            function,
            arguments,
        })
    }
}

fn literal(expr: &Expr) -> Option<Value> {
    let value = value_of(expr.clone())?;
    let is_plain = !value.walk().into_iter().any(Value::is_by_content);
    is_plain.then_some(value)
}

pub struct CallPattern {
    function: String,
    arguments: Vec<Shape>,
    ties: Vec<Tie>,
}

/// How the argument at `this` stands to that at `other`, in every specimen.
struct Tie {
    this: usize,
    other: usize,
    relation: Relation,
}

#[derive(Clone, Copy)]
enum Relation {
    Length,
    Index,
    UpToLength,
    Inside,
    AsLong,
    NoLarger,
}

impl CallPattern {
    /// Learns from specimens of one function, which all have as many arguments.
    pub fn of(specimens: &[Specimen]) -> CallPattern {
        let count = specimens[0].arguments.len();
        let mut arguments = Vec::new();
        for index in 0..count {
            let seen = specimens.iter().map(|specimen| Seen {
                value: &specimen.arguments[index],
                is_hidden: specimen.case.recipe.hidden,
            });
            arguments.push(Shape::of(&Vec::from_iter(seen)));
        }
        let mut ties = Vec::new();
        for (this, other) in (0..count)
            .cartesian_product(0..count)
            .filter(|(a, b)| a != b)
        {
            ties.extend(Relation::ALL.map(|relation| Tie {
                this,
                other,
                relation,
            }));
        }
        ties.retain(|tie| specimens.iter().all(|it| tie.holds(&it.arguments)));
        CallPattern {
            function: specimens[0].function.into(),
            arguments,
            ties,
        }
    }

    /// Lets in what teachers most often forget: empty lists, repeats, zero and negative numbers.
    pub fn loosened(mut self) -> CallPattern {
        self.arguments.iter_mut().for_each(Shape::loosen);
        self
    }

    /// Returns `None` if these draws give a call that is unlike the specimens.
    pub fn draw(&self, draws: &mut Draws) -> Option<Statement> {
        let arguments = self.arguments.iter().map(|shape| shape.draw(draws));
        let mut arguments: Vec<Value> = arguments.collect::<Option<_>>()?;
        for tie in &self.ties {
            if let Relation::Length = tie.relation {
                arguments[tie.this] = Value::Int(length_of(&arguments[tie.other])?.to_string());
            }
        }
        if !self.ties.iter().all(|tie| tie.holds(&arguments)) {
            return None;
        }
        let text = format!("{}({})", self.function, arguments.iter().join(", "));
        parse_session(&text).ok()?.statements.pop()
    }
}

impl Relation {
    const ALL: [Relation; 6] = [
        Relation::Length,
        Relation::Index,
        Relation::UpToLength,
        Relation::Inside,
        Relation::AsLong,
        Relation::NoLarger,
    ];
}

impl Tie {
    fn holds(&self, arguments: &[Value]) -> bool {
        let this = &arguments[self.this];
        let other = &arguments[self.other];
        let number_and_length = this.as_int().zip(length_of(other));
        match self.relation {
            Relation::Length => number_and_length.is_some_and(|(number, length)| number == length),
            Relation::Index => number_and_length.is_some_and(|(number, length)| number < length),
            Relation::UpToLength => {
                number_and_length.is_some_and(|(number, length)| number <= length)
            }
            Relation::Inside => other.walk()[1..].contains(&this),
            Relation::AsLong => length_of(this).is_some() && length_of(this) == length_of(other),
            Relation::NoLarger => this
                .as_number()
                .zip(other.as_number())
                .is_some_and(|(a, b)| a <= b),
        }
    }
}

fn length_of(value: &Value) -> Option<i64> {
    match value {
        Value::Str(text) => Some(text.chars().count() as i64),
        Value::List(items) | Value::Tuple(items) => Some(items.len() as i64),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{CallPattern, Draws, Specimen, Value, parse_session};
    use crate::model::{Case, Input};

    fn case_of(calls: &str) -> Case {
        let session = parse_session(calls).unwrap();
        let mut case = Case::bare(Input {
            calls: session.statements,
            ..Input::default()
        });
        case.expected.answers = session.answers;
        case
    }

    /// The arguments of the calls that 300 seeds give.
    fn drawn_like(calls: &str) -> Vec<Vec<Value>> {
        let case = case_of(calls);
        let pattern = CallPattern::of(&Specimen::all_in(&case));
        let drawn = (0..300).filter_map(|seed| pattern.draw(&mut Draws::seeded(seed, "", "")));
        let cases = Vec::from_iter(drawn.map(|call| case_of(&call.text)));
        assert!(cases.len() > 20);
        cases
            .iter()
            .map(|it| Specimen::all_in(it).remove(0).arguments)
            .collect()
    }

    #[test]
    fn a_list_stays_sorted_and_an_argument_stays_its_length() {
        for arguments in drawn_like("f([1, 4, 4, 9], 4)\nf([2], 1)") {
            let items = Vec::from_iter(arguments[0].items().iter().map(Value::as_int));
            assert!(items.is_sorted() && !items.is_empty());
            assert_eq!(arguments[1].as_int(), Some(items.len() as i64));
        }
    }

    #[test]
    fn what_only_some_cases_have_is_no_rule() {
        let drawn = drawn_like("f([1, 4, 9])\nf([3, 1, 3])\nf([])");
        let lists = Vec::from_iter(drawn.iter().map(|it| it[0].items()));
        assert!(lists.iter().any(|items| items.is_empty()));
        assert!(
            lists
                .iter()
                .any(|items| !items.iter().map(Value::as_int).is_sorted())
        );
    }

    #[test]
    fn a_field_that_never_repeats_does_not_start_to() {
        for arguments in drawn_like("f([('a', 1), ('b', 3), ('a', 2)])\nf([])") {
            let ages = arguments[0].items().iter().map(|it| it.items()[1].as_int());
            assert!(itertools::Itertools::all_unique(&mut ages.into_iter()));
        }
    }
}
