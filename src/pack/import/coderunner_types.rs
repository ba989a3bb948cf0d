//! What CodeRunner's built-in types do around an answer, and how its graders compare.

use super::{
    draft::{Draft, Expectation, unless_blank},
    moodle_xml::field,
    pcre::from_pcre,
};
use crate::model::{Ignore, Matching};
use itertools::Itertools;
use roxmltree::Node;

/// What the built-in templates put before the student's answer.
const C_PRELUDE: &str = include_str!("preludes/c.txt");
const CPP_PRELUDE: &str = include_str!("preludes/cpp.txt");
const ECHOING_INPUT: &str = include_str!("preludes/python.txt");
/// The built-in types that have an equivalent, each with the ending of its language.
pub const TYPES: [(&str, &str); 10] = [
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

pub fn add_prelude(draft: &mut Draft, kind: &str) {
    let (language, standard, prelude) = match kind {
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
    let flags = standard.into_iter().chain(["-O1", "-include", "prelude.h"]);
    draft
        .flags
        .insert(language.into(), flags.map(String::from).collect());
    draft
        .files
        .insert("support/provided/prelude.h".into(), prelude.into());
}

/// Returns `None` where only the whole program is run.
pub fn code_of(kind: &str, test: Node, answer: &str) -> Option<String> {
    let code = field(test, "testcode").trim_end();
    let extra = field(test, "extra").trim_end();
    match kind {
        "python3" | "python3_w_input" => unless_blank(&as_lines(code)),
        "cpp_function" => Some(as_statements(extra) + &as_statements(code)),
        "c_function" | "java_method" => Some(as_statements(code)),
        // The test sees the answer's imports.
        "java_class" => {
            let mut imports = answer.lines().filter(|line| line.starts_with("import "));
            Some(as_lines(&imports.join("\n")) + &as_statements(code))
        }
        _ => None,
    }
}

pub fn expectation_of(grader: &str, expected: &str) -> Result<Expectation, String> {
    use Ignore::{AsciiCase, BlankLines, FinalBlankLines, LineEndings, Spacing, TrailingSpace};
    let ignore = match grader {
        "" | "EqualityGrader" => vec![TrailingSpace, FinalBlankLines, LineEndings],
        "NearEqualityGrader" => vec![TrailingSpace, BlankLines, LineEndings, Spacing, AsciiCase],
        "RegexGrader" => return by_regex(expected.trim_end()),
        other => return Err(format!("it is graded by {other}")),
    };
    Ok(Expectation {
        stdout: Some(as_lines(expected)),
        ignore,
        ..Expectation::default()
    })
}

fn by_regex(pcre: &str) -> Result<Expectation, String> {
    let pattern = from_pcre(pcre)
        .map_err(|cause| format!("its pattern `{pcre}` has no equivalent: {cause}"))?;
    Ok(Expectation {
        stdout: Some(pattern),
        compare_by: Some(Matching::Regex),
        ..Expectation::default()
    })
}

/// Ends the last line, unless there is none.
pub fn as_lines(text: &str) -> String {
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
