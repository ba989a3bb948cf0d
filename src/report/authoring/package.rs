//! What `package` shows: where the grader is, what to do with it, and what students can read in it.

use crate::report::{Line, Page, Tone};
use serde::Serialize;
use std::path::PathBuf;

/// A package that was written. Its fields are those of the JSON.
#[derive(Serialize)]
pub struct Packaged {
    /// The path that the package was written to.
    pub out: PathBuf,
    /// The system that the package runs on.
    pub system: String,
    /// The files that may give answers away.
    pub kept: Vec<String>,
    /// The criteria whose cases are all hidden.
    pub left_out: Vec<String>,
}

pub fn draw(page: &mut Page, packaged: &Packaged, next_step: &str) {
    let Packaged {
        out,
        system,
        kept,
        left_out,
    } = packaged;
    page.say(
        Tone::Strong,
        &format!("Wrote {}. {next_step}", out.display()),
    );
    let needs = format!("It runs on {system}, and needs only the students' language there.");
    page.say(Tone::Plain, &needs);
    draw_list(
        page,
        "Kept, because public cases need them. Students can read these, and a stand-in is a \
         solution:",
        kept,
    );
    draw_list(
        page,
        "Left out of the total, because all their cases are hidden:",
        left_out,
    );
}

fn draw_list(page: &mut Page, title: &str, names: &[String]) {
    if names.is_empty() {
        return;
    }
    page.gap();
    page.say(Tone::Warning, title);
    for name in names {
        page.push(Line::of(Tone::Plain, format!("  {name}")));
    }
}

pub fn as_json(packaged: &Packaged) -> serde_json::Value {
    let mut fields = serde_json::json!(packaged);
    fields["format"] = 1.into();
    fields
}
