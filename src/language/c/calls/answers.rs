//! Builds a program that answers calls. Ordinarily that takes one run of the compiler.
//!
//! If that run fails, the bare source is built. A failure of that one is the student's. Otherwise
//! the glue is mended until it builds, so that whatever is wrong costs only the cases that need it.

use super::{
    c_glue, cpp_glue,
    glue::{Glue, Piece},
    link::{Link, grammar_of, with_include},
    objects::{ADAPTER, CPP_SUPPORT, FOLDER, START},
    stubs::lacks_only_declared_functions,
    unit::{all_sources, preprocessed, with_headers},
};
use crate::language::{
    build::{Build, Builder, FORESEEN_FAULTS},
    target::Target,
};
use crate::model::{Blob, Error, Files, Grammar, Result, text::shorten};
use crate::syntax::c::{Declarations, Doubts, Interface};

/// How often the glue is mended. Each round drops all that the compiler named, so few are needed.
const MAX_ROUNDS: usize = 8;

pub fn build_for_calls(target: &Target, builder: &dyn Builder) -> Result<Build> {
    let source = &target.source;
    let mut glues = Vec::new();
    for unit in [&source.main].into_iter().chain(&source.linked) {
        glues.push(glue_for(target, unit, glues.len(), builder)?);
    }
    let link = link_with_adapter(target, builder);
    let build = build_with_glue(&link, &glues)?;
    let may_hide_errors = glues.iter().any(|glue| glue.may_hide_errors);
    if matches!(build, Build::Ready(_)) && !may_hide_errors {
        return Ok(build);
    }
    if let Build::Refused(theirs) = Link::new(target, builder, &[START]).build(&Files::new())?
        && !lacks_only_declared_functions(&theirs, source)
    {
        return Ok(Build::Refused(theirs));
    }
    match build {
        Build::Refused(message) => build_mended(link, glues, message),
        ready => Ok(ready),
    }
}

/// Builds a source that compiles, after its first build with the glue failed with `message`.
fn build_mended(mut link: Link, mut glues: Vec<Glue>, mut message: Blob) -> Result<Build> {
    link.stubs.add_lacking(&message);
    // A warning about a function that the glue has inlined would name a line that is not at fault.
    link.flags.push("-w".into());
    for _ in 0..MAX_ROUNDS {
        message = match build_with_glue(&link, &glues)? {
            Build::Refused(message) => message,
            ready => return Ok(ready),
        };
        let mut is_mended = link.stubs.add_lacking(&message);
        for glue in &mut glues {
            is_mended |= glue.drop_refused(&message);
        }
        if !is_mended {
            break;
        }
    }
    Err(our_failure(&message))
}

fn link_with_adapter<'a>(target: &'a Target, builder: &'a dyn Builder) -> Link<'a> {
    let is_cpp = grammar_of(&target.source) == Grammar::Cpp;
    let mut link = Link::new(target, builder, &[ADAPTER, START]);
    let mut header = "glue.h";
    if is_cpp {
        link.ours = &[ADAPTER, CPP_SUPPORT, START];
        link.flags.push("-fno-access-control".into());
        header = "glue.hpp";
    }
    // It comes before the student's first line, where no macro of theirs can change it.
    link.flags.push("-include".into());
    link.flags.push(format!("{FOLDER}{header}"));
    link.name_raw_symbols();
    link
}

fn build_with_glue(link: &Link, glues: &[Glue]) -> Result<Build> {
    let mut changes = Files::new();
    let mut faults = Vec::new();
    for glue in glues {
        changes.extend(with_include(&link.target.source, &glue.unit, &glue.path));
        changes.insert(glue.path.clone(), glue.text().into());
        faults.extend(glue.faults());
    }
    Ok(match link.build(&changes)? {
        Build::Ready(built) if !faults.is_empty() => {
            let mut files = built.files.clone();
            files.insert(FORESEEN_FAULTS.into(), faults.join("\n").into());
            Build::of(files)
        }
        other => other,
    })
}

fn glue_for(target: &Target, unit: &str, number: usize, builder: &dyn Builder) -> Result<Glue> {
    let source = &target.source;
    let grammar = grammar_of(source);
    let mut glue = Glue::new(unit, number);
    let with_headers = with_headers(source, unit);
    let are_headers_known = with_headers.is_some();
    let text = with_headers.unwrap_or_else(|| all_sources(source));
    let mut reading = Reading::of(grammar, &text, number);
    if !are_headers_known || reading.doubts.needs_preprocessing {
        // The glue will be written in what the macros stand for.
        for name in &reading.doubts.macros {
            glue.preamble.push(format!("#undef {name}"));
        }
        reading = match preprocessed(target, unit, builder)? {
            Some(expanded) => Reading::of(grammar, &expanded, number),
            None => Reading {
                pieces: Vec::new(),
                doubts: Doubts::about_everything(&text),
            },
        };
    }
    glue.pieces = reading.pieces;
    glue.may_hide_errors = reading.doubts.may_break_access;
    glue.unread = reading.doubts.unread;
    Ok(glue)
}

/// What was made of one unit's text.
struct Reading {
    pieces: Vec<Piece>,
    doubts: Doubts,
}

impl Reading {
    fn of(grammar: Grammar, text: &str, unit_number: usize) -> Reading {
        if grammar == Grammar::Cpp {
            let interface = Interface::read(text);
            return Reading {
                pieces: cpp_glue::pieces(&interface),
                doubts: interface.doubts,
            };
        }
        let declarations = Declarations::read(text);
        Reading {
            pieces: c_glue::pieces(&declarations, unit_number),
            doubts: declarations.doubts,
        }
    }
}

fn our_failure(message: &Blob) -> Error {
    let message = shorten(&message.text(), 300);
    Error::machine(format!(
        "the program compiles, but not with the code that calls it: {message}"
    ))
}
