//! The server of `gabarito mark`.
//!
//! `server` takes the page's requests past the `guard`. The `desk` holds the class as the files on
//! disk have it, `changes` saves what the teacher decides, and the `follower` then writes the
//! outputs. The marks file is the only truth: nothing waits in memory to be saved.

mod changes;
mod desk;
mod follower;
mod guard;
mod rescue;
mod server;

pub use desk::Desk;
pub use follower::Follower;
pub use server::Server;
