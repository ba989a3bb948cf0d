//! The keys that one level of `exercise.toml` sets for the levels below it.
//!
//! The levels are the top of the file, a criterion and a case. The innermost that writes a key
//! wins, but for `alternatives`, whose lists all apply. A value is checked where it is written.

use super::resources::Resources;
use crate::model::{Comparison, Conduct, Mistake, Points, Scoring};
use crate::pack::{
    checks::{check_file_names, check_range, compile_pattern},
    keys::{CreditKeys, LikenessKeys, RuleKeys},
};
use crate::reader::Document;
use regex::bytes::Regex;
use std::ops::RangeInclusive;

const RUNS: RangeInclusive<usize> = 1..=10_000;
pub const EXIT_CODES: RangeInclusive<i32> = 0..=255;

/// What is in force at one level. The keys may still contradict each other; `kind` settles that.
#[derive(Clone, Default)]
pub struct Inherited {
    pub scoring: Scoring,
    pub presentation: Points,
    pub deduction: Option<Points>,
    pub conduct: Conduct,
    pub comparison: Comparison,
    /// Whether stdout is compared. `None` where no level says, since the default depends on the
    /// case.
    pub compare_stdout: Option<bool>,
    pub judge: Option<String>,
    /// A level's checker takes the place of a judge above it, and the reverse.
    pub checker: Option<String>,
    pub checker_args: Vec<String>,
    pub watch: Vec<String>,
}

impl Inherited {
    /// Checks the keys of the top of the file or of a criterion, and returns what is in force
    /// below.
    pub fn with_credit(
        &self,
        keys: &CreditKeys,
        resources: &Resources,
        document: &mut Document,
    ) -> Inherited {
        check_credit(keys, document);
        let mut inner = self.with_rules(&keys.rules, resources, document);
        set_if_written(&mut inner.scoring, &keys.scoring);
        set_if_written(&mut inner.presentation, &keys.presentation_credit);
        inner
    }

    /// Checks the rule keys of any level, and returns what is in force with them applied.
    pub fn with_rules(
        &self,
        keys: &RuleKeys,
        resources: &Resources,
        document: &mut Document,
    ) -> Inherited {
        check_rules(keys, document);
        let mut inner = self.clone();
        apply_to_conduct(&mut inner.conduct, keys);
        apply_to_comparison(&mut inner.comparison, keys, document);
        inner.deduction = keys.deduction.or(self.deduction);
        inner.compare_stdout = keys.compare_stdout.or(self.compare_stdout);
        set_if_written(&mut inner.watch, &keys.watch);
        set_if_written(&mut inner.checker_args, &keys.checker_args);
        if keys.judge.is_some() || keys.checker.is_some() {
            inner.judge = program_of("judge", &keys.judge, keys, resources, document);
            inner.checker = program_of("checker", &keys.checker, keys, resources, document);
        }
        inner
    }
}

/// Returns the path that a key gives. An empty one only switches off that of a level above.
fn program_of(
    key: &str,
    path: &Option<String>,
    keys: &RuleKeys,
    resources: &Resources,
    document: &mut Document,
) -> Option<String> {
    let path = path.clone().filter(|path| !path.is_empty())?;
    resources.check_in_programs(&path, keys.spans.of(key), document);
    Some(path)
}

fn apply_to_conduct(conduct: &mut Conduct, keys: &RuleKeys) {
    if keys.exit_code.is_some() {
        conduct.exit_code = keys.exit_code;
        conduct.any_exit_code = false;
    }
    set_if_written(&mut conduct.any_exit_code, &keys.any_exit_code);
    set_if_written(&mut conduct.after_main, &keys.after_main);
    set_if_written(&mut conduct.runs, &keys.runs);
    set_if_written(&mut conduct.keeps_arguments, &keys.keeps_arguments);
    set_if_written(&mut conduct.no_leaks, &keys.no_leaks);
    set_if_written(&mut conduct.must_call, &keys.must_call);
}

