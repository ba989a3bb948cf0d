//! Recording goldens, and noticing when they are stale.

use crate::support::*;
use std::process::Stdio;

const CASES: &str = "[[criterion.case]]\nid = 'one'\nstdin = \"1 2\\n\"\n\
    [[criterion.case]]\nid = 'many'\ncount = 30\nstdin = \"{{ int(1, 99) }} {{ int(3, 99) }}\\n\"\n";

fn blessed() -> Desk {
    let desk = Desk::with(CASES);
    desk.write("reference/ex.py", SUM)
        .grade(SUM)
        .exits(2)
        .says("missing")
        .says("gabarito bless -e ex");
    desk.run("bless").exits(0).says("31 new");
    desk
}

#[test]
fn a_second_bless_changes_no_byte() {
    let desk = blessed();
    let first = desk.tree("cases");
    assert_eq!(desk.read("cases/ex/golden/all/one.stdout"), "3\n");
    desk.run("bless").exits(0).says("current");
    desk.run("bless --check").exits(0);
    assert_eq!(desk.tree("cases"), first);
    desk.grade(SUM).exits(0);
}

#[test]
fn a_changed_reference_case_fixture_or_golden_is_stale() {
    let desk = blessed();
    let before = desk.tree("cases");
    desk.edit("reference/ex.py", "a + b", "a * b");
    desk.run("bless --check")
        .exits(1)
        .says("- 1 │ 3")
        .says("+ 1 │ 2");
    desk.grade(SUM).exits(2).says("the reference has changed");
    assert_eq!(desk.tree("cases"), before);
    for (file, text) in [
        ("fixtures/new.txt", "x"),
        ("golden/all/one.stdout", "4\n"),
        ("golden/manifest.toml", "?"),
    ] {
        desk.write("reference/ex.py", SUM).run("bless").exits(0);
        desk.write(&format!("cases/ex/{file}"), text)
            .grade(SUM)
            .exits(2)
            .says("gabarito bless");
        desk.run("bless --check").exits(1);
    }
}

#[test]
fn orphans_are_removed() {
    let desk = blessed();
    desk.edit("cases/ex/exercise.toml", "count = 30", "count = 2");
    desk.run("bless").exits(0).says("28 removed");
    assert!(!desk.path("cases/ex/golden/all/many-3.stdin").exists());
}

#[test]
fn goldens_that_git_converted_to_crlf_give_the_same_grades() {
    let desk = blessed();
    for (path, data) in desk.tree("") {
        desk.write(
            path.to_str().unwrap(),
            String::from_utf8(data).unwrap().replace('\n', "\r\n"),
        );
    }
    desk.grade(SUM).exits(0);
}

#[test]
fn a_bad_reference_is_refused_and_nothing_is_written() {
    let desk = blessed();
    let before = desk.tree("cases/ex/golden");
    let refuses = |reference: &str, reason: &str| {
        desk.write("reference/ex.py", reference)
            .run("bless")
            .exits(2)
            .says(reason);
        assert_eq!(desk.tree("cases/ex/golden"), before);
    };
    refuses(&format!("{SUM}assert b != 2"), "fails on case `one`");
    refuses(
        "import random\nprint(random.random())",
        "answers differently when run twice",
    );
    desk.edit(
        "cases/ex/exercise.toml",
        "id = 'one'",
        "id = 'one'\nstdout = \"4\\n\"",
    );
    refuses(SUM, "disagrees with what is given");
}

#[test]
fn killing_bless_at_any_moment_leaves_a_whole_set() {
    let desk = blessed();
    let old = desk.tree("cases/ex/golden");
    desk.edit("reference/ex.py", "a + b", "a - b");
    let started = std::time::Instant::now();
    desk.run("bless").exits(0);
    let (new, whole_run) = (desk.tree("cases/ex/golden"), started.elapsed());
    for (tenths, reference) in (3..12).zip([SUM.to_string(), SUM.replace('+', "-")].iter().cycle())
    {
        let mut bless = desk
            .write("reference/ex.py", reference)
            .command("bless")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(whole_run * tenths / 10);
        bless.kill().unwrap();
        bless.wait().unwrap();
        assert!([&old, &new].contains(&&desk.tree("cases/ex/golden")));
    }
}
