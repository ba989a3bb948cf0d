//! Turns a source and a case into jobs for the sandbox: how to build it, and how to run it.

pub mod needs;
pub mod project;
mod python;
mod toolchain;

pub use toolchain::Toolchain;

use crate::calls::Value;
use crate::model::{
    Blob, Case, Digest, Exercise, Files, Grammar, Input, Language, Limits, Source, extension,
    folder_of, stem, text, under,
};
use crate::sandbox::{Bundle, Collect, Job, Launch, PROGRAM, WORK};
use crate::syntax::{self, Outline};
use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

/// The folder that a compiler writes into. No submitted file starts with a dot.
const OUT: &str = ".out";
/// Where libraries keep their caches, since a run's home is its working directory.
const LIBRARY_CACHE: &str = ".cache";
/// Compilers are made for it.
const USUAL_STACK_MIB: u64 = 8;
/// The JVM refuses a larger stack.
const MAX_STACK_MIB: u64 = 1024;

pub fn is_python(language: &Language) -> bool {
    language.name == "python"
}

/// One run of one case.
pub struct Task<'a> {
    pub case: &'a Case,
    pub run: usize,
    pub limits: Limits,
    pub free_sleep: bool,
    pub call_main: bool,
    pub supplied: Option<&'a Blob>,
    pub stand_ins: &'a [Blob],
    pub warm: bool,
    /// Report how much had been printed when each line was read.
    pub records_reads: bool,
    /// Let top-level code take as long as the limits allow.
    pub patient: bool,
}

impl<'a> Task<'a> {
    pub fn plain(case: &'a Case, limits: Limits) -> Self {
        Task {
            case,
            run: 0,
            limits,
            free_sleep: false,
            call_main: false,
            supplied: None,
            stand_ins: &[],
            warm: false,
            records_reads: false,
            patient: false,
        }
    }
}

/// A source with everything that goes into one build of it.
pub struct Target {
    pub source: Source,
    build: Vec<String>,
    run: Vec<String>,
    flags: Vec<String>,
    /// The class that starts it, for commands with `{class}`.
    class: String,
    outline: OnceLock<Outline>,
}

impl Target {
    pub fn program(source: &Source) -> Target {
        let language = &source.language;
        let mut target = Target {
            source: source.clone(),
            build: language.build.clone(),
            run: language.run.clone(),
            flags: language.flags.clone(),
            class: String::new(),
            outline: OnceLock::new(),
        };
        let adapter = language
            .calls
            .iter()
            .flat_map(|calls| calls.build.iter().chain(&calls.run));
        let mut commands = language.build.iter().chain(&language.run).chain(adapter);
        if commands.any(|part| part.contains("{class}")) {
            target.find_class();
        }
        target
    }

    /// Java is started by a class's name, and wants a public class in a file of the same name.
    fn find_class(&mut self) {
        let source = &mut self.source;
        let outline = syntax::outline(Grammar::Java, &source.text());
        let class = outline.main_class.as_deref().unwrap_or(stem(&source.main));
        let dot = if outline.package.is_empty() { "" } else { "." };
        self.class = format!("{}{dot}{class}", outline.package);
        if let Some(public) = outline.public_class
            && let Some(data) = source.files.remove(&source.main)
        {
            source.main = format!(
                "{}{public}.{}",
                folder_of(&source.main),
                extension(&source.main)
            );
            source.files.insert(source.main.clone(), data);
        }
    }

    /// What all of its sources say, as if they were one.
    pub fn outline(&self) -> &Outline {
        self.outline
            .get_or_init(|| syntax::outline_of_program(&self.source))
    }

    /// The same program without a last statement that only waits for a key, if it has one.
    pub fn without_final_pause(&self) -> Option<Source> {
        is_python(&self.source.language).then(|| python::without_final_pause(&self.source))?
    }

    /// Whether this run may depend on the packages installed in the toolchain.
    pub fn may_use_packages(&self, toolchain: &Toolchain, task: &Task) -> bool {
        is_python(&self.source.language)
            && python::may_use_packages(self.outline(), toolchain, task)
    }

    /// A job that fills the caches of the libraries that it uses, so that no run has to.
    pub fn warm_up_job(&self, toolchain: &Toolchain) -> Option<Job> {
        if !is_python(&self.source.language) {
            return None;
        }
        let lister = Target::program(&python::font_lister(&self.source, self.outline())?);
        let case = Case::bare(Input::default());
        let job = lister.job(toolchain, &Task::plain(&case, Limits::TOOL), &[]);
        Some(Job {
            collect: Collect::Folder(LIBRARY_CACHE.into()),
            ..job
        })
    }

    /// A judge or generator, which may use the kit.
    pub fn tool(source: &Source, programs: &Files) -> Target {
        let target = Target::program(source);
        match source
            .language
            .kit
            .as_ref()
            .filter(|_| target.outline().names.contains("kit"))
        {
            Some(addition) => target.wrapped("", addition, programs),
            None => target,
        }
    }

