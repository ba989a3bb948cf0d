//! Our own sources in C and C++, and the object files that are made of them once for all students.

use crate::language::{
    build::{Build, Builder},
    target::Target,
};
use crate::model::{Error, Files, Language, Result, Source, prefixed, stem, text::shorten};
use include_dir::{Dir, include_dir};
use std::sync::Arc;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/c/calls/adapter");

/// Where our files go in a build. No submitted file starts with a dot.
pub const FOLDER: &str = ".gabarito/";

pub const ADAPTER: &str = "adapter.c";
/// What the adapter needs of C++.
pub const CPP_SUPPORT: &str = "cpp_support.cpp";
/// This has to be linked last.
pub const START: &str = "start.c";

/// Returns the headers that glue, stubs and snippets include, at their places in a build.
pub fn headers() -> Files {
    let mut headers = files_of(&SOURCES);
    headers.retain(|name, _| name.ends_with(".h") || name.ends_with(".hpp"));
    prefixed(headers, FOLDER)
}

pub fn files_of(folder: &Dir) -> Files {
    let mut files = Files::new();
    for file in folder.files() {
        files.insert(file.path().display().to_string(), file.contents().into());
    }
    files
}

/// Compiles one of our sources with the tool of a student's target, and returns its object file.
pub fn object_of(name: &str, theirs: &Target, builder: &dyn Builder) -> Result<Files> {
    compile_ours(name, files_of(&SOURCES), theirs, builder)
}

/// Does so for the source `name` among any `files` of ours.
pub fn compile_ours(
    name: &str,
    files: Files,
    theirs: &Target,
    builder: &dyn Builder,
) -> Result<Files> {
    let source = Source {
        language: Arc::new(language_for(name, &theirs.source.language)),
        main: name.into(),
        files,
        ..Source::default()
    };
    match builder.compile_shared(&Target::plain(source))? {
        Build::Ready(built) => Ok(prefixed(built.files.clone(), FOLDER)),
        Build::Refused(message) => {
            let message = shorten(&message.text(), 300);
            let cause = format!("the adapter for C does not compile: {message}");
            Err(Error::machine(cause))
        }
    }
}

/// Of the pack's flags, only those that choose the machine or the library apply to our code.
fn language_for(name: &str, theirs: &Language) -> Language {
    let mut flags = theirs.flags.clone();
    flags.retain(|flag| flag.starts_with("-m") || flag.starts_with("-stdlib="));
    let dialect = if name.ends_with(".c") { "-xc" } else { "-xc++" };
    let object = format!("{{out}}/{}.o", stem(name));
    // An exception has to be able to pass through the adapter's frames.
    let options = ["-fexceptions", "-fPIC", "-pipe", "-c"];
    let mut build = vec!["{tool}", "{flags}", dialect, "{source}", "-o", &object];
    build.extend(options);
    // An old compiler would take the first standard.
    if dialect == "-xc++" {
        build.push("-std=gnu++17");
    }
    Language {
        name: theirs.name.clone(),
        env: theirs.env.clone(),
        flags,
        build: build.into_iter().map(String::from).collect(),
        ..Language::default()
    }
}
