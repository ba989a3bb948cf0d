//! A precompiled header changes no build's result.

use super::class_both_ways;
use crate::support::*;
use std::{fs, os::unix::fs::PermissionsExt};

const SUM: &str = "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }";
const CASE: &str = "[[criterion.case]]\nid = 'a'\nstdin = '1 2'\nstdout = '3'";

/// A class whose first students make the header worth precompiling.
fn class_with(last_students: &[&str]) -> Desk {
    let desk = Desk::with(CASE);
    for number in 0..3 {
        let source = format!("#include <iostream>\n{SUM} // {number}");
        desk.write(&format!("class/a{number}/ex.cpp"), source);
    }
    for (number, head) in last_students.iter().enumerate() {
        desk.write(&format!("class/b{number}/ex.cpp"), format!("{head}\n{SUM}"));
    }
    desk
}

#[test]
fn it_supplies_no_include_and_overrides_no_macro() {
    if !has_program("c++") {
        return;
    }
    let heads = [
        "#include <iostream>\n#include <iostream>",
        "#include <iostream>\nstd::map<int, int> forgotten;",
        "#if 0\n#include <iostream>\n#endif",
        "#define basic_ostream 1\n#include <iostream>",
    ];
    let scores = class_both_ways(&class_with(&heads)).scores();
    assert_eq!(scores[3..], ["b0=1.0", "b1=0.0", "b2=0.0", "b3=0.0"]);
}

#[test]
fn later_builds_really_read_it() {
    if !has_program("g++") {
        return;
    }
    let desk = Desk::with(CASE);
    for number in 0..3 {
        let source =
            format!("#include <iostream>\nint main() {{ std::cout << ANSWER; }} // {number}");
        desk.write(&format!("class/a{number}/ex.cpp"), source);
    }
    // With -H, GCC puts a `!` before each precompiled header that it takes.
    let right_only_with_one = r#"#!/bin/sh
        answer=0
        g++ -H -fsyntax-only "$@" 2>&1 | grep -q '^! .*iostream.gch' && answer=3
        case $* in *.gch) exec g++ "$@";; esac
        exec g++ -DANSWER=$answer "$@""#;
    desk.write("tools/bin/c++", right_only_with_one);
    fs::set_permissions(desk.path("tools/bin/c++"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", desk.path("tools/bin").display());
    for (mode, last) in [("", "a2=1.0"), ("--no-warm", "a2=0.0")] {
        let line = format!("class class --out out --no-cache -j1 --format json {mode}");
        let scores = Ran::of(desk.command(&line).env("PATH", &path)).scores();
        assert_eq!(scores, ["a0=0.0", "a1=0.0", last]);
    }
}
