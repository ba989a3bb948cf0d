//! Turns a source and a case into jobs for the sandbox: how to build it, and how to run it.

mod java;
mod python;
mod toolchain;

pub use toolchain::Toolchain;

use crate::model::*;
use crate::sandbox::{Bundle, Collect, Job, Launch, PROGRAM, WORK};
use crate::value::Value;
use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

/// The folder that a compiler writes into. No submitted file starts with a dot.
const OUT: &str = ".out";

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
        }
    }
}

/// A source with everything that goes into one build of it.
pub struct Target {
    pub source: Source,
    build: Vec<String>,
    run: Vec<String>,
    flags: Vec<String>,
    preload: OnceLock<String>,
}

impl Target {
    pub fn program(source: &Source) -> Target {
        let (language, mut source) = (source.language.clone(), source.clone());
        let by_class = language.run.iter().any(|part| part.contains("{class}"));
        let name = by_class.then(|| {
            java::public_class(&source.text())
                .map(|class| format!("{class}.{}", extension(&source.main)))
        });
        if let Some(name) = name.flatten() {
            let data = source.files.remove(&source.main).unwrap_or_default();
            source.files.insert(name.clone(), data);
            source.main = name;
        }
        let (build, run, flags) =
            (language.build.clone(), language.run.clone(), language.flags.clone());
        Target { source, build, run, flags, preload: OnceLock::new() }
    }

    /// A judge or generator, which may use the kit.
    pub fn tool(source: &Source, programs: &Files) -> Target {
        match source.language.kit.as_ref().filter(|_| text::has_word(&source.text(), "kit")) {
            Some(addition) => Target::program(source).wrapped("", addition, programs),
            None => Target::program(source),
        }
    }

    /// The build that answers calls. `None` if the exercise has no driver for this language.
    pub fn calls(source: &Source, exercise: &Exercise, names: &[String]) -> Option<Target> {
        let adapter = source.language.calls.as_ref()?;
        let driver = exercise.support.get(&adapter.driver)?;
        let mut target =
            Target::program(source).wrapped(&adapter.prepend, &adapter.append, &exercise.programs);
        target.source.files.insert(format!("gabarito/{}", adapter.driver), driver.clone());
        let code = source.code();
        for name in names.iter().filter(|name| !text::has_word(&code, name)) {
            target.flags.extend(adapter.absent.iter().map(|flag| flag.replace("{name}", name)));
        }
        for (own, usual) in [(&adapter.build, &mut target.build), (&adapter.run, &mut target.run)] {
            if !own.is_empty() {
                usual.clone_from(own);
            }
        }
        Some(target)
    }

    fn wrapped(mut self, before: &str, after: &str, programs: &Files) -> Target {
        if !(before.is_empty() && after.is_empty()) {
            self.source =
                self.source.with_text(&format!("{before}{}\n{after}", self.source.text()));
        }
        let kit =
            under(programs, "kit/").into_iter().filter(|(name, _)| self.source.language.owns(name));
        let kit: Files = kit
            .map(|(name, data)| (format!("gabarito/kit/{name}"), text::clean(&data).into()))
            .collect();
        self.source.files.retain(|name, _| name != "gabarito");
        self.source.files.extend(kit);
        self.flags.extend(self.source.language.kit_flags.iter().cloned());
        self
    }

    /// Names the build on any machine.
    pub fn key(&self) -> String {
        self.source.digest().list(self.build.iter()).list(self.flags.iter()).hex()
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
        Job {
            launch: self.launch(&self.build, toolchain, OUT, Limits::TOOL, readable),
            args: Vec::new(),
            files: self.source.files.clone(),
            stdin: Blob::default(),
            request: Blob::default(),
            collect: Collect::Folder(OUT.into()),
        }
    }

