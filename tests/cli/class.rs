//! A class: its gradebook, feedback, summary, cache and shards.

use crate::support::*;
use std::{fs, os::unix::fs::PermissionsExt, process::Stdio};

#[test]
fn the_gradebook_suits_the_readers_spreadsheet_and_holds_no_formula() {
    let desk = Desk::class(&[("=1+1", "edges"), ("José;@x", "no-final-newline")]);
    desk.write("class/rui.zip", "broken")
        .write("class/notas.csv", "");
    desk.run("class class --out out")
        .exits(3)
        .says("2 graded, 1 not graded")
        .says("notas.csv");
    let book = desk.read("out/grades.csv");
    let start = "\u{feff}name,id,hitbox/detect,hitbox/intersection,hitbox/touching,total,max,status\r\n\
        '=1+1,,1.0,2.0,1.0,4.0,4.0,graded\r\nJosé;'@x,,1.0,1.6,0.8,3.4,4.0,graded\r\nrui,,,,,,4.0,not graded: The archive rui.zip is corrupt";
    assert!(book.starts_with(start), "{book}");
    desk.run("report out/report.json --format csv --lang pt")
        .says("\"José;'@x\";;1,0;1,6;0,8;3,4;4,0;corrigido");
    desk.run("report out/report.json --format csv --lang pt --csv comma")
        .says("3.4,4.0,corrigido");
}

#[test]
fn feedback_names_no_one_else_and_shows_no_hidden_case() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'open'\nstdout = 'x'\n[[criterion.case]]\nid = 'shut'\nhidden = true\nstdin = 'SECRET'\nstdout = 'SECRET'",
    );
    desk.write("class/ana.py", "1 / 0")
        .write("class/bia.py", "1 / 0")
        .write("class/eva.py", "");
    desk.run("class class --out out --show-hidden --lang pt")
        .exits(0);
    let feedback = desk.read("out/feedback/bia.txt");
    assert!(
        feedback.contains("File \"bia.py\"")
            && feedback.contains("caso oculto")
            && !feedback.contains("ana")
            && !feedback.contains("SECRET"),
        "{feedback}"
    );
    assert!(desk.read("out/index.html").contains("SECRET"));
    let page = desk.read("out/feedback/bia.html");
    assert!(!page.contains("SECRET") && !page.contains("ana.py") && !page.contains("class/"));
    desk.run("report out/report.json --format html")
        .never_says("SECRET");
    fs::remove_file(desk.path("class/eva.py")).unwrap();
    desk.write("out/feedback/mine.txt", "")
        .run("class class --out out --min-score 1")
        .exits(1);
    assert_eq!(
        Vec::from_iter(
            desk.tree("out/feedback")
                .iter()
                .map(|(name, _)| name.to_str().unwrap())
        ),
        ["ana.html", "ana.txt", "bia.html", "bia.txt", "mine.txt"]
    );
}

#[test]
fn common_mistakes_come_largest_first_and_a_doubtful_golden_is_named() {
    let students = [
        ("a", "no-final-newline"),
        ("b", "no-final-newline"),
        ("c", "touching-misses"),
        ("d", "touching-misses"),
        ("e", "touching-misses"),
    ];
    let ran = Desk::class(&students)
        .run("class class --out out")
        .says("3 of 5 students give the same answer");
    assert!(
        ran.stdout.find("3× hitbox · touching").unwrap()
            < ran
                .stdout
                .find("2× hitbox · intersection, touching")
                .unwrap()
    );
    Desk::class(&students[..4])
        .run("class class --out out")
        .never_says("against the golden");
}

/// A pack whose programs note each run in a file, which they can do only with the sandbox off.
fn counting() -> (Desk, impl Fn(&Desk) -> String) {
    let case =
        |id: &str| format!("[[criterion.case]]\nid = '{id}'\nfixtures.f = '{id}'\nstdout = ''\n");
    let desk = Desk::with_top("limits.wall_seconds = 1", &[case("a"), case("b")].concat());
    let program = format!(
        "open({:?}, 'a').write(open('f').read())\n",
        desk.path("runs")
    );
    desk.write("class/ana.py", &program)
        .write(
            "class/bia/ex.py",
            program.replace("open('f')", "open( 'f')"),
        )
        .write("class/twin.py", &program);
    let runs = |desk: &Desk| {
        Ran::of(
            desk.write("runs", "")
                .command("class class --out out --sandbox off")
                .env("GABARITO_CACHE_DIR", desk.path("cache")),
        )
        .exits(0);
        let mut letters: Vec<char> = desk.read("runs").chars().collect();
        letters.sort();
        String::from_iter(letters)
    };
    (desk, runs)
}

