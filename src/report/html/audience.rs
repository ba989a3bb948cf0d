//! Who a student's desk is drawn for.

use super::{markup::Markup, shared::Shared};
use crate::class::{Entry, Field};
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    /// Anyone, on a page that stands alone.
    Anyone,
    /// The teacher, reading `index.html`.
    Reader(&'a Shared),
    /// The teacher, marking a student who may have an entry already.
    Marker(Option<&'a Entry>),
}

/// A box in which the teacher types one value of the marks.
#[derive(Serialize)]
pub struct InputBox {
    field: Field,
    pub value: String,
}

impl Audience<'_> {
    /// Returns the box for a field, or `None` on a page that cannot be written in.
    pub fn input_box(self, field: Field) -> Option<InputBox> {
        let Audience::Marker(entry) = self else {
            return None;
        };
        let value = field.text_in(entry);
        Some(InputBox { field, value })
    }

    /// Passes on markup that other students may have too.
    pub fn share(self, markup: Markup) -> Markup {
        match self {
            Audience::Reader(shared) => shared.placeholder_for(markup),
            Audience::Anyone | Audience::Marker(_) => markup,
        }
    }
}
