//! Python: a file's outline, and the questions that notebooks and a last `input()` raise.

mod cells;
mod encoding;
mod globals;
mod outline;
mod pause;
mod statements;

pub use cells::{is_unfinished, plain_statements};
pub use encoding::declaring_utf8;
pub use globals::{Import, global_names, imports};
pub(super) use outline::outline;
pub use pause::final_pause;
