//! The teacher's decisions in `marks.toml`, and what follows from them.

use crate::support::*;
use serde_json::{Value, json};

const STYLE: &str = "[[criterion]]\nid = 'style'\npoints = 1\nmanual = true\n";
const HEADINGS: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n";

/// Ana is right and Bia is wrong, in a download from Moodle.
fn moodle(more_criteria: &str) -> Desk {
    let desk = Desk::product();
    let rubric = desk.read("cases/ex/exercise.toml") + more_criteria;
    desk.write("cases/ex/exercise.toml", rubric)
        .write("class/Ana_1_assignsubmission_file/ex.py", PRODUCT)
        .write("class/Bia_2_assignsubmission_file/ex.py", NOT_THE_PRODUCT);
    desk
}

fn with_marks(desk: &Desk, marks: &str, options: &str) -> Ran {
    desk.write("out/marks.toml", marks)
        .run(&format!("class class --out out --format json {options}"))
}

fn student(ran: &Ran, index: usize) -> Value {
    ran.json()["submissions"][index].clone()
}

#[test]
fn a_manual_criterion_is_left_out_by_grade_and_awaited_in_a_class() {
    let desk = moodle(STYLE);
    let own = desk.grade(PRODUCT).exits(0);
    assert_eq!(
        (own.score(), &student(&own, 0)["max"]),
        (Some(1.0), &json!(1.0))
    );
    for format in ["gradescope", "classroom50"] {
        let tests = &desk.run(&format!("grade ex.py --format {format}")).json()["tests"];
        assert_eq!(items(tests).len(), 1);
    }
    desk.run("grade ex.py --format github")
        .never_says("::error");
    let ran = with_marks(&desk, "[[student]]\nwho = 2\nmarks.'ex/style' = 0.5", "").exits(0);
    assert_eq!(ran.scores(), ["Ana=null", "Bia=0.5"]);
    assert!(
        desk.read("out/grades.csv")
            .contains("Ana,1,1.0,,,2.0,to mark: ex/style,")
    );
}

#[test]
fn a_manual_criterion_takes_no_cases_and_stays_in_the_public_pack() {
    let desk = moodle(&format!("{STYLE}[[criterion.case]]\nid = 'a'\nstdout = ''"));
    desk.run("list")
        .exits(2)
        .says("a manual criterion has no use for `case`");
    let desk = moodle(STYLE);
    desk.run("package --for github --out package")
        .exits(0)
        .never_says("ex/style");
    desk.run("show ex").says("The teacher marks it");
}

#[test]
fn every_output_follows_the_marks_and_removing_them_restores_the_results() {
    let desk = moodle("");
    desk.write(
        "sheet.csv",
        format!("{HEADINGS}Participant 2,Bia,,,10.00,\n"),
    );
    let automatic = with_marks(&desk, "", "--worksheet sheet.csv").stdout;
    let marks = "[[student]]\nwho = 'Bia'\nmarks.'ex/all' = 0.75\ncomment = '<Close>'\n\
        lines.'ex.py:1' = 'Multiply.'";
    let ran = with_marks(&desk, marks, "").says("grade changed: Bia (2), from 0.0 to 0.75");
    let bia = student(&ran, 1);
    assert_eq!([&bia["score"], &bia["automatic"]], [0.75, 0.0]);
    assert_eq!(bia["exercises"][0]["criteria"][0]["automatic"], 0.0);
    assert!(student(&ran, 0).get("automatic").is_none());
    for (file, text) in [
        ("grades.csv", "Bia,2,0.75,0.75,1.0,graded,0.0,0.0,<Close>"),
        (
            "sheet.csv",
            ",7.50,10.00,\"0.75 of 1.0 | ex/all: 0.75 of 1.0 | &lt;Close&gt; | ex.py:1: Multiply.",
        ),
        (
            "feedback/Bia_2.txt",
            "ex.py:1 │ print(int(input()) + int(input()))\n    Multiply.\n  <Close>",
        ),
        ("feedback/Bia_2.html", "&lt;Close&gt;"),
        ("index.html", "Multiply."),
    ] {
        assert!(desk.read(&format!("out/{file}")).contains(text), "{file}");
    }
    desk.write("out/marks.toml", "");
    assert_eq!(
        desk.run("report out/report.json --out out --format json")
            .stdout,
        automatic
    );
}

