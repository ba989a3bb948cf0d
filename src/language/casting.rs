//! Casts a source in a role, and asks its language's backend whatever depends on the language.
//!
//! One source can be built as a whole program, as a judge or generator with the kit, to answer calls
//! through an adapter or a driver, or to run a case's `code`.

use super::{
    backend::{Backend, Occasion, Preparation},
    build::{Build, Builder},
    channel::for_this_system,
    header::Header,
    leak::Leak,
    registry::backend_of,
    role::{LIBRARIES, Role, place_of_suite},
    target::Target,
    task::Task,
    toolchain::Toolchain,
};
use crate::calls::is_a_doctest;
use crate::model::{
    Exercise, Files, Observation, Result, Source, folder_of, prefixed, stem, text, under,
};
use crate::sandbox::{Bundle, Job};
use std::sync::Arc;

/// A suite or a doctest imports the student's file by the name that the exercise asks for.
fn copy_to_the_accepted_names(source: &mut Source, exercise: &Exercise) {
    if !source.language.build.is_empty() {
        return;
    }
    let program = source.files[&source.main].clone();
    for name in &exercise.file_names {
        let copy = source.language.file_named(stem(name));
        let copy = format!("{}{copy}", folder_of(&source.main));
        source.files.entry(copy).or_insert(program.clone());
    }
}

impl Target {
    pub(super) fn backend(&self) -> &'static dyn Backend {
        backend_of(&self.source.language)
    }

    /// Makes the target that builds and runs a source as a whole program.
    pub fn program(source: &Source) -> Target {
        let mut source = source.as_program();
        let class = backend_of(&source.language).prepare(&mut source);
        let mut target = Target::plain(source);
        target.class = class.unwrap_or_default();
        target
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

    /// Makes the target that plays a role. `None` if neither the language nor a driver can.
    pub fn in_role(source: &Source, role: Role, exercise: &Exercise) -> Option<Target> {
        let capabilities = backend_of(&source.language).capabilities();
        let has_driver = exercise.driver(&source.language).is_some();
        match role {
            Role::Program => Some(Target::program(source)),
            Role::Calls if has_driver && !capabilities.runs_any_statement => {
                Target::with_driver(source, exercise)
            }
            Role::Calls if !capabilities.answers_calls => None,
            Role::Code(_) if !capabilities.runs_code => None,
            Role::Code(ref code) if is_a_doctest(code) => {
                let mut source = source.as_library();
                copy_to_the_accepted_names(&mut source, exercise);
                source.library = None;
                Some(Target::library(&source, role))
            }
            Role::Calls | Role::Code(_) => Some(Target::library(source, role)),
            Role::Suite(path) if capabilities.runs_suites && source.language.owns(&path) => {
                Some(Target::with_suite(source, path, exercise))
            }
            Role::Suite(_) => None,
        }
    }

    fn library(source: &Source, role: Role) -> Target {
        let mut target = Target::program(&source.as_library());
        target.role = role;
        target.backend().take_role(&mut target);
        target
    }

    fn with_suite(source: &Source, path: String, exercise: &Exercise) -> Target {
        let mut source = source.as_library();
        // Of the files that a framework reads by itself, only the teacher's may count.
        source
            .files
            .retain(|path, _| stem(path) != "conftest" || exercise.provides(path));
        copy_to_the_accepted_names(&mut source, exercise);
        let suite = text::clean(&exercise.support[&path]);
        source
            .files
            .insert(place_of_suite(&path, &source), suite.into());
        source
            .files
            .extend(prefixed(under(&exercise.support, "libraries/"), LIBRARIES));
        source.library = None;
        Target::library(&source, Role::Suite(path))
    }

    /// Makes a whole program of the source and the exercise's driver, which answers the calls.
    fn with_driver(source: &Source, exercise: &Exercise) -> Option<Target> {
        let language = &source.language;
        let adapter = language.calls.as_ref()?;
        let driver = exercise.driver(language)?;
        let mut target = Target::program(&source.as_library());

        let mut absent = exercise.called_names();
        absent.retain(|name| !target.outline().has(name));

        target.surround_with(&adapter.prepend, &adapter.append);
        target.add_kit(&exercise.programs);
        let driver_path = format!("{}/{}", target.kit_folder(), adapter.driver);
        target
            .source
            .files
            .insert(driver_path, for_this_system(&text::clean(driver)));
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
                self.source
                    .files
                    .insert(path, for_this_system(&text::clean(&data)));
            }
        }
        self.flags
            .extend_from_slice(&self.source.language.kit_flags);
    }

    /// Returns the folder for the kit and the driver: `gabarito`, beside the main file.
    fn kit_folder(&self) -> String {
        format!("{}gabarito", folder_of(&self.source.main))
    }

    /// Makes the target that does the same, and reports the memory that it never frees.
    pub fn counting_leaks(&self) -> Target {
        let mut target = self.clone();
        target.counts_leaks = true;
        self.backend().ready_for_counting(&mut target);
        target
    }

    /// Lists what one run of such a target left. `built` are the files of its build.
    pub fn leaks_in(
        &self,
        seen: &Observation,
        built: &Files,
        builder: &dyn Builder,
    ) -> Result<Vec<Leak>> {
        self.backend().leaks_in(seen, self, built, builder)
    }

    /// Builds the files that each run is given.
    pub fn build_with(&self, builder: &dyn Builder) -> Result<Build> {
        self.backend().build(self, builder)
    }

    /// Returns a header that its build would gain by having precompiled.
    pub fn slow_header(&self, job: &Job) -> Option<Header> {
        self.backend().slow_header(self, job)
    }

    /// Returns its build as a job for a compiler that stays running, if it can be one.
    pub fn in_resident_compiler(&self, job: &Job) -> Option<Job> {
        self.backend().in_resident_compiler(self, job)
    }

    /// Returns a run as a job for a runtime that its runs share, if it can be one.
    pub fn in_shared_runtime(&self, job: &Job) -> Option<Job> {
        self.backend().in_shared_runtime(self, job)
    }

    /// Returns the files for such a job. `None` if one run of this build could affect the next.
    pub fn for_shared_runtime(&self, built: &Files, builder: &dyn Builder) -> Option<Bundle> {
        self.backend().for_shared_runtime(self, built, builder)
    }

    /// Returns our own files that a job gets where it has no build to run, such as Python's hooks.
    pub fn runtime_files(&self) -> Arc<Bundle> {
        self.backend().runtime_files()
    }

    /// Returns what can be done once for this run and others like it, if anything.
    pub fn preparation(
        &self,
        job: &Job,
        toolchain: &Toolchain,
        task: &Task,
    ) -> Option<Preparation> {
        self.backend()
            .preparation(job, &self.occasion(toolchain, task))
    }

    /// Whether this run may depend on the packages installed in the toolchain.
    pub fn may_use_packages(&self, toolchain: &Toolchain, task: &Task) -> bool {
        self.backend()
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
