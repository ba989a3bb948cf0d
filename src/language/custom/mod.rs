//! Any language that a pack adds to the table, and of which nothing is known but its row.

mod backend;
mod layout;

pub use backend::Custom;
