//! Imports the tests of tko: `tests.toml`, `.tio` files, and the examples in a Markdown file.

use super::{
    draft::{DraftCase, DraftCriterion, Drafted, Expectation, Remark, unless_blank},
    neighbours::{draft_around, is_the_folders_own},
    origin::{Origin, ending_of, folder_around, stem_of},
};
use crate::model::{Ignore, Points, text};
use itertools::Itertools;
use serde::Deserialize;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

/// The label, the input and the output, in the new form and in the old.
const TIO_BLOCKS: [&str; 2] = [
    r"(?ms)^ *>+ ?INSERT *([^\n]*)\n(.*?)^ *=+ ?EXPECT *\n(.*?)^ *<+ ?FINISH *$",
    r"(?ms)^>{8} *([^\n]*)\n(.*?)^={8} *\n(.*?)^<{8}",
];
const TIO_OPENING: &str = r"(?m)^( *>+ ?INSERT|>{8})";
const SESSION_OPENING: &str = r"(?m)^#(TEST_CASE|__case)";
const TOML_TESTS: &str = r"(?m)^(\[\[tests\]\]|load *= *.*\.toml)";
const END: &str = "$end";
/// Further than this, `load` is going round in a circle.
const MOST_LOADS: usize = 20;

#[derive(Clone, Deserialize)]
struct Test {
    #[serde(default)]
    label: String,
    input: String,
    output: String,
    #[serde(skip)]
    percent: Option<usize>,
}

#[derive(Deserialize)]
struct TestsFile {
    load: Option<String>,
    #[serde(default)]
    tests: Vec<Test>,
}

pub fn has_tests(file: &Path, text: &str) -> bool {
    match &*ending_of(file) {
        "tio" => true,
        "toml" => stem_of(file) == "tests" || text::is_match(TOML_TESTS, text),
        _ => [TIO_OPENING, SESSION_OPENING, TOML_TESTS]
            .iter()
            .any(|it| text::is_match(it, text)),
    }
}

/// Imports files of one folder. Those that share a name, or are named for none, are one exercise.
pub fn import(files: &[PathBuf], origin: &Origin) -> Vec<Drafted> {
    let named = files.iter().filter(|file| !is_the_folders_own(file));
    let names = Vec::from_iter(named.map(|file| stem_of(file)).unique());
    let mut groups: Vec<Vec<&PathBuf>> = Vec::new();
    if names.len() <= 1 {
        groups.push(files.iter().collect());
    } else {
        groups.push(files.iter().filter(|it| is_the_folders_own(it)).collect());
        for name in names {
            groups.push(files.iter().filter(|it| stem_of(it) == name).collect());
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
        .into_iter()
        .map(|group| import_one(group, origin))
        .collect()
}

fn import_one(mut files: Vec<&PathBuf>, origin: &Origin) -> Drafted {
    // Markdown mostly repeats a few of the tests, so it comes last.
    files.sort_by_key(|file| ending_of(file) == "md");
    let mut draft = draft_around(files[0], origin);
    let mut tests = Vec::new();
    let mut outputs: HashMap<String, String> = HashMap::new();
    for file in files {
        let text = origin.text(file)?;
        if has_a_broken_block(&text) {
            draft.leave_out(
                file,
                "a test in it lacks one of its three marks, or has them in another form",
            );
        }
        for test in tests_in(file, &text, origin)? {
            match outputs.get(&test.input) {
                Some(output) if *output == test.output => {}
                Some(_) => {
                    let input = text::shorten(&test.input.split_whitespace().join(" "), 40);
                    let reason =
                        format!("the input `{input}` has a second output, which tko ignores too");
                    draft.note(file, reason);
                }
                None => {
                    outputs.insert(test.input.clone(), test.output.clone());
                    tests.push(test);
                }
            }
        }
    }
    if tests.is_empty() {
        return Err(Remark {
            file: draft.origin,
            reason: "it has no case".into(),
        });
    }
    // tko rounds down. Past 100 tests that would make every failure free, so they share the points.
    let usual_percent = Some(100 / tests.len()).filter(|&percent| percent > 0);
    let cases = tests.iter().map(|test| converted(test, usual_percent));
    draft.criteria = vec![DraftCriterion::by_deductions(
        Points::HUNDRED,
        cases.collect(),
    )];
    Ok(draft)
}

fn has_a_broken_block(text: &str) -> bool {
    let begun = text
        .lines()
        .filter(|line| text::is_match(TIO_OPENING, line));
    begun.count() > blocks_in(text).len()
}

fn converted(test: &Test, usual_percent: Option<usize>) -> DraftCase {
    DraftCase {
        name: test.label.clone(),
        deduction: test.percent.or(usual_percent).map(Points::whole),
        stdin: unless_blank(&test.input),
        expected: Expectation {
            stdout: Some(test.output.clone()),
            ignore: vec![Ignore::CarriageReturns],
            ..Expectation::default()
        },
        ..DraftCase::default()
    }
}

fn tests_in(file: &Path, text: &str, origin: &Origin) -> Result<Vec<Test>, Remark> {
    if ending_of(file) == "toml" {
        return tests_in_toml(file, text, origin, 0);
    }
    let mut tests = blocks_in(text);
    tests.extend(sessions_in(&fenced(text, "[^\n]*")));
    let toml = fenced(text, "toml");
    if text::is_match(TOML_TESTS, &toml) {
        tests.extend(tests_in_toml(file, &toml, origin, 0)?);
    }
    Ok(tests)
}

fn tests_in_toml(
    file: &Path,
    text: &str,
    origin: &Origin,
    loads: usize,
) -> Result<Vec<Test>, Remark> {
    let written: TestsFile = toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let line = before.split(|&byte| byte == b'\n').count();
        Remark::new(
            file,
            format!("its TOML is wrong at line {line}: {}", error.message()),
        )
    })?;
    let mut tests = Vec::new();
    if let Some(path) = written.load {
        if loads == MOST_LOADS {
            return Err(Remark::new(file, "it loads itself"));
        }
        let other = folder_around(file).join(path);
        tests = tests_in_toml(&other, &origin.text(&other)?, origin, loads + 1)?;
    }
    for mut test in written.tests {
        for text in [&mut test.input, &mut test.output] {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
        }
        tests.push(test);
    }
    Ok(tests)
}

