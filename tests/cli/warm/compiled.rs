//! A Python program's many runs get it ready compiled, and cannot tell.

use super::both_ways;
use crate::support::*;

/// Two cases, each with enough runs for the program to be compiled ahead.
fn many_runs(case: &str) -> Desk {
    let cases = (0..2).map(|id| format!("[[criterion.case]]\nid = 'c{id}'\nruns = 4\n{case}\n"));
    let desk = Desk::with_top("call_main = true", &String::from_iter(cases));
    desk.write("cases/ex/support/supplied.py", "def given(): return 1 // 0");
    desk
}

#[test]
fn the_runs_really_get_it() {
    let program = "import sys\ndef main(): print(len(sys.modules['gabarito'].Run.attachment) > 99)";
    for case in [
        "stdout = \"True\\n\"",
        "calls = 'main();'\nstdout = \"True\\n\"",
    ] {
        let desk = many_runs(case);
        desk.write("ex.py", program);
        desk.run("grade ex.py --no-cache -j1 --format json")
            .gives("pass pass");
    }
}

#[test]
fn probes_behave_alike() {
    let probes = [
        "def main():\n    for item in {33, 1, 17, 9, 'b', 'a', 65, 129}: print(item)",
        "def main(): print(given())",
        "def main(): raise ValueError(1 is 1)",
        "def main(): print('a b' is 'a b', main.__code__.co_filename == __file__)",
        "def main(): print(sum([1]))\nsum = 0",
        "import os\ndef main(): print(os.listdir())",
        "def main(): return (",
    ];
    for case in ["stdout = '?'", "calls = 'main();'\nstdout = '?'"] {
        let desk = many_runs(case);
        for probe in probes {
            desk.write("ex.py", probe);
            both_ways(&desk, "ex.py").exits(1);
        }
    }
}

#[test]
fn a_worker_takes_what_another_compiled_as_its_own() {
    let desk = many_runs("stdout = \"True\\n\"");
    desk.write(
        "ex.py",
        "def main(): print(main.__code__.co_filename == __file__)",
    );
    desk.run("grade ex.py --no-cache -j4").exits(0);
}
