//! A Job Object: all the processes of one run, which Windows counts, limits and ends together.
//!
//! It is the watch that holds a run to the exercise's limits. Those set here are higher, and bound
//! what a program can do between two looks.

use crate::model::Limits;
use crate::sandbox::usage::{MIB, Usage};
use std::{
    io,
    os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle},
    ptr::{null, null_mut},
    thread,
    time::{Duration, Instant},
};
use windows_sys::Win32::{
    Foundation::HANDLE,
    System::{
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS,
            JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
            JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
            TerminateJobObject,
        },
        ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
        Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION},
    },
};

/// Room above the limit on memory. Windows counts what is reserved for use, even if never touched.
const SPARE_MEMORY_MIB: u64 = 1024;
/// The processes that are not the program's own: the console's host, and a venv's `python.exe`,
/// which only starts the real one.
const SYSTEMS_OWN_PROCESSES: u64 = 2;
const TICKS_A_SECOND: f64 = 1e7;
const MAX_MEASURED_PROCESSES: usize = 512;
const MAX_TIME_TO_DIE: Duration = Duration::from_secs(10);

/// Closing it ends its processes, so they do not outlive a grader that is killed.
pub struct JobObject(OwnedHandle);

/// The system's list of a job's processes, with room for many.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_MEASURED_PROCESSES],
}

impl JobObject {
    pub fn new(limits: &Limits) -> io::Result<JobObject> {
        // SAFETY: the attributes and the name may both be left out.
        let job = JobObject(owned(unsafe { CreateJobObjectW(null(), null()) })?);
        let mut settings = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut settings.BasicLimitInformation;
        // Without the second flag, a crash would wait for someone to close a window.
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        basic.ActiveProcessLimit = (2 * limits.processes + SYSTEMS_OWN_PROCESSES) as u32;
        settings.JobMemoryLimit = ((2 * limits.memory_mib + SPARE_MEMORY_MIB) * MIB) as usize;
        // SAFETY: the class, the pointer and the size are all of the one struct.
        check(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const settings).cast(),
                size_of_val(&settings) as u32,
            )
        })?;
        Ok(job)
    }

    /// Adds a process, and with it all that it will start.
    pub fn add(&self, process: &OwnedHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle()) })
    }

    pub fn usage(&self) -> Usage {
        let totals = self.totals();
        Usage {
            cpu_seconds: (totals.TotalUserTime + totals.TotalKernelTime) as f64 / TICKS_A_SECOND,
            memory_bytes: self
                .process_ids()
                .into_iter()
                .filter_map(resident_bytes)
                .sum(),
            tasks: u64::from(totals.ActiveProcesses).saturating_sub(SYSTEMS_OWN_PROCESSES),
            ..Usage::default()
        }
    }

    /// Ends every process, and waits until they are gone: till then, their files cannot be removed.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        let started = Instant::now();
        while self.totals().ActiveProcesses > 0 && started.elapsed() < MAX_TIME_TO_DIE {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn totals(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the class's struct.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        totals
    }

    fn process_ids(&self) -> Vec<usize> {
        let mut list = ProcessList {
            assigned: 0,
            listed: 0,
            ids: [0; MAX_MEASURED_PROCESSES],
        };
        // SAFETY: this is laid out as the class's struct.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.into_iter().take(list.listed as usize).collect()
    }

    /// Fills in `answer`, which has to be the struct that goes with `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let job = self.0.as_raw_handle();
        let size = size_of::<T>() as u32;
        // SAFETY: no more than `size` bytes are written.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut *answer).cast(), size, null_mut())
        };
    }
}

fn resident_bytes(process_id: usize) -> Option<u64> {
    // SAFETY: takes no pointers.
    let opened = unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process_id as u32) };
    Some(memory_of(&owned(opened).ok()?).WorkingSetSize as u64)
}

/// Measures a process, even one that has ended. Gives zeroes if it cannot.
pub fn memory_of(process: &OwnedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: no more than `size` bytes are written.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// Takes charge of the new handle that a call returned, which is null if the call failed.
pub fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, so nothing else will close it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

pub fn check(result: i32) -> io::Result<()> {
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
