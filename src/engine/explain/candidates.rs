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
    /// How likely its last edit is, if it has one. The least comes first.
    pub rank: Option<Rank>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    kind: EditKind,
    /// Whether it is not on the line that the failure points at.
    is_elsewhere: bool,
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
        let idle = self.unreached_by(lead, source, grammar);
        sets.retain(|set| !idle.iter().any(|place| place.contains(&set[0].place.start)));
        let blamed = lead.failure.and_then(|it| it.line_in(&self.file, &[]));
        sets.sort_by_cached_key(|set| self.rank_of(&set[0], blamed));
        let likeliest = sets.iter().take(MOST_SUCCESSORS);
        let successors = likeliest.map(|set| self.with(set, self.rank_of(&set[0], blamed)));
        let changed = successors.filter(|other| other.text != self.text);
        changed.unique_by(|other| other.text.clone()).collect()
    }

    /// Lists the places of the functions that the case does not call, even through others.
    fn unreached_by(&self, lead: &Lead, source: &Source, grammar: Grammar) -> Vec<Range<usize>> {
        // Any function may be the missing one, under a wrong name, or be called from another file.
        let is_alone = source.files.len() == 1;
        if !lead.case.has_calls() || lead.wanted().function.is_some() || !is_alone {
            return Vec::new();
        }
        let names = lead.case.input.calls.iter().flat_map(Statement::names);
        unreached_functions(grammar, &self.text, &Vec::from_iter(names))
    }

    /// On the line that a failure points at, any edit is as likely as a borrowed one.
    fn rank_of(&self, edit: &Edit, blamed: Option<usize>) -> Rank {
        let is_elsewhere = blamed != Some(edit.line_in(&self.text));
        let kind = if is_elsewhere {
            edit.kind
        } else {
            edit.kind.min(EditKind::Borrowed)
        };
        Rank { kind, is_elsewhere }
    }

    fn with(&self, edits: &[Edit], rank: Rank) -> Candidate {
        // From the end, so that the earlier places stay where they are.
        let backwards = edits.iter().rev();
        Candidate {
            file: self.file.clone(),
            text: backwards.fold(self.text.clone(), |text, edit| edit.applied_to(&text)),
            edits: self.edits + edits.len(),
            rank: Some(rank),
        }
    }
}

impl Lead<'_> {
    /// Whether another case calls all that the failed call does, and so can speak for a fix.
    pub fn is_tested_by(&self, other: &Case) -> bool {
        let index = self.failure.and_then(|it| it.call);
        let Some(failed) = index.and_then(|index| self.case.input.calls.get(index)) else {
            return true;
        };
        let called = Vec::from_iter(other.input.calls.iter().flat_map(Statement::functions));
        failed.functions().iter().all(|name| called.contains(name))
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
