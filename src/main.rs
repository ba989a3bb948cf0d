//! gabarito grades programming exercises. `docs/architecture.md` tells how the modules fit
//! together.

mod bundled_judges;
mod calls;
mod class;
mod cli;
mod compare;
mod disk;
mod engine;
mod generate;
mod language;
mod model;
mod pack;
mod platforms;
#[cfg(test)]
mod properties;
mod reader;
mod report;
mod sandbox;
mod submission;
mod syntax;

// A judge finds the kit at the root of its crate.
use bundled_judges::kit;
use std::process::ExitCode;

fn main() -> ExitCode {
    // The sandbox starts copies of this binary to help it.
    sandbox::serve_if_helper().unwrap_or_else(cli::main)
}
