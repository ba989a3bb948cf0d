//! Reads single keys from the terminal, with no Enter and no echo.

use crate::model::interrupted;
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr},
};
use std::io::{self, stdin};

const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
/// How often the wait for a key stops to see whether a signal has come.
const POLL_INTERVAL: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 200_000_000,
};

/// The terminal in raw mode. It is put back as it was when this is dropped.
pub struct Keyboard {
    usual_mode: Termios,
}

impl Keyboard {
    pub fn take_over() -> io::Result<Keyboard> {
        let usual_mode = tcgetattr(stdin())?;
        let mut raw_mode = usual_mode.clone();
        raw_mode.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        raw_mode.special_codes[SpecialCodeIndex::VMIN] = 1;
        tcsetattr(stdin(), OptionalActions::Now, &raw_mode)?;
        Ok(Keyboard { usual_mode })
    }

    /// Waits for a key. Returns `None` for Ctrl-C, Ctrl-D, a signal or a closed terminal.
    pub fn next_key(&self) -> Option<u8> {
        while !wait_briefly_for_input() {
            if interrupted() {
                return None;
            }
        }
        let mut key = [0];
        match rustix::io::read(stdin(), &mut key) {
            Ok(1) if key != [CTRL_C] && key != [CTRL_D] => Some(key[0]),
            _ => None,
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = tcsetattr(stdin(), OptionalActions::Now, &self.usual_mode);
    }
}

/// Whether stdin has something to read within `POLL_INTERVAL`.
fn wait_briefly_for_input() -> bool {
    poll(
        &mut [PollFd::new(&stdin(), PollFlags::IN)],
        Some(&POLL_INTERVAL),
    ) == Ok(1)
}
