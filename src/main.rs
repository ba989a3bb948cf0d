//! gabarito grades programming exercises. `docs/architecture.md` tells how the modules fit
//! together.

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

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // The sandbox starts copies of this binary, as the workers that run programs.
    let first_argument = env::args_os().nth(1).unwrap_or_default();
    if first_argument != sandbox::WORKER_ARGUMENT {
        return cli::main();
    }
    match sandbox::serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}
