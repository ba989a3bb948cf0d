//! Builds a program that runs a case's `code`, as a function at the end of the main file.

use super::{
    link::{Link, grammar_of, with_include},
    objects::{FOLDER, START},
    stubs::{lacks_only_declared_functions, undefined_in},
};
use crate::language::{
    build::{Build, Builder},
    target::Target,
};
use crate::model::{Blob, Files, Grammar, Result, Source, text::words};

/// What comes before the code, so that it does not depend on what the student has included.
struct Prelude {
    headers: &'static str,
    /// What the function starts with.
    using: &'static str,
}

const COMMON_IN_CPP: &str = "algorithm cmath cstdio cstring iomanip iostream map set sstream \
    stdexcept string vector";
const USING_STD: &str = "using namespace std;";

/// These are tried in order, since a header may clash with a name of the student's own.
const C_PRELUDES: [Prelude; 3] = [
    Prelude {
        headers: "math.h stdbool.h stdio.h stdlib.h string.h",
        using: "",
    },
    Prelude {
        headers: "stdio.h",
        using: "",
    },
    Prelude {
        headers: "",
        using: "extern int printf(const char *, ...);",
    },
];
/// The first is the quickest to compile.
const CPP_PRELUDES: [Prelude; 3] = [
    Prelude {
        headers: "iostream",
        using: USING_STD,
    },
    Prelude {
        headers: COMMON_IN_CPP,
        using: USING_STD,
    },
    Prelude {
        headers: "iostream",
        using: "using std::cout; using std::endl; using std::string;",
    },
];

pub fn build_for_code(code: &str, target: &Target, builder: &dyn Builder) -> Result<Build> {
    // With no code, the build only asks whether their source compiles.
    if code.is_empty() {
        return build_with_stubs(code, &Files::new(), target, builder);
    }
    let preludes = match grammar_of(&target.source) {
        Grammar::Cpp => &CPP_PRELUDES,
        _ => &C_PRELUDES,
    };
    let mut messages = Vec::new();
    for prelude in preludes {
        let changes = with_code(&target.source, code, prelude);
        match build_with_stubs(code, &changes, target, builder)? {
            // It got as far as the linker, so no other prelude will help.
            Build::Refused(message) if !undefined_in(&message).is_empty() => {
                return Ok(Build::Refused(message));
            }
            Build::Refused(message) => messages.push(message),
            ready => return Ok(ready),
        }
    }
    // The shortest has the least that a prelude caused.
    let message = messages.into_iter().min_by_key(|message| message.len());
    Ok(Build::Refused(message.unwrap_or_default()))
}

fn build_with_stubs(
    code: &str,
    changes: &Files,
    target: &Target,
    builder: &dyn Builder,
) -> Result<Build> {
    let mut link = Link::new(target, builder, &[START]);
    let message = match link.build(changes)? {
        Build::Refused(message) => message,
        ready => return Ok(ready),
    };
    if !lacks_only_declared_functions(&message, &target.source) || is_lacked_by(code, &message) {
        return Ok(Build::Refused(message));
    }
    link.name_raw_symbols();
    if let Build::Refused(raw_message) = link.build(changes)? {
        link.stubs.add_lacking(&raw_message);
    }
    link.build(changes)
}

/// Whether the code itself names a function that the linker did not find.
fn is_lacked_by(code: &str, message: &Blob) -> bool {
    for symbol in undefined_in(message) {
        let path = symbol.split(['(', '[']).next().unwrap_or_default();
        let name = path.rsplit("::").next().unwrap_or_default();
        if words(code).any(|word| word == name) {
            return true;
        }
    }
    false
}

/// Returns the main file with the code included at its end, and the file that has the code.
fn with_code(source: &Source, code: &str, prelude: &Prelude) -> Files {
    let mut text = String::from("#pragma GCC system_header\n#include \"hooks.h\"\n");
    for header in prelude.headers.split_whitespace() {
        text += &format!("#include <{header}>\n");
    }
    // The code's own includes cannot stay inside a function. Its other lines keep their numbers.
    let mut statements = String::new();
    for line in code.lines() {
        if line.trim_start().starts_with("#include") {
            text += &format!("{line}\n");
        } else {
            statements += line;
        }
        statements.push('\n');
    }
    text += &format!("signed gabarito_main(void) {{ {} {{\n", prelude.using);
    text += &format!("#line 1 \"code\"\n{statements}}} return 0; }}\n");

    let path = format!("{FOLDER}code.h");
    let mut files = with_include(source, &source.main, &path);
    files.insert(path, text.into());
    files
}
