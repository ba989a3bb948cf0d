//! The HTML page, in a real browser.

use crate::support::*;

#[test]
fn the_class_page_sorts_searches_and_opens_diffs_in_chromium() {
    if has_program("chromium") && has_module("playwright") {
        let desk = Desk::new();
        desk.downloads();
        desk.run("class moodle.zip --out out -e hitbox").exits(3);
        Ran::of(
            desk.tool_python()
                .arg(format!("{PROJECT}/tests/cli/drive_page.py")),
        )
        .exits(0);
    }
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
