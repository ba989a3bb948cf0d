//! C and C++, whose grammars are alike enough to be read by the same code.
//!
//! `outline` says what a linker would see of a file. Calling its functions takes more: the
//! [`Declarations`] of a C source, or the [`Interface`] of a C++ one, each with its [`Doubts`].

mod access;
mod bounds;
mod callable;
mod class;
mod declarations;
mod declarator;
mod doubts;
pub mod entities;
mod global;
mod interface;
mod items;
mod outline;
mod scope;
pub mod types;

pub use declarations::Declarations;
pub use doubts::Doubts;
pub use interface::Interface;
pub use items::includes;
pub(super) use outline::outline;
