//! Large submissions and packs are graded rightly, and can be stopped. `benches/run.py` times them.

use crate::support::*;
use std::process::Stdio;

#[test]
fn the_program_is_found_at_the_end_of_a_long_chain_of_imports() {
    let desk = Desk::product();
    for step in 0..100 {
        desk.write(
            &format!("work/step{step}.py"),
            format!("from step{} import *", step + 1),
        );
    }
    for lesson in 0..1800 {
        desk.write(
            &format!("work/lesson{lesson}.py"),
            format!("def f(): return {lesson}"),
        );
    }
    desk.write("work/step100.py", "ANSWER = 42");
    desk.write(
        "work/start.py",
        "from step0 import ANSWER\ninput()\nprint(ANSWER)",
    );
    assert_eq!(
        desk.run("grade work --format json").gives("pass").file(),
        "start.py"
    );
}

fn many_exercises(count: usize) -> Desk {
    let desk = Desk::new();
    for number in 1..=count {
        desk.write(&format!("cases/q{number}/a.in"), "")
            .write(&format!("cases/q{number}/a.out"), format!("{number}\n"))
            .write(
                &format!("class/eva/Q{number} final.py"),
                format!("print({number})"),
            );
    }
    desk
}

#[test]
fn each_of_many_exercises_gets_its_own_file() {
    assert_eq!(
        many_exercises(120)
            .run("grade class/eva --format json")
            .score(),
        Some(120.0)
    );
}

#[test]
fn ctrl_c_stops_the_search_for_programs() {
    let desk = many_exercises(200);
    for student in 0..2000 {
        std::os::unix::fs::symlink("eva", desk.path(&format!("class/s{student}"))).unwrap();
    }
    // This is noted once the class has been listed, just before the search starts.
    desk.write("class/grades.csv", "");
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let mut command = desk.command("class class --out out");
    let mut grader = command.stdout(Stdio::null()).stderr(log).spawn().unwrap();
    eventually("the class is listed", || {
        desk.read("log").contains("grades.csv")
    });
    Ran::of(
        desk.program("kill")
            .args(["-INT", &grader.id().to_string()]),
    )
    .exits(0);
    eventually("it stops", || grader.try_wait().unwrap().is_some());
    assert_eq!(grader.wait().unwrap().code(), Some(130));
}
