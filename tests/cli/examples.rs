//! The example pack of the manual passes `check`, with all its right and wrong samples.

use crate::support::*;

fn passes_check(exercises: &[&str], options: &str) {
    let selectors = exercises.join(" -e ");
    let ran = Desk::new()
        .run(&format!(
            "check --pack {PROJECT}/docs/examples -e {selectors} {options}"
        ))
        .exits(0)
        .never_says("warning");
    let tried = ran.stdout.matches("each sample gets its declared score");
    assert_eq!(tried.count(), exercises.len());
}

#[test]
fn in_python() {
    passes_check(&["rational", "runs", "compose", "digits", "largest"], "");
}

#[test]
fn in_c() {
    passes_check(&["search", "reverse", "product", "linked", "stack"], "");
}

#[test]
fn with_no_leaks() {
    if crate::leaks::can_count() {
        passes_check(&["playlist"], "");
    }
}

#[test]
fn in_three_languages_from_one_session() {
    if has_program("c++") && has_program("javac") {
        passes_check(&["account"], "");
    }
}

#[test]
fn with_numpy_and_pandas() {
    if has_module("pandas") {
        passes_check(
            &["fit", "sales"],
            &format!("--python {}", python_with_packages()),
        );
    }
}

#[test]
fn with_pytest() {
    if has_module("pytest") {
        passes_check(
            &["initials"],
            &format!("--python {}", python_with_packages()),
        );
    }
}

#[test]
fn with_junit() {
    if crate::suites::has_junit("junit-platform-launcher.jar") {
        passes_check(&["clock"], "");
    }
}
