//! The author's tools: scaffolds, check, mutants, fuzz, review and watch.

use crate::support::*;
use std::{fs, process::Stdio};

#[test]
fn every_kind_of_new_exercise_passes_check_at_once() {
    let desk = Desk::new();
    desk.run("new a").exits(2).says("gabarito init");
    desk.run("init .").exits(0);
    for options in [
        "a",
        "b --function",
        "c --reference rust",
        "d-1 --function --reference rust",
    ] {
        desk.run(&format!("new {options}")).exits(0);
    }
    desk.run("check").exits(0).says("d-1");
    desk.run("check --mutants -e a -e b")
        .exits(0)
        .says("1 killed");
    desk.run("new a").exits(2).says("already");
    desk.run("init .").exits(2).says("nothing was written");
    assert_eq!(
        desk.read("exercise.schema.json"),
        fs::read_to_string(format!("{PROJECT}/docs/exercise.schema.json")).unwrap()
    );
}

#[test]
fn check_reports_every_weakness_at_once() {
    let desk = Desk::with_top(
        "limits.memory_mib = 100",
        "[[criterion.case]]\nid = 'a'\nstdin = '1 2'\n[[criterion.case]]\nid = 'b'\nstdin = '0 3'",
    );
    desk.write(
        "reference/ex.py",
        format!("hoard = b'x' * 60 * 2**20\n{SUM}"),
    )
    .write("cases/ex/support/starters/ex.py", "print(3)");
    desk.write("cases/ex/samples/wrong/ex.py", SUM)
        .write("cases/ex/samples/wrong/sample.toml", "score = 0");
    let ran = desk
        .run("check")
        .exits(1)
        .says("goldens are stale")
        .says("wrong scores 1.0, and should score 0.0")
        .says("starter scores 1.0");
    ran.says("same answer wins `all`")
        .says("memory_mib = 100")
        .says("5 to mend");
    desk.write("reference/ex.py", "import random\nprint(random.random())")
        .run("check")
        .exits(1)
        .says("differently");
}

#[test]
fn a_judge_that_any_constant_satisfies_is_caught() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nruns = 5\njudge = 'judge.py'");
    desk.write("reference/ex.py", "import random\nprint(random.random())");
    desk.write("reference/judge.py", "print({'runs': [{} if run['stdout'] else {'problem': 'no'} for run in eval(input())['runs']]})");
    desk.run("check").exits(1).says("same answer wins");
}

fn survivors(desk: &Desk) -> Vec<serde_json::Value> {
    desk.run("bless").exits(0);
    items(&desk.run("check --mutants --format json").json()["exercises"][0]["mutants"]["survivors"])
}

#[test]
fn a_surviving_mutant_comes_with_a_case_that_kills_it() {
    let literal = "[[criterion.case]]\nid = 'a'\nstdin = '0 5 2'\n[[criterion.case]]\nid = 'b'\nstdin = '0 5 9'\n[[criterion.case]]\nid = 'c'\nstdin = '4 5 6'\n";
    let drawn = "[[criterion.case]]\nid = 'r'\ncount = 5\nstdin = '{{ int(0, 999) }} {{ int(1, 999) }} {{ int(0, 999) }}'\n";
    for cases in [literal, drawn] {
        let desk = Desk::with(cases);
        desk.write("reference/ex.py", "x, w, other = map(int, input().split())\nprint('MISS' if x + w < other else 'HIT')  # a < b");
        let found = survivors(&desk);
        let touching = found
            .iter()
            .find(|survivor| survivor["after"].as_str().unwrap().contains("w <= other"))
            .unwrap();
        desk.run("check --mutants")
            .exits(1)
            .says("reference/ex.py:2");
        desk.write(
            "cases/ex/exercise.toml",
            desk.read("cases/ex/exercise.toml") + touching["case"].as_str().unwrap(),
        );
        assert!(
            survivors(&desk)
                .iter()
                .all(|survivor| survivor["after"] != touching["after"])
        );
    }
}

#[test]
fn an_equivalent_mutant_can_be_marked() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'r'\ncount = 9\nstdin = '{{ int(0, 9) }} {{ int(0, 9) }}'\n",
    );
    desk.write(
        "reference/ex.py",
        "a, b = input().split()\nprint(a if a > b else b)",
    );
    assert_eq!(survivors(&desk)[0]["case"], serde_json::Value::Null);
    desk.write(
        "cases/ex/exercise.toml",
        desk.read("cases/ex/exercise.toml")
            + "[[equivalent_mutant]]\nline = 'print(a if a >= b else b)'\nreason = 'equal'",
    );
    desk.run("check --mutants")
        .exits(0)
        .says("1 marked as equivalent");
}

