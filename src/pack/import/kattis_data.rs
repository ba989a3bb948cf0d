//! The `data/` of a Kattis package: its groups of cases, and how each is compared.

use super::{
    draft::{Draft, DraftCase, DraftCriterion, Expectation, Remark},
    kattis_scores::GroupWorth,
    origin::{Origin, ending_of, files_below, folder_around, name_of, path_from, stem_of},
    yaml::{read_yaml, words_in},
};
use crate::model::{Ignore, Matching, Points, Scoring, file_name, text};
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
        let worth = if !case.hidden {
            Some(GroupWorth::default())
        } else if rules.is_legacy {
            GroupWorth::in_legacy(&group.settings, group.inputs.len())
        } else {
            GroupWorth::in_2025(&group.settings, group.name == "secret")
        };
        let Some(worth) = worth else {
            return Err(Remark::new(
                &place,
                "the way in which this group is scored has no equivalent",
            ));
        };
        if let Some(reason) = worth.left_out {
            draft.leave_out(&place, reason);
        }
        draft.criteria.push(DraftCriterion {
            name: file_name(&group.name).into(),
            points: worth.points,
            scoring: worth.scoring,
            cases: vec![case],
        });
    }
    Ok(())
}
