//! The zip that students get, and grading on a machine that has only Python.

use crate::support::*;
use std::{
    fs,
    io::{Read, Write},
    process::Command,
};

fn with_only_python(desk: &Desk, line: &str) -> Ran {
    let mut command: Command = desk.command(line);
    command.env("PATH", PYTHON.parent().unwrap());
    Ran::of(command.arg("--no-cache"))
}

fn members(desk: &Desk, name: &str) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(fs::File::open(desk.path(name)).unwrap()).unwrap();
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let mut member = zip.by_index(index).unwrap();
        let mut text = String::new();
        member.read_to_string(&mut text).unwrap();
        members.push((String::from_utf8_lossy(member.name_raw()).into(), text));
    }
    members
}

/// A pack with a public and a hidden case, both recorded, whose secrets all say `SECRET`.
fn course() -> Desk {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'open'\nstdin = 'a'\n\
         [[criterion.case]]\nid = 'closed'\nstdin = 'SECRET'\nhidden = true\n\
         [[criterion.case]]\npairs = 'support/pairs'\nhidden = true",
    );
    desk.write("reference/ex.py", "print(input() * 2)  # SECRET");
    desk.write("cases/ex/support/starters/ex.py", "input()");
    for leftover in ["support/old.py", "support/test.py.bak", "statement.key.md"] {
        desk.write(&format!("cases/ex/{leftover}"), "SECRET");
    }
    desk.write("cases/ex/support/pairs/1.in", "SECRET");
    desk.write("cases/ex/support/pairs/1.out", "SECRETSECRET\n");
    desk.run("bless").exits(0);
    desk
}

#[test]
fn every_bundled_exercise_is_packaged_and_graded_with_no_rust() {
    let desk = Desk::new();
    with_only_python(&desk, "package --for students --out handout")
        .exits(0)
        .says("judges/deal.rs needs nothing");
    for (name, _) in members(&desk, "handout/exercises.zip") {
        let secrets = ["stand_ins", "samples", "prebuilt", "reference/war.rs"];
        assert!(!secrets.iter().any(|it| name.contains(it)), "{name}");
    }
    for (exercise, name) in [
        ("concatena", "joined-unclosed"),
        ("hitbox", "edges"),
        ("krunfo", "alternate-own-random"),
        ("lecker", "main-never-called"),
        ("sobrinho", "loops"),
        ("war", "alternate-shuffle"),
    ] {
        desk.write(&format!("work/{exercise}.py"), sample(exercise, name));
    }
    with_only_python(&desk, "grade work --all")
        .exits(0)
        .says("24.0 of 24.0");
    with_only_python(&desk, "grade work --all --pack handout/exercises.zip").exits(0);
    with_only_python(&desk, "package --for gradescope").exits(0);
}

#[test]
fn a_judge_or_kit_that_was_edited_is_not_taken_for_the_built_in_one() {
    for file in ["judges/trumps.rs", "kit/mod.rs"] {
        let desk = Desk::new();
        desk.run("package --for github -e krunfo --out .").exits(0);
        let path = format!(".gabarito/pack/reference/{file}");
        desk.write(&path, desk.read(&path) + "// mine\n");
        desk.write("krunfo.py", sample("krunfo", "halves-shuffle"));
        with_only_python(&desk, "grade krunfo.py --pack .gabarito/pack")
            .exits(3)
            .says("rustc was not found");
        desk.run("package --for students --pack .gabarito/pack")
            .exits(0)
            .says("judges/trumps.rs needs rust");
    }
}

#[test]
fn the_zip_has_no_secret_and_grades_a_file_of_any_name() {
    let desk = course();
    desk.run("package --for students --out ana/lab3.zip")
        .exits(0);
    for (name, text) in members(&desk, "ana/lab3.zip") {
        assert!(
            !text.contains("SECRET") && !name.contains("closed"),
            "{name}"
        );
    }
    desk.write("ana/my.py", "print(input() * 2)");
    // The zip lies in the folder that is graded, and its starter is no answer of hers.
    for work in ["ana/my.py", "ana"] {
        desk.run(&format!("grade {work} --pack ana/lab3.zip --format json"))
            .gives("pass");
    }
    desk.write("ana/my.py", "print(input())");
    desk.run("grade ana/my.py --pack ana/lab3.zip")
        .exits(1)
        .says("--case open --pack ana/lab3.zip");
    desk.run("bless --pack ana/lab3.zip")
        .exits(2)
        .says("nor can a zip");
}

