//! Once its files are gathered, the table's commands do all that C and C++ need.

use super::layout::CLayout;
use crate::language::{backend::Backend, project::Layout};

pub struct C;

impl Backend for C {
    fn layout(&self) -> &'static dyn Layout {
        &CLayout
    }
}
