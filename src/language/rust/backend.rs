//! Once its files are gathered, the table's commands do all that Rust needs.

use super::layout::RustLayout;
use crate::language::{backend::Backend, project::Layout};

pub struct Rust;

impl Backend for Rust {
    fn layout(&self) -> &'static dyn Layout {
        &RustLayout
    }
}
