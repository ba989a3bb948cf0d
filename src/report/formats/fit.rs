//! Keeps a file within a platform's limit by shortening its explanations. The scores always stay.

use crate::model::text::shorten;
use crate::report::text::page::Page;

/// How many characters each explanation may have.
#[derive(Clone, Copy, PartialEq)]
pub struct Room(pub usize);

impl Room {
    pub const NONE: Room = Room(0);
    const EVER_LESS: [Room; 4] = [Room(usize::MAX), Room(4000), Room(1000), Room(200)];

    /// Returns as much of the page's text as there is room for.
    pub fn abridge(self, page: &Page) -> String {
        if self == Room::NONE {
            return String::new();
        }
        shorten(page.text().trim_matches('\n'), self.0)
    }
}

/// Renders with ever less room, down to none, until the result fits.
pub fn fitted(most_bytes: usize, render: impl Fn(Room) -> String) -> String {
    for room in Room::EVER_LESS {
        let text = render(room);
        if text.len() <= most_bytes {
            return text;
        }
    }
    render(Room::NONE)
}
