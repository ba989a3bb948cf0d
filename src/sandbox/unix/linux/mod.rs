//! Confinement on Linux. A worker enters the costly layers once, and its children inherit them.
//!
//! | File | Its job | When |
//! |---|---|---|
//! | `probes` | Finds which layers the kernel gives | Once, in the grader |
//! | `guard` | Enters the layers, and holds what they need | |
//! | `identity` | Namespaces, and a uid of the worker's own | Once for a worker |
//! | `seccomp` | Which system calls may be made | Once for a worker |
//! | `landlock` | Which files may be read and written | In each child |
//! | `system` | Starts and kills a child | |
//! | `tree`, `procfs` | Finds and measures all that a run started | At each look, and at the end |

mod guard;
mod identity;
mod landlock;
mod probes;
mod procfs;
mod refusal;
mod seccomp;
mod system;
mod tree;

pub use self::landlock::can_move_between_folders;
pub use guard::{Confinement, Guard};
pub use probes::essential_layers;
pub use system::{
    CAN_LIMIT_DATA, LOOK_SECONDS, MAX_STACK_MIB, RSS_UNIT, chmod, hide_memory, kill, spawn,
};
pub use tree::{end_strays, has_strays, usage};
