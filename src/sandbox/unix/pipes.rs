//! The three pipes that a program writes to, and what has come out of them.

use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, PipeReader, PipeWriter, Read};

pub struct OutputPipes {
    pub stdout: OutputPipe,
    pub stderr: OutputPipe,
    /// The pipe for an adapter's replies, which must not mix with what the student prints.
    pub channel: OutputPipe,
}

impl OutputPipes {
    pub fn new() -> io::Result<Self> {
        let mut pipes = OutputPipes {
            stdout: OutputPipe::new()?,
            stderr: OutputPipe::new()?,
            channel: OutputPipe::new()?,
        };
        for pipe in pipes.all() {
            fcntl_setfl(&pipe.reader, OFlags::NONBLOCK)?;
        }
        Ok(pipes)
    }

    pub fn all(&mut self) -> [&mut OutputPipe; 3] {
        [&mut self.stdout, &mut self.stderr, &mut self.channel]
    }
}

pub struct OutputPipe {
    pub reader: PipeReader,
    /// The worker holds this end too, so it never has to deal with the end of the file.
    pub writer: PipeWriter,
    received: Vec<u8>,
}

impl OutputPipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        Ok(OutputPipe {
            reader,
            writer,
            received: Vec::new(),
        })
    }

    /// Reads what is waiting, but stops one byte past the limit.
    pub fn drain(&mut self, limit: u64) {
        let room = (limit + 1).saturating_sub(self.received.len() as u64);
        // The read ends in an error when the pipe is empty, and keeps what it got until then.
        let _ = (&self.reader).take(room).read_to_end(&mut self.received);
    }

    pub fn has_passed(&self, limit: u64) -> bool {
        self.received.len() as u64 > limit
    }

    /// Takes all that was read, so that a fork server's next run starts with nothing.
    pub fn take_received(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received)
    }
}
