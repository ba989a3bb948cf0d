//! The HTML page, in a real browser.

use crate::support::*;

/// Runs a script of `browser/` in the desk, which starts gabarito itself.
fn drive(desk: &Desk, script: &str) {
    if has_program("chromium") && has_module("playwright") {
        let mut python = desk.program(python_with_packages());
        python
            .env("GABARITO", BINARY)
            .env("PYTHONDONTWRITEBYTECODE", "1");
        Ran::of(python.arg(format!("{PROJECT}/tests/cli/browser/{script}"))).exits(0);
    }
}

#[test]
fn the_class_page_sorts_searches_and_opens_diffs_in_chromium() {
    let desk = Desk::new();
    desk.downloads();
    desk.run("class moodle.zip --out out -e hitbox").exits(3);
    drive(&desk, "reading.py");
}

#[test]
fn the_page_keeps_its_place_and_fits_any_screen_and_paper() {
    drive(&Desk::new(), "layout.py");
}

#[test]
fn a_class_is_marked_by_keyboard_and_no_decision_is_lost() {
    drive(&Desk::new(), "marking.py");
}

#[test]
fn a_students_own_page_names_the_exercises_that_were_not_counted() {
    Desk::class(&[("ana", "edges")])
        .run("grade class/ana --format html --lang pt")
        .says("Fora da conta, por falta de arquivo: ")
        .says("Total: 4,0 de 4,0");
}

#[test]
fn one_students_page_has_the_table_and_the_diffs() {
    let ran = Desk::class(&[("ana", "touching-misses")])
        .run("grade class/ana --format html")
        .exits(1);
    ran.says("<!doctype html>")
        .says("Total: 3.0 of 4.0")
        .says("<span class=ActualWord>MISS</span>")
        .never_says("http://")
        .never_says("https://");
}
