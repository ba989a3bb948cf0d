//! Turns the criteria and cases of an `exercise.toml` into the model, reporting what is wrong with them.

use super::{
    conflicts::{self, Conflict},
    pairs,
    raw::{CaseTable, CreditKeys, CriterionTable, RuleKeys},
    reader::{Document, Spans, did_you_mean},
    store::Store,
};
use crate::model::{
    Blob, Comparison, Conduct, Criterion, Files, JudgedCase, Kind, Points, Recipe, Result, Scoring,
    Script, TranscriptCase, Wording, is_inside, text,
};
use regex::bytes::Regex;
use std::{collections::BTreeMap, sync::Arc};

const MAX_COUNT: usize = 10_000;

pub struct Rubric<'a> {
    pub document: &'a mut Document,
    pub folder: &'a Store,
    pub fixtures: Files,
    pub support: &'a Files,
    pub programs: &'a Files,
    /// A public package has no reference, and may have lost the hidden cases that a key was for.
    pub has_reference: bool,
}

/// The rules in force, which each level of the file may change for the levels below it.
#[derive(Clone, Default)]
struct Inherited {
    conduct: Conduct,
    comparison: Comparison,
    judge: Option<String>,
    watch: Vec<String>,
    compare_stdout: Option<bool>,
    scoring: Scoring,
    presentation: Points,
}