#[test]
fn a_wrong_mark_is_an_error_at_its_line() {
    let desk = moodle("");
    for (line, message) in [
        ("marks.'ex/al' = 1", "did you mean `ex/all`?"),
        ("marks.'ex/all' = 1.5", "1.5 is above the 1.0 of `ex/all`"),
        ("marks.'ex/all' = -1", "not a number of points"),
        ("late_cap_percent = 5", "move it above the first"),
        ("coment = ''", "did you mean `comment`?"),
        (
            "handed_in = 2026-03-12T08:00:00",
            "needs the class's deadline",
        ),
        ("due = '12/03/2026'", "expected a date and a time"),
        ("lines.'ex.py' = ''", "not a file and a line"),
        ("files.other = 'a.py'", "no exercise of this class"),
    ] {
        with_marks(&desk, &format!("[[student]]\nwho = 'Ana'\n{line}"), "")
            .exits(2)
            .says("out/marks.toml:3:")
            .says(message);
    }
    with_marks(&desk, "[[student]]\nwho = 'Anna'", "")
        .exits(2)
        .says("did you mean `Ana`?");
    with_marks(&desk, "student = [{ who = 1 }, { who = 'Ana' }]", "")
        .exits(2)
        .says("already");
    with_marks(&desk, "format = 2", "")
        .exits(2)
        .says("unknown format 2");
    desk.write("class/Ana_3_assignsubmission_file/ex.py", "");
    with_marks(&desk, "[[student]]\nwho = 'Ana'", "")
        .exits(2)
        .says("one of 1, 3");
    assert!(!desk.path("out/report.json").exists());
}

#[test]
fn lateness_goes_by_days_begun_with_a_grace_a_cap_and_extensions() {
    let desk = moodle("");
    let rule = "due = 2026-03-10T23:59:00\nlate_percent_per_day = 10\n\
        late_grace_minutes = 15\nlate_cap_percent = 50\n[[student]]\nwho = 'Ana'\n";
    for (status, entry, score) in [
        ("Submitted", "", 1.0),
        ("Submitted - 15 mins late", "", 1.0),
        ("Submitted - 15 mins 1 sec late", "", 0.9),
        ("Enviado - 1 dia 2 horas atrasado", "", 0.8),
        ("Submitted - 30 days late", "", 0.5),
        (
            "Submitted - 1 day 2 hours late",
            "due = 2026-03-11T23:59:00",
            0.9,
        ),
        ("Submitted - 1 day 2 hours late", "late_percent = 0", 1.0),
        ("Submitted", "handed_in = 2026-03-12T08:00:00", 0.8),
        ("Abgegeben - 2 Tage später", "late_percent = 25", 0.75),
    ] {
        desk.write(
            "sheet.csv",
            format!("{HEADINGS}Participant 1,Ana,{status},,10.00,\n"),
        );
        let ran = with_marks(&desk, &format!("{rule}{entry}"), "--worksheet sheet.csv");
        assert_eq!(
            ran.never_says("warning").score(),
            Some(score),
            "{status} {entry}"
        );
    }
    // The worksheet of the last run still counts.
    let ran = with_marks(&desk, rule, "").says("Ana (1): No lateness can be read");
    assert_eq!(ran.score(), Some(1.0));
    desk.run("class class --out fresh --marks out/marks.toml")
        .says("nothing says who was late");
}

#[test]
fn canvas_flag_costs_only_where_any_delay_costs_the_same() {
    let desk = Desk::product();
    desk.write("class/ana_LATE_1_10_ex.py", PRODUCT)
        .write("class/bia_2_11_ex.py", PRODUCT);
    let ran = with_marks(&desk, "late_percent_per_day = 20", "").says("not by how much");
    assert_eq!(ran.scores(), ["ana=1.0", "bia=1.0"]);
    let ran = with_marks(
        &desk,
        "late_percent_per_day = 20\nlate_cap_percent = 20",
        "",
    );
    assert_eq!(ran.scores(), ["ana=0.8", "bia=1.0"]);
}

#[test]
fn a_mark_on_code_that_has_changed_is_kept_and_flagged_until_it_is_seen() {
    let desk = moodle("");
    let marks = "[[student]]\nwho = 2\nmarks.'ex/all' = 0.5\n";
    with_marks(&desk, marks, "").never_says("warning");
    let file = "class/Bia_2_assignsubmission_file/ex.py";
    desk.write(file, NOT_THE_PRODUCT.replace('\n', "\r\n"));
    with_marks(&desk, marks, "").never_says("warning");
    desk.write(file, PRODUCT);
    with_marks(&desk, marks, "")
        .says("Bia (2): The code of ex has changed")
        .says("the cases of ex/all now give 1.0, and your 0.5 still overrides that");
    let ran = with_marks(&desk, marks, "").says("has changed");
    assert_eq!(ran.scores()[1], "Bia=0.5");
    assert!(!desk.read("out/feedback/Bia_2.html").contains("has changed"));
    let digest = &student(&ran, 1)["exercises"][0]["digest"];
    with_marks(&desk, &format!("{marks}seen.ex = {digest}"), "").never_says("warning");
}