    pub fn job(&self, toolchain: &Toolchain, task: &Task, readable: &[PathBuf]) -> Job {
        let (source, input, rules) = (&self.source, &task.case.input, &task.case.recipe.rules);
        let mut launch = self.launch(&self.run, toolchain, PROGRAM, task.limits, readable);
        launch.limits.memory_mib += source.language.extra_memory_mib;
        if is_python(&source.language) {
            let preload = || match input.fixtures.keys().any(|name| extension(name) == "py") {
                true => python::preload(source, toolchain, &input.fixtures),
                false => self
                    .preload
                    .get_or_init(|| python::preload(source, toolchain, &Files::new()))
                    .clone(),
            };
            python::adapt(&mut launch, &source.main, task, task.warm.then(preload));
        }
        // The case's files win, and a file that is to be written cannot be handed in ready-made.
        let clashes = |own: &str, other: &str| {
            let contains = |outer: &str, inner: &str| {
                inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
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
        Job {
            launch,
            args: input.args.clone(),
            files: own
                .chain(&input.fixtures)
                .map(|(name, data)| (name.clone(), data.clone()))
                .collect(),
            stdin: input.stdin.clone(),
            request: format!("{}\n", request(&source.main, task)).into(),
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
            "{sources}" => linked(source),
            part if part.contains("{class}") => {
                vec![part.replace("{class}", &java::main_class(&source.text(), stem(&source.main)))]
            }
            part => {
                let part = part
                    .replace("{tool}", &toolchain.tool.to_string_lossy())
                    .replace("{source}", &source.main);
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
        let folders = toolchain.programs().filter_map(|path| path.parent()?.to_str());
        let path =
            folders.chain(["/usr/local/bin", "/usr/bin", "/bin"]).collect::<Vec<_>>().join(":");
        let sanitised =
            self.flags.iter().chain(&self.build).any(|flag| flag.starts_with("-fsanitize"));
        let env = [
            ("PATH", path.as_str()),
            ("HOME", WORK),
            ("TMPDIR", WORK),
            ("USER", "student"),
            ("LANG", "C.UTF-8"),
            ("TZ", "UTC"),
        ];
        // One thread for numeric libraries, or the limits would depend on the number of cores.
        let env = env.into_iter().chain([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")]);
        let env = env.chain(sanitised.then_some(("ASAN_OPTIONS", "detect_leaks=0")));
        let env = env.map(|(name, value)| (name.into(), value.into())).chain(toolchain.env.clone());
        let env: std::collections::BTreeMap<_, _> =
            env.chain(source.language.env.clone()).collect();
        Launch {
            command,
            env: env.into_iter().collect(),
            limits,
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
}

/// The main file, with the other sources that are neither programs themselves nor included whole.
fn linked(source: &Source) -> Vec<String> {
    let language = &source.language;
    let is_entry = |data: &Blob| {
        language.entry.as_ref().is_some_and(|entry| text::captures(entry, &data.text()).is_some())
    };
    let is_included =
        |name: &str| source.files.values().any(|data| data.text().contains(&format!("{name}\"")));
    let is_linked = |(name, data): &(&String, &Blob)| {
        **name != source.main
            && language.extensions.contains(&extension(name))
            && !is_entry(data)
            && !is_included(name)
    };
    let others = source.files.iter().filter(is_linked).map(|(name, _)| format!("./{name}"));
    [source.main.clone()].into_iter().chain(others).collect()
}

/// What an adapter reads on descriptor 3. It holds nothing of what is expected.
fn request(main: &str, task: &Task) -> Value {
    fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Value {
        Value::List(items.into_iter().map(|item| Value::Str(item.to_string())).collect())
    }
    let (case, rules) = (task.case, &task.case.recipe.rules);
    let seed = Digest::default().text(case.seed).text(task.run).short() as u64 >> 1;
    Value::record([
        ("format", Value::Int("1".into())),
        ("source", Value::Str(main.into())),
        ("args", texts(&case.input.args)),
        ("calls", texts(case.input.calls.iter().map(|statement| &statement.text))),
        ("keeps_arguments", Value::Bool(rules.keeps_arguments)),
        ("seed", Value::Int(seed.to_string())),
        ("cpu_seconds", Value::Float(task.limits.cpu_seconds)),
        ("watch", texts(rules.watch.iter().chain(&rules.must_call))),
        ("call_main", Value::Bool(task.call_main)),
        ("dialogue", Value::Bool(!case.expected.reads.is_empty())),
        ("supplied", texts(task.supplied.map(|data| text::clean(data)))),
        ("stand_ins", texts(task.stand_ins.iter().map(|data| text::clean(data)))),
    ])
}
