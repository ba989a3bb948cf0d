//! Nothing that is stored goes bad: cached runs, goldens and packages.

use crate::support::*;
use std::process::Stdio;

#[test]
fn a_run_that_the_machine_killed_does_not_count() {
    let desk = Desk::product();
    if !has(
        "full confinement",
        desk.run("doctor --sandbox require").code == 0,
    ) {
        return;
    }
    // While the flag is there, the program waits under a name that this test alone knows.
    let flag = desk.path("starved").display().to_string();
    let wait = format!("os.execv('/bin/sleep', [{flag:?}, '60'])");
    desk.write(
        "ex.py",
        format!("import os\nif os.path.exists({flag:?}): {wait}\n{PRODUCT}"),
    );
    let mut command = desk.write("starved", "").command("grade ex.py");
    let grader = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the program waits", || running(&flag) == 1);
    std::fs::remove_file(&flag).unwrap();
    Ran::of(desk.program("kill").arg("-KILL").args(processes(&flag))).exits(0);
    Ran::from(grader.wait_with_output().unwrap()).exits(0);
}

#[test]
fn editing_an_installed_package_regrades() {
    let desk = Desk::product();
    Ran::of(
        desk.program(&*PYTHON)
            .args(["-m", "venv", "--without-pip", "course"]),
    )
    .exits(0);
    let ask = "import sysconfig; print(sysconfig.get_path('purelib'), end='')";
    let packages = Ran::of(
        desk.program(desk.path("course/bin/python3"))
            .args(["-c", ask]),
    )
    .stdout;
    desk.write(
        "ex.py",
        "from lessons.week.one import ANSWER\nprint(ANSWER)",
    );
    for (answer, code) in [(41, 1), (42, 0), (43, 1)] {
        desk.write(
            &format!("{packages}/lessons/week/one.py"),
            format!("ANSWER = {answer}"),
        );
        desk.run("grade ex.py --python course").exits(code);
    }
}

#[test]
fn several_blesses_at_once_leave_whole_goldens() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\ncount = 40\nstdin = '{{ int(1, 999) }}'");
    for round in 0..3 {
        desk.write("reference/ex.py", format!("print(input(), {round})"));
        let start = || {
            desk.command("bless")
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
        };
        for bless in [start(), start(), start()] {
            Ran::from(bless.unwrap().wait_with_output().unwrap()).exits(0);
        }
        desk.run("bless --check").exits(0);
    }
}

#[test]
fn against_sees_new_points_and_a_new_tolerance() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdin = 'eva'");
    desk.write("reference/ex.py", "print(input().upper())")
        .run("bless")
        .exits(0);
    desk.write("class/ana.py", "print('EVA')")
        .write("class/bia.py", "print('Eva')");
    let against = || desk.run("bless --check --against class");
    against().exits(0).says("taken: 0");
    desk.edit(
        "cases/ex/exercise.toml",
        "points = 1",
        "points = 3\nignore = ['case']",
    );
    against().says("ana  1.0 → 3.0").says("bia  0.0 → 3.0");
    desk.run("bless").exits(0);
    against().exits(0).says("taken: 0");
}

#[test]
fn a_vpl_package_is_only_the_script_that_a_students_run_never_gets() {
    let desk = Desk::product();
    desk.run("package --for vpl --out package").exits(0);
    let files = desk.tree("package");
    assert_eq!(
        Vec::from_iter(files.iter().map(|(name, _)| name)),
        ["vpl_evaluate.sh"]
    );
    assert!(files[0].1.is_ascii());
}
