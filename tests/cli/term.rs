//! `report` over several assignments.

use crate::support::*;

/// Grades two assignments, `one` and `two`. Each path is that of a right program, with `*` for the
/// exercise.
fn two_assignments(first: &[&str], second: &[&str]) -> Desk {
    let desk = Desk::new();
    for (id, paths) in [("one", first), ("two", second)] {
        desk.write(&format!("{id}/a.in"), "")
            .write(&format!("{id}/a.out"), "1\n");
        for path in paths {
            desk.write(
                &format!("class-{id}/{}.py", path.replace('*', id)),
                "print(1)",
            );
        }
        desk.run(&format!("class class-{id} -e ./{id} --out out-{id}"))
            .exits(0);
    }
    desk
}

const BOTH: &str = "report out-one/report.json out-two/report.json";

#[test]
fn each_student_has_one_row_with_each_assignments_marks_and_lateness() {
    let desk = two_assignments(
        &[
            "Ana_1_assignsubmission_file/*",
            "Bia_2_assignsubmission_file/*",
        ],
        &["Ana_2_assignsubmission_file/*"],
    );
    desk.write(
        "out-two/marks.toml",
        "[[student]]\nwho = 2\nlate_percent = 10",
    );
    desk.run(&format!("{BOTH} --out term")).exits(0);
    let book = desk.read("term/grades.csv");
    assert_eq!(
        Vec::from_iter(book.lines()),
        [
            "\u{feff}name,id,one/cases,two/cases,total,max,status,one,two,automatic,late penalty,comment",
            "Ana,,1.0,1.0,1.9,2.0,graded,1.0,0.9,2.0,0.1,",
            "Bia,2,1.0,0.0,1.0,2.0,graded (missing: two),1.0,0.0,1.0,0.0,",
        ]
    );
    assert_eq!(
        desk.run("report term/report.json --format csv").stdout,
        book
    );
    desk.run("mark term --no-open")
        .exits(2)
        .says("mark each assignment");
    desk.run("report term/report.json out-two/report.json")
        .exits(2);
}

#[test]
fn namesakes_are_told_apart_by_canvas_and_never_guessed_in_moodle() {
    let canvas = two_assignments(&["ana_1_10_*", "ana_2_11_*"], &["ana_2_20_*", "bia_3_21_*"]);
    let ran = canvas.run(&format!("{BOTH} --format json")).exits(0);
    assert_eq!(ran.scores(), ["ana=1.0", "ana=2.0", "bia=1.0"]);
    let moodle = two_assignments(
        &[
            "Ana_1_assignsubmission_file/*",
            "Ana_2_assignsubmission_file/*",
        ],
        &["Ana_3_assignsubmission_file/*"],
    );
    let ran = moodle.run(&format!("{BOTH} --format json")).exits(3);
    assert_eq!(ran.scores(), ["Ana=null"; 3]);
}

#[test]
fn a_name_as_canvas_writes_it_is_matched_to_the_same_name_elsewhere() {
    let desk = two_assignments(
        &["limaana_1_10_*", "rochabia_2_11_*"],
        &["Ana Lima/*", "Rui/*"],
    );
    let ran = desk.run(&format!("{BOTH} --format json"));
    assert_eq!(ran.scores(), ["Ana Lima=2.0", "rochabia=1.0", "Rui=1.0"]);
}

#[test]
fn classes_with_no_student_in_common_keep_their_own_totals() {
    let desk = two_assignments(&["ana/*"], &["bia/*"]);
    desk.run(&format!("{BOTH} --format csv"))
        .says("ana,,1.0,,1.0,1.0,graded");
}
