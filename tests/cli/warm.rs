//! What is done once for everyone must be indistinguishable from doing it afresh.

mod compiled;
mod headers;
mod java;
mod libraries;

use crate::support::*;
use std::fs;

const PROBES: [&str; 27] = [
    "import collections\nprint(hasattr(collections, 'abc'))\nimport typing",
    "def g():\n    try: yield\n    finally: print('deleted')\nx = g()\nnext(x)",
    "import _weakref\nclass A: pass\na = A()\nA.r = __builtins__.r = _weakref.ref(a, lambda _, say=print: say('gone'))",
    "import sys\nsys.stdout = open('out.txt', 'w')\nprint('unclosed')",
    "import sys\nsys.kept = open('out.txt', 'w')\nsys.kept.write('x')",
    "import ctypes\nctypes.CDLL(None).puts(b'message')",
    "import sys\nprint('message')\nsys.stdout.close()",
    "import atexit\natexit.register(print, 'at exit')",
    "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print('thread'))).start()",
    "f = open('out.txt', 'w')\nf.write('unclosed')\ndef keeps_globals_alive(): pass",
    "def f():\n    open('out.txt', 'w').write('unclosed')\nf()",
    "class A:\n    def __del__(self): print('deleted')\na = A()",
    "def f(): raise ValueError('deep')\ndef g(): f()\ng()",
    "def depth(n):\n    try: return depth(n + 1)\n    except RecursionError: return n\nprint(depth(0))",
    "import sys\nsys.exit('message')",
    "exit(7)",
    "import os\nprint('lost', end='')\nos._exit(0)",
    "import os\nos.abort()",
    "raise KeyboardInterrupt",
    "import random, json\nprint(random.own, json.dumps(1))",
    "import re, dataclasses, random\nprint(random.random(), {'a', 'b', 'c'}, hash('x'))",
    "import sys\nprint(__name__, sys.argv, sys.flags, sys.stdin.read(), sys.stdout.encoding, sys.stdout.line_buffering)",
    "print(sorted(globals()), __spec__, type(__loader__).__name__, __import__('__main__').__dict__ is globals())",
    "import os\nprint(sorted(os.environ), sorted(os.listdir()), os.get_blocking(1))\nos.set_blocking(1, False)",
    "import pickle\nclass P: pass\nprint(type(pickle.loads(pickle.dumps(P()))).__name__)",
    "print(open('/dev/stdin').read(), file=open('/dev/stdout', 'w'))",
    "print(",
];

fn both_ways(desk: &Desk, arguments: &str) -> Ran {
    let [warm, fresh] = ["", "--no-warm"].map(|mode| {
        desk.run(&format!(
            "grade {arguments} --no-cache -j1 --show-hidden --format json {mode}"
        ))
    });
    assert_eq!(warm.stdout, fresh.stdout);
    warm
}

fn class_both_ways(desk: &Desk) -> Ran {
    let [warm, fresh] = ["", "--no-warm"].map(|mode| {
        desk.run(&format!(
            "class class --out out --no-cache -j1 --format json {mode}"
        ))
    });
    assert_eq!(warm.stdout, fresh.stdout);
    warm
}

/// Nothing passes, so that the report holds all that each run printed and wrote, and how it ended.
fn two_failing_cases() -> Desk {
    let case = |id: &str| {
        format!(
            "[[criterion.case]]\nid = '{id}'\nstdin = '{id}'\nargs = ['{id}']\nstdout = '?'\nexpected_files.'out.txt' = '?'\n"
        )
    };
    Desk::with(&[case("first"), case("second")].concat())
}

#[test]
fn probes_behave_alike() {
    let desk = two_failing_cases();
    for (at, probe) in PROBES.iter().enumerate() {
        desk.write(&format!("{at}/ex.py"), probe);
        if probe.contains("random.own") {
            desk.write(&format!("{at}/random.py"), "own = 'my own'");
        }
        let ran = both_ways(&desk, &at.to_string()).exits(1);
        for telling in ["at exit", "unclosed", "deleted", "message"]
            .into_iter()
            .filter(|text| probe.contains(text))
        {
            assert!(ran.stdout.contains(telling), "{probe}\n{}", ran.stdout);
        }
        assert_eq!(ran.stdout.contains("my own"), probe.contains("random.own"));
    }
}

#[test]
fn warm_runs_really_are_forked() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"True\\n\"");
    desk.grade("import gc\nprint(gc.get_freeze_count() > 1000)")
        .gives("pass");
    desk.run("grade ex.py --no-warm --format json")
        .gives("wrong");
}

#[test]
fn unclosed_files_keep_their_data_under_the_adapter_too() {
    let desk = Desk::with_top(
        "call_main = true",
        "[[criterion.case]]\nid = 'a'\nstdout = ''\nexpected_files.'o' = 'x'\n[[criterion.case]]\nid = 'b'\ncalls = 'main();'\nexpected_files.'o' = 'x'",
    );
    desk.write(
        "ex.py",
        "def main():\n    global f\n    f = open('o', 'w')\n    f.write('x')",
    );
    both_ways(&desk, "ex.py").gives("pass pass");
}

#[test]
fn every_python_sample_behaves_alike() {
    let desk = Desk::new();
    desk.run("init . --examples").exits(0);
    // Both modes get the same draws, so a few matches tell as much as all of them.
    desk.edit("cases/war/exercise.toml", "runs = 160", "runs = 12");
    desk.edit("cases/krunfo/exercise.toml", "runs = 32", "runs = 4");
    desk.run("bless -e war -e krunfo").exits(0);
    for exercise in fs::read_dir(format!("{PROJECT}/cases")).unwrap().flatten() {
        for sample in fs::read_dir(exercise.path().join("samples"))
            .unwrap()
            .flatten()
        {
            let name = format!("{}.py", exercise.file_name().display());
            if let Ok(source) = fs::read(sample.path().join(&name)) {
                desk.write(
                    &format!(
                        "{}/{}/{name}",
                        exercise.file_name().display(),
                        sample.file_name().display()
                    ),
                    source,
                );
            }
        }
        let class = exercise.file_name().display().to_string();
        let [warm, fresh] = ["", "--no-warm"].map(|mode| {
            desk.run(&format!(
                "class {class} --out out --show-hidden --format json {mode}"
            ))
            .exits(0)
            .stdout
        });
        assert_eq!(warm, fresh);
    }
}
