//! Starts a program inside a Job Object. `Command` cannot, nor can it hand over descriptors 3 and 4.

use super::{
    command_line::{command_line, environment_block, wide},
    job_object::{JobObject, check, owned},
    stack::set_stack,
    streams::Streams,
};
use crate::sandbox::{
    job::{Job, Launch, PROGRAM},
    paths::WorkerPaths,
};
use std::{
    io,
    os::windows::io::{AsRawHandle, OwnedHandle},
    path::{Path, PathBuf},
    ptr::null,
    sync::{Mutex, PoisonError},
};
use windows_sys::Win32::{
    Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation},
    System::Threading::{
        CREATE_NO_WINDOW, CREATE_SUSPENDED, CREATE_UNICODE_ENVIRONMENT, CreateProcessW,
        PROCESS_INFORMATION, ResumeThread, STARTF_USESTDHANDLES, STARTUPINFOW, TerminateProcess,
    },
};

/// A child gets every handle that is marked for inheriting, so only one run's are at a time.
static STARTING: Mutex<()> = Mutex::new(());

/// A run that has started. Dropping it ends it.
pub struct Process {
    /// The main process.
    pub handle: OwnedHandle,
    pub job_object: JobObject,
    pub streams: Streams,
}

/// A process that has not run any code yet.
struct Suspended {
    process: OwnedHandle,
    thread: OwnedHandle,
}

impl Process {
    pub fn start(job: &Job, paths: &WorkerPaths) -> io::Result<Process> {
        let streams = Streams::open(paths)?;
        let job_object = JobObject::new(&job.launch.limits)?;
        let Suspended { process, thread } =
            suspended(job, paths, &streams).map_err(|error| job.launch.cannot_start(&error))?;
        if let Err(error) = job_object.add(&process) {
            // SAFETY: the handle is open.
            unsafe { TerminateProcess(process.as_raw_handle(), 1) };
            return Err(error);
        }
        // SAFETY: the handle is open.
        unsafe { ResumeThread(thread.as_raw_handle()) };
        Ok(Process {
            handle: process,
            job_object,
            streams,
        })
    }
}

fn suspended(job: &Job, paths: &WorkerPaths, streams: &Streams) -> io::Result<Suspended> {
    let launch = &job.launch;
    let mut words: Vec<String> = launch.command.iter().map(|it| paths.resolve(it)).collect();
    words.extend_from_slice(&job.args);
    let program = find_program(&words[0], launch, paths)?;
    if launch.command[0].starts_with(PROGRAM) {
        set_stack(&program, launch.stack_mib)?;
    }
    words[0] = program.display().to_string().replace('/', "\\");
    let mut variables = launch.env.clone();
    for (_, value) in &mut variables {
        *value = paths.resolve(value);
    }

    let _one_at_a_time = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
    mark_for_inheriting(streams, HANDLE_FLAG_INHERIT);
    let created = create_process(&words, &variables, &paths.work, streams);
    mark_for_inheriting(streams, 0);
    created
}

/// Finds the file of a command's first word, which may lack `.exe`, on the job's own `PATH`.
fn find_program(word: &str, launch: &Launch, paths: &WorkerPaths) -> io::Result<PathBuf> {
    let as_written = paths.work.join(word);
    if word.contains(['/', '\\']) && as_written.is_file() {
        return Ok(as_written);
    }
    let path = launch.env.iter().find(|(name, _)| name == "PATH");
    which::which_in(word, path.map(|(_, value)| value), &paths.work).map_err(io::Error::other)
}

fn mark_for_inheriting(streams: &Streams, flag: u32) {
    for handle in streams.handles() {
        // SAFETY: the handle is open.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, flag) };
    }
}

fn create_process(
    words: &[String],
    variables: &[(String, String)],
    folder: &Path,
    streams: &Streams,
) -> io::Result<Suspended> {
    let program = wide(&words[0]);
    let mut line = command_line(words);
    let environment = environment_block(variables);
    let folder = wide(folder);
    let mut descriptors = streams.descriptor_table();
    let [stdin, stdout, stderr, ..] = streams.handles();
    let startup = STARTUPINFOW {
        cb: size_of::<STARTUPINFOW>() as u32,
        dwFlags: STARTF_USESTDHANDLES,
        hStdInput: stdin,
        hStdOutput: stdout,
        hStdError: stderr,
        cbReserved2: descriptors.len() as u16,
        lpReserved2: descriptors.as_mut_ptr(),
        ..STARTUPINFOW::default()
    };
    // With a hidden console of its own, the program cannot reach the user's, nor Ctrl-C reach it.
    let flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT;
    let inherits_handles = 1;
    let mut created = PROCESS_INFORMATION::default();
    // SAFETY: every text ends in NUL, and all that is pointed to outlives the call.
    check(unsafe {
        CreateProcessW(
            program.as_ptr(),
            line.as_mut_ptr(),
            null(),
            null(),
            inherits_handles,
            flags,
            environment.as_ptr().cast(),
            folder.as_ptr(),
            &startup,
            &mut created,
        )
    })?;
    Ok(Suspended {
        process: owned(created.hProcess)?,
        thread: owned(created.hThread)?,
    })
}
