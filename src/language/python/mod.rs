//! Python, and notebooks. It can do the most, since our own code in `hooks/` runs inside it.

mod ahead;
mod backend;
mod imports;
mod inspector;
mod interpreter;
mod layout;
mod modules;
mod startup;

pub use backend::Python;
