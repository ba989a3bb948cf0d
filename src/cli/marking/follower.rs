//! Writes the outputs again after the marks have changed, so that no save has to wait for them.

use super::desk::Desk;
use crate::cli::{
    context::Context,
    results::{Outputs, WorksheetFile},
};
use crate::model::{Error, Result};
use rayon::ThreadPoolBuilder;
use std::{collections::HashSet, time::Duration};

/// How long the marks have to stand still. The teacher is likely to be typing until then.
const PAUSE: Duration = Duration::from_millis(700);

pub struct Follower<'a> {
    desk: &'a Desk,
    context: &'a Context,
    /// The version of the desk that the outputs have.
    written: Option<u64>,
    /// The warnings that were printed, so that none is printed twice.
    told: HashSet<String>,
}

/// Lets the browser and the next save go before this thread. Only Linux has a priority for each.
fn give_way(_thread: usize) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
}

impl<'a> Follower<'a> {
    pub fn new(desk: &'a Desk, context: &'a Context) -> Self {
        Follower {
            desk,
            context,
            written: None,
            told: HashSet::new(),
        }
    }

    /// A failure is shown in the page, and tried again after the next change.
    pub fn catch_up_in_a_pause(&mut self) {
        let state = self.desk.current();
        let is_due = Some(state.version) != self.written
            && state.trouble.is_none()
            && state.changed_at.elapsed() >= PAUSE;
        drop(state);
        if is_due {
            let outcome = self.catch_up();
            self.desk.state().output_trouble = outcome.err();
        }
    }

    pub fn catch_up(&mut self) -> Result<()> {
        let Desk {
            folder, marks_file, ..
        } = self.desk;
        let _lock = folder.lock_outputs();
        let state = self.desk.refreshed(true);
        if let Some(trouble) = &state.trouble {
            return Err(trouble.clone());
        }
        if self.written == Some(state.version) && state.output_trouble.is_none() {
            return Ok(());
        }
        self.written = Some(state.version);
        let report = state.report.clone();
        drop(state);

        let mut view = self.context.view.clone();
        if let Some(settings) = folder.settings() {
            view.words.0 = settings.lang;
            view.semicolons = settings.semicolons;
        }
        let worksheet = WorksheetFile::kept(folder, &report);
        let outputs = Outputs {
            folder,
            view: &view,
            marks: Some(marks_file),
            worksheet: worksheet.as_ref(),
        };
        let one_thread = ThreadPoolBuilder::new()
            .num_threads(1)
            .start_handler(give_way)
            .build();
        let outcome = one_thread
            .map_err(Error::machine)?
            .install(|| outputs.write(&report));
        self.desk.note_report_written();
        for warning in outcome?.warnings {
            if self.told.insert(warning.clone()) {
                self.context.console.warn(&warning);
            }
        }
        Ok(())
    }
}
