//! How a class's mistakes are grouped and named.

use crate::support::*;

fn summary(desk: &Desk, programs: &[String]) -> Ran {
    for (number, program) in programs.iter().enumerate() {
        desk.write(&format!("class/s{number}/ex.py"), program);
    }
    Ran::of(desk.command("class class --out out").env("COLUMNS", "200"))
}

fn doubling() -> Desk {
    let case = |n: u8, hidden: bool| {
        let doubled = 2 * n;
        format!(
            "[[criterion.case]]\nid = 't{n}'\nhidden = {hidden}\nstdin = '{n}'\nstdout = \"{doubled}\\n\"\n"
        )
    };
    Desk::with(&[case(1, false), case(2, true)].concat())
}

#[test]
fn different_prompts_are_one_mistake_and_cast_no_doubt_on_a_case() {
    let prompts = (0..20).map(|n| format!("print(2 * int(input('Number {}: ')))", n % 12));
    summary(&doubling(), &Vec::from_iter(prompts))
        .says("20× ex · all · 0.0 of 1.0\n       The program prints a prompt")
        .never_says("may be wrong");
}

#[test]
fn a_hidden_case_is_doubted_when_the_class_agrees_on_its_answer() {
    let programs = (0..3).map(|n| format!("print(int(input()) + 1) # {n}"));
    let desk = doubling();
    summary(&desk, &Vec::from_iter(programs)).says("may be wrong: all/t2");
    assert!(!desk.read("out/report.json").contains("signature"));
    desk.write("ex.py", "print(0)")
        .run("grade ex.py --format json")
        .never_says("likeness");
}

#[test]
fn those_who_fail_the_same_cases_are_one_group_named_by_the_call() {
    let desk = Desk::sessions(&[">>> first([1])\n1\n", ">>> first([])\n0\n"]);
    let slips = ["a[0]", "a[0] if a else None", "a[0] if a else -1", "max(a)"];
    summary(
        &desk,
        &slips.map(|slip| format!("def first(a): return {slip}")),
    )
    .says("4× ex · all · 0.5 of 1.0\n       Fails on `first([])`.");
}

#[test]
fn syntax_errors_go_by_their_message_and_a_missing_file_is_no_mistake() {
    let desk = doubling();
    desk.write("class/x/photo.jpg", "x")
        .write("class/y/photo.jpg", "x");
    let programs = ["if 1\n pass", "\nwhile 2\n pass", "print((1)", " x = 1"];
    let ran = summary(&desk, &programs.map(String::from))
        .says("2× ex")
        .says("`SyntaxError: ");
    assert_eq!(ran.stdout.matches("× ex").count(), 1, "{}", ran.stdout);
}

#[test]
fn a_cut_list_says_so() {
    let desk = doubling();
    summary(
        &desk,
        &Vec::from_iter((0..104).map(|n| format!("print({})", 100 + n / 2))),
    )
    .says("and 47 more");
    assert!(desk.read("out/index.html").contains("and 2 more"));
}
