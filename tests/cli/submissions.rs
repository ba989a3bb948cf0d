//! Files as people really hand them in.

use crate::support::*;

fn every_oddity_gets_its_grade_or_its_reason(
    desk: &Desk,
    expected: &serde_json::Value,
    download: &str,
) {
    let ran = desk
        .run(&format!(
            "class {download} --out out -e hitbox --format json"
        ))
        .exits(3);
    let students = items(&ran.json()["submissions"]);
    assert_eq!(students.len(), 60);
    for student in students {
        let outcome = &expected[student["id"].as_str().unwrap()];
        assert_eq!(
            student["score"].as_f64(),
            outcome.as_f64(),
            "{download}: {student}"
        );
        assert!(
            outcome.is_number()
                || student["exercises"][0]["criteria"][0]["failure"]["problem"]["kind"] == *outcome,
            "{student}"
        );
    }
    assert_eq!(desk.tree("out/feedback").len(), 2 * 60);
    assert!(
        desk.tree("")
            .iter()
            .all(|(path, _)| !path.ends_with("escaped.py"))
    );
}

#[test]
fn moodle_and_canvas_downloads_are_graded_zipped_or_not() {
    let desk = Desk::new();
    let expected = desk.downloads();
    for platform in ["moodle", "canvas"] {
        every_oddity_gets_its_grade_or_its_reason(&desk, &expected, &format!("{platform}.zip"));
        Ran::of(desk.program(&*PYTHON).args([
            "-m",
            "zipfile",
            "-e",
            &format!("{platform}.zip"),
            &format!("{platform}/wrapped"),
        ]))
        .exits(0);
        every_oddity_gets_its_grade_or_its_reason(&desk, &expected, platform);
    }
    let report = desk.read("out/report.json");
    for note in [
        "UTF-16LE",
        "windows-1252",
        "lição/hitbox.py",
        "passed-over",
        "other-name",
        "link-ignored",
        "\"late\"",
    ] {
        assert!(report.contains(note), "{note}");
    }
}

#[test]
fn a_link_out_of_a_submission_is_not_followed() {
    let desk = Desk::class(&[("ana", "edges")]);
    desk.write("class/bia/notes.txt", "")
        .write("class/eva/v2/final.py", sample("hitbox", "edges"));
    for (target, link) in [
        ("../ana/hitbox.py", "bia/hitbox.py"),
        ("ana", "rui"),
        ("v2/final.py", "eva/hitbox.py"),
    ] {
        std::os::unix::fs::symlink(target, desk.path("class").join(link)).unwrap();
    }
    desk.run("grade class/bia -e hitbox")
        .exits(1)
        .says("symbolic link")
        .says("0.0 of 4.0");
    let report = desk.run("class class --out out --format json").json();
    assert_eq!(
        Vec::from_iter(
            items(&report["submissions"])
                .iter()
                .map(|student| student["score"].as_f64().unwrap())
        ),
        [4.0, 0.0, 4.0, 4.0]
    );
}

#[test]
fn a_name_that_is_another_exercises_is_not_borrowed() {
    let desk = Desk::new();
    for id in ["ex1", "ex10"] {
        desk.write(&format!("cases/{id}/a.in"), "1 2")
            .write(&format!("cases/{id}/a.out"), "3\n");
    }
    desk.write("ana/EX10 final.py", SUM)
        .run("grade ana")
        .exits(0)
        .says("for want of a file: ex1.");
    desk.run("grade ana -e ex1").exits(1).says("missing");
}

#[test]
fn an_unreadable_archive_is_exit_3_for_grade_too() {
    Desk::new()
        .write("work.zip", "PK not really")
        .run("grade work.zip")
        .exits(3)
        .says("work.zip is corrupt")
        .never_says("0.0 of")
        .never_says("cases passed");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf8() {
    let desk = Desk::class(&[("ana", "edges")]);
    let legacy = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"jo\xe3o");
    std::fs::rename(desk.path("class/ana"), desk.path("class").join(legacy)).unwrap();
    Ran::of(desk.command("grade").arg(desk.path("class").join(legacy))).exits(0);
    desk.run("class class --out out --format csv")
        .exits(0)
        .says("joão");
}
