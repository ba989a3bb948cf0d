//! `gabarito mark`: serves a graded class to the teacher's browser, until Ctrl-C.

use crate::cli::{
    context::Context,
    exit::Exit,
    marking::{Desk, Follower, Server},
    results::{Folder, MarksFile},
};
use crate::model::{Error, INTERRUPTED, Result, interrupted};
use crate::report::View;
use crate::sandbox::catch_interrupts;
use std::{
    path::PathBuf,
    sync::{Arc, atomic::Ordering},
    thread,
    time::Duration,
};

const TICK: Duration = Duration::from_millis(200);

/// Read the students' code in your browser, and mark it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gabarito mark results
  gabarito mark results --port 8000 --no-open      then open the address that it prints")]
pub struct Args {
    /// The folder that `class` or `report` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to keep the marks in [default: the one that DIR was written with, or DIR/marks.toml]
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let folder = Folder(self.folder);
        let marks = self.marks.map_or_else(|| folder.marks(), MarksFile);
        let mut view: View = context.view.clone();
        if let Some(settings) = folder.settings() {
            view.words.0 = context.options.lang.unwrap_or(settings.lang);
        }
        let desk = Arc::new(Desk::open(folder, marks, view)?);
        catch_interrupts().map_err(Error::machine)?;
        let url = Server::start(desk.clone(), self.port.unwrap_or(0))?.url;
        context.console.print(&format!("{url}\n"))?;
        let kept_in = desk.marks_file.0.display();
        context.console.note(&format!(
            "every change is saved in {kept_in}. Ctrl-C stops."
        ));
        if !self.no_open && open::that_detached(&url).is_err() {
            context
                .console
                .note("no browser could be started; open that address in yours");
        }

        let mut follower = Follower::new(&desk, context);
        while !interrupted() {
            follower.catch_up_in_a_pause();
            thread::sleep(TICK);
        }
        // Ctrl-C is how this command ends, and must not cut its last writing short.
        INTERRUPTED.store(false, Ordering::Relaxed);
        follower.catch_up()?;
        Ok(Exit::Done)
    }
}
