//! Builds a teacher's JUnit class with the student's sources, and with our class that runs its tests.

use crate::language::{channel::for_this_system, role::LIBRARIES, target::Target};
use crate::model::{Error, Grammar, Problem, Result, Source, file_name, stem};
use crate::syntax;
use itertools::Itertools;
use std::path::Path;

/// Where Debian and Ubuntu install their jars.
const SYSTEM_FOLDER: &str = "/usr/share/java";
/// The libraries of assertions that a suite may use, if they are installed.
const ASSERTION_JARS: &str = "hamcrest assertj-core byte-buddy";
const BETWEEN_PATHS: &str = if cfg!(windows) { ";" } else { ":" };
const RESULTS: &str = include_str!("suites/Results.java");

pub struct Framework {
    pub name: &'static str,
    pub install: &'static str,
    /// The system's jars. If the first is there, so are the others.
    jars: &'static str,
    runner_name: &'static str,
    runner: &'static str,
}

pub const JUNIT_4: Framework = Framework {
    name: "JUnit 4",
    install: "it (apt install junit4), or put its jars in the exercise's support/libraries/",
    jars: "junit4",
    runner_name: "JUnit4",
    runner: include_str!("suites/JUnit4.java"),
};

pub const JUNIT_5: Framework = Framework {
    name: "JUnit 5",
    install: "it (apt install junit5), or put its jars in the exercise's support/libraries/",
    jars: "junit-platform-launcher junit-platform-engine junit-platform-commons junit-jupiter-api \
        junit-jupiter-engine junit-jupiter-params opentest4j apiguardian-api univocity-parsers",
    runner_name: "JUnit5",
    runner: include_str!("suites/JUnit5.java"),
};

impl Framework {
    fn of(suite: &str, source: &Source) -> &'static Framework {
        let is_jupiter = source.files[suite].text().contains("org.junit.jupiter");
        if is_jupiter { &JUNIT_5 } else { &JUNIT_4 }
    }

    /// Returns the path of its main jar on this machine, or what is missing.
    pub fn installed(&self) -> Result<String, Problem> {
        let first = system_jars(self.jars).into_iter().next();
        first.ok_or_else(|| Problem::MissingTool {
            tool: self.name.into(),
            install: self.install.into(),
        })
    }
}

/// Adds the suite at this path, its runner and the jars to the target's commands.
pub fn take_role(suite: &str, target: &mut Target) {
    let framework = Framework::of(suite, &target.source);
    let class_path = class_path(framework, &target.source);
    let runner = format!("gabarito_suite/{}.java", framework.runner_name);
    let source = &mut target.source;
    for (path, text) in [
        (runner.as_str(), framework.runner),
        ("gabarito_suite/Results.java", RESULTS),
    ] {
        source.files.insert(path.into(), for_this_system(text));
        source.linked.push(path.into());
    }
    if !source.linked.iter().any(|path| path == suite) {
        source.linked.push(suite.into());
    }
    target.flags.extend(["-cp".into(), class_path.clone()]);
    for word in &mut target.run {
        if word.starts_with("{out}") {
            *word += &format!("{BETWEEN_PATHS}{class_path}");
        }
        *word = word.replace(
            "{class}",
            &format!("gabarito_suite.{}", framework.runner_name),
        );
    }
}

/// Fails if neither the pack nor this machine has the framework.
pub fn require_framework(suite: &str, source: &Source) -> Result<()> {
    if !has_its_own_junit(source) {
        Framework::of(suite, source)
            .installed()
            .map_err(Error::Fault)?;
    }
    Ok(())
}

/// Returns the full name of the suite's class.
pub fn class_of(suite: &str, source: &Source) -> String {
    let outline = syntax::outline(Grammar::Java, &source.files[suite].text());
    match outline.package.as_str() {
        "" => stem(suite).into(),
        package => format!("{package}.{}", stem(suite)),
    }
}

/// The folder itself is on the path too, for a `junit-platform.properties` in it.
fn class_path(framework: &Framework, source: &Source) -> String {
    let mut entries = vec![LIBRARIES.to_string()];
    entries.extend(own_jars(source).cloned());
    if !has_its_own_junit(source) {
        entries.extend(system_jars(framework.jars));
    }
    entries.extend(system_jars(ASSERTION_JARS));
    entries.iter().join(BETWEEN_PATHS)
}

fn own_jars(source: &Source) -> impl Iterator<Item = &String> {
    let paths = source.files.keys();
    paths.filter(|path| path.starts_with(LIBRARIES) && path.ends_with(".jar"))
}

fn has_its_own_junit(source: &Source) -> bool {
    own_jars(source).any(|path| file_name(path).starts_with("junit"))
}

fn system_jars(names: &str) -> Vec<String> {
    let paths = names
        .split_whitespace()
        .map(|name| format!("{SYSTEM_FOLDER}/{name}.jar"));
    paths.filter(|path| Path::new(path).is_file()).collect()
}
