//! The flags and small changes that make a C or C++ program build here as it did for its author.

use crate::language::project::{
    BuildPlan, Sources,
    build_files::{macros, newer_cpp_standard},
};
use crate::model::{Grammar, lowercase_extension};
use crate::syntax::{self, EntryPoint, Outline};

/// The only standard flag that a build file may change. A pack that asks for another keeps it.
const USUAL_STANDARD: &str = "-std=gnu++17";

/// Makes each repair that the program needs.
pub fn repair_build(sources: &Sources, plan: &mut BuildPlan) {
    let grammar = sources.language.grammar.unwrap_or(Grammar::C);
    add_include_folders(plan);
    define_build_file_macros(sources, plan);
    if grammar == Grammar::Cpp {
        use_build_file_standard(sources, plan);
        compile_c_modules_first(sources, plan);
    } else {
        hide_the_systems_getline(sources, plan);
        allow_shared_globals(plan);
    }
    rename_test_mains(sources, plan, grammar);
}

/// Whether the outline of any source of the program passes the test.
fn any_part(sources: &Sources, plan: &BuildPlan, test: impl Fn(&Outline) -> bool) -> bool {
    let mut parts = plan.parts.values();
    parts.any(|part| test(sources.outline(&part.origin)))
}

fn add_include_folders(plan: &mut BuildPlan) {
    for folder in plan.search_paths() {
        // Unlike -I, these let no header of the student's hide one of the system's.
        let flags = ["-iquote", &folder, "-idirafter", &folder];
        plan.language.flags.extend(flags.map(String::from));
    }
}

/// Defines the macros that the build files set, but only those that the program cannot compile
/// without. A macro in an `#ifdef`, such as `DEBUG`, may be for another target of the Makefile.
fn define_build_file_macros(sources: &Sources, plan: &mut BuildPlan) {
    for (name, value) in macros(&sources.tree, &plan.main) {
        let is_used = any_part(sources, plan, |outline| outline.names.contains(&name));
        let is_set_or_tested = any_part(sources, plan, |outline| outline.macros.contains(&name));
        if is_used && !is_set_or_tested {
            plan.language.flags.push(format!("-D{name}={value}"));
        }
    }
}

/// Hides the system's `getline` from a program that defines its own. Textbooks do, which standard C
/// and Windows allow; POSIX took the name in 2008.
fn hide_the_systems_getline(sources: &Sources, plan: &mut BuildPlan) {
    if any_part(sources, plan, |outline| {
        outline.functions.contains("getline")
    }) {
        plan.language.flags.push("-D_XOPEN_SOURCE=600".into());
    }
}

/// Lets several files define one global, as they could before GCC 10 and still can in Dev-C++.
fn allow_shared_globals(plan: &mut BuildPlan) {
    if plan.parts.values().any(|part| part.is_extra_compiler_input) {
        // A pack's own flags come later, and so can override this one.
        plan.language.flags.insert(0, "-fcommon".into());
    }
}

fn use_build_file_standard(sources: &Sources, plan: &mut BuildPlan) {
    let Some(standard) = newer_cpp_standard(&sources.tree, &plan.main) else {
        return;
    };
    for flag in &mut plan.language.flags {
        if flag == USUAL_STANDARD {
            *flag = format!("-std=gnu++{standard}");
        }
    }
}

/// Compiles a C++ program's `.c` files apart, as C, if the program says `extern "C"`. Otherwise
/// they stay C++, as `g++ *.c*` takes them.
fn compile_c_modules_first(sources: &Sources, plan: &mut BuildPlan) {
    // Any string "C" is taken for that. It is rarely anything else beside a `.c` file.
    if !any_part(sources, plan, |outline| outline.strings.contains("C")) {
        return;
    }
    let mut modules = Vec::new();
    for (path, part) in &mut plan.parts {
        if part.is_extra_compiler_input && lowercase_extension(path) == "c" {
            part.is_extra_compiler_input = false;
            modules.push(path.clone());
        }
    }
    for (number, module) in modules.iter().enumerate() {
        let object = format!("module_{number}.o");
        let command = command_compiling_c(plan, module, &object);
        plan.language.before_build.push(command);
        // Among the flags, the object file reaches the command that links the program.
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

/// Renames the `main` that a helper may have to test itself, since a program can have only one.
fn rename_test_mains(sources: &Sources, plan: &mut BuildPlan, grammar: Grammar) {
    let helpers = plan
        .parts
        .values_mut()
        .filter(|part| part.is_extra_compiler_input);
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
