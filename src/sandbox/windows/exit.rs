//! Says what a program's exit code would have been on Linux.

use crate::model::Ending;
use signal_hook::consts::{SIGABRT, SIGFPE, SIGILL, SIGSEGV};
use std::io;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_DLL_INIT_FAILED, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO,
    STATUS_INTEGER_OVERFLOW, STATUS_INVALID_IMAGE_FORMAT, STATUS_STACK_OVERFLOW,
};

/// The upper half of each code by which Windows says that it ended a program.
const CRASH: u32 = 0xc000;

/// Fails if the code says that the program could not be loaded, which is the machine's fault.
pub fn status_of(code: u32) -> io::Result<Ending> {
    if code >> 16 != CRASH {
        // Linux keeps only the last byte, so that -1 is 255.
        return Ok(Ending::Exited((code & 0xff) as i32));
    }
    let signal = match code as i32 {
        STATUS_DLL_NOT_FOUND
        | STATUS_DLL_INIT_FAILED
        | STATUS_ENTRYPOINT_NOT_FOUND
        | STATUS_INVALID_IMAGE_FORMAT => {
            let cause = format!("Windows could not load the program's libraries ({code:#x})");
            return Err(io::Error::other(cause));
        }
        STATUS_ACCESS_VIOLATION | STATUS_STACK_OVERFLOW => SIGSEGV,
        STATUS_INTEGER_DIVIDE_BY_ZERO | STATUS_INTEGER_OVERFLOW => SIGFPE,
        STATUS_ILLEGAL_INSTRUCTION => SIGILL,
        _ => SIGABRT,
    };
    Ok(Ending::Signalled(signal))
}
