//! A C or C++ program that has failed is built again: once for warnings, and once with sanitizers.

use super::calls::{FOLDER, grammar_of, without_files};
use crate::language::{
    build::{Build, Builder},
    diagnoses::Diagnoses,
    inspector::{Inspector, Warnings, first_site_in},
    target::Target,
};
use crate::model::{Clue, Hint, Observation, Result, Site, Source, text::pattern};
use crate::syntax::probes::{Form, with_probes};
use itertools::Itertools;
use std::sync::{Arc, LazyLock};

static DIAGNOSES: LazyLock<Diagnoses> =
    LazyLock::new(|| Diagnoses::parse(include_str!("diagnoses.toml")));

/// Runs the command after it, and keeps its messages, which a build that succeeds would drop.
const KEEPING_MESSAGES: [&str; 4] = ["/bin/sh", "-c", r#""$@" 2> {out}/messages; true"#, "sh"];
/// Only an optimiser finds unset variables. Nothing is assembled or linked.
const WARNING_FLAGS: &str = "-Wall -Wextra -Wno-error -O1 -fno-diagnostics-show-caret -S {sources}";

const MOST_WARNINGS_READ: usize = 200;

/// An array of no items is harmless, so the run goes on past that report alone.
const SANITIZING_FLAGS: &str = "-g -O0 -w -fsanitize=address,undefined -fno-sanitize=alignment,vptr \
    -fno-sanitize-recover=all -fsanitize-recover=vla-bound -D_GLIBCXX_ASSERTIONS";
/// Fills each variable with a pattern until it is set. GCC has it from version 12.
pub const FILLING_FLAG: &str = "-ftrivial-auto-var-init=pattern";
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:print_legend=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
/// The start of each thing that a sanitizer or the C library reports.
const REPORT: &str =
    r"(?m)^.*(?:runtime error: |ERROR: \w+Sanitizer|terminate called|Assertion .*failed)";

/// The diagnoses of a variable with no value.
const UNSET: [&str; 2] = ["unset-variable", "maybe-unset"];

pub struct CInspector;

impl Inspector for CInspector {
    fn diagnoses(&self) -> &'static Diagnoses {
        &DIAGNOSES
    }

    fn explain_refusal(&self, message: &str) -> Vec<Clue> {
        let errors = Vec::from_iter(message.lines().filter(|line| line.contains(" error: ")));
        let mut hints = Vec::new();
        if !errors.is_empty() && errors.iter().all(|error| error.contains("[-Werror")) {
            hints.push(Hint::WarningsCount);
            hints.extend(DIAGNOSES.of_warning(errors[0]));
        }
        hints.extend(DIAGNOSES.of_message(message));
        hints.into_iter().map(Clue::from).collect()
    }

    fn warnings(&self, target: &Target, builder: &dyn Builder) -> Result<Warnings> {
        let mut step = target.clone();
        step.flags.retain(|flag| flag != "-w");
        step.build = KEEPING_MESSAGES.map(String::from).into();
        step.build.extend(without_files(&target.build));
        step.build
            .extend(WARNING_FLAGS.split(' ').map(String::from));
        let Build::Ready(built) = builder.compile(&step)? else {
            return Ok(Warnings::default());
        };
        let messages = built.files.get("messages").cloned().unwrap_or_default();
        Ok(read_warnings(&messages.text(), &target.source))
    }

    fn for_a_second_run(&self, graded: &Target) -> Option<Target> {
        let mut target = graded.clone();
        target
            .build
            .extend(SANITIZING_FLAGS.split_whitespace().map(String::from));
        target.build.push(FILLING_FLAG.into());
        let environment = &mut Arc::make_mut(&mut target.source.language).env;
        for (name, value) in SANITIZER_OPTIONS {
            environment.insert(name.into(), value.into());
        }
        Some(target)
    }

    fn clues_in(&self, seen: &Observation, source: &Source) -> Vec<Clue> {
        let stderr = seen.stderr.text();
        let Some(report) = pattern(REPORT) else {
            return Vec::new();
        };
        let mut reports = report.find_iter(&stderr).map(|it| &stderr[it.start()..]);
        Vec::from_iter(reports.find_map(|report| clue_in_report(report, source)))
    }

    fn prefer_a_warning(&self, found: &mut Clue, warnings: &Warnings) {
        let on_its_line = warnings.sure.iter().find(|it| it.site == found.site);
        // The pattern that fills an unset variable is a large number.
        let mut all = warnings.sure.iter().chain(&warnings.doubtful);
        let unset = all.find(|it| UNSET.iter().any(|name| it.hint.is_diagnosis(name)));
        let unset = unset.filter(|_| found.hint.is_diagnosis("overflow"));
        if let Some(cause) = unset.or(on_its_line) {
            *found = cause.clone();
        }
    }

    fn with_probes(&self, target: &Target, site: &Site) -> Option<Target> {
        let text = target.source.files.get(&site.file)?.text();
        let probed = with_probes(grammar_of(&target.source), &text, site.line, write_probe)?;
        let header = format!("{FOLDER}probe.h");
        let mut target = target.clone();
        let files = &mut target.source.files;
        files.insert(site.file.clone(), probed.into());
        files.insert(header.clone(), include_str!("probe.h").into());
        target.flags.extend(["-include".into(), header]);
        Some(target)
    }
}

fn read_warnings(messages: &str, source: &Source) -> Warnings {
    let mut warnings = Warnings::default();
    let lines = messages.lines().filter(|line| line.contains(" warning: "));
    for line in lines.take(MOST_WARNINGS_READ) {
        let site = first_site_in(line, source);
        // One bug often draws several warnings, of which the first names it best.
        if site.is_none() || warnings.sure.iter().any(|earlier| earlier.site == site) {
            continue;
        }
        if let Some(hint) = DIAGNOSES.of_warning(line) {
            warnings.sure.push(Clue { hint, site });
        } else if let Some(hint) = DIAGNOSES.of_doubt(line) {
            warnings.doubtful.push(Clue { hint, site });
        }
    }
    warnings
}

/// `report` runs to the end of stderr, since its place may be in the trace that follows it.
fn clue_in_report(report: &str, source: &Source) -> Option<Clue> {
    let first_line = report.lines().next()?;
    let is_one_line = first_line.contains("runtime error: ");
    Some(Clue {
        hint: DIAGNOSES.of_error(if is_one_line { first_line } else { report })?,
        site: first_site_in(report, source),
    })
}

fn write_probe(names: &[&str], form: Form) -> String {
    let sights = names
        .iter()
        .map(|name| format!("GABARITO_SEE({name})"))
        .join(", ");
    let probe = format!("GABARITO_BEGIN, {sights}, GABARITO_END");
    match form {
        Form::Statement => format!("{probe};"),
        Form::Condition => format!("({probe}, 1)"),
    }
}
