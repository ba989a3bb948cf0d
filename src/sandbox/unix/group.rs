//! Which processes belong to a run.

/// The processes of one run, among the worker's descendants.
pub struct RunGroup<'a> {
    /// The id of their process group.
    pub id: i32,
    /// In a warm run, the server. It leads the group, but is no part of the program.
    pub server: Option<i32>,
    /// The worker's other servers.
    pub idle_servers: &'a [i32],
}

impl RunGroup<'_> {
    pub fn all_servers(&self) -> Vec<i32> {
        [self.idle_servers, self.server.as_slice()].concat()
    }
}