#[test]
fn a_handout_that_is_handed_in_is_no_answer_unless_its_starter_was_edited() {
    let desk = course();
    let right = "print(input() * 2)";
    desk.run("package --for students --out class/ana/lab3.zip")
        .exits(0);
    desk.write("class/ana/my.py", right)
        .write("class/bia/my.py", right);
    desk.write("class/bia/lab3/cases/ex/support/starters/ex.py", "input()");
    desk.write("class/caio/lab3/cases/ex/support/starters/ex.py", right);
    let ran = desk.run("class class --out results --format json");
    assert_eq!(ran.scores(), ["ana=1.0", "bia=1.0", "caio=1.0"]);
}

#[test]
fn a_name_that_windows_cannot_have_is_warned_of() {
    Desk::with("[[criterion.case]]\nid = 'a'\nfixtures.'10:30.txt' = ''\nstdout = ''")
        .run("package --for students")
        .exits(0)
        .says("cannot have a file called 10:30.txt");
}

#[test]
fn a_reference_that_a_judge_imports_is_never_handed_out() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\njudge = 'judge.py'");
    desk.write("reference/ex.py", "ANSWER = 1");
    desk.write("reference/judge.py", "import ex\nprint({'runs': [{}]})");
    desk.run("package --for students")
        .exits(2)
        .says("as reference/ex.py");
    assert!(!desk.path("ex.zip").exists());
}

#[test]
fn a_pack_may_be_zipped_inside_a_folder_and_any_other_file_is_refused() {
    let desk = Desk::new();
    desk.write("lab/Lab 3/cases/ex/a.in", "6\n7\n");
    desk.write("lab/Lab 3/cases/ex/a.out", "42\n");
    desk.write("lab/__MACOSX/cases/ex/._a.in", "junk");
    desk.write("notes/a.txt", "").write("ex.py", PRODUCT);
    desk.zip("lab");
    desk.zip("notes");
    desk.run("grade ex.py --pack lab.zip").exits(0);

    let whole = fs::read(desk.path("lab.zip")).unwrap();
    desk.write("cut.zip", &whole[..whole.len() / 2]);
    for (pack, cause) in [
        ("notes.zip", "no cases/ folder"),
        ("cut.zip", "cannot be read as a zip"),
        ("absent.zip", "does not exist"),
    ] {
        desk.run(&format!("grade ex.py --pack {pack}"))
            .exits(2)
            .says(pack)
            .says(cause);
    }
}

#[test]
fn a_zip_as_windows_tools_write_it_is_a_pack() {
    let desk = Desk::new();
    desk.write("ex.py", PRODUCT);
    for folder in ["./cases/ex/", "cases\\ex\\"] {
        let mut zip = zip::ZipWriter::new(fs::File::create(desk.path("lab.zip")).unwrap());
        for (name, text) in [("a.in", "6\n7\n"), ("a.out", "42\n")] {
            let options = zip::write::SimpleFileOptions::default();
            zip.start_file(format!("{folder}{name}"), options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        desk.run("grade ex.py --pack lab.zip").exits(0);
    }
}

#[test]
fn with_no_pack_a_student_is_told_to_get_one() {
    let desk = Desk::new();
    desk.write("marks.py", "print(1)");
    for (lang, word) in [("en", "teacher"), ("pt", "professor")] {
        desk.run(&format!("grade marks.py --lang {lang}"))
            .exits(2)
            .says(word)
            .says("--pack")
            .never_says("hitbox");
    }
}

/// `.ci/systems/run` and the release workflow expect of other systems what is checked here on this one.
#[test]
fn the_tests_for_every_system_pass() {
    let desk = Desk::new();
    let tests = [
        "test_commands",
        "test_programs.Python",
        "test_programs.Limits",
    ];
    let mut python = desk.program(&*PYTHON);
    python.args(["-B", "-m", "unittest"]).args(tests);
    python.current_dir(format!("{PROJECT}/tests/systems"));
    Ran::of(python.env("GABARITO", BINARY)).exits(0);
}
