//! Finds a `must_call` that no program can fail, since the cases make the call themselves.

use crate::engine::grade::ReadyExercise;
use crate::model::{Case, Mistake};
use std::collections::BTreeMap;

/// Returns a mistake for each function that is called by every case that requires a call of it.
pub fn idle_requirements(ready: &ReadyExercise) -> Vec<Mistake> {
    let mut cases_requiring: BTreeMap<&str, Vec<&Case>> = BTreeMap::new();
    for case in ready.all_cases() {
        for name in &case.conduct().must_call {
            cases_requiring.entry(name).or_default().push(case);
        }
    }
    let mut mistakes = Vec::new();
    for (name, cases) in cases_requiring {
        if cases.iter().all(|case| calls_it_itself(case, name)) {
            let message = format!("`must_call` asks for `{name}`, which the case itself calls");
            let help = "name a function that only the student's code calls; for recursion, write \
                a rule with require = [\"recursion\"]";
            mistakes.push(Mistake::new(message).help(help).at(&cases[0].recipe.place));
        }
    }
    mistakes
}

fn calls_it_itself(case: &Case, name: &str) -> bool {
    let mut statements = case.input.calls.iter();
    let is_in_calls = statements.any(|statement| statement.names().contains(&name));
    // A function that is only handed over, as in `twice(inc)`, is for the student to call.
    let needed = case.recipe.script.needed_names();
    (is_in_calls || case.has_code()) && needed.iter().any(|other| other == name)
}
