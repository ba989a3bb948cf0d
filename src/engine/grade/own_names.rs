//! Puts a student's own file name, or notebook cell, into the messages of a program's failures.
//!
//! A program is graded under a neutral name, so that students who hand in the same one share its
//! results. Its tracebacks and compiler messages have that name, until this gives each their own.

use crate::model::{CriterionReport, Failure, Problem, Site, Source, file_name, text};
use regex::{Captures, Regex};
use std::sync::Arc;

/// One student's program, as it was run and as they know it.
pub struct OwnNames {
    /// The path under which the program was run.
    pub graded_as: String,
    /// The path under which the student handed it in.
    pub handed_in_as: String,
    /// The line at which each code cell starts. Empty unless the program is a notebook.
    pub cells: Vec<usize>,
}

impl OwnNames {
    pub fn of(source: &Source, handed_in_as: Option<&String>) -> OwnNames {
        OwnNames {
            graded_as: source.main.clone(),
            handed_in_as: handed_in_as.unwrap_or(&source.main).clone(),
            cells: source.cells.clone(),
        }
    }

    /// Rewrites the failures' messages with the student's own names. Criteria that have no message
    /// are not copied, and stay shared with other students.
    pub fn apply(&self, criteria: &mut Arc<Vec<CriterionReport>>) {
        if !criteria.iter().any(has_a_message) {
            return;
        }
        for criterion in Arc::make_mut(criteria) {
            let case_failures = criterion
                .cases
                .iter_mut()
                .flat_map(|case| &mut case.failure);
            for failure in criterion.failure.iter_mut().chain(case_failures) {
                if names_a_file(failure) {
                    self.apply_to(Arc::make_mut(failure));
                }
            }
            for site in criterion.clues.iter_mut().flat_map(|clue| &mut clue.site) {
                self.rename_site(site);
            }
        }
    }

    pub fn apply_to(&self, failure: &mut Failure) {
        if let Some(mention) = self.mention_pattern()
            && mention.is_match(&failure.message.text())
        {
            self.rewrite(failure, &mention);
        }
        self.rename_leak(failure);
        self.rename_sites(failure);
    }

    /// Makes a pattern for `a.py", line 3` in a traceback, and `a.c:3` in a compiler's message.
    fn mention_pattern(&self) -> Option<Arc<Regex>> {
        let path = regex::escape(&self.graded_as);
        text::pattern(&format!(r#"\b{path}(?:", line |:)(?<line>\d+)?"#))
    }

    /// Replaces each mention of the file in the failure's message, and sets the line at fault.
    fn rewrite(&self, failure: &mut Failure, mention: &Regex) {
        let message = failure.message.text().into_owned();
        let rewritten = mention.replace_all(&message, |found: &Captures| self.own_mention(found));
        failure.message = rewritten.as_bytes().into();
        // A line of a notebook's code is no line of its file.
        failure.line = if self.cells.is_empty() {
            failure.line_in(&self.handed_in_as, &[])
        } else {
            None
        };
    }

    fn rename_sites(&self, failure: &mut Failure) {
        if let Some(site) = &failure.site
            && site.file == self.graded_as
            && self.cells.is_empty()
        {
            failure.line = Some(site.line);
        }
        let later = failure.clues.iter_mut().flat_map(|clue| &mut clue.site);
        for site in failure.site.iter_mut().chain(later) {
            self.rename_site(site);
        }
    }

    pub fn rename_site(&self, site: &mut Site) {
        if site.file == self.graded_as {
            site.file = file_name(&self.handed_in_as).into();
        }
    }

    fn rename_leak(&self, failure: &mut Failure) {
        if let Problem::Leak { file, line, .. } = &mut failure.problem
            && *file == self.graded_as
        {
            *file = file_name(&self.handed_in_as).into();
            failure.line = Some(*line);
        }
    }

    /// Rewords one mention: `main.py", line 6` becomes `ana.py", line 6`, or in a notebook
    /// `ana.ipynb", cell 2, line 2`.
    fn own_mention(&self, found: &Captures) -> String {
        let name = file_name(&self.handed_in_as);
        if let Some(line) = line_of(found)
            && let Some(cell) = self.cells.iter().rposition(|&start| start <= line)
        {
            let line_in_cell = line - self.cells[cell] + 1;
            return format!("{name}\", cell {}, line {line_in_cell}", cell + 1);
        }
        let after_the_path = &found[0][self.graded_as.len()..];
        format!("{name}{after_the_path}")
    }
}

fn has_a_message(criterion: &CriterionReport) -> bool {
    let mut failures = criterion.failures();
    !criterion.clues.is_empty() || failures.any(|failure| names_a_file(failure))
}

fn names_a_file(failure: &Failure) -> bool {
    !failure.message.is_empty() || is_a_leak(failure) || failure.sites().count() > 0
}

fn is_a_leak(failure: &Failure) -> bool {
    matches!(failure.problem, Problem::Leak { .. })
}

fn line_of(found: &Captures) -> Option<usize> {
    found.name("line")?.as_str().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::OwnNames;
    use crate::model::{Failure, Problem};

    fn rewritten(message: &str, cells: &[usize]) -> Failure {
        let names = OwnNames {
            graded_as: "main.x".into(),
            handed_in_as: "work/ana.x".into(),
            cells: cells.into(),
        };
        let mut failure = Failure::from(Problem::DoesNotCompile);
        failure.message = message.into();
        names.rewrite(&mut failure, &names.mention_pattern().unwrap());
        failure
    }

    #[test]
    fn the_fault_is_a_compilers_first_line_and_a_tracebacks_last() {
        let compiler = rewritten("main.x: In f\nmain.x:3: no\nmain.x:9: no", &[]);
        assert_eq!(
            compiler.message.text(),
            "ana.x: In f\nana.x:3: no\nana.x:9: no"
        );
        assert_eq!(compiler.line, Some(3));

        let traceback = rewritten("\"main.x\", line 3\n\"main.x\", line 9", &[]);
        assert_eq!(traceback.line, Some(9));
    }

    #[test]
    fn a_notebooks_line_is_counted_within_its_cell() {
        let failure = rewritten("File \"main.x\", line 6", &[1, 5]);
        assert_eq!(failure.message.text(), "File \"ana.x\", cell 2, line 2");
        assert_eq!(failure.line, None);
    }
}
