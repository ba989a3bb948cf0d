//! A case that is a rule: it reads the source, and runs nothing.

use crate::compare::Failed;
use crate::engine::grade::{setback::Setback, trial::Trial};
use crate::model::{Blob, Problem, RuleCase, Source, Verdict, text::shorten};
use crate::syntax::constructs::{Place, Scope};

const LONGEST_LINE_SHOWN: usize = 200;

pub fn grade(Trial { attempt, .. }: Trial, rule: &RuleCase) -> Result<(), Setback> {
    let Some(inventory) = attempt.inventory().filter(|it| !it.is_too_large()) else {
        return Err(cannot_read());
    };
    let Some(scope) = Scope::new(inventory, rule.within.as_deref()) else {
        if !attempt.outline().parses_cleanly {
            return Err(cannot_read());
        }
        let name = rule.within.clone().unwrap_or_default();
        return Err(Failed::new(Verdict::Missing, Problem::MissingName { name }).into());
    };
    let within = rule.within.clone();
    for construct in &rule.forbid {
        if let Some(place) = scope.first_use(construct) {
            let construct = construct.to_string();
            let failed = Failed::new(Verdict::Wrong, Problem::Forbidden { construct, within });
            return Err(failed.with_message(quote(place, &attempt.source)).into());
        }
    }
    let lacking = rule.require.iter().find(|it| scope.first_use(it).is_none());
    // What was not found may be in the part that could not be read.
    if scope.has_errors() && (lacking.is_some() || !rule.forbid.is_empty()) {
        return Err(cannot_read());
    }
    match lacking {
        Some(construct) => {
            let construct = construct.to_string();
            Err(Failed::new(Verdict::Wrong, Problem::Required { construct, within }).into())
        }
        None => Ok(()),
    }
}

fn cannot_read() -> Setback {
    Failed::new(Verdict::NotGraded, Problem::CannotCheckRule).into()
}

/// Writes `sum.py:3: for n in items:`. In a notebook, the line is counted within its `[cell]`.
fn quote(Place { path, line }: &Place, source: &Source) -> Blob {
    let text = source.files[path].text();
    let code = text.lines().nth(line - 1).unwrap_or("").trim();
    let code = shorten(code, LONGEST_LINE_SHOWN);
    let cell = source.cells.iter().rposition(|start| start <= line);
    match cell.filter(|_| *path == source.main) {
        Some(cell) => {
            let line = line - source.cells[cell] + 1;
            format!("{path}:[{}]:{line}: {code}\n", cell + 1).into()
        }
        None => format!("{path}:{line}: {code}\n").into(),
    }
}
