//! What `bless` shows: each golden that would change, old against new.

use super::{Line, Page, Tone, View, diff, feedback};
use crate::model::{Difference, ShownInput};

pub fn change(
    page: &mut Page,
    view: &View,
    name: &str,
    state: &str,
    input: &ShownInput,
    differences: &[Difference],
) {
    page.gap();
    page.push(Line::of(Tone::Warning, "~ ").and(Tone::Strong, format!("{name} · {state}")));
    if state == "changed" {
        feedback::input(page, view, input);
    }
    for difference in differences {
        let crate::model::Part::File(file) = &difference.part else {
            continue;
        };
        diff::draw(
            page,
            view,
            difference,
            &format!("golden/{file}"),
            ["old", "new"],
        );
    }
}
