//! Which processes belong to a run, and what they use. `watch` asks, and each system answers.

/// The processes of one run, among the worker's descendants.
pub struct RunGroup<'a> {
    /// The id of their process group.
    pub id: i32,
    /// In a warm run, the fork server. It leads the group, but is no part of the program.
    pub server: Option<i32>,
    /// The worker's other fork servers.
    pub idle_servers: &'a [i32],
}

impl RunGroup<'_> {
    pub fn all_servers(&self) -> Vec<i32> {
        [self.idle_servers, self.server.as_slice()].concat()
    }
}

/// What the processes of a run use at one moment.
#[derive(Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub memory_bytes: u64,
    /// The number of processes and threads.
    pub tasks: u64,
    /// The bytes in files that are open but have no name.
    pub unnamed_bytes: u64,
    /// Whether any thread is running, or waiting only for a free core or the disk.
    pub is_busy: bool,
}
