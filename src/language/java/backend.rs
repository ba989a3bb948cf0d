//! Java is started by a class's name, and wants a public class in a file of the same name.

use super::{
    bundle, inspector::JavaInspector, layout::JavaLayout, resident, snippet, suite, terminal,
};
use crate::language::{
    backend::{Backend, Capabilities, FrameworkState, Occasion, Variant},
    build::{Build, Builder},
    inspector::Inspector,
    project::Layout,
    role::{Role, place_of_suite},
    target::Target,
    toolchain::Toolchain,
};
use crate::model::{Files, Grammar, Note, Result, Source, folder_of, lowercase_extension, stem};
use crate::sandbox::{Bundle, Job};
use crate::syntax;
use std::{path::Path, sync::Arc};

/// Other systems give Java the user's own settings, by which `printf` may write a decimal comma.
const AS_ON_LINUX: [&str; 4] = [
    "-Dline.separator=\n",
    "-Duser.language=en",
    "-Duser.country=",
    "-Duser.timezone=UTC",
];

pub struct Java;

impl Backend for Java {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            answers_calls: true,
            has_objects: true,
            built_values: &["Decimal", "date", "time", "datetime"],
            runs_code: true,
            runs_suites: true,
            shares_a_runtime: true,
            ..Capabilities::default()
        }
    }

    fn layout(&self) -> &'static dyn Layout {
        &JavaLayout
    }

    fn prepare(&self, source: &mut Source) -> Option<String> {
        let outline = syntax::outline(Grammar::Java, &source.text());
        let class = outline.main_class.as_deref().unwrap_or(stem(&source.main));
        let full_name = match outline.package.as_str() {
            "" => class.to_string(),
            package => format!("{package}.{class}"),
        };
        if let Some(public_class) = &outline.public_class {
            rename_main_file(source, public_class);
        }
        Some(full_name)
    }

    fn take_role(&self, target: &mut Target) {
        match &target.role {
            Role::Program => {}
            Role::Suite(path) => suite::take_role(&place_of_suite(path, &target.source), target),
            Role::Calls => {
                // A record's fields are matched to a constructor's parameters by their names.
                target.flags.push("-parameters".into());
                bundle::start_from(bundle::ANSWERS_CALLS, target);
            }
            Role::Code(_) => bundle::start_from(bundle::RUNS_CODE, target),
        }
    }

    fn build(&self, target: &Target, builder: &dyn Builder) -> Result<Build> {
        match &target.role {
            Role::Program => builder.compile(target),
            Role::Calls => bundle::build(target, builder),
            Role::Code(code) => bundle::build(&snippet::insert(code, target), builder),
            Role::Suite(path) => {
                suite::require_framework(&place_of_suite(path, &target.source), &target.source)?;
                builder.compile(target)
            }
        }
    }

    fn in_resident_compiler(&self, target: &Target, job: &Job) -> Option<Job> {
        resident::compiling(target, job)
    }

    fn in_shared_runtime(&self, target: &Target, job: &Job) -> Option<Job> {
        resident::hosting(target, job)
    }

    fn for_shared_runtime(
        &self,
        target: &Target,
        built: &Files,
        builder: &dyn Builder,
    ) -> Option<Bundle> {
        resident::with_a_host(target, built, builder)
    }

    fn runtime_files(&self) -> Arc<Bundle> {
        resident::COMPILERS_FILES.clone()
    }

    fn frameworks(&self, _toolchain: &Toolchain) -> Vec<FrameworkState> {
        let frameworks = [suite::JUNIT_4, suite::JUNIT_5].into_iter();
        let states = frameworks.map(|framework| FrameworkState {
            name: framework.name,
            found: framework.installed(),
        });
        states.collect()
    }

    fn as_at_a_terminal(&self, source: &Source) -> Option<Variant> {
        Some(Variant {
            source: terminal::reading_by_lines(source)?,
            note: Note::SeveralReaders,
        })
    }

    fn inspector(&self) -> Option<&'static dyn Inspector> {
        Some(&JavaInspector)
    }

    fn adapt(&self, job: &mut Job, Occasion { source, task, .. }: &Occasion) {
        let command = &mut job.launch.command;
        let starts_java = Path::new(&command[0])
            .file_stem()
            .is_some_and(|name| name == "java");
        if starts_java && !cfg!(target_os = "linux") {
            command.splice(1..1, AS_ON_LINUX.map(String::from));
        }
        if let Some(file) = task.case.kind().suite() {
            let class = suite::class_of(&place_of_suite(&file.path, source), source);
            job.args = vec![class, task.case.input.test.clone()];
        }
    }
}

fn rename_main_file(source: &mut Source, class: &str) {
    let Some(text) = source.files.remove(&source.main) else {
        return;
    };
    let folder = folder_of(&source.main);
    source.main = format!("{folder}{class}.{}", lowercase_extension(&source.main));
    source.files.insert(source.main.clone(), text);
}