fn apply_to_comparison(comparison: &mut Comparison, keys: &RuleKeys, document: &mut Document) {
    apply_likeness(comparison, &keys.likeness, document);
    set_if_written(&mut comparison.output_files, &keys.output_files);
    if let Some(group) = &keys.alternatives {
        comparison.alternatives.push(group.clone());
    }
    if let Some(pattern) = &keys.pick {
        comparison.pick = pattern_of("pick", pattern, keys, document);
    }
    if let Some(pattern) = &keys.ignore_lines {
        comparison.ignore_lines = pattern_of("ignore_lines", pattern, keys, document);
    }
}

/// An empty pattern only switches off that of a level above.
fn pattern_of(key: &str, pattern: &str, keys: &RuleKeys, document: &mut Document) -> Option<Regex> {
    if pattern.is_empty() {
        return None;
    }
    compile_pattern(pattern, keys.spans.of(key), document)
}

pub fn apply_likeness(comparison: &mut Comparison, keys: &LikenessKeys, document: &mut Document) {
    check_margins(keys, document);
    set_if_written(&mut comparison.matching, &keys.compare_by);
    let tolerance = &mut comparison.tolerance;
    tolerance.absolute = keys.absolute_error.or(tolerance.absolute);
    tolerance.relative = keys.relative_error.or(tolerance.relative);
    set_if_written(&mut tolerance.ignore, &keys.ignore);
}

fn set_if_written<T: Clone>(in_force: &mut T, written: &Option<T>) {
    if let Some(value) = written {
        *in_force = value.clone();
    }
}

fn check_credit(keys: &CreditKeys, document: &mut Document) {
    if let Some(credit) = keys.presentation_credit
        && credit > Points::ONE
    {
        let mistake = Mistake::new("the credit is a part of the points").help("use 0 to 1");
        document.report(keys.spans.of("presentation_credit"), mistake);
    }
}

fn check_margins(keys: &LikenessKeys, document: &mut Document) {
    let spans = &keys.spans;
    let margins = [
        ("absolute_error", keys.absolute_error),
        ("relative_error", keys.relative_error),
    ];
    for (key, margin) in margins {
        if margin.is_some_and(|margin| !margin.is_finite() || margin < 0.0) {
            let mistake = Mistake::new(format!("`{key}` is out of range"))
                .help("use a small number, such as 1e-6");
            document.report(spans.of(key), mistake);
        }
    }
}

fn check_rules(keys: &RuleKeys, document: &mut Document) {
    let spans = &keys.spans;
    check_range("runs", keys.runs, RUNS, spans, document);
    check_range("exit_code", keys.exit_code, EXIT_CODES, spans, document);
    if let Some(names) = &keys.output_files {
        check_file_names(names, spans.of("output_files"), document);
    }
}

#[cfg(test)]
mod tests {
    use super::{Document, Inherited, Resources, RuleKeys};
    use crate::model::Files;
    use crate::pack::store::Store;

    /// Returns what is in force below these levels, given from the outermost in.
    fn below(levels: &[&str]) -> Inherited {
        let resources = Resources {
            folder: &Store::Disk("sum".into()),
            fixtures: Files::new(),
            support: &Files::new(),
            programs: &Files::from([("judge.py".into(), "".into())]),
            has_reference: true,
        };
        let mut inherited = Inherited::default();
        for level in levels {
            let mut document = Document::new("exercise.toml", level.as_bytes());
            let keys: RuleKeys = document.read().unwrap();
            inherited = inherited.with_rules(&keys, &resources, &mut document);
            document.finish().unwrap();
        }
        inherited
    }

    #[test]
    fn the_innermost_level_that_writes_a_key_wins() {
        let conduct = below(&["runs = 2\nexit_code = 1", "runs = 3", ""]).conduct;
        assert_eq!(conduct.runs, 3);
        assert_eq!(conduct.exit_code, Some(1));
    }

    #[test]
    fn the_alternatives_of_every_level_apply() {
        let levels = ["alternatives = ['y', 'yes']", "alternatives = ['n', 'no']"];
        let groups = below(&levels).comparison.alternatives;
        assert_eq!(groups, [["y", "yes"], ["n", "no"]]);
    }

    #[test]
    fn an_empty_text_switches_off_a_judge_or_a_pick() {
        let inherited = below(&["judge = 'judge.py'\npick = '.'", "judge = ''\npick = ''"]);
        assert!(inherited.judge.is_none());
        assert!(inherited.comparison.pick.is_none());
    }
}
