//! The command line: one file for each command, the exit codes, and all printing.

mod bless;
mod check;
mod class;
mod context;
mod diff;
mod doctor;
mod fuzz;
mod grade;
mod init;
mod list;
mod new;
mod options;
mod output;
mod package;
mod report;
mod results;
mod review;
mod show;

use crate::model::{Error, Result};
use clap::{CommandFactory, Parser, Subcommand};
use context::Context;
use std::process::ExitCode;

/// The exit codes, which scripts rely on.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Exit {
    Done = 0,
    /// The score fell short, goldens differ, or a check found something.
    Short = 1,
    Mistake = 2,
    NotGraded = 3,
    Interrupted = 130,
}

impl Exit {
    fn unless(is_short: bool) -> Exit {
        if is_short { Exit::Short } else { Exit::Done }
    }
}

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

Exit codes: 0 done, 1 fell short, 2 a mistake in the command or pack, 3 could not grade"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: options::Options,
}

#[derive(Subcommand)]
enum Command {
    Grade(grade::Args),
    Diff(diff::Args),
    Bless(bless::Args),
    Class(class::Args),
    Report(report::Args),
    Check(check::Args),
    Fuzz(fuzz::Args),
    List(list::Args),
    Show(show::Args),
    Init(init::Args),
    New(new::Args),
    Package(package::Args),
    Doctor(doctor::Args),
    /// Print the completion script of a shell
    #[command(
        after_help = "Examples:\n  gabarito completions bash > ~/.local/share/bash-completion/completions/gabarito\n  gabarito completions fish > ~/.config/fish/completions/gabarito.fish"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, context: &Context) -> Result<Exit> {
    match command {
        Command::Grade(args) => args.run(context),
        Command::Diff(args) => args.run(context),
        Command::Bless(args) => args.run(context),
        Command::Class(args) => args.run(context),
        Command::Report(args) => args.run(context),
        Command::Check(args) => args.run(context),
        Command::Fuzz(args) => args.run(context),
        Command::Init(args) => args.run(context),
        Command::New(args) => args.run(context),
        Command::Package(args) => args.run(context),
        Command::List(args) => args.run(context),
        Command::Show(args) => args.run(context),
        Command::Doctor(args) => args.run(context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gabarito", &mut script);
            context
                .print(&String::from_utf8_lossy(&script))
                .map(|()| Exit::Done)
        }
    }
}

pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let context = Context::new(options);
    // A bug of ours must end as "could not grade", never as a code that reads as a score.
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(command, &context)));
    let outcome = outcome.unwrap_or_else(|_| {
        Err(Error::machine(
            "gabarito has a bug; please report the message above",
        ))
    });
    let outcome = outcome.map_err(|error| {
        if crate::model::interrupted() {
            Error::Interrupted
        } else {
            error
        }
    });
    let exit = outcome.unwrap_or_else(|error| {
        context.complain(&error);
        match error {
            Error::Usage(_) | Error::Refused(_) | Error::Pack(_) => Exit::Mistake,
            Error::Fault(_) => Exit::NotGraded,
            Error::Interrupted => Exit::Interrupted,
        }
    });
    ExitCode::from(exit as u8)
}
