//! C and C++, whose grammars are alike enough to be read by the same code.

mod declarator;
mod outline;
mod scope;

pub use outline::outline;
