//! Imports the CodeRunner questions of a Moodle XML export.

use super::{
    coderunner_types::{TYPES, add_prelude, as_lines, code_of, expectation_of},
    draft::{Draft, DraftCase, DraftCriterion, Drafted, ID, Remark, Solution, unless_blank},
    html,
    moodle_xml::{elements, field, files_under, items_under},
};
use crate::model::{Blob, Files, Grammar, Points, Scoring, lowercase_extension};
use crate::syntax::recognise;
use itertools::Itertools;
use roxmltree::{Document, Node};
use std::path::Path;

const SOURCE_ENDINGS: [&str; 6] = ["c", "cpp", "h", "hpp", "java", "py"];

/// A question of a type that has an equivalent.
struct Question<'a> {
    node: Node<'a, 'a>,
    file: &'a Path,
    kind: &'a str,
    ending: &'static str,
}

/// Returns nothing for XML that is no export of questions.
pub fn import(file: &Path, xml: &str) -> Vec<Drafted> {
    if !xml.contains("<quiz") {
        return Vec::new();
    }
    let document = match Document::parse(xml.trim_start()) {
        Ok(document) => document,
        Err(error) => return vec![Err(Remark::new(file, format!("its XML is wrong: {error}")))],
    };
    let mut found = Vec::new();
    for node in elements(document.root_element(), "question") {
        let is_a_prototype = !matches!(field(node, "prototypetype").trim(), "" | "0");
        if node.attribute("type") != Some("category") && !is_a_prototype {
            let name = field(node, "name").trim();
            let drafted = question_of(node, file).and_then(|it| it.draft());
            found.push(drafted.map_err(|reason| Remark::new(file, format!("“{name}”: {reason}"))));
        }
    }
    found
}

fn question_of<'a>(node: Node<'a, 'a>, file: &'a Path) -> Result<Question<'a>, String> {
    if node.attribute("type") != Some("coderunner") {
        return Err(format!(
            "it is a question of the type {}",
            node.attribute("type").unwrap_or("?")
        ));
    }
    let kind = field(node, "coderunnertype").trim();
    let Some(&(_, ending)) = TYPES.iter().find(|(name, _)| *name == kind) else {
        return Err(format!(
            "its type, {kind}, has a template or a language of its own"
        ));
    };
    if !field(node, "template").trim().is_empty() {
        return Err("it has a template of its own".into());
    }
    let has_parameters = !matches!(field(node, "templateparams").trim(), "" | "{}");
    if has_parameters && field(node, "twigall").trim() == "1" {
        return Err("its texts are Twig templates, filled in for each student".into());
    }
    Ok(Question {
        node,
        file,
        kind,
        ending,
    })
}

