//! The changed programs that are worth trying, the likeliest first.

use crate::calls::{Answer, Statement, Value};
use crate::model::{Case, Failure, Grammar, Problem, Source};
use crate::syntax::edits::{
    Edit, EditKind, MAX_SEARCHED_BYTES, Skeleton, Wanted, propose, unreached_functions,
};
use itertools::Itertools;
use std::ops::Range;

/// A longer answer is no constant that a guard would give.
const LONGEST_CONSTANT: usize = 20;
/// More than any budget has runs for.
const MOST_SUCCESSORS: usize = 1000;

/// A program with one file changed.
#[derive(Clone)]
pub struct Candidate {
    pub file: String,
    pub text: String,
    /// How many edits it is from the student's program.
    pub edits: usize,
}

/// What is known of the bug that the next edit is to mend.
pub struct Lead<'a> {
    pub case: &'a Case,
    pub failure: Option<&'a Failure>,
}

impl Candidate {
    /// Lists the candidates that are one edit further. Those that `donors` give may be two.
    pub fn successors(&self, source: &Source, lead: &Lead, donors: &[Skeleton]) -> Vec<Candidate> {
        let Some(grammar) = source.language.grammar else {
            return Vec::new();
        };
        if self.text.len() > MAX_SEARCHED_BYTES {
            return Vec::new();
        }
        let own = propose(grammar, &self.text, &lead.wanted()).into_iter();
        let mut sets = Vec::from_iter(own.map(|edit| vec![edit]));
        for function in Skeleton::all_of(grammar, &self.text) {
            sets.extend(function.borrow_from(donors));
        }
        let idle = lead.unreached_in(grammar, &self.text);
        sets.retain(|set| !idle.iter().any(|place| place.contains(&set[0].place.start)));
        let blamed = lead.failure.and_then(|it| it.line_in(&self.file, &[]));
        sets.sort_by_cached_key(|set| self.rank_of(&set[0], blamed));
        let successors = sets.iter().take(MOST_SUCCESSORS).map(|set| self.with(set));
        let changed = successors.filter(|other| other.text != self.text);
        changed.unique_by(|other| other.text.clone()).collect()
    }

    /// On the line that a failure points at, any edit is as likely as a borrowed one.
    fn rank_of(&self, edit: &Edit, blamed: Option<usize>) -> (EditKind, bool) {
        let is_elsewhere = blamed != Some(edit.line_in(&self.text));
        if is_elsewhere {
            return (edit.kind, is_elsewhere);
        }
        (edit.kind.min(EditKind::Borrowed), is_elsewhere)
    }

    fn with(&self, edits: &[Edit]) -> Candidate {
        // From the end, so that the earlier places stay where they are.
        let backwards = edits.iter().rev();
        Candidate {
            file: self.file.clone(),
            text: backwards.fold(self.text.clone(), |text, edit| edit.applied_to(&text)),
            edits: self.edits + edits.len(),
        }
    }
}

impl Lead<'_> {
    /// Lists the places of the functions that the case does not call, even through others.
    fn unreached_in(&self, grammar: Grammar, text: &str) -> Vec<Range<usize>> {
        // Any function may be the missing one, under a wrong name.
        if !self.case.has_calls() || self.wanted().function.is_some() {
            return Vec::new();
        }
        let names = self.case.input.calls.iter().flat_map(Statement::names);
        unreached_functions(grammar, text, &Vec::from_iter(names))
    }

    fn wanted(&self) -> Wanted {
        let answers = &self.case.expected.answers;
        let index = self.failure.and_then(|it| it.call).unwrap_or(0);
        let answer = match answers.get(index) {
            Some(Some(Answer::Value(value))) if is_a_constant(value) => Some(value.to_string()),
            _ => None,
        };
        let function = match self.failure.map(|it| &it.problem) {
            Some(Problem::MissingName { name }) => name.rsplit('.').next().map(String::from),
            _ => None,
        };
        Wanted { answer, function }
    }
}

fn is_a_constant(value: &Value) -> bool {
    value.items().is_empty() && value.to_string().len() <= LONGEST_CONSTANT
}
