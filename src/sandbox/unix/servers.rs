//! The servers that a worker keeps waiting between runs.
//!
//! Starting an interpreter costs more than most runs do. A server is one that has started, and does
//! each job with the same launch, in a fork or by itself. It is taken out of here for a run, and put
//! back afterwards.

use super::launch::Process;
use crate::sandbox::job::{Launch, Server};

const MAX_SERVERS: usize = 4;
/// A server is under the CPU limit too, so it retires long before its forks add up to it.
const RUNS_PER_SERVER: usize = 500;

#[derive(Default)]
pub struct Servers {
    /// The servers that wait for a run, with the most recently used last.
    idle: Vec<IdleServer>,
    /// The launches whose server died without finishing one run. Another would do the same.
    unfit: Vec<Launch>,
}

struct IdleServer {
    launch: Launch,
    process: Process,
}

impl Servers {
    pub fn take(&mut self, launch: &Launch) -> Option<Process> {
        let index = self.idle.iter().position(|idle| idle.launch == *launch)?;
        Some(self.idle.remove(index).process)
    }

    /// Keeps a server for later runs, unless it is dead or has done enough. One that is not kept
    /// is dropped, which ends it.
    pub fn put_back(&mut self, launch: &Launch, process: Process) {
        if !process.is_alive() || process.runs >= RUNS_PER_SERVER {
            return;
        }
        if let Some(purpose) = purpose_of(launch) {
            self.idle
                .retain(|idle| purpose_of(&idle.launch) != Some(purpose));
        }
        self.idle.push(IdleServer {
            launch: launch.clone(),
            process,
        });
        if self.idle.len() > MAX_SERVERS {
            self.idle.remove(0);
        }
    }

    /// Takes note of a server that died during a run. If that was its first, the launch is unfit.
    pub fn note_loss(&mut self, launch: &Launch, server: &Process) {
        if server.runs == 1 {
            self.unfit.push(launch.clone());
        }
    }

    pub fn is_unfit(&self, launch: &Launch) -> bool {
        self.unfit.contains(launch)
    }

    pub fn pids(&self) -> Vec<i32> {
        self.idle.iter().map(|idle| idle.process.pid).collect()
    }

    pub fn end_all(&mut self) {
        self.idle.clear();
    }
}

fn purpose_of(launch: &Launch) -> Option<&str> {
    match &launch.server {
        Some(Server::Resident { purpose, .. }) => Some(purpose),
        _ => None,
    }
}
