//! Renders the texts of one case.
//!
//! They are joined into one template, so that a variable set in one is known in those after it, and
//! the output is cut apart again. Steps and output are limited, so a runaway template is an error.

use super::{
    functions::{SharedDraws, add_functions, refusal},
    py_filter::py,
};
use crate::generate::draws::Draws;
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, syntax::SyntaxConfig};
use std::io::{self, Write};

/// The variable that holds what the case's generator printed.
pub const GENERATED: &str = "generated";

/// The mark between the joined texts. No author would write it.
const SEPARATOR: &str = "\u{0}\u{1}\u{0}";
const MAX_OUTPUT_MIB: usize = 16;
const MAX_STEPS: u64 = 20_000_000;
const MAX_RECURSION: usize = 100;

#[derive(Debug)]
pub struct TemplateError {
    pub message: String,
    /// The piece of the template that is to blame; empty if that is not known.
    pub culprit: String,
    /// Whether the template cannot even be parsed, and so fails whatever is drawn.
    pub is_syntax: bool,
}

/// Renders each of the templates into a text. `generated` is what the case's generator printed.
pub fn render(
    templates: &[String],
    draws: &mut Draws,
    generated: &str,
) -> Result<Vec<String>, TemplateError> {
    let joined = templates.join(SEPARATOR);
    let shared_draws = SharedDraws::new(draws.clone());
    let output = render_joined(&joined, &shared_draws, generated);
    *draws = shared_draws.lock().clone();
    output
        .and_then(|output| cut_apart(&output, templates.len()))
        .map_err(|error| explain(&error, &joined))
}

fn render_joined(joined: &str, draws: &SharedDraws, generated: &str) -> Result<Vec<u8>, Error> {
    let mut env = environment()?;
    add_functions(&mut env, draws);
    env.add_filter("py", py);
    env.add_global(GENERATED, generated.to_string());
    let mut output = LimitedOutput(Vec::new());
    let template = env.template_from_str(joined)?;
    template.render_captured_to((), &mut output)?;
    Ok(output.0)
}

fn environment() -> Result<Environment<'static>, Error> {
    // Every newline of a template is part of the input.
    let syntax = SyntaxConfig::builder()
        .keep_trailing_newline(true)
        .trim_blocks(false)
        .build()?;
    let mut env = Environment::new();
    env.set_syntax(syntax);
    env.set_undefined_behavior(UndefinedBehavior::Strict);
    // Errors then tell which piece of the template they are about.
    env.set_debug(true);
    env.set_fuel(Some(MAX_STEPS));
    env.set_recursion_limit(MAX_RECURSION);
    Ok(env)
}

fn cut_apart(output: &[u8], count: usize) -> Result<Vec<String>, Error> {
    let output = String::from_utf8_lossy(output);
    let texts: Vec<String> = output.split(SEPARATOR).map(String::from).collect();
    // A separator inside a `for` or an `if` comes out several times, or never.
    if texts.len() != count {
        let reason = "a block is opened in one text and closed in another";
        return Err(refusal(reason));
    }
    Ok(texts)
}

fn explain(error: &Error, joined: &str) -> TemplateError {
    let message = match (error.kind(), error.detail()) {
        (ErrorKind::WriteFailure, _) => format!("it makes more than {MAX_OUTPUT_MIB} MiB of text"),
        (ErrorKind::OutOfFuel, _) => format!("it takes more than {MAX_STEPS} steps"),
        (kind, Some(detail)) => format!("{kind}: {detail}"),
        (kind, None) => kind.to_string(),
    };
    let culprit = error.range().and_then(|range| joined.get(range));
    TemplateError {
        message,
        culprit: culprit.unwrap_or("").to_string(),
        is_syntax: error.kind() == ErrorKind::SyntaxError,
    }
}

/// A buffer that refuses to grow past `MAX_OUTPUT_MIB`.
struct LimitedOutput(Vec<u8>);

impl Write for LimitedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_MIB << 20 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Draws, TemplateError, render};

    fn render_two(first: &str, second: &str) -> Result<Vec<String>, TemplateError> {
        let mut draws = Draws::replaying(vec![2, 0, 25]);
        render(&[first.into(), second.into()], &mut draws, "")
    }

    #[test]
    fn the_texts_of_a_case_share_their_variables() {
        let texts = render_two("{% set name = word(0, 5) %}", "f({{ [name] | py }})");
        assert_eq!(texts.unwrap(), ["", "f(['az'])"]);
    }

    #[test]
    fn a_block_cannot_span_two_texts() {
        let error = render_two("{% for n in [1, 2] %}", "{% endfor %}").unwrap_err();
        assert!(error.message.ends_with("closed in another"));
    }
}