#[test]
fn only_what_changed_is_run_again() {
    let (desk, runs) = counting();
    assert_eq!(runs(&desk), "aabb");
    assert_eq!(runs(&desk), "");
    desk.edit("cases/ex/exercise.toml", "f = 'b'", "f = 'c'");
    assert_eq!(runs(&desk), "cc");
    desk.edit("class/bia/ex.py", "\n", "\n__import__('time').sleep(9)");
    assert_eq!(
        [runs(&desk), runs(&desk)],
        ["ac", "ac"],
        "timeouts are not remembered"
    );
}

#[test]
fn a_corrupt_cache_is_ignored_and_a_full_one_is_pruned() {
    let (desk, runs) = counting();
    runs(&desk);
    let report = desk.read("out/report.json");
    for (name, mut data) in desk.tree("cache") {
        *data.last_mut().unwrap() ^= 1;
        desk.write(&format!("cache/{}", name.display()), data);
    }
    assert_eq!(
        (runs(&desk), desk.read("out/report.json")),
        ("aabb".into(), report)
    );
    let mut command = desk
        .write("cache/notes.txt", "mine")
        .command("class class --out out");
    Ran::of(
        command
            .env("GABARITO_CACHE_DIR", desk.path("cache"))
            .env("GABARITO_CACHE_MIB", "0"),
    )
    .exits(0);
    assert_eq!(desk.tree("cache"), [("notes.txt".into(), b"mine".into())]);
}

fn twelve() -> Desk {
    let desk = Desk::new();
    for n in 0..12 {
        desk.write(
            &format!("class/s{n}/hitbox.py"),
            format!(
                "{}# {n}",
                sample("hitbox", ["edges", "one-axis", "sides-swapped"][n % 3])
            ),
        );
    }
    desk
}

#[test]
fn a_killed_run_resumes_and_two_runs_can_share_a_cache() {
    let desk = twelve();
    desk.run("class class --out whole --no-cache").exits(0);
    let start = |out: &str| {
        let mut command = desk.command(&format!("class class --out {out}"));
        command
            .env("GABARITO_CACHE_DIR", desk.path("cache"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut killed = start("first");
    eventually("a third is graded", || {
        fs::read_dir(desk.path("cache")).is_ok_and(|entries| entries.count() >= 4)
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    for (mut run, out) in ["first", "second"].map(|out| (start(out), out)) {
        assert!(run.wait().unwrap().success());
        assert_eq!(desk.tree(out), desk.tree("whole"));
    }
}

#[test]
fn shards_merge_into_exactly_one_run_or_are_refused() {
    let desk = twelve();
    desk.run("class class --out whole").exits(0);
    (1..=3).for_each(|k| {
        drop(
            desk.run(&format!("class class --out {k} --shard {k}/3"))
                .exits(0),
        )
    });
    desk.run("report 3/report.json 1/report.json 2/report.json --out merged")
        .exits(0);
    assert_eq!(desk.tree("merged"), desk.tree("whole"));
    desk.run("report 1/report.json 2/report.json")
        .exits(2)
        .says("missing shard: 3/3");
    desk.run("report 1/report.json 2/report.json 2/report.json")
        .exits(2)
        .says("repeated");
    desk.run("class class --out seeded --shard 3/3 --seed 1");
    desk.run("report 1/report.json 2/report.json seeded/report.json")
        .exits(2)
        .says("different seeds");
    desk.run("init pack --examples").exits(0);
    desk.edit(
        "pack/cases/hitbox/exercise.toml",
        "points = 2.0",
        "points = 3.0",
    );
    desk.run("class class --out other --shard 3/3 --pack pack");
    desk.run("report 1/report.json 2/report.json other/report.json")
        .exits(2)
        .says("different packs");
    desk.run("report whole/grades.csv")
        .exits(2)
        .says("whole/grades.csv is not a gabarito report");
}

#[test]
fn the_scheduler_recipe_runs_as_an_array_job() {
    let desk = twelve();
    desk.run("init pack --examples").exits(0);
    desk.write("bin/gabarito", format!("#!/bin/sh\nexec {BINARY} \"$@\""));
    fs::set_permissions(desk.path("bin/gabarito"), PermissionsExt::from_mode(0o755)).unwrap();
    let script = format!(
        "PATH=$PWD/bin:$PATH\nfor k in 1 2 3 4; do SLURM_ARRAY_TASK_ID=$k SLURM_ARRAY_TASK_COUNT=4 sh {PROJECT}/docs/recipes/slurm.sh pack class || exit; done"
    );
    Ran::of(desk.program("sh").args(["-c", &script])).exits(0);
    Ran::of(
        desk.program("sh")
            .args(["-c", "bin/gabarito report shards/*/report.json"]),
    )
    .exits(0)
    .says("12 graded");
}

#[test]
fn one_output_that_cannot_be_written_does_not_stop_the_others() {
    let desk = Desk::class(&[("ana", "edges")]);
    desk.write("out/grades.csv/in-the-way", "")
        .run("class class --out out")
        .exits(3)
        .says("grades.csv")
        .says("1 graded");
    assert!(desk.path("out/index.html").exists() && desk.path("out/feedback/ana.txt").exists());
}
