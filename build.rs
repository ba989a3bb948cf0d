//! Tells Cargo what the binary embeds, lists the bundled judges, and sets up the target's system.

use std::{env, fs, io, path::Path};

/// What Linux gives the main thread. Parsers recurse into whatever a student has nested.
const STACK_BYTES: u32 = 8 << 20;

fn main() -> io::Result<()> {
    for path in ["cases", "reference", "src"] {
        println!("cargo::rerun-if-changed={path}");
    }
    choose_the_sandbox();
    if variable("CARGO_CFG_TARGET_OS") == "windows" {
        enlarge_the_stack();
    }
    let reference = Path::new(&variable("CARGO_MANIFEST_DIR")).join("reference");
    let list = Path::new(&variable("OUT_DIR")).join("judges.rs");
    fs::write(list, list_of_judges(&reference)?)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn choose_the_sandbox() {
    // Setting this on Linux builds the layer that macOS gets, so that it can be run here.
    println!("cargo::rerun-if-env-changed=GABARITO_PORTABLE");
    if variable("CARGO_CFG_TARGET_OS") == "linux"
        && ["x86_64", "aarch64"].contains(&variable("CARGO_CFG_TARGET_ARCH").as_str())
        && variable("GABARITO_PORTABLE").is_empty()
    {
        println!("cargo::rustc-cfg=full_sandbox");
    }
}

fn enlarge_the_stack() {
    if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
    }
}

/// Writes a module for the kit and for each file of `reference/judges/`, and a table of the judges.
fn list_of_judges(reference: &Path) -> io::Result<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(reference.join("judges"))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "rs"));
    paths.sort();

    let kit = reference.join("kit").join("mod.rs");
    let mut modules = format!("#[path = {kit:?}]\npub mod kit;\n");
    let mut rows = String::new();
    for (number, path) in paths.iter().enumerate() {
        modules += &format!("#[path = {path:?}]\nmod judge_{number};\n");
        rows += &format!("(include_str!({path:?}), judge_{number}::rule),\n");
    }
    Ok(format!(
        "{modules}pub const JUDGES: &[(&str, Rule)] = &[\n{rows}];\n"
    ))
}
