//! The least that a grader can do: build, start the program on each case, and compare. Two threads.
//!
//! Usage: bare CASES PYTHON SUBMISSION...   Prints how many runs passed.

use std::{
    fs,
    path::PathBuf,
    process::Command,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// How many of `0..count` the test holds for.
fn on_two_threads(count: usize, test: impl Fn(usize) -> bool + Sync) -> usize {
    let next = AtomicUsize::new(0);
    let work = || {
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&at| at < count)
            .filter(|&at| test(at))
            .count()
    };
    std::thread::scope(|scope| {
        [scope.spawn(work), scope.spawn(work)]
            .map(|thread| thread.join().unwrap())
            .iter()
            .sum()
    })
}

fn main() {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [cases, python, submissions @ ..] = &args[..] else {
        panic!("usage: bare CASES PYTHON SUBMISSION...")
    };
    let has = |path: &PathBuf, ending: &str| path.extension().is_some_and(|own| own == ending);
    let inputs: Vec<PathBuf> = fs::read_dir(cases)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| has(path, "in"))
        .collect();
    let expected: Vec<Vec<u8>> = inputs
        .iter()
        .map(|input| fs::read(input.with_extension("out")).unwrap())
        .collect();
    let built = |source: &PathBuf| source.with_extension("bin");
    on_two_threads(submissions.len(), |at| {
        let (source, flags) = (&submissions[at], ["-O1", "-pipe", "-lm", "-pthread", "-o"]);
        has(source, "c")
            && Command::new("cc")
                .arg(source)
                .args(flags)
                .arg(built(source))
                .status()
                .unwrap()
                .success()
    });
    let passed = on_two_threads(submissions.len() * inputs.len(), |at| {
        let (source, case) = (&submissions[at / inputs.len()], at % inputs.len());
        let mut command = Command::new(if has(source, "c") {
            built(source)
        } else {
            python.clone()
        });
        command
            .arg(source)
            .stdin(fs::File::open(&inputs[case]).unwrap())
            .output()
            .unwrap()
            .stdout
            == expected[case]
    });
    submissions
        .iter()
        .for_each(|source| drop(fs::remove_file(built(source))));
    println!("{passed}");
}