#[test]
fn the_teacher_chooses_between_two_candidates() {
    let desk = Desk::product();
    desk.write("class/bia/ex.py", PRODUCT);
    desk.write("class/ana/ex a.py", PRODUCT)
        .write("class/ana/ex b.py", NOT_THE_PRODUCT);
    with_marks(&desk, "", "").exits(3);
    for (file, score) in [("ex a.py", 1.0), ("ex b.py", 0.0)] {
        let marks = format!("[[student]]\nwho = 'ana'\nfiles.ex = '{file}'");
        assert_eq!(with_marks(&desk, &marks, "").exits(0).score(), Some(score));
    }
    with_marks(&desk, "[[student]]\nwho = 'ana'\nfiles.ex = 'c.py'", "")
        .exits(3)
        .says("c.py was chosen");
    let by_hand = with_marks(&desk, "[[student]]\nwho = 'ana'\nmarks.'ex/all' = 1", "").exits(0);
    assert_eq!(student(&by_hand, 0).get("automatic"), Some(&Value::Null));
}

#[test]
fn a_mark_on_a_gate_opens_or_closes_it() {
    let gate = "[[criterion]]\nid = 'gate'\npoints = 0\ngate = true\n\
        [[criterion.case]]\nid = 'loop'\nrequire = ['loop']\n";
    let desk = moodle(&format!("{gate}{STYLE}"));
    for (marks, score) in [
        ("'ex/style' = 1", 0.0),
        ("'ex/style' = 1, 'ex/all' = 0.5", 0.5),
        ("'ex/style' = 1, 'ex/gate' = 0", 2.0),
    ] {
        let ran = with_marks(
            &desk,
            &format!("[[student]]\nwho = 1\nmarks = {{ {marks} }}"),
            "",
        );
        assert_eq!(ran.score(), Some(score), "{marks}");
    }
    assert!(
        !desk
            .read("out/feedback/Ana_1.txt")
            .contains("does not count")
    );
}

#[test]
fn shards_merge_with_their_marks() {
    let desk = moodle(STYLE);
    desk.write(
        "mine.toml",
        "[[student]]\nwho = 1\nmarks.'ex/style' = 1\n[[student]]\nwho = 2\ncomment = 'Hm.'",
    );
    desk.run("class class --out whole --marks mine.toml")
        .exits(0);
    desk.run("class class --out 1 --shard 1/2 --marks mine.toml")
        .exits(0);
    desk.run("class class --out 2 --shard 2/2").exits(0);
    desk.run("report 1/report.json 2/report.json --out merged --marks mine.toml")
        .exits(0);
    assert_eq!(desk.tree("merged"), desk.tree("whole"));
    desk.run("class class --out whole")
        .says("mine.toml were not applied");
    desk.run("class class --out whole --marks absent.toml")
        .exits(2);
}

#[test]
fn nothing_in_a_worksheet_is_replaced_or_left_stale_silently() {
    let desk = moodle("");
    let rows = "Participant 1,Ana,,10.0,10.00,\nParticipant 2,Bia,,8.50,10.00,Agreed\n";
    desk.write("sheet.csv", format!("{HEADINGS}{rows}"));
    desk.run("class class --out out --worksheet sheet.csv")
        .says("Bia (2) already had the grade 8.50, now 0.00")
        .says("Bia (2) already had a comment, now replaced: Agreed")
        .never_says("Ana (1) already");
    desk.edit("out/sheet.csv", ",0.00,", ",3.33,");
    desk.run("class class --out out")
        .says("kept as out/old-sheet.csv");
    assert!(desk.read("out/old-sheet.csv").contains("3.33"));
    desk.write("new.csv", desk.read("sheet.csv"));
    desk.run("class class --out out --worksheet new.csv")
        .says("removed out/sheet.csv")
        .says("out/old-sheet.csv was not filled in by this run");
}

#[test]
fn moodles_zip_has_the_feedback_of_those_who_are_marked() {
    let desk = moodle(STYLE);
    desk.write("class/Rui_da_Luz_3_assignsubmission_file/ex.py", PRODUCT);
    with_marks(&desk, "[[student]]\nwho = 3\nmarks.'ex/style' = 1", "").exits(0);
    let zip = std::fs::File::open(desk.path("out/moodle-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    assert_eq!(zip.len(), 2);
    let text = zip
        .by_name("Rui da Luz_3_assignsubmission_file_feedback.txt")
        .unwrap();
    assert_eq!(
        std::io::read_to_string(text).unwrap(),
        desk.read("out/feedback/Rui_da_Luz_3.txt")
    );
}

#[test]
fn portuguese_has_decimal_commas_wherever_people_read() {
    let desk = moodle("");
    desk.run("class class --out out --lang pt")
        .says("Média 0,50, mediana 0,50, de 1,0")
        .says("  1,0 ■");
    desk.run("list --lang pt").says("1,0 pts");
    desk.write("ex.py", PRODUCT)
        .run("grade ex.py --lang pt")
        .says("✓ 1,0/1,0");
    desk.run("grade ex.py --lang pt --format vpl")
        .says("Grade :=>> 1.0");
}
