//! What a run uses. Each system measures it, and `ending` holds it against the limits.

pub const MIB: u64 = 1 << 20;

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
