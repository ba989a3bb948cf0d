//! The `data/` of a Kattis package: its groups of cases, how each is compared, and what it is worth.

use super::{
    draft::{Draft, DraftCase, DraftCriterion, Expectation, Remark},
    origin::{Origin, ending_of, files_below, folder_around, name_of, path_from, stem_of},
};
use crate::model::{Ignore, Matching, Points, Scoring, text};
use itertools::Itertools;
use serde_json::Value;
use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

/// What `problem.yaml` says of the cases.
pub struct Rules {
    pub is_legacy: bool,
    pub is_scoring: bool,
    pub flags: Vec<String>,
}

/// Cases that have the same settings. They become one folder of pairs.
struct Group {
    /// Its path from `data/`, such as `secret/small`.
    name: String,
    inputs: Vec<PathBuf>,
    /// The keys of its own settings, over those of the groups above it.
    settings: Value,
}

pub fn read_yaml(file: &Path, origin: &Origin) -> Result<Value, Remark> {
    serde_saphyr::from_str(&origin.text(file)?).map_err(|error| {
        let message = error.to_string();
        Remark::new(
            file,
            format!(
                "its YAML is wrong: {}",
                message.lines().next().unwrap_or("")
            ),
        )
    })
}

/// Reads flags, which are one string or a list.
pub fn words_in(value: &Value) -> Vec<String> {
    match value {
        Value::String(line) => line.split_whitespace().map(String::from).collect(),
        Value::Array(items) => items
            .iter()
            .map(|it| it.as_str().map_or(it.to_string(), String::from))
            .collect(),
        _ => Vec::new(),
    }
}

pub fn add_cases(
    draft: &mut Draft,
    data: &Path,
    rules: &Rules,
    origin: &Origin,
) -> Result<(), Remark> {
    let mut taken = HashSet::new();
    let mut all_cases = Vec::new();
    let groups = groups_in(data, origin)?;
    for group in &groups {
        let mut case = case_of(group, data, rules, draft.checker.is_some(), origin)?;
        for input in &group.inputs {
            // A case's id is the name of its files, and no two may share one.
            let mut name = stem_of(input);
            if !taken.insert(name.to_lowercase()) {
                name = format!("{}-{name}", group.name.replace('/', "-"));
            }
            draft
                .files
                .insert(format!("{}/{name}.in", group.name), origin.data(input)?);
            draft.files.insert(
                format!("{}/{name}.ans", group.name),
                origin.data(&input.with_extension("ans"))?,
            );
        }
        case.pairs = Some(group.name.clone());
        all_cases.push(case);
    }
    if rules.is_scoring {
        return add_scored_groups(draft, data, &groups, all_cases, rules);
    }
    draft.criteria = vec![DraftCriterion {
        name: "tests".into(),
        points: origin.points.unwrap_or(Points::HUNDRED),
        scoring: Scoring::All,
        cases: all_cases,
    }];
    Ok(())
}

fn groups_in(data: &Path, origin: &Origin) -> Result<Vec<Group>, Remark> {
    let mut inputs = [
        files_below(&data.join("sample")),
        files_below(&data.join("secret")),
    ]
    .concat();
    inputs.retain(|path| ending_of(path) == "in" && !path_from(data, path).contains(".files/"));
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for input in inputs {
        let mut settings = settings_of(folder_around(&input), data, origin)?;
        let mut name = path_from(data, folder_around(&input));
        let own = read_if_there(&input.with_extension("yaml"), origin)?;
        let has_arguments = !own["args"].is_null() || !own["output_validator_args"].is_null();
        if has_arguments || input.with_extension("files").is_dir() {
            name += &format!("/{}", stem_of(&input));
            overlay(&mut settings, own);
        }
        let group = groups.entry(name.clone()).or_insert(Group {
            name,
            inputs: Vec::new(),
            settings,
        });
        group.inputs.push(input);
    }
    Ok(groups.into_values().collect())
}

fn settings_of(folder: &Path, data: &Path, origin: &Origin) -> Result<Value, Remark> {
    let mut settings = Value::Null;
    let levels = Vec::from_iter(folder.ancestors().take_while(|it| it.starts_with(data)));
    for level in levels.into_iter().rev() {
        // These say how a group adds up its own parts.
        overlay(
            &mut settings,
            serde_json::json!({ "max_score": null, "score_aggregation": null }),
        );
        overlay(
            &mut settings,
            read_if_there(&level.join("testdata.yaml"), origin)?,
        );
        overlay(
            &mut settings,
            read_if_there(&level.join("test_group.yaml"), origin)?,
        );
    }
    Ok(settings)
}

fn read_if_there(file: &Path, origin: &Origin) -> Result<Value, Remark> {
    if !file.exists() {
        return Ok(Value::Null);
    }
    read_yaml(file, origin)
}

