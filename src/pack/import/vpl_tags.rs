//! Reads the `tag=value` lines of a VPL file, as the default evaluator does or as the newer one,
//! GIOTES, does. A file is taken for the newer's if it has anything that only that one knows.

use crate::model::text::shorten;
use std::{iter::Peekable, str::Lines};

const AFTER_AN_INPUT: [&str; 3] = ["output", "gradereduction", "case"];
const AFTER_AN_OUTPUT: [&str; 4] = ["input", "output", "gradereduction", "case"];
const SETTINGS: [&str; 5] = [
    "failmessage",
    "programtorun",
    "programarguments",
    "expectedexitcode",
    "variation",
];
const NEWER_MESSAGES: [&str; 4] = [
    "passmessage",
    "timeoutmessage",
    "failexitcodemessage",
    "finalreportmessage",
];
/// These only dress up the report.
const NEWER_MARKS: [&str; 5] = [
    "failmark",
    "passmark",
    "errormark",
    "timeoutmark",
    "casetitleformat",
];
const NEWER_SETTINGS: [&str; 3] = ["timelimit", "multilineend", "failoutputmessage"];

/// One case, as the file has it.
#[derive(Clone, Default)]
pub struct Written {
    pub name: String,
    pub input: String,
    pub outputs: Vec<String>,
    pub reduction: Option<String>,
    pub message: String,
    pub has_other_messages: bool,
    pub program: String,
    pub arguments: String,
    /// A negative one is demanded beside the output. Any other passes in its place.
    pub exit_code: Option<i32>,
    pub variation: String,
    pub seconds: Option<f64>,
}

pub fn read_cases(text: &str) -> Result<Vec<Written>, String> {
    if text.lines().any(is_of_the_newer) {
        read_as_the_newer(text)
    } else {
        read_as_the_default(text)
    }
}

fn is_of_the_newer(line: &str) -> bool {
    tagged(line).is_some_and(|(tag, value)| {
        is_a_newer_tag(&tag) || tag == "expectedexitcode" && value.contains('-')
    })
}

fn is_a_newer_tag(tag: &str) -> bool {
    NEWER_MESSAGES.contains(&tag) || NEWER_MARKS.contains(&tag) || NEWER_SETTINGS.contains(&tag)
}

/// Splits `Grade reduction = 5` into `gradereduction` and ` 5`.
fn tagged(line: &str) -> Option<(String, &str)> {
    let (tag, value) = line.split_once('=')?;
    let letters = tag.chars().filter(char::is_ascii_alphabetic);
    Some((String::from_iter(letters).to_lowercase(), value))
}

fn read_as_the_default(text: &str) -> Result<Vec<Written>, String> {
    let mut cases = Vec::new();
    let mut case = Written::default();
    let mut is_in_a_case = false;
    let mut input_end = "";
    let mut output_end = "";
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let Some((tag, value)) = tagged(line) else {
            continue;
        };
        if tag == "case" && is_in_a_case {
            cases.push(std::mem::take(&mut case));
        }
        match &*tag {
            "input" => {
                case.input += &read_text(
                    value,
                    input_end,
                    |it| AFTER_AN_INPUT.contains(&it),
                    &mut lines,
                )
            }
            "output" => case.outputs.push(read_text(
                value,
                output_end,
                |it| AFTER_AN_OUTPUT.contains(&it),
                &mut lines,
            )),
            "inputend" => input_end = value.trim(),
            "outputend" => output_end = value.trim(),
            _ => case.set(&tag, value).ok_or_else(|| not_understood(line))?,
        }
        is_in_a_case |= AFTER_AN_OUTPUT.contains(&&*tag);
    }
    if is_in_a_case {
        cases.push(case);
    }
    Ok(cases)
}

