//! What users stored with a release opens in this one. The files in `tests/released/` are never edited.

use crate::support::*;

#[test]
fn a_pack_and_a_report_of_format_1_open_whole() {
    let (desk, stored) = (Desk::new(), format!("{PROJECT}/tests/released/1"));
    desk.run(&format!("bless --check --pack {stored}/pack"))
        .exits(0);
    desk.run(&format!(
        "class {stored}/class --pack {stored}/pack --out now"
    ))
    .exits(0);
    desk.run(&format!("report {stored}/report.json --out then"))
        .exits(0);
    assert_eq!(desk.read("then/grades.csv"), desk.read("now/grades.csv"));
    assert!(desk.read("then/feedback/bia.txt").contains("Number: ‹"));
}

#[test]
fn goldens_of_references_with_helpers_and_magics_stay_current() {
    let pack = format!("{PROJECT}/tests/released/1/gathered");
    let desk = Desk::new();
    desk.run(&format!("bless --check --pack {pack}")).exits(0);
    desk.run(&format!("grade {pack}/reference --pack {pack}"))
        .exits(0);
}

#[test]
fn a_golden_that_names_only_a_class_keeps_its_meaning_and_gets_a_warning() {
    let stored = format!("{PROJECT}/tests/released/1/objects");
    let desk = Desk::new();
    Ran::of(desk.program("cp").args(["-R", &format!("{stored}/."), "."])).exits(0);
    let reference = desk.read("reference/share.py");
    // It differs only inside the objects, and its generator would never yield.
    let careless = reference
        .replace("Fraction(a, b)", "Fraction(7)")
        .replace("n += 1", "while n: pass");
    desk.write("class/ana/share.py", careless);
    for command in [
        "grade class/ana",
        "class class --out results",
        "check",
        "bless --check",
    ] {
        let ran = desk.run(command).exits(0);
        ran.says("<Fraction object>, <Point object>, <generator object>")
            .says("gabarito bless -e share");
    }
    desk.run("bless").exits(0).never_says("warning");
    desk.run("grade class/ana -e share --format json")
        .exits(1)
        .never_says("warning");
}
