//! Reads the command line, runs the command, and turns whatever comes of it into an exit code.

use super::{
    commands::{
        bless, check, class, diff, doctor, fuzz, grade, import, init, list, mark, new, package,
        report, show, similar,
    },
    context::Context,
    exit::Exit,
    options::Options,
};
use crate::model::{Error, Result, interrupted};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    process::ExitCode,
};

/// Grades programs against an exercise's cases, and prints a table of points.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  gabarito list                  the exercises
  gabarito show hitbox           a statement, its rubric and examples
  gabarito grade hitbox.py       the points, and the first failure of each criterion
  gabarito diff hitbox.py        every failure, in full
  gabarito class all.zip --out results
  gabarito mark results          read the code, and mark it, in your browser

Exit codes: 0 done, 1 fell short, 2 a mistake in the command or pack, 3 could not grade"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Grade(grade::Args),
    Diff(diff::Args),
    Bless(bless::Args),
    Class(class::Args),
    Mark(mark::Args),
    Report(report::Args),
    Similar(similar::Args),
    Check(check::Args),
    Fuzz(fuzz::Args),
    List(list::Args),
    Show(show::Args),
    Init(init::Args),
    New(new::Args),
    Import(import::Args),
    Package(package::Args),
    Doctor(doctor::Args),
    /// Print the completion script of a shell
    #[command(after_help = "\
Examples:
  gabarito completions bash > ~/.local/share/bash-completion/completions/gabarito
  gabarito completions fish > ~/.config/fish/completions/gabarito.fish")]
    Completions {
        shell: Shell,
    },
}

pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let context = Context::new(options);
    match run_catching_bugs(command, &context) {
        Ok(exit) => exit.into(),
        Err(error) => {
            // After Ctrl-C, any other error is only what the interruption broke.
            let error = if interrupted() {
                Error::Interrupted
            } else {
                error
            };
            context.complain(&error);
            Exit::for_error(&error).into()
        }
    }
}

/// Runs the command, and turns a panic into an error. A bug of ours must end as "could not grade",
/// never as a code that reads as a score.
fn run_catching_bugs(command: Command, context: &Context) -> Result<Exit> {
    match catch_unwind(AssertUnwindSafe(|| run(command, context))) {
        Ok(result) => result,
        Err(_) => Err(Error::machine(
            "gabarito has a bug; please report the message above",
        )),
    }
}

fn run(command: Command, context: &Context) -> Result<Exit> {
    match command {
        Command::Grade(args) => args.run(context),
        Command::Diff(args) => args.run(context),
        Command::Bless(args) => args.run(context),
        Command::Class(args) => args.run(context),
        Command::Mark(args) => args.run(context),
        Command::Report(args) => args.run(context),
        Command::Similar(args) => args.run(context),
        Command::Check(args) => args.run(context),
        Command::Fuzz(args) => args.run(context),
        Command::List(args) => args.run(context),
        Command::Show(args) => args.run(context),
        Command::Init(args) => args.run(context),
        Command::New(args) => args.run(context),
        Command::Import(args) => args.run(context),
        Command::Package(args) => args.run(context),
        Command::Doctor(args) => args.run(context),
        Command::Completions { shell } => print_completions(shell, context),
    }
}

fn print_completions(shell: Shell, context: &Context) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gabarito", &mut script);
    context.console.print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
