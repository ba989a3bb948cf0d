//! The flags and small changes that make a C or C++ program build here as it did for its author.

use crate::language::project::{
    BuildPlan, Sources,
    build_files::{macros, newer_cpp_standard},
};
use crate::model::{Grammar, lowercase_extension};
use crate::syntax::{self, EntryPoint, Outline};

/// A pack that asks for any other standard has its way.
const USUAL_STANDARD: &str = "-std=gnu++17";

pub fn arrange(sources: &Sources, plan: &mut BuildPlan) {
    let grammar = sources.language.grammar.unwrap_or(Grammar::C);
    search_its_folders(plan);
    define_its_macros(sources, plan);
    if grammar == Grammar::Cpp {
        use_its_standard(sources, plan);
        compile_c_modules_first(sources, plan);
    } else {
        make_room_for_its_getline(sources, plan);
        allow_shared_globals(plan);
    }
    rename_test_mains(sources, plan, grammar);
}

/// Whether this holds for any source of the program.
fn any_part(sources: &Sources, plan: &BuildPlan, test: impl Fn(&Outline) -> bool) -> bool {
    let mut parts = plan.parts.values();
    parts.any(|part| test(sources.outline(&part.origin)))
}

fn search_its_folders(plan: &mut BuildPlan) {
    for folder in plan.search_paths() {
        // Unlike -I, these let no header of the student's hide one of the system's.
        let flags = ["-iquote", &folder, "-idirafter", &folder];
        plan.language.flags.extend(flags.map(String::from));
    }
}

/// Only those that it cannot compile without. One that it tests, such as `DEBUG`, may be for
/// another target of the Makefile.
fn define_its_macros(sources: &Sources, plan: &mut BuildPlan) {
    for (name, value) in macros(&sources.tree, &plan.main) {
        let is_used = any_part(sources, plan, |outline| outline.names.contains(&name));
        let is_set_or_tested = any_part(sources, plan, |outline| outline.macros.contains(&name));
        if is_used && !is_set_or_tested {
            plan.language.flags.push(format!("-D{name}={value}"));
        }
    }
}

/// Textbooks define a `getline`, which standard C and Windows allow. POSIX took the name in 2008.
fn make_room_for_its_getline(sources: &Sources, plan: &mut BuildPlan) {
    if any_part(sources, plan, |outline| {
        outline.functions.contains("getline")
    }) {
        plan.language.flags.push("-D_XOPEN_SOURCE=600".into());
    }
}

/// Before GCC 10, as in Dev-C++, several files could define one global.
fn allow_shared_globals(plan: &mut BuildPlan) {
    if plan.parts.values().any(|part| part.is_compiled) {
        // A pack's own flags come later, and have their way.
        plan.language.flags.insert(0, "-fcommon".into());
    }
}

fn use_its_standard(sources: &Sources, plan: &mut BuildPlan) {
    let Some(standard) = newer_cpp_standard(&sources.tree, &plan.main) else {
        return;
    };
    for flag in &mut plan.language.flags {
        if flag == USUAL_STANDARD {
            *flag = format!("-std=gnu++{standard}");
        }
    }
}

/// A `.c` file is C where the program says `extern "C"`, and otherwise C++, as `g++ *.c*` takes it.
fn compile_c_modules_first(sources: &Sources, plan: &mut BuildPlan) {
    if !any_part(sources, plan, |outline| outline.strings.contains("C")) {
        return;
    }
    let mut modules = Vec::new();
    for (path, part) in &mut plan.parts {
        if part.is_compiled && lowercase_extension(path) == "c" {
            part.is_compiled = false;
            modules.push(path.clone());
        }
    }
    for (number, module) in modules.iter().enumerate() {
        let object = format!("module_{number}.o");
        let command = command_compiling_c(plan, module, &object);
        plan.language.before_build.push(command);
        plan.language.flags.push(object);
    }
}

fn command_compiling_c(plan: &BuildPlan, module: &str, object: &str) -> Vec<String> {
    let source = plan.as_argument(module);
    let words = ["{tool}", "-xc", "-O1", "-c", &source, "-o", object];
    let mut command = words.map(String::from).to_vec();
    for folder in plan.search_paths() {
        command.push(format!("-iquote{folder}"));
    }
    command
}

/// A helper may have a `main` of its own, to test it. A program can have only one.
fn rename_test_mains(sources: &Sources, plan: &mut BuildPlan, grammar: Grammar) {
    let helpers = plan.parts.values_mut().filter(|part| part.is_compiled);
    for (number, helper) in helpers.enumerate() {
        if sources.outline(&helper.origin).entry != EntryPoint::Present {
            continue;
        }
        let new_name = format!("helper_main_{number}");
        let places = syntax::places_of(grammar, &helper.text, "main");
        // From the end, so that the earlier places stay where they are.
        for place in places.into_iter().rev() {
            helper.text.replace_range(place, &new_name);
        }
    }
}
