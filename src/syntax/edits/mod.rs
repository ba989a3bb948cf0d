//! Proposes small changes to a program, of which one may mend it. None is known to be right.
//!
//! `propose` walks the tree, and asks `expressions` about each node in any language, and `python`,
//! `blocks` or `braces` in their own. `borrow` takes changes from a right program's `skeleton`, and
//! `reach` says where none can help.

mod blocks;
mod borrow;
mod braces;
mod edit;
mod expressions;
mod propose;
mod python;
mod reach;
mod scope;
mod skeleton;

pub use edit::{Edit, EditKind, MAX_SEARCHED_BYTES};
pub use propose::{Wanted, propose};
pub use reach::unreached_functions;
pub use skeleton::Skeleton;
