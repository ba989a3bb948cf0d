//! Scores, verdicts, exit codes and the choice of pack and exercises.

use crate::support::*;
use std::process::Stdio;

fn sums() -> Desk {
    let case = |id: usize| {
        format!(
            "[[criterion.case]]\nid = 'c{id}'\nstdin = \"{id} 1\\n\"\nstdout = \"{}\\n\"\n",
            id + 1
        )
    };
    Desk::with_top(
        "limits.cpu_seconds = 0.5",
        &(0..4).map(case).collect::<String>(),
    )
}

#[test]
fn a_share_of_the_cases_earns_that_share_and_sets_the_exit_code() {
    let desk = sums();
    assert_eq!(desk.grade(SUM).exits(0).score(), Some(1.0));
    assert_eq!(
        desk.grade("print(min(int(input()[0]) + 1, 3))")
            .exits(1)
            .gives("pass pass pass wrong")
            .score(),
        Some(0.75)
    );
    desk.run("grade ex.py --min-score 0.75").exits(0);
    desk.run("grade ex.py --min-score 0.7501").exits(1);
}

#[test]
fn each_runaway_gets_its_own_verdict_and_the_other_cases_still_run() {
    let program = "n = int(input()[0])\nhoard = []\n\
        for _ in range(10**9 * (n == 0)): pass\n\
        for _ in range(10**5 * (n == 1)): print('x' * 100)\n\
        for _ in range(900 * (n == 2)): hoard.append(b'x' * 2**20)\n\
        print(n + 1)";
    let desk = sums();
    desk.edit(
        "cases/ex/exercise.toml",
        "cpu_seconds = 0.5",
        "cpu_seconds = 1\nlimits.memory_mib = 48",
    );
    desk.grade(program)
        .exits(1)
        .gives("timeout output-limit memory pass");
}

#[test]
fn right_output_does_not_excuse_a_crash_and_unread_input_is_no_fault() {
    let desk = sums();
    desk.grade(&format!("{SUM}exit(3)"))
        .gives("crash crash crash crash")
        .says("exit-code");
    desk.grade(&format!("{SUM}print(input())"))
        .gives("crash crash crash crash")
        .says("end-of-input");
    desk.grade("print(1)").gives("pass wrong wrong wrong");
    desk.grade("import no_such_thing")
        .says("no_such_thing")
        .says("missing-module");
    desk.grade("print 'x'")
        .gives(&["compile-error"; 4].join(" "))
        .says("python2");
    desk.grade("")
        .gives("wrong wrong wrong wrong")
        .says("empty-source");
    desk.grade("%PDF-1.4")
        .says("not-source")
        .says("compile-error");
}

#[test]
fn arguments_fixtures_output_files_and_exit_codes_reach_the_program() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\nargs = ['in.txt', 'two words']\nfixtures.'in.txt' = 'abc'\nstdout = ''\n\
         expected_files.'out/r.txt' = 'ABC two words shared'\nexit_code = 1",
    );
    desk.write("cases/ex/fixtures/data/s.txt", "shared");
    let program = "import os, sys\nos.mkdir('out')\n\
        open('out/r.txt', 'w').write(' '.join([open(sys.argv[1]).read().upper(), sys.argv[2], open('data/s.txt').read()]))\n";
    desk.grade(&format!("{program}sys.exit(1)")).gives("pass");
    desk.grade(&format!("{program}1 / 0")).gives("crash");
    desk.grade(program).gives("crash");
    desk.write("in/ex.py", "exit(1)")
        .write("in/out/r.txt", "ABC two words shared");
    desk.run("grade in --format json")
        .gives("wrong")
        .says("file-not-written");
}

#[test]
fn a_folder_of_pairs_is_an_exercise_however_its_files_were_saved() {
    let desk = Desk::new();
    let utf16: Vec<u8> = "\u{feff}3\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.write("t/2.in", "\u{feff}1 2\r\n")
        .write("t/2.out", utf16)
        .write("t/10.in", "5 5")
        .write("t/10.ans", "10\n");
    desk.write("t/notes.txt", "stray")
        .write("t/a.out", "stray")
        .write("mine.py", SUM);
    let ran = desk.run("grade mine.py -e t --format json").exits(0);
    assert_eq!(
        (ran.score(), ran.cases()[0]["id"].as_str()),
        (Some(2.0), Some("2"))
    );
    desk.write("t/3.in", "")
        .run("grade mine.py -e t")
        .exits(2)
        .says("t/3.in");
}

#[test]
fn an_author_can_mean_the_bytes_of_a_pair() {
    let desk = Desk::with("[[criterion.case]]\npairs = 'tests'\nexact_bytes = true");
    desk.write("cases/ex/tests/a.in", "")
        .write("cases/ex/tests/a.out", "x\r\n");
    desk.grade("print('x')")
        .gives("presentation")
        .says("line-endings");
    desk.grade("print('x\\r')").gives("pass");
}

