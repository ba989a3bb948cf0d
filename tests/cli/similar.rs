//! `gabarito similar`, and the same findings on the class's page.

use crate::support::*;
use serde_json::Value;

const DISGUISES: [&str; 6] = ["rename", "comments", "layout", "reorder", "while", "dead"];

/// Writes a seeded class in which `copy` has the work of `s0`.
fn make_class(desk: &Desk, folder: &str, ending: &str, count: usize, disguises: &[&str]) {
    let mut python = desk.program(&*PYTHON);
    python.arg(format!("{PROJECT}/benches/programs.py"));
    Ran::of(
        python
            .args([folder, ending, &count.to_string()])
            .args(disguises),
    )
    .exits(0);
}

fn pairs(desk: &Desk, arguments: &str) -> Vec<Value> {
    items(
        &desk
            .run(&format!("similar {arguments} --format json"))
            .exits(0)
            .json()["pairs"],
    )
}

fn names(pair: &Value) -> String {
    format!(
        "{} {}",
        pair["a"].as_str().unwrap(),
        pair["b"].as_str().unwrap()
    )
}

fn a_disguised_copy_ranks_first(ending: &str) {
    let desk = Desk::new();
    for disguises in DISGUISES.chunks(1).chain([&DISGUISES[..]]) {
        let folder = disguises.join("-");
        make_class(&desk, &folder, ending, 15, disguises);
        let ranked = pairs(&desk, &folder);
        assert_eq!(names(&ranked[0]), "copy s0", "{folder}: {ranked:?}");
        assert_eq!(
            [&ranked[0]["notable"], &ranked[1]["notable"]],
            [true, false],
            "{folder}: {ranked:?}"
        );
    }
}

#[test]
fn a_disguised_copy_ranks_first_in_python_and_notebooks() {
    a_disguised_copy_ranks_first("py");
    a_disguised_copy_ranks_first("ipynb");
}

#[test]
fn a_disguised_copy_ranks_first_in_c_and_cpp() {
    a_disguised_copy_ranks_first("c");
    a_disguised_copy_ranks_first("cpp");
}

#[test]
fn a_disguised_copy_ranks_first_in_java_and_rust() {
    a_disguised_copy_ranks_first("java");
    a_disguised_copy_ranks_first("rs");
}

#[test]
fn a_class_too_large_for_every_pair_has_the_same_first_pair() {
    let desk = Desk::new();
    make_class(&desk, "class", "py", 210, &DISGUISES);
    let first = &pairs(&desk, "class")[0];
    assert_eq!(names(first), "copy s0");
    let all = pairs(&desk, "class --top 0");
    assert_eq!((&all[0], all.len()), (first, 211 * 210 / 2));
}

#[test]
fn work_split_over_files_is_found_and_copies_of_it_make_a_group() {
    let desk = Desk::new();
    make_class(&desk, "class", "py", 10, &[]);
    let original = desk.read("class/s0.py");
    let (first, rest) = original.split_once("def part3").unwrap();
    desk.write("class/zoe/a.py", format!("def part3{rest}"))
        .write("class/zoe/lib/b.py", first);
    desk.run("similar class")
        .says("A group of 3: copy, s0, zoe.")
        .says("The code is identical.")
        .says("statements match");
}

#[test]
fn past_terms_are_compared_with_this_one_and_not_with_each_other() {
    let desk = Desk::new();
    make_class(&desk, "old", "py", 8, &[]);
    desk.write("new/ana.py", desk.read("old/s3.py"));
    let ranked = pairs(&desk, "new --earlier old --top 0");
    assert_eq!(
        (names(&ranked[0]), &ranked[0]["earlier"]),
        ("ana s3".into(), &"old".into())
    );
    assert!(ranked.len() == 9 && ranked.iter().all(|pair| pair["a"] == "ana"));
}

#[test]
fn untouched_starters_are_no_pair() {
    let desk = Desk::product();
    make_class(&desk, "class", "py", 8, &[]);
    assert_eq!(names(&pairs(&desk, "class")[0]), "copy s0");
    desk.write("cases/ex/support/starters/ex.py", desk.read("class/s0.py"));
    let ranked = pairs(&desk, "class --top 0");
    assert!(!ranked.is_empty() && ranked.iter().all(|pair| pair["a"] != "copy"));
}

#[test]
fn an_exercise_that_is_too_short_says_so_and_lists_nobody() {
    let desk = Desk::new();
    desk.write("class/ana.py", SUM)
        .write("class/bia.py", SUM)
        .write("class/rui.py", PRODUCT);
    desk.write("class/leo.rar", "Rar!");
    desk.run("similar class")
        .says("honest solutions look alike")
        .says("no code to compare for: leo")
        .never_says("ana");
    assert_eq!(names(&pairs(&desk, "class --top 1")[0]), "ana bia");
}

#[test]
fn the_teachers_page_has_the_evidence_and_no_student_does() {
    let desk = Desk::product();
    make_class(&desk, "class", "py", 8, &["rename"]);
    for (file, comment) in [("s0", "<b>recieve</b> it"), ("copy", "now we recieve")] {
        let file = format!("class/{file}.py");
        desk.write(
            &file,
            format!("{}# {comment}\nzorp = 41\nprint(zorp)\n", desk.read(&file)),
        );
    }
    let facts = [
        "The same wrong answers to 1 case (nobody else).",
        "The same names (nobody else): `zorp`",
        "The same words in comments or strings (nobody else): `recieve`",
    ];
    desk.run("class class --out out")
        .exits(0)
        .never_says("alike");
    let text = desk.run("similar class --report html=similar.html").stdout;
    for page in [text, desk.read("out/index.html"), desk.read("similar.html")] {
        assert!(facts.iter().all(|fact| page.contains(fact)), "{page}");
        assert!(!page.contains("<b>recieve") && !page.to_lowercase().contains("plagi"));
    }
    assert!(desk.read("out/index.html").contains("data-stretch=1"));
    let feedback = desk.read("out/feedback/s0.html") + &desk.read("out/feedback/s0.txt");
    assert!(!feedback.contains("copy") && !feedback.contains("data-stretch"));
    desk.run("class class --out 1 --shard 1/2").exits(0);
    desk.run("class class --out 2 --shard 2/2").exits(0);
    desk.run("report 1/report.json 2/report.json --out merged")
        .exits(0);
    assert_eq!(desk.read("merged/index.html"), desk.read("out/index.html"));
}
