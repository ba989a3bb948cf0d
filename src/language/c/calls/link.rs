//! One build of the student's sources with our object files, by the pack's own command.

use super::{
    objects::{FOLDER, headers, object_of},
    stubs::Stubs,
};
use crate::language::{
    build::{Build, Builder},
    target::Target,
};
use crate::model::{Error, Files, Grammar, Result, Source};

pub struct Link<'a> {
    pub target: &'a Target,
    pub builder: &'a dyn Builder,
    /// The names of our sources whose objects follow the student's.
    pub ours: &'a [&'a str],
    pub flags: Vec<String>,
    pub stubs: Stubs,
}

impl<'a> Link<'a> {
    pub fn new(target: &'a Target, builder: &'a dyn Builder, ours: &'a [&'a str]) -> Link<'a> {
        Link {
            target,
            builder,
            ours,
            // A `static` function that is there to be called must not trip a pack's -Werror.
            flags: vec!["-Wno-unused-function".into()],
            stubs: Stubs::default(),
        }
    }

    /// Makes the linker name symbols as it knows them, which is how a stub has to.
    pub fn name_raw_symbols(&mut self) {
        if !cfg!(target_os = "macos") {
            self.flags.push("-Wl,--no-demangle".into());
        }
    }

    /// Builds the target's sources, with `changes` added to them or put in their place.
    pub fn build(&self, changes: &Files) -> Result<Build> {
        let mut target = self.target.clone();
        let files = &mut target.source.files;
        files.extend(changes.clone());
        files.extend(headers());

        let mut inputs = self.flags.clone();
        if cfg!(windows) {
            inputs.push("-Wl,--wrap=main".into());
        }
        inputs.push("{sources}".into());
        if !self.stubs.is_empty() {
            let path = self
                .target
                .source
                .language
                .file_named(&format!("{FOLDER}stubs"));
            files.insert(path.clone(), self.stubs.source().into());
            inputs.push(path);
        }
        // The pack's command may have named a language, which is not that of an object file.
        inputs.push("-xnone".into());
        for name in self.ours {
            let object = object_of(name, self.target, self.builder)?;
            inputs.extend(object.keys().cloned());
            files.extend(object);
        }
        let place = place_of_sources(&target.build)?;
        target.build.splice(place..=place, inputs);
        self.builder.compile(&target)
    }
}

fn place_of_sources(command: &[String]) -> Result<usize> {
    let mut words = command.iter();
    let place = words.position(|word| word == "{sources}" || word == "{source}");
    place.ok_or_else(|| {
        Error::machine("calls and code need a {sources} in the pack's `build` command")
    })
}

pub fn grammar_of(source: &Source) -> Grammar {
    match source.language.name.as_str() {
        "cpp" => Grammar::Cpp,
        _ => Grammar::C,
    }
}

/// Returns a source with our file included at its end, where it sees all that is `static` there.
pub fn with_include(source: &Source, path: &str, our_file: &str) -> Files {
    let text = source.files.get(path).cloned().unwrap_or_default();
    let way_up = "../".repeat(path.matches('/').count());
    // The blank line ends a last line that has a backslash.
    let include = format!("\n\n#include \"{way_up}{our_file}\"\n");
    Files::from([(path.into(), [&text, include.as_bytes()].concat().into())])
}