#[test]
fn fuzz_shrinks_to_a_few_small_numbers() {
    let desk = Desk::new();
    for (exercise, name, field, most) in [
        ("lecker", "rising-steps", "calls", 3),
        ("hitbox", "touching-misses", "stdin", 8),
    ] {
        let ran = desk
            .write(&format!("{exercise}.py"), sample(exercise, name))
            .run(&format!(
                "fuzz {exercise}.py --seed 1 --seconds 60 --format json"
            ))
            .exits(1);
        let case: toml::Table = ran.json()["exercises"][0]["found"]["case"]
            .as_str()
            .unwrap()
            .parse()
            .unwrap();
        let input = case["criterion"]["case"][0][field].as_str().unwrap();
        let numbers: Vec<&str> = input
            .split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .collect();
        assert!(
            (1..=most).contains(&numbers.len()) && numbers.iter().all(|digits| digits.len() == 1),
            "{input}"
        );
    }
    desk.run("fuzz hitbox.py --seed 1")
        .says("+ 1 │ MISS")
        .says("gabarito fuzz hitbox.py -e hitbox --seed 1");
    desk.write("hitbox.py", sample("hitbox", "edges"))
        .run("fuzz hitbox.py --count 100 --seconds 60")
        .exits(0)
        .says("100 inputs");
}

fn with_three_changes() -> Desk {
    let desk = Desk::with(
        &["a", "b", "c"]
            .map(|id| format!("[[criterion.case]]\nid = '{id}'\nstdin = '2 3'\n"))
            .concat(),
    );
    desk.write("reference/ex.py", SUM).run("bless").exits(0);
    desk.edit("reference/ex.py", "+", "*");
    desk.write("class/ana.py", SUM)
        .write("class/bia.py", SUM.replace('+', "*"))
        .write("class/eva.py", "print()");
    desk
}

#[test]
fn review_writes_what_is_accepted_and_nothing_else() {
    for (keys, code, goldens) in [
        ("ars", 1, "655"),
        ("sa\x03", 130, "565"),
        ("q", 1, "555"),
        ("aaa", 0, "666"),
    ] {
        let desk = with_three_changes();
        let mut command = desk.program(&*PYTHON);
        command.args([
            &format!("{PROJECT}/tests/cli/in_terminal.py"),
            keys,
            BINARY,
            "bless",
            "--review",
            "--against",
            "class",
        ]);
        Ran::of(&mut command).exits(code).says("1.0 → 0.0");
        assert_eq!(
            ["a", "b", "c"]
                .map(|id| desk
                    .read(&format!("cases/ex/golden/all/{id}.stdout"))
                    .replace('\n', ""))
                .concat(),
            goldens
        );
        desk.run("grade class/bia.py")
            .exits(if code == 0 { 0 } else { 2 });
    }
    with_three_changes()
        .run("bless --review")
        .exits(2)
        .says("needs a terminal");
}

#[test]
fn check_against_a_class_says_whose_grades_would_change() {
    let desk = with_three_changes();
    let before = desk.tree("cases");
    desk.run("bless --check --against class")
        .exits(1)
        .says("ana  1.0 → 0.0 (-1.0)")
        .says("bia  0.0 → 1.0 (+1.0)")
        .never_says("eva");
    assert_eq!(desk.tree("cases"), before);
}

#[test]
fn watch_grades_again_on_each_save() {
    let desk = Desk::class(&[("ana", "touching-misses")]);
    let log = fs::File::create(desk.path("log")).unwrap();
    let mut watcher = desk
        .command("grade class/ana --watch")
        .stdout(log)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the first grade", || {
        desk.read("log").contains("3.0 of 4.0")
    });
    desk.write("class/ana/hitbox.py", sample("hitbox", "edges"));
    eventually("the second grade", || {
        desk.read("log").contains("4.0 of 4.0")
    });
    Ran::of(
        desk.program("kill")
            .args(["-INT", &watcher.id().to_string()]),
    )
    .exits(0);
    assert_eq!(
        (
            watcher.wait().unwrap().code(),
            desk.read("log").matches("Total:").count()
        ),
        (Some(130), 2)
    );
}

#[test]
fn a_broken_stand_in_is_caught() {
    let desk = Desk::with(
        "stand_ins = ['f.py']\n[[criterion.case]]\nid = 'a'\ncalls = \">>> f(1)\\n2\\n>>> f(2)\\n4\"",
    );
    desk.write("cases/ex/support/f.py", "def f(n): return n + 1")
        .run("check")
        .exits(1)
        .says("support/f.py fails `all`");
    desk.write("cases/ex/support/f.py", "def f(n): return n + n")
        .run("check")
        .exits(0);
}

#[test]
fn a_case_to_paste_says_which_calls_raise() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'negative'\ncount = 1\n\
        calls = \"\"\"\n>>> root(4)\n>>> root({{ int(-99, -1) }})\nraises ValueError\n\"\"\"",
    );
    desk.write("reference/ex.py", "from math import sqrt as root");
    desk.write("ex.py", "def root(n): return abs(n) ** 0.5");
    let found = desk.run("fuzz ex.py --seed 1 --format json").json();
    let pasted = found["exercises"][0]["found"]["case"].as_str().unwrap();
    let rubric = desk.read("cases/ex/exercise.toml");
    desk.write("cases/ex/exercise.toml", format!("{rubric}\n{pasted}\n"));
    desk.run("bless").exits(0);
}
