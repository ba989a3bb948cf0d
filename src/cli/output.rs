//! Printing and writing: results go to stdout or to files, and everything else to stderr.

use super::{Context, Exit};
use crate::model::{Error, Report, Result};
use crate::report::{self, Format, Line, Page, Tone, View};
use anstream::{AutoStream, ColorChoice};
use std::{
    fs,
    io::{self, IsTerminal, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
};

/// Readers see the old file or the new one, never a part.
pub fn write_file(path: &Path, data: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return fs::OpenOptions::new()
                .write(true)
                .create(true)
                .truncate(true)
                .open(path)?
                .write_all(data);
        }
        if path
            .metadata()
            .is_ok_and(|found| found.len() == data.len() as u64)
            && fs::read(path)? == data
        {
            return Ok(());
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(0o666))
            .tempfile_in(folder)?;
        file.write_all(data)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|error| Error::write(path, error))
}

impl Context {
    fn colour(&self) -> ColorChoice {
        match self.options.color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::AlwaysAnsi,
            clap::ColorChoice::Never => ColorChoice::Never,
        }
    }

    pub fn print(&self, text: &str) -> Result<()> {
        let mut stdout = AutoStream::new(io::stdout().lock(), self.colour());
        self.bar.finish_and_clear();
        match stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush())
        {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::write("stdout".as_ref(), error))
            }
            _ => Ok(()),
        }
    }

    pub fn clear_screen(&self) {
        if io::stdout().is_terminal() {
            let _ = io::stdout().write_all(b"\x1b[H\x1b[2J");
        }
    }

    pub fn tell(&self, text: &str) {
        let _ = self.bar.suspend(|| {
            AutoStream::new(io::stderr().lock(), self.colour()).write_all(text.as_bytes())
        });
    }

    fn remark(&self, tone: Tone, label: &str, text: &str) {
        self.tell(
            &Page {
                lines: vec![Line::of(tone, label).and(Tone::Plain, text)],
                width: self.view.width,
            }
            .ansi(),
        );
    }

    pub fn warn(&self, text: &str) {
        self.remark(Tone::Warning, "warning: ", text);
    }

    pub fn note(&self, text: &str) {
        self.remark(Tone::Dim, "note: ", text);
    }

    pub fn complain(&self, error: &Error) {
        self.bar.finish_and_clear();
        self.tell(&report::errors::render(error, &self.view));
    }

    /// For commands whose result is not a report, and so has only two forms.
    pub fn answer(
        &self,
        text: impl FnOnce() -> String,
        json: impl FnOnce() -> serde_json::Value,
    ) -> Result<()> {
        self.print(&if self.wants_json()? {
            report::json::text(&json())
        } else {
            text()
        })
    }

    pub fn wants_json(&self) -> Result<bool> {
        match (self.options.format, &self.options.reports[..]) {
            (None | Some(Format::Text | Format::Json), []) => {
                Ok(self.options.format == Some(Format::Json))
            }
            _ => Err(Error::Usage(
                "this command writes no report: it has only --format text and --format json".into(),
            )),
        }
    }

    /// Writes every format that was asked for. One that fails does not keep the others from being written.
    pub fn publish(&self, report: &mut Report, view: &View) -> Result<()> {
        if !self.options.show_hidden {
            report.hide();
        }
        let (report, in_files) = (
            &*report,
            View {
                width: 80,
                ..view.clone()
            },
        );
        let write = |(format, path): &(Format, std::path::PathBuf)| {
            let text = report::render(*format, report, &in_files)?;
            write_file(
                path,
                anstream::adapter::strip_str(&text).to_string().as_bytes(),
            )
        };
        let mut written: Vec<Result<()>> = self.options.reports.iter().map(write).collect();
        let on_github = view
            .environment
            .get("GITHUB_ACTIONS")
            .is_some_and(|value| value == "true");
        let format = self.options.format.unwrap_or(if on_github {
            Format::Github
        } else {
            Format::Text
        });
        if let Some(path) = view
            .environment
            .get("GITHUB_STEP_SUMMARY")
            .filter(|path| !path.is_empty() && (on_github || format == Format::Github))
        {
            let summary = report::render(Format::Markdown, report, &in_files)?;
            let file = fs::OpenOptions::new().append(true).create(true).open(path);
            written.push(
                file.and_then(|mut file| file.write_all(summary.as_bytes()))
                    .map_err(|error| Error::write(path.as_ref(), error)),
            );
        }
        self.print(&report::render(format, report, view)?)?;
        written.into_iter().collect()
    }

    /// For one student, falling short of full marks is the default reason to fail.
    pub fn exit_for(&self, report: &Report, needs_full_marks: bool) -> Exit {
        let least = |max| self.options.min_score.or(needs_full_marks.then_some(max));
        match report.is_complete() {
            true => Exit::unless(
                report
                    .submissions
                    .iter()
                    .any(|submission| submission.score < least(submission.max)),
            ),
            false => Exit::NotGraded,
        }
    }
}
