//! Builds a program with the counter of leaks, and tells the counter what the case is like.

use crate::language::{
    build::{Build, Builder},
    c::calls::{compile_ours, files_of, grammar_of},
    target::Target,
};
use crate::model::{Case, Files, Grammar, Result};
use crate::sandbox::Job;
use include_dir::{Dir, include_dir};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/c/leaks/counter");

/// The functions that `wrappers.c` stands in front of.
const WRAPPED: &str = "malloc calloc realloc reallocarray aligned_alloc posix_memalign strdup \
    strndup asprintf getline getdelim setvbuf putenv exit _Znwm _Znam _ZnwmRKSt9nothrow_t \
    _ZnamRKSt9nothrow_t _ZnwmSt11align_val_t _ZnamSt11align_val_t \
    _ZNSt6locale5_Impl16_M_install_facetEPKNS_2idEPKNS_5facetE";

/// With these, each allocation can be traced to its line. The graded build has had its warnings.
const TRACEABLE: [&str; 6] = [
    "-g",
    "-gdwarf-4",
    "-fno-omit-frame-pointer",
    "-fno-optimize-sibling-calls",
    "-fno-lto",
    "-w",
];

/// Drops the pack's flags that would replace the allocator, or remove the table of lines.
pub fn ready_for_counting(target: &mut Target) {
    target.flags.retain(|flag| !hinders_counting(flag));
    target.build.retain(|word| !hinders_counting(word));
    let mut language = (*target.source.language).clone();
    for step in &mut language.before_build {
        if step.first().is_some_and(|program| program == "{tool}") {
            step.extend(TRACEABLE.map(String::from));
        }
    }
    target.source.language = language.into();
}

fn hinders_counting(flag: &str) -> bool {
    flag == "-s" || flag.starts_with("-static") || flag.starts_with("-fsanitize")
}

/// Adds the counter to each program that another builder links.
pub struct CountingBuilder<'a> {
    builder: &'a dyn Builder,
    counter: Files,
    wrapping_flag: String,
}

impl<'a> CountingBuilder<'a> {
    pub fn new(target: &Target, builder: &'a dyn Builder) -> Result<Self> {
        let is_cpp = grammar_of(&target.source) == Grammar::Cpp;
        let mut wrapping_flag = String::from("-Wl");
        for name in WRAPPED.split_whitespace() {
            // The student's own function of that name may do anything. In C++ its symbol differs.
            if is_cpp || !target.outline().functions.contains(name) {
                wrapping_flag += &format!(",--wrap={name}");
            }
        }
        Ok(CountingBuilder {
            builder,
            counter: compile_ours("counter.c", files_of(&SOURCES), target, builder)?,
            wrapping_flag,
        })
    }
}

impl Builder for CountingBuilder<'_> {
    fn compile(&self, target: &Target) -> Result<Build> {
        let only_preprocesses = target.build.iter().any(|word| word == "-E");
        if only_preprocesses {
            return self.builder.compile(target);
        }
        let mut optimised = target.clone();
        optimised.source.files.extend(self.counter.clone());
        optimised.build.extend(TRACEABLE.map(String::from));
        optimised.build.push(self.wrapping_flag.clone());
        optimised.build.push("-xnone".into());
        optimised.build.extend(self.counter.keys().cloned());

        // An optimiser removes a block that it can do without, and the leak with it.
        let mut plain = optimised.clone();
        plain.build.push("-O0".into());
        match self.builder.compile(&plain)? {
            // An `inline` function of C links only where it was inlined.
            Build::Refused(message) if message.text().contains("undefined") => {
                self.builder.compile(&optimised)
            }
            build => Ok(build),
        }
    }

    fn compile_shared(&self, target: &Target) -> Result<Build> {
        self.builder.compile_shared(target)
    }
}

/// Sets the variables that `report.c` reads.
pub fn add_settings(job: &mut Job, case: &Case, has_destructors: bool) {
    let comparison = case.comparison();
    // Otherwise a last `show(list);` is there for what it writes.
    let compares_only_results = !comparison.includes_stdout && comparison.output_files.is_empty();
    let settings = [
        ("GABARITO_KEEPS_GLOBALS", !case.runs_whole_program()),
        ("GABARITO_HAS_DESTRUCTORS", has_destructors),
        ("GABARITO_ENDS_BY_FREEING", compares_only_results),
    ];
    for (name, is_on) in settings {
        if is_on {
            job.launch.env.push((name.into(), "1".into()));
        }
    }
}
