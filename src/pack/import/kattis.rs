//! Imports a problem package of Kattis or the ICPC, in the legacy format or that of 2025.

use super::{
    draft::{Checker, Draft, Drafted, ID, Remark, Solution},
    kattis_data::{Rules, add_cases},
    latex,
    neighbours::{add_solution, source_at},
    origin::{Origin, ending_of, files_below, files_in, name_of, path_from, stem_of},
    yaml::{number_in, read_yaml, words_in},
};
use crate::model::{Files, Grammar};
use crate::syntax::{self, EntryPoint};
use itertools::Itertools;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// What Kattis allows where a package names no limit.
const USUAL_MEMORY_MIB: u64 = 2048;
const USUAL_OUTPUT_MIB: u64 = 8;
const LEGACY_TIME_MULTIPLIER: f64 = 5.0;
const TIME_MULTIPLIER: f64 = 2.0;
/// The folders of `submissions/` whose programs fail some case.
const FAILING: [&str; 4] = [
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "rejected",
];
/// Kattis's codes of languages, each with its ending.
const LANGUAGES: [(&str, &str); 5] = [
    ("c", "c"),
    ("cpp", "cpp"),
    ("java", "java"),
    ("python3", "py"),
    ("rust", "rs"),
];
/// The words of `type` and `validation` that have no equivalent.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("interactive", "it is interactive"),
    ("multi-pass", "it runs a program in several passes"),
    ("submit-answer", "students hand in answers, and no program"),
    ("score", "its validator gives scores"),
];

pub fn import(folder: &Path, origin: &Origin) -> Drafted {
    let file = folder.join("problem.yaml");
    let problem = read_yaml(&file, origin)?;
    let kinds = [words_in(&problem["type"]), words_in(&problem["validation"])].concat();
    for (word, reason) in UNSUPPORTED {
        if kinds.iter().any(|kind| kind == word) {
            return Err(Remark::new(&file, reason));
        }
    }
    for name in ["graders", "include", "static_validator"] {
        if folder.join(name).is_dir() {
            return Err(Remark::new(
                &folder.join(name),
                "its grade depends on this code, which has no equivalent",
            ));
        }
    }
    let is_legacy = problem["problem_format_version"]
        .as_str()
        .is_none_or(|it| it.starts_with("legacy"));
    let mut draft = Draft::new(folder, &name_of(folder));
    add_statements(&mut draft, folder, &problem, origin);
    add_languages(&mut draft, &file, &problem["languages"]);
    add_limits(&mut draft, folder, &problem["limits"], is_legacy, origin);
    let has_a_checker = kinds.iter().any(|kind| kind == "custom")
        || !is_legacy && folder.join("output_validator").is_dir();
    if has_a_checker {
        draft.checker = Some(checker_of(folder, origin)?);
    }
    let rules = Rules {
        is_legacy,
        is_scoring: kinds.iter().any(|kind| kind == "scoring"),
        flags: words_in(&problem["validator_flags"]),
    };
    add_cases(&mut draft, &folder.join("data"), &rules, origin)?;
    add_submissions(
        &mut draft,
        &folder.join("submissions"),
        rules.is_scoring,
        origin,
    );
    for path in files_below(&folder.join("attachments")) {
        let name = format!("support/starters/{}", name_of(&path));
        draft.files.insert(name, origin.data(&path)?);
    }
    draft.unless_empty()
}

fn add_statements(draft: &mut Draft, folder: &Path, problem: &Value, origin: &Origin) {
    let name = &problem["name"];
    draft.title = name.as_str().or(name["en"].as_str()).map(String::from);
    let mut files = [
        files_in(&folder.join("problem_statement")),
        files_in(&folder.join("statement")),
    ]
    .concat();
    files.retain(|path| stem_of(path).starts_with("problem"));
    files.sort_by_key(|path| stem_of(path) != "problem.en");
    for path in files {
        let place = if stem_of(&path).starts_with("problem.pt") {
            "statement.pt.md"
        } else {
            "statement.md"
        };
        let markdown = match (&*ending_of(&path), origin.text(&path)) {
            _ if draft.files.contains_key(place) => {
                draft.note(&path, "a statement in a further language is not kept");
                continue;
            }
            ("md", Ok(markdown)) => markdown,
            ("tex", Ok(latex)) => {
                draft.title = draft.title.take().or(latex::title_of(&latex));
                latex::markdown_of(&latex)
            }
            _ => {
                draft.leave_out(&path, "this statement cannot be read as LaTeX or Markdown");
                continue;
            }
        };
        draft.files.insert(place.into(), markdown.into());
    }
}

