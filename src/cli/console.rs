//! The terminal. Results go to stdout; the progress bar and everything else go to stderr.

use crate::engine::run::Progress;
use crate::model::{Error, Result};
use crate::report::{Line, Page, Tone};
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    sync::Once,
    time::Duration,
};

/// How long the progress bar stays hidden. Shorter work is over before a bar could be read.
const WAIT_BEFORE_THE_BAR: Duration = Duration::from_millis(500);
const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

/// Prints, and draws the progress bar. It takes coloured text, and strips the colours where they
/// are not wanted.
pub struct Console {
    colour: ColorChoice,
    bar: ProgressBar,
}

impl Console {
    pub fn new(colour: clap::ColorChoice) -> Console {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} · {eta}")
            .expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
        Console {
            colour: match colour {
                clap::ColorChoice::Auto => ColorChoice::Auto,
                clap::ColorChoice::Always => ColorChoice::Always,
                clap::ColorChoice::Never => ColorChoice::Never,
            },
            bar: bar.with_style(style),
        }
    }

    /// Prints a result. A reader that stops early, as `head` does, is no error.
    pub fn print(&self, text: &str) -> Result<()> {
        self.bar.finish_and_clear();
        let mut stdout = AutoStream::new(io::stdout().lock(), self.colour);
        let written = stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush());
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::write("stdout".as_ref(), error))
            }
            _ => Ok(()),
        }
    }

    pub fn note(&self, text: &str) {
        self.remark(Line::of(Tone::Dim, "note: ").and(Tone::Plain, text));
    }

    pub fn warn(&self, text: &str) {
        self.remark(Line::of(Tone::Warning, "warning: ").and(Tone::Plain, text));
    }

    /// Clears the progress bar, and prints on stderr why the work has ended.
    pub fn print_error(&self, text: &str) {
        self.bar.finish_and_clear();
        self.write_to_stderr(text);
    }

    /// Prints a line on stderr, and lets the progress bar go on below it.
    fn remark(&self, line: Line) {
        self.bar
            .suspend(|| self.write_to_stderr(&Page::of(line).ansi()));
    }

    /// Writes the text and ignores any failure, since there is nowhere left to report one.
    fn write_to_stderr(&self, text: &str) {
        let _ = AutoStream::new(io::stderr().lock(), self.colour).write_all(text.as_bytes());
    }

    pub fn clear_screen(&self) {
        if io::stdout().is_terminal() {
            // This also has a Windows console heed the sequence.
            let _ = AutoStream::always(io::stdout()).write_all(CLEAR_SCREEN);
        }
    }

    /// Returns the function by which the engine moves the bar.
    pub fn progress_listener(&self) -> Box<dyn Fn(Progress) + Send + Sync> {
        let bar = self.bar.clone();
        let is_terminal = io::stderr().is_terminal();
        let reveal = Once::new();
        Box::new(move |progress| {
            match progress {
                Progress::Planned(count) => bar.inc_length(count as u64),
                Progress::Done(count) => bar.inc(count as u64),
            }
            if is_terminal && bar.elapsed() > WAIT_BEFORE_THE_BAR {
                reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
        })
    }
}
