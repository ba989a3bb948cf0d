//! What every command is given: the shared options, who is reading, and the terminal.

use super::{
    console::Console,
    options::{Dialect, Options},
};
use crate::engine::cases::BareObjects;
use crate::model::{Error, Lang};
use crate::report::{View, Words, errors, warnings::about_bare_objects};
use std::{collections::BTreeMap, env, io};
use terminal_size::{Width, terminal_size_of};

const USUAL_WIDTH: u16 = 80;

pub struct Context {
    pub options: Options,
    pub view: View,
    pub console: Console,
}

impl Context {
    pub fn new(options: Options) -> Context {
        let lang = options.lang.unwrap_or_else(language_of_the_locale);
        let semicolons = match options.csv {
            Some(dialect) => dialect == Dialect::Semicolon,
            None => lang == Lang::Pt,
        };
        Context {
            view: View {
                words: Words(lang),
                width: terminal_width().unwrap_or(USUAL_WIDTH).into(),
                full: false,
                side_by_side: false,
                flowing: false,
                semicolons,
                environment: environment(),
            },
            console: Console::new(options.color),
            options,
        }
    }

    /// Returns a copy of the view that shows every failure at length.
    pub fn full_view(&self) -> View {
        View {
            full: true,
            ..self.view.clone()
        }
    }

    /// Warns if any expected answer says only `<Class object>`, since a wrong value then passes.
    pub fn warn_of_bare_objects(&self, found: Option<&BareObjects>) {
        if let Some(found) = found {
            self.console
                .warn(&about_bare_objects(&self.view.words, found));
        }
    }

    /// Prints the error on stderr.
    pub fn complain(&self, error: &Error) {
        self.console.print_error(&errors::render(error, &self.view));
    }
}

/// Reads an environment variable. An empty one counts as not set.
pub fn non_empty_env_var(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn language_of_the_locale() -> Lang {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(non_empty_env_var);
    #[cfg(windows)]
    let locale = locale.or_else(sys_locale::get_locale);
    match locale {
        Some(locale) if locale.starts_with("pt") => Lang::Pt,
        _ => Lang::En,
    }
}

fn terminal_width() -> Option<u16> {
    match terminal_size_of(io::stdout()) {
        Some((Width(columns), _)) => Some(columns),
        None => non_empty_env_var("COLUMNS")?.parse().ok(),
    }
}

/// Returns the environment variables that are valid Unicode.
fn environment() -> BTreeMap<String, String> {
    env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect()
}
