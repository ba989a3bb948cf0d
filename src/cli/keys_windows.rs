//! Reads single keys from a Windows console, with no Enter and no echo.

use console::{Key, Term};
use std::io;

pub struct Keyboard(Term);

impl Keyboard {
    pub fn take_over() -> io::Result<Keyboard> {
        Ok(Keyboard(Term::stdout()))
    }

    /// Waits for a key. Returns `None` for Ctrl-C or a closed console.
    pub fn next_key(&self) -> Option<u8> {
        match self.0.read_key_raw().ok()? {
            Key::CtrlC => None,
            Key::Char(c) if c.is_ascii() => Some(c as u8),
            _ => Some(0),
        }
    }
}