fn blocks_in(text: &str) -> Vec<Test> {
    let mut forms = TIO_BLOCKS.iter().filter_map(|form| text::pattern(form));
    let Some(form) = forms.find(|form| form.is_match(text)) else {
        return Vec::new();
    };
    let mut tests = Vec::new();
    for block in form.captures_iter(text) {
        let (_, [heading, input, output]) = block.extract();
        let (label, last_word) = heading.rsplit_once(' ').unwrap_or(("", heading));
        let percent = last_word
            .strip_suffix('%')
            .and_then(|it| it.parse::<u16>().ok());
        tests.push(Test {
            label: if percent.is_some() { label } else { heading }.into(),
            input: input.into(),
            output: output.into(),
            percent: percent.map(usize::from),
        });
    }
    tests
}

/// Joins the code blocks whose language matches this pattern.
fn fenced(markdown: &str, language: &str) -> String {
    let Some(fence) = text::pattern(&format!("(?s)```{language}\n(.*?)```")) else {
        return String::new();
    };
    fence
        .captures_iter(markdown)
        .map(|block| block[1].to_string())
        .join("\n")
}

/// Reads sessions at a shell. One that has no `$end` goes on in the next, which replays it.
fn sessions_in(code: &str) -> Vec<Test> {
    let mut sessions: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in code.lines() {
        let open = sessions
            .last_mut()
            .map(|(_, lines)| lines)
            .filter(|lines| !has_ended(lines));
        if text::is_match(SESSION_OPENING, line) {
            let replayed = open.cloned().unwrap_or_default();
            sessions.push((
                line.split_once(' ').map_or("", |(_, label)| label),
                replayed,
            ));
        } else if let Some(lines) = open
            && !line.is_empty()
            && !line.starts_with('#')
        {
            lines.push(line);
        }
    }
    sessions
        .into_iter()
        .map(|(label, lines)| test_of_session(label, lines))
        .collect()
}

fn has_ended(lines: &[&str]) -> bool {
    lines.last().is_some_and(|line| line.starts_with(END))
}

fn test_of_session(label: &str, mut lines: Vec<&str>) -> Test {
    if !has_ended(&lines) {
        lines.push(END);
    }
    let mut commands = lines.iter().filter_map(|line| line.strip_prefix('$'));
    Test {
        label: label.into(),
        input: commands.join("\n") + "\n",
        output: lines.join("\n") + "\n",
        percent: None,
    }
}

#[cfg(test)]
mod tests {
    use super::{blocks_in, sessions_in};

    #[test]
    fn a_label_may_end_in_a_deduction() {
        for block in [
            ">>>>>>>> two 30%\n2\n========\n4\n<<<<<<<<\n",
            ">> INSERT two 30%\n2\n == EXPECT\n4\n< FINISH",
        ] {
            let test = &blocks_in(block)[0];
            assert_eq!(
                [&test.label, &test.input, &test.output],
                ["two", "2\n", "4\n"]
            );
            assert_eq!(test.percent, Some(30));
        }
    }

    #[test]
    fn a_session_without_an_end_is_replayed_by_the_next() {
        let tests = sessions_in(
            "#TEST_CASE a\n$add 1\n\n#__case b\n# why\n$show\n1\n$end\nprose\n#__case c\n$end\n",
        );
        assert_eq!(tests[0].input, "add 1\nend\n");
        assert_eq!(tests[1].output, "$add 1\n$show\n1\n$end\n");
        assert_eq!(tests[2].input, "end\n");
    }
}
