//! A source with everything that goes into one build of it.
//!
//! One source can be built in three ways: as a whole program, as a judge or generator with the kit,
//! or with a driver that answers calls.

use super::{
    backend::{Backend, Occasion},
    registry::backend_of,
    task::Task,
    toolchain::Toolchain,
};
use crate::model::{Exercise, Files, Source, folder_of, text, under};
use crate::sandbox::Bundle;
use crate::syntax::{self, Outline};
use std::sync::{Arc, OnceLock};

pub struct Target {
    pub source: Source,
    pub(super) backend: &'static dyn Backend,
    /// The command that builds it, with the table's placeholders. Empty if it needs no build.
    pub(super) build: Vec<String>,
    /// The command that runs it, also with placeholders.
    pub(super) run: Vec<String>,
    pub(super) flags: Vec<String>,
    /// What `{class}` stands for.
    pub(super) class: String,
    outline: OnceLock<Outline>,
}

impl Target {
    /// Makes the target that builds and runs a source as a whole program.
    pub fn program(source: &Source) -> Target {
        let mut source = source.clone();
        let backend = backend_of(&source.language);
        let class = backend.prepare(&mut source).unwrap_or_default();
        Target {
            backend,
            build: source.language.build.clone(),
            run: source.language.run.clone(),
            flags: source.language.flags.clone(),
            class,
            source,
            outline: OnceLock::new(),
        }
    }

    /// Makes the target of a judge or generator. A source that names `kit` gets the kit's files,
    /// which are among the pack's `programs`.
    pub fn tool(source: &Source, programs: &Files) -> Target {
        let mut target = Target::program(source);
        if let Some(kit_import) = &source.language.kit
            && target.outline().names.contains("kit")
        {
            target.surround_with("", kit_import);
            target.add_kit(programs);
        }
        target
    }

    /// Makes the target that answers calls. `None` if the language cannot: it needs a driver, and
    /// its row or the exercise has none.
    pub fn answering_calls(source: &Source, exercise: &Exercise) -> Option<Target> {
        let language = &source.language;
        let mut target = Target::program(&source.as_library());
        if target.backend.capabilities().answers_calls {
            return Some(target);
        }
        let adapter = language.calls.as_ref()?;
        let driver = exercise.driver(language)?;

        let mut absent = exercise.called_names();
        absent.retain(|name| !target.outline().has(name));

        target.surround_with(&adapter.prepend, &adapter.append);
        target.add_kit(&exercise.programs);
        let driver_path = format!("{}/{}", target.kit_folder(), adapter.driver);
        target.source.files.insert(driver_path, driver.clone());
        // With these flags the driver leaves out a missing function, and the others still build.
        for name in &absent {
            for flag in &adapter.absent {
                target.flags.push(flag.replace("{name}", name));
            }
        }
        if !adapter.build.is_empty() {
            target.build = adapter.build.clone();
        }
        if !adapter.run.is_empty() {
            target.run = adapter.run.clone();
        }
        Some(target)
    }

    fn surround_with(&mut self, before: &str, after: &str) {
        if before.is_empty() && after.is_empty() {
            return;
        }
        let text = format!("{before}{}\n{after}", self.source.text());
        self.source = self.source.with_text(&text);
    }

    fn add_kit(&mut self, programs: &Files) {
        let folder = self.kit_folder();
        // A file of the student's may have the folder's name.
        self.source.files.remove(&folder);
        for (name, data) in under(programs, "kit/") {
            if self.source.language.owns(&name) {
                let path = format!("{folder}/kit/{name}");
                self.source.files.insert(path, text::clean(&data).into());
            }
        }
        self.flags
            .extend_from_slice(&self.source.language.kit_flags);
    }

    /// Returns the folder for the kit and the driver: `gabarito`, beside the main file.
    fn kit_folder(&self) -> String {
        format!("{}gabarito", folder_of(&self.source.main))
    }

    /// Returns the outline of all its sources, as if they were one.
    pub fn outline(&self) -> &Outline {
        self.outline
            .get_or_init(|| syntax::outline_of_program(&self.source))
    }

    /// Returns a digest that names this build, and is the same on any machine.
    pub fn key(&self) -> String {
        self.source
            .digest()
            .list(self.build.iter())
            .list(self.flags.iter())
            .hex()
    }

    pub fn is_compiled(&self) -> bool {
        !self.build.is_empty()
    }

    /// Whether, once built, it runs without the toolchain.
    pub fn runs_without_toolchain(&self) -> bool {
        self.run[0].starts_with("{out}")
    }

    /// Returns our own files that a run gets in place of a build, such as Python's hooks.
    pub fn runtime_files(&self) -> Arc<Bundle> {
        self.backend.runtime_files()
    }

    /// Returns the program without a last statement that only waits for a key, or `None` if it has
    /// no such statement.
    pub fn without_final_pause(&self) -> Option<Source> {
        self.backend.without_final_pause(&self.source)
    }

    /// Whether this run may depend on the packages installed in the toolchain.
    pub fn may_use_packages(&self, toolchain: &Toolchain, task: &Task) -> bool {
        self.backend
            .may_use_packages(&self.occasion(toolchain, task))
    }

    pub(super) fn occasion<'a>(&'a self, toolchain: &'a Toolchain, task: &'a Task) -> Occasion<'a> {
        Occasion {
            source: &self.source,
            outline: self.outline(),
            toolchain,
            task,
        }
    }
}
