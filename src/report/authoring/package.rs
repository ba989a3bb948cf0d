//! What `package` shows: where the grader is, what to do with it, and what students can read in it.

use crate::model::text::shell_quoted;
use crate::report::{Line, Page, Tone};
use serde::Serialize;
use std::{collections::BTreeMap, path::PathBuf};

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
    /// For students: each judge's path, with the language that it needs, unless it is built in.
    pub judges: BTreeMap<String, Option<String>>,
    /// Why it may not run, or may give too much away.
    pub warnings: Vec<String>,
}

pub fn draw(page: &mut Page, packaged: &Packaged, next_step: &str) {
    let Packaged { out, system, .. } = packaged;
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
        &packaged.kept,
    );
    draw_left_out(page, packaged);
}

pub fn draw_for_students(page: &mut Page, packaged: &Packaged) {
    let out = &packaged.out;
    page.say(
        Tone::Strong,
        &format!("Wrote {}. Hand it out, and students run:", out.display()),
    );
    let name = shell_quoted(&out.file_name().unwrap_or_default().to_string_lossy());
    page.push(Line::of(
        Tone::Plain,
        format!("  gabarito grade THEIR-FILE --pack {name}"),
    ));
    page.say(
        Tone::Plain,
        "It is for any system, and has no reference, stand-in or hidden case.",
    );
    let judges = packaged
        .judges
        .iter()
        .map(|(path, needs)| what_a_judge_needs(path, needs.as_deref()));
    draw_list(
        page,
        "Judges run on each student's computer:",
        &Vec::from_iter(judges),
    );
    draw_list(
        page,
        "Kept, because public cases need them. Students can read these:",
        &packaged.kept,
    );
    draw_left_out(page, packaged);
}

fn what_a_judge_needs(path: &str, language: Option<&str>) -> String {
    match language {
        Some(language) => format!("{path} needs {language} installed there"),
        None => format!("{path} needs nothing: it is built into gabarito"),
    }
}

fn draw_left_out(page: &mut Page, packaged: &Packaged) {
    let title = "Left out of the total, because all their cases are hidden:";
    draw_list(page, title, &packaged.left_out);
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