fn add_languages(draft: &mut Draft, file: &Path, languages: &Value) {
    for code in words_in(languages) {
        match LANGUAGES.iter().find(|(name, _)| *name == code) {
            Some((_, ending)) => draft.file_names.push(format!("{ID}.{ending}")),
            None if code == "all" => {}
            None => draft.leave_out(file, format!("the language {code}")),
        }
    }
}

fn add_limits(draft: &mut Draft, folder: &Path, limits: &Value, is_legacy: bool, origin: &Origin) {
    draft.limits.memory_mib = Some(mebibytes(&limits["memory"]).unwrap_or(USUAL_MEMORY_MIB));
    draft.limits.output_mib = Some(mebibytes(&limits["output"]).unwrap_or(USUAL_OUTPUT_MIB));
    let recorded = origin.text(&folder.join(".timelimit")).unwrap_or_default();
    draft.limits.cpu_seconds = number_in(&limits["time_limit"]).or(recorded.trim().parse().ok());
    if draft.limits.cpu_seconds.is_some() {
        return;
    }
    draft.time_multiplier = Some(if is_legacy {
        number_in(&limits["time_multiplier"]).unwrap_or(LEGACY_TIME_MULTIPLIER)
    } else {
        number_in(&limits["time_multipliers"]["ac_to_time_limit"]).unwrap_or(TIME_MULTIPLIER)
    });
}

fn mebibytes(value: &Value) -> Option<u64> {
    number_in(value).map(|number| number.ceil() as u64)
}

fn checker_of(folder: &Path, origin: &Origin) -> Result<Checker, Remark> {
    let mut paths = [
        files_below(&folder.join("output_validators")),
        files_below(&folder.join("output_validator")),
    ]
    .concat();
    paths.retain(|path| origin.is_code(path));
    let mut files = Files::new();
    let mut mains = Vec::new();
    for path in &paths {
        let source = origin.text(path)?;
        let grammar = origin
            .language_of(path)
            .and_then(|language| language.grammar);
        if grammar == Some(Grammar::Python) && syntax::python::is_python_2(&source) {
            return Err(Remark::new(path, "this validator is in Python 2"));
        }
        if grammar.is_some_and(|it| syntax::outline(it, &source).entry != EntryPoint::Absent) {
            mains.push(name_of(path));
        }
        files.insert(name_of(path), source.into());
    }
    match mains.into_iter().exactly_one() {
        Ok(main) => Ok(Checker { main, files }),
        Err(_) => Err(Remark::new(
            folder,
            "its output validator is not one program in a language of the pack",
        )),
    }
}

fn add_submissions(draft: &mut Draft, folder: &Path, is_scoring: bool, origin: &Origin) {
    let files = files_below(folder);
    let by_submission = files.iter().chunk_by(|path| verdict_and_name(folder, path));
    for (parts, paths) in &by_submission {
        let [verdict, name] = &parts[..] else {
            continue;
        };
        let place = folder.join(verdict).join(name);
        let is_right = verdict == "accepted";
        if !is_right && (is_scoring || !FAILING.contains(&&**verdict)) {
            draft.note(
                &place,
                "this solution is no sample, as its score is not given",
            );
            continue;
        }
        let known = draft.solutions.len();
        if place.is_dir() {
            add_project(draft, &place, paths.cloned().collect(), is_right, origin);
        } else {
            add_solution(draft, &place, is_right, origin);
        }
        for solution in &mut draft.solutions[known..] {
            solution.name = format!("{verdict} {name}");
        }
    }
}

/// A submission is a file or a folder, in the folder of its verdict.
fn verdict_and_name(submissions: &Path, file: &Path) -> Vec<String> {
    let path = path_from(submissions, file);
    path.split('/').take(2).map(String::from).collect()
}

fn add_project(
    draft: &mut Draft,
    folder: &Path,
    paths: Vec<PathBuf>,
    is_right: bool,
    origin: &Origin,
) {
    let mut files = Files::new();
    for path in paths {
        if let Some(source) = source_at(&path, "solution", draft, origin) {
            files.insert(path_from(folder, &path), source.into());
        }
    }
    if !files.is_empty() {
        draft.solutions.push(Solution {
            name: name_of(folder),
            files,
            is_right,
        });
    }
}