fn overlay(settings: &mut Value, above: Value) {
    if let Value::Object(entries) = above {
        for (key, value) in entries {
            settings[key] = value;
        }
    }
}

fn case_of(
    group: &Group,
    data: &Path,
    rules: &Rules,
    has_a_checker: bool,
    origin: &Origin,
) -> Result<DraftCase, Remark> {
    let settings = &group.settings;
    let mut flags = rules.flags.clone();
    flags.extend(words_in(&settings["output_validator_flags"]));
    flags.extend(words_in(&settings["output_validator_args"]));
    let mut case = DraftCase {
        hidden: group.name.starts_with("secret"),
        args: words_in(&settings["args"]),
        ..DraftCase::default()
    };
    if has_a_checker {
        case.checker_args = flags;
    } else {
        case.expected =
            by_tokens(&flags).map_err(|reason| Remark::new(&data.join(&group.name), reason))?;
    }
    for path in files_below(&group.inputs[0].with_extension("files")) {
        let content = String::from_utf8(origin.data(&path)?.to_vec());
        let content =
            content.map_err(|_| Remark::new(&path, "a case's own file has to be text"))?;
        case.fixtures
            .insert(name_of(&path), text::clean(content.as_bytes()));
    }
    Ok(case)
}

/// Turns the flags of the default validator into keys.
fn by_tokens(flags: &[String]) -> Result<Expectation, String> {
    let mut expected = Expectation {
        compare_by: Some(Matching::Tokens),
        ignore: vec![Ignore::AsciiCase],
        ..Expectation::default()
    };
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        match &**flag {
            "case_sensitive" => expected.ignore.clear(),
            "space_change_sensitive" => expected.compare_by = Some(Matching::TokensAndSpaces),
            "float_absolute_tolerance" => {
                expected.absolute_error = Some(margin(flag, words.next())?)
            }
            "float_relative_tolerance" => {
                expected.relative_error = Some(margin(flag, words.next())?)
            }
            "float_tolerance" => {
                expected.absolute_error = Some(margin(flag, words.next())?);
                expected.relative_error = expected.absolute_error;
            }
            _ => return Err(format!("the default validator has no flag `{flag}`")),
        }
    }
    Ok(expected)
}

fn margin(flag: &str, word: Option<&String>) -> Result<f64, String> {
    word.and_then(|it| it.parse().ok())
        .ok_or(format!("`{flag}` needs a number"))
}

/// Makes a criterion of each group. The samples are worth nothing.
fn add_scored_groups(
    draft: &mut Draft,
    data: &Path,
    groups: &[Group],
    cases: Vec<DraftCase>,
    rules: &Rules,
) -> Result<(), Remark> {
    for (group, case) in groups.iter().zip(cases) {
        let place = data.join(&group.name);
        let (points, scoring) = match (case.hidden, rules.is_legacy) {
            (false, _) => Some((0.0, Scoring::All)),
            (true, true) => legacy_worth(group),
            (true, false) => worth(group),
        }
        .ok_or(Remark::new(
            &place,
            "the way in which this group is scored has no equivalent",
        ))?;
        if !group.settings["require_pass"].is_null() {
            draft.leave_out(
                &place,
                "this group counts even if those of its `require_pass` fail",
            );
        }
        draft.criteria.push(DraftCriterion {
            name: group.name.split('/').tail(1).collect(),
            points: Points::nearest_to(points)
                .ok_or(Remark::new(&place, "its score is no number of points"))?,
            scoring,
            cases: vec![case],
        });
    }
    Ok(())
}

fn legacy_worth(group: &Group) -> Option<(f64, Scoring)> {
    let settings = &group.settings;
    let each = number_in(&settings["accept_score"]).unwrap_or(1.0);
    let flags = words_in(&settings["grader_flags"]);
    let has = |flag: &str| flags.iter().any(|it| it == flag);
    let goes_on = settings["on_reject"] == "continue";
    if has("max") || number_in(&settings["reject_score"]).is_some_and(|it| it != 0.0) {
        return None;
    }
    let total = if has("min") || has("avg") {
        each
    } else {
        each * group.inputs.len() as f64
    };
    // A group that is not accepted scores nothing, and any failure does that unless a flag says not.
    let is_shared =
        goes_on && !has("min") && (has("accept_if_any_accepted") || has("always_accept"));
    Some((
        total,
        if is_shared {
            Scoring::Share
        } else {
            Scoring::All
        },
    ))
}

fn worth(group: &Group) -> Option<(f64, Scoring)> {
    let is_all_of_secret = group.name == "secret";
    let points = number_in(&group.settings["max_score"]).or(is_all_of_secret.then_some(100.0))?;
    let scoring = match group.settings["score_aggregation"].as_str() {
        Some("sum") => Scoring::Share,
        None if is_all_of_secret => Scoring::Share,
        _ => Scoring::All,
    };
    Some((points, scoring))
}

/// Reads a number, which may be in quotes.
pub fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}
