//! What a child does to itself between fork and exec.
//!
//! On Linux it shares the worker's memory until the exec, so nothing that it runs may allocate.
//! `launch` therefore prepares everything beforehand, in an [`ExecPlan`].

use super::{
    limits::Backstop,
    os::{self, Confinement},
};
use rustix::process::setrlimit;
use std::{
    ffi::{CString, c_char, c_int},
    io,
    os::fd::RawFd,
};

pub struct ExecPlan {
    /// The command's words, of which the first is the path of the executable.
    pub arguments: CStringList,
    pub environment: CStringList,
    /// What to put on each descriptor, from 0 up. `None` closes it.
    pub descriptors: [Option<RawFd>; 6],
    /// The working directory.
    pub folder: CString,
    pub backstops: Vec<Backstop>,
    pub confinement: Confinement,
}

impl ExecPlan {
    /// Starts a child that follows the plan. Returns its id once it has become the program.
    pub fn spawn(&self) -> io::Result<i32> {
        os::spawn(&|| self.exec())
    }

    /// Runs in the child, and returns only if it fails.
    fn exec(&self) -> io::Error {
        if let Err(error) = self.set_up() {
            return error;
        }
        let arguments = &self.arguments.pointers;
        let environment = &self.environment.pointers;
        // SAFETY: both lists end in null, and point to strings that the plan owns.
        unsafe { libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
        io::Error::last_os_error()
    }

    fn set_up(&self) -> io::Result<()> {
        for (number, source) in (0..).zip(self.descriptors) {
            check(match source {
                // SAFETY: the child has its own table of descriptors, so the worker loses none.
                Some(source) => unsafe { libc::dup2(source, number) },
                // SAFETY: as above.
                None => unsafe { libc::close(number) },
            })?;
        }
        // SAFETY: the plan owns the string.
        check(unsafe { libc::chdir(self.folder.as_ptr()) })?;
        for backstop in &self.backstops {
            setrlimit(backstop.resource, backstop.limit)?;
        }
        // Rust ignores this signal, and the program would inherit that.
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        self.confinement.apply()
    }
}

fn check(result: c_int) -> io::Result<()> {
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Strings as `execve` takes them: an array of pointers that ends in null.
pub struct CStringList {
    pointers: Vec<*const c_char>,
    /// Keeps alive what the pointers point to.
    _strings: Vec<CString>,
}

impl CStringList {
    pub fn new(texts: Vec<String>) -> io::Result<Self> {
        let mut strings = Vec::new();
        for text in texts {
            strings.push(CString::new(text)?);
        }
        let mut pointers: Vec<_> = strings.iter().map(|string| string.as_ptr()).collect();
        pointers.push(std::ptr::null());
        Ok(CStringList {
            pointers,
            _strings: strings,
        })
    }
}
