//! The kernel's limits on a run, and what the grader's own `ulimit`s leave of them.
//!
//! It is the watch that holds a run to the exercise's limits. The kernel's are *backstops*: mostly
//! set higher, they bound what a program can do between two looks. None can be set above a hard
//! limit that the grader inherited, and where that leaves a run too little, it is a *shortage*.

use super::os;
use crate::model::Limits;
use crate::sandbox::{
    job::Launch,
    shortage::{Shortage, Symptom},
    usage::MIB,
};
use rustix::process::{Resource, Rlimit, getrlimit};

const OPEN_FILES: u64 = 1024;
/// Room above the exercise's limits, so that the watch sees them passed before the kernel steps in.
const SPARE_CPU_SECONDS: u64 = 2;
const SPARE_DATA_MIB: u64 = 1024;
/// How many thread stacks to allow for. Each thread reserves as much as the main stack, and a
/// runtime starts some of its own.
const USUAL_THREADS: u64 = 16;
/// What an interpreter and its libraries map beyond the memory that they use.
const RUNTIME_MIB: u64 = 64;

/// One limit for the kernel to put on a run.
pub struct Backstop {
    pub resource: Resource,
    pub limit: Rlimit,
}

/// Returns the kernel's limits for a run. `processes` is the limit on those, where there can be
/// one.
pub fn backstops(launch: &Launch, processes: Option<u64>) -> Vec<Backstop> {
    let limits = &launch.limits;
    let cpu_seconds = limits.cpu_seconds.ceil() as u64 + SPARE_CPU_SECONDS;
    vec![
        backstop(Resource::Cpu, Some(cpu_seconds)),
        backstop(Resource::Data, data_bytes(launch)),
        backstop(Resource::As, None),
        backstop(Resource::Fsize, Some(limits.disk_mib * MIB)),
        backstop(Resource::Nproc, processes),
        backstop(Resource::Nofile, Some(OPEN_FILES)),
        backstop(Resource::Stack, Some(launch.stack_mib * MIB)),
        backstop(Resource::Core, Some(0)),
    ]
}

fn data_bytes(launch: &Launch) -> Option<u64> {
    if !os::CAN_LIMIT_DATA || launch.unbounded_address_space {
        return None;
    }
    // The stacks of threads count as data, though they are hardly touched.
    let stacks_mib = launch.limits.processes * launch.stack_mib;
    Some((2 * launch.limits.memory_mib + SPARE_DATA_MIB + stacks_mib) * MIB)
}

/// Makes a limit of `wanted`, where `None` is unlimited, but of no more than the inherited hard
/// limit. An inherited soft limit does not count, since it can be raised.
fn backstop(resource: Resource, wanted: Option<u64>) -> Backstop {
    let allowed = match (wanted, getrlimit(resource).maximum) {
        (Some(wanted), Some(hard)) => Some(wanted.min(hard)),
        (wanted, hard) => wanted.or(hard),
    };
    let limit = Rlimit {
        current: allowed,
        maximum: allowed,
    };
    Backstop { resource, limit }
}

/// Lists the inherited limits that are too low for a run that is allowed `limits`.
pub fn shortages(limits: &Limits) -> Vec<Shortage> {
    let memory = (limits.memory_mib + RUNTIME_MIB) * MIB;
    let with_threads = memory + USUAL_THREADS * limits.stack_mib() * MIB;
    let disk = limits.disk_mib * MIB;
    let cpu_seconds = limits.cpu_seconds.floor() as u64 + 1;
    let stack = limits.stack_mib().min(os::MAX_STACK_MIB) * MIB;
    let needs = [
        ("-d", Resource::Data, memory, Symptom::Any),
        ("-v", Resource::As, memory, Symptom::Any),
        ("-d", Resource::Data, with_threads, Symptom::Crash),
        ("-v", Resource::As, with_threads, Symptom::Crash),
        ("-f", Resource::Fsize, disk, Symptom::Crash),
        ("-n", Resource::Nofile, OPEN_FILES, Symptom::Crash),
        ("-u", Resource::Nproc, limits.processes, Symptom::Crash),
        ("-t", Resource::Cpu, cpu_seconds, Symptom::Signal),
        ("-s", Resource::Stack, stack, Symptom::Signal),
    ];
    let mut shortages = Vec::new();
    for (option, resource, needed, symptom) in needs {
        let hard_limit = getrlimit(resource).maximum;
        if hard_limit.is_some_and(|hard| hard < needed) {
            shortages.push(Shortage { option, symptom });
        }
    }
    shortages
}