pub fn is_id(id: &str) -> bool {
    id.len() <= 80
        && id.starts_with(char::is_alphanumeric)
        && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

fn blobs(texts: Option<BTreeMap<String, String>>) -> Files {
    texts
        .into_iter()
        .flatten()
        .map(|(name, text)| (name, text.into()))
        .collect()
}

impl Rubric<'_> {
    pub fn criteria(
        &mut self,
        tables: Vec<CriterionTable>,
        keys: CreditKeys,
    ) -> Result<Vec<Criterion>> {
        let inherited = self.credit(keys.clone(), Inherited::default());
        let mut criteria: Vec<Criterion> = Vec::new();
        for table in tables {
            let criterion = self.criterion(table, &criteria, inherited.clone())?;
            criteria.push(criterion);
        }
        let recipes = criteria
            .iter()
            .flat_map(|criterion| &criterion.recipes)
            .map(Arc::as_ref);
        if self.has_reference {
            self.refuse(conflicts::unused_by(&keys.rules, recipes), &keys.spans);
        }
        Ok(criteria)
    }

    fn refuse(&mut self, conflicts: Vec<Conflict>, spans: &Spans) {
        for Conflict { key, message, help } in conflicts {
            self.say(spans, key, message, help);
        }
    }

    fn say(
        &mut self,
        spans: &Spans,
        key: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.document
            .report(spans.of(key), message, Some(help.into()));
    }

    fn id(&mut self, id: Option<String>, spans: &Spans) -> String {
        match &id {
            Some(id) if !is_id(id) => {
                self.say(
                    spans,
                    "id",
                    format!("`{id}` cannot be an id"),
                    "use letters, digits, `-` and `_`",
                );
            }
            None if !spans.has("id") => {
                self.say(spans, "id", "`id` is missing", "add id = \"some-name\"")
            }
            _ => {}
        }
        id.unwrap_or_default()
    }

    fn criterion(
        &mut self,
        table: CriterionTable,
        earlier: &[Criterion],
        above: Inherited,
    ) -> Result<Criterion> {
        let spans = &table.spans;
        let id = self.id(table.id, spans);
        if !id.is_empty() && earlier.iter().any(|other| other.id == id) {
            self.say(
                spans,
                "id",
                format!("two criteria are called `{id}`"),
                "rename one",
            );
        }
        if !spans.has("points") {
            self.say(spans, "points", "`points` is missing", "add points = 1.0");
        }
        if !spans.has("case") || table.case.as_ref().is_some_and(Vec::is_empty) {
            self.say(
                spans,
                "case",
                format!("criterion `{id}` has no cases"),
                "add a [[criterion.case]] below it",
            );
        }
        let builds_on = table.builds_on.unwrap_or_default();
        for name in &builds_on {
            match earlier.iter().find(|other| other.id == *name) {
                Some(base) if !base.stand_ins.is_empty() => {}
                Some(_) => {
                    let help = format!("give `{name}` stand_ins = [\"file in support/\"]");
                    self.say(
                        spans,
                        "builds_on",
                        format!("`{name}` has no stand-in"),
                        help,
                    );
                }
                None => {
                    let help = did_you_mean(name, earlier.iter().map(|other| other.id.as_str()));
                    self.document.report(
                        spans.of("builds_on"),
                        format!("no earlier criterion is called `{name}`"),
                        help,
                    );
                }
            }
        }
        let stand_ins = table.stand_ins.unwrap_or_default();
        for path in &stand_ins {
            self.exists(path, self.support, "support/", spans.of("stand_ins"));
        }
        let inherited = self.credit(table.credit.clone(), above);
        let (mut recipes, mut ids) = (Vec::new(), std::collections::HashSet::new());
        for case in table.case.unwrap_or_default() {
            let spans = case.spans.clone();
            let keys = case.rules.clone();
            self.refuse(conflicts::within_a_case(&case), &spans);
            let of_case = self.recipes(case, &id, inherited.clone())?;
            self.refuse(conflicts::unused_by(&keys, of_case.iter()), &spans);
            for recipe in of_case {
                let mut lower = recipe.case_ids().into_iter().map(|id| id.to_lowercase());
                if let Some(twice) = lower.find(|id| !id.is_empty() && !ids.insert(id.clone())) {
                    self.say(
                        &spans,
                        "id",
                        format!("two cases of `{id}` are called `{twice}`"),
                        "rename one",
                    );
                }
                recipes.push(Arc::new(recipe));
            }
        }
        if self.has_reference {
            let recipes = recipes.iter().map(Arc::as_ref);
            self.refuse(conflicts::unused_by(&table.credit.rules, recipes), spans);
        }
        Ok(Criterion {
            id,
            points: table.points.unwrap_or_default(),
            wording: Arc::new(Wording {
                given: table.given,
                when: table.when,
                expected: table.expected,
            }),
            scoring: inherited.scoring,
            presentation: inherited.presentation,
            builds_on,
            stand_ins,
            recipes,
        })
    }

    fn recipes(
        &mut self,
        table: CaseTable,
        criterion: &str,
        above: Inherited,
    ) -> Result<Vec<Recipe>> {
        let spans = &table.spans;
        let own_alternatives = table.rules.alternatives.clone();
        let Inherited {
            mut comparison,
            conduct,
            judge,
            watch,
            compare_stdout,
            ..
        } = self.rules(table.rules, above);
        let script = Script {
            stdin: table.stdin.unwrap_or_default().into(),
            args: table.args.unwrap_or_default(),
            calls: table.calls.unwrap_or_default(),
            fixtures: blobs(table.fixtures),
            stdout: table.stdout.map(Blob::from),
            files: blobs(table.expected_files),
        };
        self.file_names(script.fixtures.keys(), spans, "fixtures");
        self.file_names(script.files.keys(), spans, "expected_files");
        comparison.output_files.extend(script.files.keys().cloned());
        comparison.output_files.sort();
        comparison.output_files.dedup();
        comparison.includes_stdout =
            script.stdout.is_some() || compare_stdout.unwrap_or(script.calls.is_empty());
        if script.stdout.is_some() || table.pairs.is_some() {
            comparison.also_accepted = own_alternatives.unwrap_or_default();
        }
        if let Some(path) = &table.generator {
            self.exists(path, self.programs, "reference/", spans.of("generator"));
        }
        if table
            .count
            .is_some_and(|count| !(1..=MAX_COUNT).contains(&count))
        {
            self.say(
                spans,
                "count",
                "`count` is out of range",
                format!("use 1 to {MAX_COUNT}"),
            );
        }
        if !spans.has("count")
            && [&script.stdin.text(), script.calls.as_str()]
                .iter()
                .any(|text| looks_drawn(text))
        {
            self.say(
                spans,
                "id",
                "this case has a template but no `count`",
                "add count = 10",
            );
        }
        if !watch.is_empty() && judge.is_none() {
            self.say(
                spans,
                "watch",
                "`watch` needs a `judge` to tell",
                "to require a call, use must_call",
            );
        }
        if judge.is_some() && (script.stdout.is_some() || !script.files.is_empty()) {
            self.say(
                spans,
                "stdout",
                "a judged case has no given output",
                "remove it, or set judge = \"\" here",
            );
        }
        if !comparison.includes_stdout
            && script.calls.is_empty()
            && comparison.output_files.is_empty()
            && conduct.expected_exit_code() == 0
        {
            self.say(
                spans,
                "compare_stdout",
                "this case compares nothing",
                "add `calls` or `output_files`",
            );
        }
        let recipe = Recipe {
            criterion: criterion.into(),
            id: String::new(),
            count: table.count.map(|count| count.clamp(1, MAX_COUNT)),
            hidden: table.hidden.unwrap_or(false),
            script,
            shared_fixtures: self.fixtures.clone(),
            setup: table.setup.unwrap_or_default(),
            generator: table.generator,
            keep: table
                .keep
                .and_then(|pattern| self.pattern(&pattern, spans.of("keep"))),
            answer_file: None,
            kind: match judge {
                Some(judge) => Kind::Judged(JudgedCase {
                    judge,
                    watch,
                    conduct,
                    comparison,
                }),
                None => Kind::Transcript(TranscriptCase {
                    conduct,
                    comparison,
                }),
            },
            place: self.document.place(spans.of("id")),
        };
        let Some(path) = table.pairs else {
            return Ok(vec![Recipe {
                id: self.id(table.id, spans),
                ..recipe
            }]);
        };
        let exact_bytes = table.exact_bytes.unwrap_or(false);
        let found = pairs::read(&self.folder.join(&path), exact_bytes, &recipe)?;
        if found.is_empty() {
            self.say(
                spans,
                "pairs",
                format!("no .in files in `{path}`"),
                "the path is relative to this file",
            );
        }
        Ok(found)
    }

    fn credit(&mut self, keys: CreditKeys, mut inherited: Inherited) -> Inherited {
        if keys
            .presentation_credit
            .is_some_and(|credit| credit > Points::ONE)
        {
            self.say(
                &keys.spans,
                "presentation_credit",
                "the credit is a part of the points",
                "use 0 to 1",
            );
        }
        inherited.scoring = keys.scoring.unwrap_or(inherited.scoring);
        inherited.presentation = keys.presentation_credit.unwrap_or(inherited.presentation);
        self.rules(keys.rules, inherited)
    }

    fn rules(&mut self, keys: RuleKeys, mut inherited: Inherited) -> Inherited {
        fn set<T>(slot: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *slot = value;
            }
        }
        let spans = &keys.spans;
        let comparison = &mut inherited.comparison;
        let conduct = &mut inherited.conduct;
        for (key, error) in [
            ("absolute_error", keys.absolute_error),
            ("relative_error", keys.relative_error),
        ] {
            if error.is_some_and(|error| !error.is_finite() || error < 0.0) {
                self.say(
                    spans,
                    key,
                    format!("`{key}` is out of range"),
                    "use a small number, such as 1e-6",
                );
            }
        }
        if keys
            .runs
            .is_some_and(|runs| !(1..=MAX_COUNT).contains(&runs))
        {
            self.say(
                spans,
                "runs",
                "`runs` is out of range",
                format!("use 1 to {MAX_COUNT}"),
            );
        }
        if keys
            .exit_code
            .is_some_and(|code| !(0..=255).contains(&code))
        {
            self.say(
                spans,
                "exit_code",
                "`exit_code` is out of range",
                "use 0 to 255",
            );
        }
        if let Some(pattern) = keys.pick {
            comparison.pick = self
                .pattern(&pattern, spans.of("pick"))
                .filter(|_| !pattern.is_empty());
        }
        if let Some(path) = keys.judge {
            inherited.judge = Some(path).filter(|path| !path.is_empty());
            if let Some(path) = &inherited.judge {
                self.exists(path, self.programs, "reference/", spans.of("judge"));
            }
        }
        self.file_names(keys.output_files.iter().flatten(), spans, "output_files");
        set(&mut comparison.tolerance.ignore, keys.ignore);
        set(
            &mut comparison.tolerance.absolute,
            keys.absolute_error.map(Some),
        );
        set(
            &mut comparison.tolerance.relative,
            keys.relative_error.map(Some),
        );
        comparison.alternatives.extend(keys.alternatives);
        set(&mut conduct.exit_code, keys.exit_code.map(Some));
        set(&mut comparison.output_files, keys.output_files);
        set(&mut conduct.keeps_arguments, keys.keeps_arguments);
        set(&mut conduct.runs, keys.runs);
        set(&mut inherited.watch, keys.watch);
        set(&mut conduct.must_call, keys.must_call);
        set(&mut inherited.compare_stdout, keys.compare_stdout.map(Some));
        inherited
    }

    fn pattern(&mut self, pattern: &str, span: std::ops::Range<usize>) -> Option<Regex> {
        let report = |error: regex::Error| {
            let cause = error
                .to_string()
                .lines()
                .last()
                .unwrap_or("")
                .replace("error: ", "");
            self.document
                .report(span, "this is not a valid pattern", Some(cause));
        };
        Regex::new(pattern).map_err(report).ok()
    }

    fn exists(&mut self, path: &str, files: &Files, folder: &str, span: std::ops::Range<usize>) {
        if !files.contains_key(path) {
            let help = did_you_mean(
                path,
                files
                    .keys()
                    .map(String::as_str)
                    .filter(|name| !name.starts_with("kit/")),
            );
            self.document
                .report(span, format!("there is no {folder}{path}"), help);
        }
    }

    fn file_names<'a>(
        &mut self,
        names: impl Iterator<Item = &'a String>,
        spans: &Spans,
        key: &str,
    ) {
        for name in names
            .filter(|name| !is_inside(name) || name.split('/').any(|part| part.starts_with('.')))
        {
            let message = format!("`{name}` is not a plain name in the working directory");
            self.say(
                spans,
                key,
                message,
                "use a relative path with no part that starts with a dot",
            );
        }
    }
}

/// A call inside `{{ }}` is a forgotten `count` far more often than it is real input.
fn looks_drawn(source: &str) -> bool {
    text::captures(
        r"\{\{-? *\(?(ints?|floats?|choice|sample|shuffle|word)\(|\{%-? *(set|for) ",
        source,
    )
    .is_some()
}