    /// The build that answers calls. `None` if the exercise has no driver for this language.
    pub fn calls(source: &Source, exercise: &Exercise) -> Option<Target> {
        let source = &source.as_library();
        if is_python(&source.language) {
            return Some(Target::program(source));
        }
        let adapter = source.language.calls.as_ref()?;
        let driver = exercise.support.get(&adapter.driver)?;
        let plain = Target::program(source);
        let mut absent = exercise.called_names();
        absent.retain(|name| !plain.outline().has(name));
        let mut target = plain.wrapped(&adapter.prepend, &adapter.append, &exercise.programs);
        let folder = folder_of(&target.source.main).to_string();
        target.source.files.insert(
            format!("{folder}gabarito/{}", adapter.driver),
            driver.clone(),
        );
        for name in &absent {
            target.flags.extend(
                adapter
                    .absent
                    .iter()
                    .map(|flag| flag.replace("{name}", name)),
            );
        }
        for (own, usual) in [
            (&adapter.build, &mut target.build),
            (&adapter.run, &mut target.run),
        ] {
            if !own.is_empty() {
                usual.clone_from(own);
            }
        }
        Some(target)
    }

    fn wrapped(mut self, before: &str, after: &str, programs: &Files) -> Target {
        if !(before.is_empty() && after.is_empty()) {
            self.source = self
                .source
                .with_text(&format!("{before}{}\n{after}", self.source.text()));
        }
        let kit = under(programs, "kit/")
            .into_iter()
            .filter(|(name, _)| self.source.language.owns(name));
        let ours = format!("{}gabarito", folder_of(&self.source.main));
        let kit: Files = kit
            .map(|(name, data)| (format!("{ours}/kit/{name}"), text::clean(&data).into()))
            .collect();
        self.source.files.retain(|name, _| *name != ours);
        self.source.files.extend(kit);
        self.flags
            .extend(self.source.language.kit_flags.iter().cloned());
        self
    }

    /// Names the build on any machine.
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
    pub fn stands_alone(&self) -> bool {
        self.run[0].starts_with("{out}")
    }

    /// What stands in for the build of an interpreted program.
    pub fn unbuilt(&self) -> Arc<Bundle> {
        if is_python(&self.source.language) {
            python::HOOKS.clone()
        } else {
            Arc::new(Bundle::new(Files::new()))
        }
    }

    pub fn build_job(&self, toolchain: &Toolchain, readable: &[PathBuf]) -> Job {
        let mut launch = self.launch(&self.build, toolchain, OUT, Limits::TOOL, readable);
        let earlier = &self.source.language.before_build;
        if !earlier.is_empty() {
            let steps = earlier
                .iter()
                .map(|step| self.launch(step, toolchain, OUT, Limits::TOOL, &[]));
            let commands = steps.map(|step| step.command).chain([launch.command]);
            launch.command = one_after_another(commands);
        }
        Job {
            launch,
            args: Vec::new(),
            files: self.source.files.clone(),
            stdin: Blob::default(),
            request: Blob::default(),
            collect: Collect::Folder(OUT.into()),
        }
    }

    pub fn job(&self, toolchain: &Toolchain, task: &Task, readable: &[PathBuf]) -> Job {
        let (source, input, rules) = (&self.source, &task.case.input, task.case.comparison());
        let mut launch = self.launch(&self.run, toolchain, PROGRAM, task.limits, readable);
        launch.limits.memory_mib += source.language.extra_memory_mib;
        // The case's files win, and a file that is to be written cannot be handed in ready-made.
        let clashes = |own: &str, other: &str| {
            let contains = |outer: &str, inner: &str| {
                inner
                    .strip_prefix(outer)
                    .is_some_and(|rest| rest.starts_with('/'))
            };
            own == other || contains(own, other) || contains(other, own)
        };
        let is_kept = |name: &String| {
            (!self.stands_alone() || !source.language.owns(name))
                && !input
                    .fixtures
                    .keys()
                    .chain(&rules.output_files)
                    .any(|other| clashes(name, other))
        };
        let own = source.files.iter().filter(|(name, _)| is_kept(name));
        let mut files: Files = own
            .chain(&input.fixtures)
            .map(|(name, data)| (name.clone(), data.clone()))
            .collect();
        // A script in a subfolder may look for its fixtures beside itself.
        let beside = if self.is_compiled() {
            ""
        } else {
            folder_of(&source.main)
        };
        if !beside.is_empty() {
            let fixtures = input.fixtures.iter();
            files.extend(fixtures.map(|(name, data)| (format!("{beside}{name}"), data.clone())));
        }
        if is_python(&source.language) {
            let preload = task
                .warm
                .then(|| python::preload(self.outline(), toolchain, &files));
            python::adapt(&mut launch, source, task, preload);
        }
        Job {
            launch,
            args: input.args.clone(),
            files,
            stdin: input.stdin.clone(),
            request: format!("{}\n", self.request(task)).into(),
            collect: Collect::Named(rules.output_files.clone()),
        }
    }

