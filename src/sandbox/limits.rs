//! The kernel's limits on a run, and what the grader's own `ulimit`s leave of them.

use super::{Launch, os};
use crate::model::Limits;
use rustix::process::{Resource, Rlimit, getrlimit};

const OPEN_FILES: u64 = 1024;
/// Each thread reserves as much as the main stack, and a runtime starts some of its own.
const USUAL_THREADS: u64 = 16;
/// What an interpreter and its libraries map beyond the memory that they use.
const RUNTIME_MIB: u64 = 64;

/// A hard limit that the grader inherited, and that is below what a run is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortage {
    /// As `ulimit` takes it.
    pub option: &'static str,
    pub symptom: Symptom,
}

/// How a right program may fail for want of a resource.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    /// In any way: C takes a refused `malloc` quietly.
    Any,
    Crash,
    Signal,
}

/// The watch gives the verdicts. These bound what a program can do between two of its looks.
pub fn backstops(launch: &Launch, processes: Option<u64>) -> Vec<(Resource, Rlimit)> {
    let limits = &launch.limits;
    // The stacks of threads count as data, though they are hardly touched.
    let data_mib = 2 * limits.memory_mib + 1024 + limits.processes * launch.stack_mib;
    let may_bound_data = os::CAN_LIMIT_DATA && !launch.unbounded_address_space;
    let wanted = [
        (Resource::Cpu, Some(limits.cpu_seconds.ceil() as u64 + 2)),
        (Resource::Data, may_bound_data.then_some(data_mib << 20)),
        (Resource::As, None),
        (Resource::Fsize, Some(limits.disk_mib << 20)),
        (Resource::Nproc, processes),
        (Resource::Nofile, Some(OPEN_FILES)),
        (Resource::Stack, Some(launch.stack_mib << 20)),
        (Resource::Core, Some(0)),
    ];
    let mut backstops = Vec::new();
    for (resource, wanted) in wanted {
        // An inherited soft limit is raised in any case. A hard one cannot be.
        let most = wanted.into_iter().chain(getrlimit(resource).maximum).min();
        backstops.push((
            resource,
            Rlimit {
                current: most,
                maximum: most,
            },
        ));
    }
    backstops
}

pub fn shortages(limits: &Limits) -> Vec<Shortage> {
    let memory = (limits.memory_mib + RUNTIME_MIB) << 20;
    let with_threads = memory + ((USUAL_THREADS * limits.stack_mib()) << 20);
    let stack = limits.stack_mib().min(os::MAX_STACK_MIB) << 20;
    let needs = [
        ("-d", Resource::Data, memory, Symptom::Any),
        ("-v", Resource::As, memory, Symptom::Any),
        ("-d", Resource::Data, with_threads, Symptom::Crash),
        ("-v", Resource::As, with_threads, Symptom::Crash),
        ("-f", Resource::Fsize, limits.disk_mib << 20, Symptom::Crash),
        ("-n", Resource::Nofile, OPEN_FILES, Symptom::Crash),
        ("-u", Resource::Nproc, limits.processes, Symptom::Crash),
        (
            "-t",
            Resource::Cpu,
            limits.cpu_seconds.floor() as u64 + 1,
            Symptom::Signal,
        ),
        ("-s", Resource::Stack, stack, Symptom::Signal),
    ];
    let mut shortages = Vec::new();
    for (option, resource, needed, symptom) in needs {
        if getrlimit(resource)
            .maximum
            .is_some_and(|hard| hard < needed)
        {
            shortages.push(Shortage { option, symptom });
        }
    }
    shortages
}
