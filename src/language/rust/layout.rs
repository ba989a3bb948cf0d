//! Rust. Modules are found by their `mod`, and a Cargo package's libraries are built first.

use super::cargo::{Library, Package, package_around};
use crate::language::project::{
    layout::{Layout, Plan},
    sources::{Link, Sources, Tie},
};
use crate::model::{file_name, folder_of, joined, stem};
use std::collections::BTreeSet;

/// A pack that asks for any other edition has its way.
const USUAL_EDITION: &str = "--edition=2021";
/// The build and each run have different folders, and this is the current one in both.
const WORKING_DIRECTORY: &str = "/proc/self/cwd";

pub struct RustLayout;

impl Layout for RustLayout {
    fn links(&self, sources: &Sources, main: &str, file: &str) -> Result<Vec<Link>, Tie> {
        let outline = sources.outline(file);
        let beside = folder_of(file).to_string();
        let below = format!("{beside}{}/", stem(file));
        let owns_folder = file == main || ["mod.rs", "lib.rs"].contains(&file_name(file));
        // A file that `#[path]` brought in keeps its modules beside it.
        let folders = if owns_folder {
            vec![beside]
        } else {
            vec![below, beside]
        };
        let mut links = Vec::new();
        for module in &outline.imports {
            links.extend(
                folders
                    .iter()
                    .find_map(|folder| module_file(sources, folder, module)),
            );
        }
        // As in `#[path = "a.rs"]` and `include!("a.rs")`.
        for string in outline
            .strings
            .iter()
            .filter(|string| string.ends_with(".rs"))
        {
            links.extend(joined(folder_of(file), string).and_then(|path| sources.at(&path)));
        }
        let package = package_around(&sources.tree.files, file);
        for library in package.iter().flat_map(|package| &package.libraries) {
            if outline.names.contains(&library.name) && !outline.imports.contains(&library.name) {
                links.push(Link::to(&library.path));
            }
        }
        Ok(links)
    }

    fn arrange(&self, sources: &Sources, plan: &mut Plan) {
        let Some(package) = package_around(&sources.tree.files, &plan.main) else {
            return;
        };
        let mut started = BTreeSet::from([plan.main.clone()]);
        plan.language.flags = flags_for(sources, plan, &package, &mut started);
        let inner = package.folder.strip_prefix(&plan.root).unwrap_or("");
        plan.language.env.extend([
            (
                "CARGO_MANIFEST_DIR".into(),
                format!("{WORKING_DIRECTORY}/{inner}"),
            ),
            ("CARGO_PKG_NAME".into(), package.name.replace('\0', "")),
            (
                "CARGO_PKG_VERSION".into(),
                package.version.replace('\0', ""),
            ),
        ]);
    }
}

fn module_file(sources: &Sources, folder: &str, module: &str) -> Option<Link> {
    let plain = sources.at(&format!("{folder}{module}.rs"));
    plain.or_else(|| sources.at(&format!("{folder}{module}/mod.rs")))
}

/// The flags that build a part of this package. The libraries that it uses are built before it.
fn flags_for(
    sources: &Sources,
    plan: &mut Plan,
    package: &Package,
    started: &mut BTreeSet<String>,
) -> Vec<String> {
    let mut flags = sources.language.flags.clone();
    for flag in flags.iter_mut().filter(|flag| *flag == USUAL_EDITION) {
        *flag = format!("--edition={}", package.edition);
    }
    for library in &package.libraries {
        if plan.parts.contains_key(&library.path) && library.path != plan.main {
            if started.insert(library.path.clone()) {
                build_first(sources, plan, library, started);
            }
            flags.extend(["-L.".into(), "--extern".into(), library.name.clone()]);
        }
    }
    flags
}

fn build_first(
    sources: &Sources,
    plan: &mut Plan,
    library: &Library,
    started: &mut BTreeSet<String>,
) {
    let Some(mut package) = package_around(&sources.tree.files, &library.path) else {
        return;
    };
    package.libraries.retain(|other| other.path != library.path);
    let mut command = vec!["{tool}".to_string(), "--crate-type=rlib".into()];
    command.push(format!("--crate-name={}", library.name));
    command.extend(flags_for(sources, plan, &package, started));
    command.push(plan.relative(&library.path));
    plan.language.before_build.push(command);
}
