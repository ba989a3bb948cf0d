//! A source with everything that goes into one build of it.
//!
//! A target is plain data, so that a backend can read and make one. `casting` makes the engine's.

use super::role::Role;
use crate::model::Source;
use crate::syntax::{self, Outline};
use std::sync::OnceLock;

#[derive(Clone)]
pub struct Target {
    pub source: Source,
    pub(super) role: Role,
    /// The command that builds it, with the table's placeholders. Empty if it needs no build.
    pub(super) build: Vec<String>,
    /// The command that runs it, also with placeholders.
    pub(super) run: Vec<String>,
    pub(super) flags: Vec<String>,
    /// What `{class}` stands for.
    pub(super) class: String,
    /// Whether its runs report the memory that they never free.
    pub(super) counts_leaks: bool,
    outline: OnceLock<Outline>,
}

impl Target {
    /// Makes a whole program of the source as it is, with its language's own commands.
    pub(super) fn plain(source: Source) -> Target {
        Target {
            role: Role::Program,
            build: source.language.build.clone(),
            run: source.language.run.clone(),
            flags: source.language.flags.clone(),
            class: String::new(),
            counts_leaks: false,
            source,
            outline: OnceLock::new(),
        }
    }

    /// Returns the outline of all its sources, as if they were one.
    pub fn outline(&self) -> &Outline {
        self.outline
            .get_or_init(|| syntax::outline_of_program(&self.source))
    }

    /// Returns a digest that names this build, and is the same on any machine.
    pub fn key(&self) -> String {
        let mut digest = self
            .source
            .digest()
            .list(self.build.iter())
            .list(self.flags.iter());
        if self.counts_leaks {
            digest = digest.text("leaks");
        }
        match &self.role {
            Role::Program => digest.hex(),
            Role::Calls => digest.text("calls").hex(),
            Role::Suite(path) => digest.text("suite").text(path).hex(),
            Role::Code(code) => digest.text("code").text(code).hex(),
        }
    }

    pub fn is_compiled(&self) -> bool {
        !self.build.is_empty()
    }

    /// Whether, once built, it runs without the toolchain.
    pub fn runs_without_toolchain(&self) -> bool {
        self.run[0].starts_with("{out}")
    }
}
