//! Imports the CodeRunner questions of a Moodle XML export.

use super::{
    draft::{
        Draft, DraftCase, DraftCriterion, Drafted, Expectation, ID, Remark, Solution, unless_blank,
    },
    html,
    moodle_xml::{elements, field, files_under, items_under},
};
use crate::model::{Files, Grammar, Ignore, Matching, Points, Scoring, lowercase_extension};
use crate::syntax::recognise;
use itertools::Itertools;
use roxmltree::{Document, Node};
use std::path::Path;

/// What the built-in templates put before the student's answer.
const C_PRELUDE: &str = include_str!("preludes/c.txt");
const CPP_PRELUDE: &str = include_str!("preludes/cpp.txt");
const ECHOING_INPUT: &str = include_str!("preludes/python.txt");
const SOURCE_ENDINGS: [&str; 6] = ["c", "cpp", "h", "hpp", "java", "py"];
/// The built-in types that have an equivalent, each with the ending of its language.
const TYPES: [(&str, &str); 10] = [
    ("python3", "py"),
    ("python3_w_input", "py"),
    ("c_function", "c"),
    ("c_program", "c"),
    ("cpp_function", "cpp"),
    ("cpp_program", "cpp"),
    ("java_class", "java"),
    ("java_method", "java"),
    ("java_program", "java"),
    ("multilanguage", ""),
];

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
        self.add_support(&mut draft)?;
        self.add_prelude(&mut draft);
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
        draft.criteria = vec![self.criterion_of(cases)];
        Ok(draft)
    }

    fn add_programs(&self, draft: &mut Draft) {
        if !self.ending.is_empty() {
            draft.file_names = vec![format!("{}.{}", ID, self.ending)];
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
        let file_name = format!("{}.{ending}", ID);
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
            let is_code = SOURCE_ENDINGS.contains(&&*lowercase_extension(&name));
            let folder = if is_code {
                "support/provided"
            } else {
                "fixtures"
            };
            draft.files.insert(format!("{folder}/{name}"), data);
        }
        for answer in &mut draft.solutions {
            answer.files.extend(files_under(self.node, "answerfiles")?);
        }
        Ok(())
    }

    fn add_prelude(&self, draft: &mut Draft) {
        let (language, standard, prelude) = match self.kind {
            "c_function" => ("c", None, C_PRELUDE),
            "cpp_function" => ("cpp", Some("-std=gnu++17"), CPP_PRELUDE),
            "python3_w_input" => {
                draft
                    .files
                    .insert("support/supplied.py".into(), ECHOING_INPUT.into());
                return;
            }
            _ => return,
        };
        draft
            .files
            .insert("support/provided/prelude.h".into(), prelude.into());
        let flags = standard.into_iter().chain(["-O1", "-include", "prelude.h"]);
        draft
            .flags
            .insert(language.into(), flags.map(String::from).collect());
    }

    fn criterion_of(&self, mut cases: Vec<DraftCase>) -> DraftCriterion {
        let is_all_or_nothing = self.field("allornothing").trim() != "0";
        if is_all_or_nothing || cases.iter().map(|case| case.weight).all_equal() {
            cases.iter_mut().for_each(|case| case.weight = None);
        }
        DraftCriterion {
            name: "tests".into(),
            points: points_in(self.field("defaultgrade")).unwrap_or(Points::ONE),
            scoring: if is_all_or_nothing {
                Scoring::All
            } else {
                Scoring::Share
            },
            cases,
        }
    }

    fn case_of(&self, test: Node) -> Result<DraftCase, String> {
        let code = self.code_of(test);
        if code
            .as_ref()
            .is_some_and(|it| it.contains("__student_answer__"))
        {
            return Err("a test reads the text of the student's answer".into());
        }
        Ok(DraftCase {
            // The other ways to show a test all hide it from a student who fails it.
            hidden: !matches!(
                field(test, "display").trim(),
                "" | "SHOW" | "HIDE_IF_SUCCEED"
            ),
            weight: test.attribute("mark").and_then(points_in),
            stdin: unless_blank(&as_lines(field(test, "stdin"))),
            any_exit_code: code.is_none(),
            code,
            expected: self.expectation_of(field(test, "expected"))?,
            ..DraftCase::default()
        })
    }

    /// Returns `None` where the whole program is run.
    fn code_of(&self, test: Node) -> Option<String> {
        let code = field(test, "testcode").trim_end();
        let extra = field(test, "extra").trim_end();
        match self.kind {
            "python3" | "python3_w_input" => unless_blank(&as_lines(code)),
            "cpp_function" => Some(as_statements(extra) + &as_statements(code)),
            "c_function" | "java_method" => Some(as_statements(code)),
            // The test sees the answer's imports.
            "java_class" => {
                let imports = self
                    .field("answer")
                    .lines()
                    .filter(|line| line.starts_with("import "));
                Some(as_lines(&Vec::from_iter(imports).join("\n")) + &as_statements(code))
            }
            _ => None,
        }
    }

    fn expectation_of(&self, expected: &str) -> Result<Expectation, String> {
        use Ignore::{AsciiCase, BlankLines, FinalBlankLines, LineEndings, Spacing, TrailingSpace};
        let mut expectation = Expectation {
            stdout: Some(as_lines(expected)),
            ..Expectation::default()
        };
        match self.field("grader").trim() {
            "" | "EqualityGrader" => {
                expectation.ignore = vec![TrailingSpace, FinalBlankLines, LineEndings]
            }
            "NearEqualityGrader" => {
                expectation.ignore =
                    vec![TrailingSpace, BlankLines, LineEndings, Spacing, AsciiCase]
            }
            "RegexGrader" => {
                expectation.stdout = Some(format!("(?ms){}", expected.trim_end()));
                expectation.compare_by = Some(Matching::Regex);
            }
            other => return Err(format!("it is graded by {other}")),
        }
        Ok(expectation)
    }
}

fn points_in(text: &str) -> Option<Points> {
    Points::nearest_to(text.trim().parse().ok()?)
}

/// Ends the last line, unless there is none.
fn as_lines(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') {
        return text.into();
    }
    format!("{text}\n")
}

/// The templates add the last `;`, so authors leave it out.
fn as_statements(code: &str) -> String {
    let ends_in_a_comment = code.lines().last().is_some_and(|line| line.contains("//"));
    if code.is_empty() || code.ends_with(';') {
        as_lines(code)
    } else if ends_in_a_comment {
        format!("{code}\n;\n")
    } else {
        format!("{code};\n")
    }
}
