//! What one run may use.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub memory_mib: u64,
    /// The most that stdout, stderr or any one output file may hold.
    pub output_mib: u64,
    /// The most that all of the program's files may hold together.
    pub disk_mib: u64,
    /// The most processes and threads at once.
    pub processes: u64,
}

impl Limits {
    /// The limits of a student's program, where the exercise sets none.
    pub const DEFAULT: Limits = Limits {
        cpu_seconds: 2.0,
        wall_seconds: 10.0,
        memory_mib: 256,
        output_mib: 1,
        disk_mib: 32,
        processes: 96,
    };

    /// The limits of compilers, generators and judges.
    pub const TOOL: Limits = Limits {
        cpu_seconds: 60.0,
        wall_seconds: 120.0,
        memory_mib: 2048,
        output_mib: 64,
        disk_mib: 256,
        processes: 256,
    };

    /// Returns the limit on the stack: nearly all of the memory. The rest is left so that endless
    /// recursion still ends as a stack overflow, which says more than running out of memory.
    pub fn stack_mib(&self) -> u64 {
        (self.memory_mib - self.memory_mib / 8).max(8)
    }
}