#[test]
fn exercises_without_a_file_are_listed_or_with_all_counted() {
    let desk = Desk::new();
    desk.write("ana/hitbox.py", sample("hitbox", "edges"))
        .write("other.py", SUM);
    desk.run("grade ana")
        .exits(0)
        .says("4.0 of 4.0")
        .says("Pack: bundled")
        .says("krunfo, lecker");
    desk.run("grade ana --all").exits(1).says("4.0 of 24.0");
    assert_eq!(
        desk.run("grade ana -e war --format json")
            .exits(1)
            .says("\"missing\"")
            .score(),
        Some(0.0)
    );
    desk.run("grade other.py").exits(2).says("-e");
    desk.run("grade nowhere").exits(2).says("nowhere");
    desk.run("grade ana -e hitbx")
        .exits(2)
        .says("did you mean `hitbox`");
}

#[test]
fn the_pack_is_never_searched_for_in_ci_nor_taken_from_a_submission() {
    let desk = sums();
    desk.write("hitbox.py", sample("hitbox", "edges"))
        .write("deep/er/x", "");
    Ran::of(desk.command("list").current_dir(desk.path("deep/er")))
        .says("Pack: ../..")
        .never_says("hitbox");
    Ran::of(desk.command("list").env("CI", "true")).says("Pack: bundled");
    desk.run("grade .").exits(0).says("Pack: bundled");
}

#[test]
fn hidden_cases_show_only_their_verdict() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\nhidden = true\nstdin = 'SECRET-IN'\nstdout = 'SECRET-OUT'",
    );
    for leak in [
        "print(input())",
        "import os\nos.write(4, repr(('fault', input())).encode())",
        "raise ValueError(input())",
        "import sys\nsys.exit('SyntaxError: ' + sys.stdin.read())",
    ] {
        desk.grade(leak).exits(1).never_says("SECRET");
        desk.run("diff ex.py").never_says("SECRET").says("✗");
    }
    desk.grade("print(");
    desk.run("grade ex.py").says("never closed");
    desk.run("show ex").never_says("SECRET");
    desk.write("ex.py", "print(1)")
        .run("diff ex.py --show-hidden")
        .says("SECRET-IN")
        .says("SECRET-OUT");
}

#[test]
fn a_report_does_not_depend_on_jobs_or_the_cache() {
    let desk = sums();
    desk.write(
        "ex.py",
        "print({'a', 'b', 'c'}, __import__('random').random())\n1 / 0",
    );
    let reports = ["-j1 --no-cache", "-j4 --no-cache", "", "", "--no-warm"].map(|options| {
        desk.run(&format!("grade ex.py --format json {options}"))
            .stdout
    });
    assert!(
        reports
            .iter()
            .all(|report| *report == reports[0] && report.contains("ZeroDivisionError")),
        "{reports:#?}"
    );
}

#[test]
fn sleep_is_free_only_where_the_exercise_says_so() {
    let case = "[[criterion.case]]\nid = 'a'\nstdout = \"True\\n\"";
    let program =
        "import time\nstart = time.time()\ntime.sleep(30)\nprint(time.time() - start >= 30)";
    Desk::with_top("free_sleep = true", case)
        .grade(program)
        .gives("pass");
    Desk::with_top("limits.wall_seconds = 0.3", case)
        .grade(program)
        .gives("timeout");
}

#[test]
fn no_process_outlives_a_ctrl_c_or_a_kill() {
    for (signal, code) in [(libc::SIGINT, 130), (libc::SIGKILL, -1)] {
        let marker = format!("gabarito-waiter-{}-{signal}", std::process::id());
        let desk = Desk::with_top(
            "limits.wall_seconds = 100",
            "[[criterion.case]]\nid = 'a'\nstdout = ''",
        );
        desk.write("ex.py", format!("import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'import time; time.sleep(90)', '{marker}'])"));
        let mut command = desk.write("tmp/.keep", "").command("grade ex.py");
        let grader = command
            .env("TMPDIR", desk.path("tmp"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        eventually("the program starts its child", || running(&marker) == 1);
        Ran::of(
            desk.program("kill")
                .args([format!("-{signal}"), grader.id().to_string()]),
        )
        .exits(0);
        Ran::from(grader.wait_with_output().unwrap()).exits(code);
        eventually("all is gone", || {
            running(&marker) == 0 && desk.tree("tmp").len() == 1
        });
    }
}

#[test]
fn every_command_has_examples_in_its_help() {
    let desk = Desk::new();
    let help = desk.run("--help").stdout;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"grade"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        desk.run(&format!("{command} --help"))
            .exits(0)
            .says("Examples:")
            .says(&format!("  gabarito {command}"));
    }
    desk.run("completions zsh").exits(0).says("--side-by-side");
}
