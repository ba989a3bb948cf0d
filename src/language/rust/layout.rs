//! Rust. Modules are found by their `mod`, and a Cargo package's libraries are built first.

use super::cargo::{CargoLibrary, CargoPackage, package_around};
use crate::language::project::{AmbiguousFiles, BuildPlan, Layout, Sources, link::Link};
use crate::model::{file_name, folder_of, joined, stem};
use std::collections::BTreeSet;

/// The only edition flag that a manifest may change. A pack that asks for another edition keeps it.
const USUAL_EDITION: &str = "--edition=2021";
/// A path to the working directory that holds in the build and in each run, whose folders differ.
/// Only Linux has one that is absolute.
const WORKING_DIRECTORY: &str = if cfg!(target_os = "linux") {
    "/proc/self/cwd"
} else {
    "."
};

pub struct RustLayout;

impl Layout for RustLayout {
    fn links(
        &self,
        sources: &Sources,
        main_file: &str,
        file: &str,
    ) -> Result<Vec<Link>, AmbiguousFiles> {
        let mut links = modules(sources, main_file, file);
        links.extend(sources_in_strings(sources, file));
        links.extend(libraries_used(sources, file));
        Ok(links)
    }

    /// Does with `rustc` what Cargo would, if there is a `Cargo.toml`.
    fn arrange(&self, sources: &Sources, plan: &mut BuildPlan) {
        let Some(package) = package_around(&sources.tree.files, &plan.main) else {
            return;
        };
        set_cargo_variables(plan, &package);
        let mut crates = CrateBuilds {
            sources,
            plan,
            started: BTreeSet::new(),
        };
        plan.language.flags = crates.flags_for(&package);
    }
}

/// Links the files that the `mod` lines of `file` name.
fn modules(sources: &Sources, main_file: &str, file: &str) -> Vec<Link> {
    let beside = folder_of(file);
    let below = format!("{beside}{}/", stem(file));
    let owns_its_folder = file == main_file || ["mod.rs", "lib.rs"].contains(&file_name(file));
    let mut links = Vec::new();
    for module in &sources.outline(file).imports {
        if !owns_its_folder && let Some(link) = module_file(sources, &below, module) {
            links.push(link);
        } else if let Some(link) = module_file(sources, beside, module) {
            // Any file keeps its modules beside it, if `#[path]` brought it in.
            links.push(link);
        }
    }
    links
}

fn module_file(sources: &Sources, folder: &str, module: &str) -> Option<Link> {
    let plain = sources.link_at(&format!("{folder}{module}.rs"));
    plain.or_else(|| sources.link_at(&format!("{folder}{module}/mod.rs")))
}

/// Links the sources that a file names in strings, as in `#[path = "a.rs"]` or `include!("a.rs")`.
fn sources_in_strings(sources: &Sources, file: &str) -> Vec<Link> {
    let mut links = Vec::new();
    for string in &sources.outline(file).strings {
        if string.ends_with(".rs")
            && let Some(path) = joined(folder_of(file), string)
            && let Some(link) = sources.link_at(&path)
        {
            links.push(link);
        }
    }
    links
}

/// Links the libraries of its package that a file names, unless it has a module of that name.
fn libraries_used(sources: &Sources, file: &str) -> Vec<Link> {
    let Some(package) = package_around(&sources.tree.files, file) else {
        return Vec::new();
    };
    let outline = sources.outline(file);
    let mut links = Vec::new();
    for library in &package.libraries {
        if outline.names.contains(&library.name) && !outline.imports.contains(&library.name) {
            links.push(Link::to(&library.path));
        }
    }
    links
}

/// Sets the variables of Cargo that programs read with `env!`. NULs are dropped, since no variable
/// can hold one.
fn set_cargo_variables(plan: &mut BuildPlan, package: &CargoPackage) {
    let inner = package.folder.strip_prefix(&plan.root).unwrap_or("");
    let variables = [
        ("CARGO_MANIFEST_DIR", format!("{WORKING_DIRECTORY}/{inner}")),
        ("CARGO_PKG_NAME", package.name.replace('\0', "")),
        ("CARGO_PKG_VERSION", package.version.replace('\0', "")),
    ];
    for (name, value) in variables {
        plan.language.env.insert(name.into(), value);
    }
}

/// Adds to a plan the commands that build its libraries, each after those that it uses.
struct CrateBuilds<'a> {
    sources: &'a Sources,
    plan: &'a mut BuildPlan,
    /// The libraries that were already met, so that each is built once even if they form a ring.
    started: BTreeSet<String>,
}

impl CrateBuilds<'_> {
    /// Returns the flags that build a crate of this package. Also adds to the plan the builds of
    /// the libraries that the crate needs.
    fn flags_for(&mut self, package: &CargoPackage) -> Vec<String> {
        let mut flags = self.sources.language.flags.clone();
        for flag in &mut flags {
            if flag == USUAL_EDITION {
                *flag = format!("--edition={}", package.edition);
            }
        }
        for library in &package.libraries {
            if !self.plan.parts.contains_key(&library.path) || library.path == self.plan.main {
                continue;
            }
            if self.started.insert(library.path.clone()) {
                self.add_build_of(library);
            }
            flags.extend(["-L.".into(), "--extern".into(), library.name.clone()]);
        }
        flags
    }

    fn add_build_of(&mut self, library: &CargoLibrary) {
        let Some(mut package) = package_around(&self.sources.tree.files, &library.path) else {
            return;
        };
        package.libraries.retain(|other| other.path != library.path);
        let mut command = vec!["{tool}".to_string(), "--crate-type=rlib".into()];
        command.push(format!("--crate-name={}", library.name));
        command.extend(self.flags_for(&package));
        command.push(self.plan.as_argument(&library.path));
        self.plan.language.before_build.push(command);
    }
}
