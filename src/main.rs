//! gabarito grades programming exercises. `docs/architecture.md` tells how the modules fit together.

mod calls;
mod class;
mod cli;
mod compare;
mod engine;
mod generate;
mod language;
mod model;
mod pack;
mod platforms;
#[cfg(test)]
mod properties;
mod report;
mod sandbox;
mod submission;
mod syntax;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == sandbox::WORKER_ARGUMENT)
    {
        return sandbox::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    cli::main()
}