    fn launch(
        &self,
        template: &[String],
        toolchain: &Toolchain,
        out: &str,
        limits: Limits,
        readable: &[PathBuf],
    ) -> Launch {
        let source = &self.source;
        let expand = |part: &String| match part.as_str() {
            "{flags}" => self.flags.clone(),
            "{sources}" => {
                let others = source.linked.iter().map(|name| format!("./{name}"));
                [as_argument(&source.main)]
                    .into_iter()
                    .chain(others)
                    .collect()
            }
            part => {
                let part = part
                    .replace("{tool}", &toolchain.tool.to_string_lossy())
                    .replace("{class}", &self.class)
                    .replace("{source}", &as_argument(&source.main))
                    .replace(
                        "{stack_mib}",
                        &limits.stack_mib().min(MAX_STACK_MIB).to_string(),
                    );
                vec![
                    part.replace("{out}", out)
                        .replace("{memory_mib}", &limits.memory_mib.to_string()),
                ]
            }
        };
        let mut command: Vec<String> = template.iter().flat_map(expand).collect();
        if let Some(path) = command.first().and_then(|name| toolchain.others.get(name)) {
            command[0] = path.display().to_string();
        } else if command.first().is_none_or(|name| !name.contains('/')) {
            command.insert(0, "/usr/bin/env".into());
        }
        let folders = toolchain
            .programs()
            .filter_map(|path| path.parent()?.to_str());
        let path = folders
            .chain(["/usr/local/bin", "/usr/bin", "/bin"])
            .collect::<Vec<_>>()
            .join(":");
        let sanitised = self
            .flags
            .iter()
            .chain(&self.build)
            .any(|flag| flag.starts_with("-fsanitize"));
        let env = [
            ("PATH", path.as_str()),
            ("HOME", WORK),
            ("TMPDIR", WORK),
            ("USER", "student"),
            ("LANG", needs::OWN_LOCALE),
            ("TZ", "UTC"),
        ];
        // One thread for numeric libraries, or the limits would depend on the number of cores.
        let env = env
            .into_iter()
            .chain([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")]);
        let env = env.chain(sanitised.then_some(("ASAN_OPTIONS", "detect_leaks=0")));
        let env = env
            .map(|(name, value)| (name.into(), value.into()))
            .chain(toolchain.env.clone());
        let env: std::collections::BTreeMap<_, _> =
            env.chain(source.language.env.clone()).collect();
        Launch {
            command,
            env: env.into_iter().collect(),
            limits,
            stack_mib: if out == OUT {
                USUAL_STACK_MIB
            } else {
                limits.stack_mib()
            },
            readable: toolchain
                .readable
                .iter()
                .chain(readable)
                .cloned()
                .chain(sanitised.then(|| "/proc".into()))
                .collect(),
            unbounded_address_space: sanitised,
            fork_server: None,
        }
    }

    /// What an adapter reads on descriptor 3. It holds nothing of what is expected.
    fn request(&self, task: &Task) -> Value {
        let case = task.case;
        let rules = case.conduct();
        let seed = Digest::default().text(case.seed).text(task.run).short() as u64 >> 1;
        let cells = self
            .source
            .cells
            .iter()
            .map(|line| Value::Int(line.to_string()));
        let is_notebook = !self.source.cells.is_empty();
        Value::record([
            ("format", Value::Int("1".into())),
            ("source", Value::Str(self.source.main.clone())),
            ("args", texts(&case.input.args)),
            (
                "calls",
                texts(case.input.calls.iter().map(|statement| &statement.text)),
            ),
            ("keeps_arguments", Value::Bool(rules.keeps_arguments)),
            ("seed", Value::Int(seed.to_string())),
            ("cpu_seconds", Value::Float(task.limits.cpu_seconds)),
            ("patient", Value::Bool(task.patient)),
            ("watch", texts(case.kind().watched())),
            ("must_call", texts(&rules.must_call)),
            ("call_main", Value::Bool(task.call_main)),
            ("dialogue", Value::Bool(task.records_reads)),
            (
                "supplied",
                texts(task.supplied.map(|data| text::clean(data))),
            ),
            (
                "stand_ins",
                texts(task.stand_ins.iter().map(|data| text::clean(data))),
            ),
            ("cells", Value::List(cells.collect())),
            (
                "imports_ipython",
                Value::Bool(is_notebook && python::imports(self.outline(), "IPython")),
            ),
        ])
    }
}

/// Gives a run the caches that its warm-up job made.
pub fn add_library_caches(job: &mut Job, caches: &Files) {
    for (name, data) in caches {
        job.files
            .insert(format!("{LIBRARY_CACHE}/{name}"), data.clone());
    }
}

/// A command that runs these until one fails.
fn one_after_another(commands: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let quoted = commands.map(|words| shlex::try_join(words.iter().map(String::as_str)));
    let lines: Vec<String> = quoted.map(|line| line.unwrap_or("false".into())).collect();
    vec!["/bin/sh".into(), "-c".into(), lines.join(" && ")]
}

/// A student's folder may be called `-old` or `@work`, which a tool would take for an option.
fn as_argument(path: &str) -> String {
    if path.starts_with(char::is_alphanumeric) {
        path.into()
    } else {
        format!("./{path}")
    }
}

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Value {
    Value::List(
        items
            .into_iter()
            .map(|item| Value::Str(item.to_string()))
            .collect(),
    )
}
