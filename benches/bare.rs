//! The least that a grader can do: build, start the program on each case, and compare. Two threads.
//!
//! Usage: bare CASES BUILD RUN SUBMISSION...   Prints how many runs passed.
//!
//! BUILD and RUN are commands, with a line for each word, in which `{}` is the submission's folder.
//! BUILD may be empty.

use std::{
    env,
    fs::{self, File},
    iter,
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

struct Case {
    input: PathBuf,
    expected: Vec<u8>,
}

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let [cases, build, run, submissions @ ..] = &args[..] else {
        panic!("usage: bare CASES BUILD RUN SUBMISSION...")
    };
    let cases = cases_in(Path::new(cases));
    if !build.is_empty() {
        count_on_two_threads(submissions.len(), |at| {
            command(build, &submissions[at]).status().unwrap().success()
        });
    }
    let passed = count_on_two_threads(submissions.len() * cases.len(), |at| {
        let program = command(run, &submissions[at / cases.len()]);
        passes(program, &cases[at % cases.len()])
    });
    println!("{passed}");
}

fn cases_in(folder: &Path) -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let input = entry.unwrap().path();
        if input.extension().is_some_and(|ending| ending == "in") {
            let expected = fs::read(input.with_extension("out")).unwrap();
            cases.push(Case { input, expected });
        }
    }
    cases
}

fn command(template: &str, folder: &str) -> Command {
    let mut words = template.lines().map(|word| word.replace("{}", folder));
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

fn passes(mut program: Command, case: &Case) -> bool {
    program.stdin(File::open(&case.input).unwrap());
    program.output().unwrap().stdout == case.expected
}

/// Counts the numbers of `0..count` that the test holds for.
fn count_on_two_threads(count: usize, test: impl Fn(usize) -> bool + Sync) -> usize {
    let next = AtomicUsize::new(0);
    let passed = AtomicUsize::new(0);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let numbers = iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for at in numbers.take_while(|&at| at < count) {
                    passed.fetch_add(usize::from(test(at)), Relaxed);
                }
            });
        }
    });
    passed.into_inner()
}