impl Question<'_> {
    fn field(&self, name: &str) -> &str {
        field(self.node, name)
    }

    fn draft(&self) -> Result<Draft, String> {
        let name = self.field("name").trim();
        let mut draft = Draft::new(self.file, name);
        draft.title = unless_blank(name);
        draft.limits.cpu_seconds = self.field("cputimelimitsecs").trim().parse().ok();
        draft.limits.memory_mib = self
            .field("memlimitmb")
            .trim()
            .parse()
            .ok()
            .filter(|&mib| mib > 0);
        draft.files.insert(
            "statement.md".into(),
            html::markdown_of(self.field("questiontext")).into(),
        );
        self.add_programs(&mut draft);
        add_prelude(&mut draft, self.kind);
        if self.field("questiontext").contains("<img") {
            draft.note(self.file, "its text has a picture, which is not kept");
        }
        if self.field("sandboxparams").contains("args") {
            draft.leave_out(
                self.file,
                format!("its sandbox parameters: {}", self.field("sandboxparams")),
            );
        }
        let mut cases = Vec::new();
        for test in items_under(self.node, "testcases", "testcase") {
            // A test that is only for the precheck earns nothing.
            if test.attribute("testtype") != Some("1") {
                cases.push(self.case_of(test)?);
            }
        }
        if cases.is_empty() {
            return Err("it has no test".into());
        }
        draft.criteria = vec![self.criterion_of(cases)?];
        self.add_support(&mut draft)?;
        Ok(draft)
    }

    fn add_programs(&self, draft: &mut Draft) {
        if !self.ending.is_empty() {
            draft.file_names = vec![format!("{ID}.{}", self.ending)];
        }
        let answer = self.field("answer");
        let ending = match recognise(answer) {
            _ if !self.ending.is_empty() => self.ending,
            Some(Grammar::Python) => "py",
            Some(Grammar::C) => "c",
            Some(Grammar::Cpp) => "cpp",
            Some(Grammar::Java) => "java",
            _ if answer.trim().is_empty() => return,
            _ => {
                return draft
                    .leave_out(self.file, "its answer is in no language that the pack has");
            }
        };
        let file_name = format!("{ID}.{ending}");
        let starter = self.field("answerpreload");
        if !starter.trim().is_empty() {
            draft.files.insert(
                format!("support/starters/{file_name}"),
                as_lines(starter).into(),
            );
        }
        if !answer.trim().is_empty() {
            draft.solutions.push(Solution {
                name: "answer".into(),
                files: Files::from([(file_name, as_lines(answer).into())]),
                is_right: true,
            });
        }
    }

    fn add_support(&self, draft: &mut Draft) -> Result<(), String> {
        for (name, data) in files_under(self.node, "testcases")? {
            if SOURCE_ENDINGS.contains(&&*lowercase_extension(&name)) {
                draft.files.insert(format!("support/provided/{name}"), data);
                continue;
            }
            let is_named_elsewhere =
                self.field("answer").contains(&name) || self.field("questiontext").contains(&name);
            add_data(draft, name, data, is_named_elsewhere);
        }
        for answer in &mut draft.solutions {
            answer.files.extend(files_under(self.node, "answerfiles")?);
        }
        Ok(())
    }

    fn criterion_of(&self, mut cases: Vec<DraftCase>) -> Result<DraftCriterion, String> {
        let is_all_or_nothing = self.field("allornothing").trim() != "0";
        if is_all_or_nothing || cases.iter().map(|case| case.weight).all_equal() {
            cases.iter_mut().for_each(|case| case.weight = None);
        }
        Ok(DraftCriterion {
            name: "tests".into(),
            points: points_in(self.field("defaultgrade"))?,
            scoring: if is_all_or_nothing {
                Scoring::All
            } else {
                Scoring::Share
            },
            cases,
        })
    }

    fn case_of(&self, test: Node) -> Result<DraftCase, String> {
        let code = code_of(self.kind, test, self.field("answer"));
        if field(test, "testcode").contains("__student_answer__") {
            return Err("a test reads the text of the student's answer".into());
        }
        let display = field(test, "display").trim();
        Ok(DraftCase {
            // The other ways to show a test all hide it from a student who fails it.
            hidden: !matches!(display, "" | "SHOW" | "HIDE_IF_SUCCEED"),
            weight: Some(points_in(test.attribute("mark").unwrap_or(""))?),
            stdin: unless_blank(&as_lines(field(test, "stdin"))),
            any_exit_code: code.is_none(),
            after_main: code.is_some() && self.ending == "py",
            code,
            expected: expectation_of(self.field("grader").trim(), field(test, "expected"))?,
            ..DraftCase::default()
        })
    }
}

/// A mark or a grade that is not given is 1.
fn points_in(text: &str) -> Result<Points, String> {
    if text.trim().is_empty() {
        return Ok(Points::ONE);
    }
    let number = text.trim().parse().ok();
    number
        .and_then(Points::nearest_to)
        .ok_or(format!("`{text}` is not a number of points"))
}

/// A file that all cases get is shown to students. So one that only tests name goes to just those.
fn add_data(draft: &mut Draft, name: String, data: Blob, is_named_elsewhere: bool) {
    let cases = draft
        .criteria
        .iter_mut()
        .flat_map(|criterion| &mut criterion.cases);
    let users = Vec::from_iter(cases.filter(|case| {
        case.code
            .iter()
            .chain(&case.stdin)
            .any(|text| text.contains(&name))
    }));
    match str::from_utf8(&data) {
        Ok(text) if !is_named_elsewhere && !users.is_empty() => {
            for case in users {
                case.fixtures.insert(name.clone(), text.into());
            }
        }
        _ => {
            draft.files.insert(format!("fixtures/{name}"), data);
        }
    }
}