/// What stands before the first case holds for all, any tag ends a text, and a terminator serves once.
fn read_as_the_newer(text: &str) -> Result<Vec<Written>, String> {
    let mut cases = Vec::new();
    let mut defaults = Written::default();
    let mut terminator = "";
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let Some((tag, value)) = tagged(line).filter(|_| !line.trim_start().starts_with('#'))
        else {
            continue;
        };
        if tag == "case" {
            cases.push(defaults.clone());
        }
        let case = cases.last_mut().unwrap_or(&mut defaults);
        if tag == "input" || tag == "output" || tag.ends_with("message") && is_any_tag(&tag) {
            let first = value.strip_prefix(' ').unwrap_or(value);
            case.set_text(&tag, read_text(first, terminator, is_any_tag, &mut lines));
            terminator = "";
        } else if tag == "multilineend" {
            terminator = value.trim();
        } else if !NEWER_MARKS.contains(&&*tag) {
            case.set(&tag, value).ok_or_else(|| not_understood(line))?;
        }
    }
    Ok(cases)
}

fn is_any_tag(tag: &str) -> bool {
    AFTER_AN_OUTPUT.contains(&tag) || SETTINGS.contains(&tag) || is_a_newer_tag(tag)
}

impl Written {
    /// Takes a value of one line. Returns `None` if the tag is unknown, or its number is none.
    fn set(&mut self, tag: &str, value: &str) -> Option<()> {
        let value = value.trim();
        match tag {
            "case" => self.name = value.into(),
            "gradereduction" => self.reduction = Some(value.into()),
            "failmessage" => self.message = value.into(),
            "programtorun" => self.program = value.into(),
            "programarguments" => self.arguments = value.into(),
            "expectedexitcode" => self.exit_code = Some(value.parse().ok()?),
            "variation" => self.variation = value.into(),
            "timelimit" => self.seconds = Some(value.parse().ok()?),
            _ => return None,
        }
        Some(())
    }

    fn set_text(&mut self, tag: &str, text: String) {
        match tag {
            "input" if text.is_empty() || text.ends_with('\n') => self.input = text,
            "input" => self.input = text + "\n",
            "output" => self.outputs.push(text),
            "failmessage" | "failoutputmessage" => self.message = text.trim().into(),
            _ => self.has_other_messages = true,
        }
    }
}

fn not_understood(line: &str) -> String {
    format!("VPL would not understand this line: {}", shorten(line, 60))
}

/// Reads from a tag's value up to the terminator or, if there is none, up to a tag that ends it.
fn read_text<'a>(
    first: &'a str,
    terminator: &str,
    ends_it: fn(&str) -> bool,
    lines: &mut Peekable<Lines<'a>>,
) -> String {
    let mut text = String::new();
    let mut next = Some(first);
    while let Some(line) = next {
        if !terminator.is_empty()
            && let Some((last, _)) = line.split_once(terminator)
        {
            return text + last;
        }
        text += &format!("{line}\n");
        next = lines.next_if(|it| {
            !terminator.is_empty() || !tagged(it).is_some_and(|(tag, _)| ends_it(&tag))
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::read_cases;

    #[test]
    fn a_text_swallows_the_tags_that_cannot_end_it() {
        let cases =
            read_cases("Case = a\nInput =1\nfail message=x\nOutput =2\n\nOUTPUT=3\ncase=b\n")
                .unwrap();
        assert_eq!(cases[0].input, "1\nfail message=x\n");
        assert_eq!(cases[0].outputs, ["2\n\n", "3\n"]);
        assert_eq!(cases[1].name, "b");
    }

    #[test]
    fn a_terminator_lasts_for_later_cases() {
        let cases =
            read_cases("inputend=END\ncase=a\ninput=1END\ncase=b\ninput=case=c\nEND\n").unwrap();
        assert_eq!(
            Vec::from_iter(cases.iter().map(|it| &it.input)),
            ["1", "case=c\n"]
        );
    }

    #[test]
    fn in_the_newer_form_the_top_of_the_file_holds_for_every_case() {
        let text = "# a = b\nTime limit = 1.5\nCase = a\nInput = 1\nFail message = No\nCase = b\nTime limit = 3\n";
        let cases = read_cases(text).unwrap();
        assert_eq!([&cases[0].input, &cases[0].message], ["1\n", "No"]);
        assert_eq!([cases[0].seconds, cases[1].seconds], [Some(1.5), Some(3.0)]);
    }
}
