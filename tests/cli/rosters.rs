//! No student vanishes, merges with another, or gets another's grade.

use crate::support::*;

fn class(desk: &Desk, path: &str) -> Ran {
    desk.run(&format!("class {path} --out out --format json"))
}

/// Checks that the worksheet, with `{}` for each grade, comes back with these grades.
fn fills(desk: &Desk, download: &str, sheet: &str, grades: &[&str]) -> Ran {
    desk.write("sheet.csv", sheet.replace("{}", ""));
    let ran = desk.run(&format!("class {download} --out out --worksheet sheet.csv"));
    let filled = grades.iter().fold(sheet.to_string(), |text, grade| {
        text.replacen("{}", grade, 1)
    });
    assert_eq!(desk.read("out/sheet.csv"), filled, "{}", ran.stderr);
    ran
}

#[test]
fn every_member_of_a_moodle_team_gets_its_grade() {
    let desk = Desk::product();
    desk.write("teams/Team 1_31_assignsubmission_file/ex.py", PRODUCT)
        .write(
            "teams/Team 10_32_assignsubmission_file/ex.py",
            NOT_THE_PRODUCT,
        )
        .write("teams/Default group_assignsubmission_file/ex.py", PRODUCT)
        .zip("teams");
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade\n\
        Participant 31,Eva Paz,Team 10,{},5.00\n\
        Participant 32,Rui Luz,Team 1,{},5.00\n\
        Participant 33,Ana Sá,Team 1,{},5.00\n\
        Participant 34,Lia Gil,Default group,{},5.00\n\
        Participant 35,Ivo Rei,Team 2,{},5.00\n";
    fills(
        &desk,
        "teams.zip",
        sheet,
        &["0.00", "5.00", "5.00", "5.00", ""],
    )
    .exits(0)
    .says("Ivo Rei");
}

#[test]
fn resubmitted_projects_from_canvas_are_whole() {
    let desk = Desk::product();
    let python = "from times import times\nprint(times(int(input()), int(input())))";
    let c =
        "#include <stdio.h>\n#include \"times.h\"\nint main() { printf(\"%d\\n\", times(6, 7)); }";
    let files = [
        ("pazeva_41_9001_ex-2.py", python),
        ("pazeva_41_9002_times-1.py", "def times(a, b): return a * b"),
        ("luzrui_LATE_42_9003_ex-1.c", c),
        ("luzrui_LATE_42_9004_times-1.h", "int times(int, int);"),
        (
            "luzrui_LATE_42_9005_times-3.c",
            "int times(int a, int b) { return a * b; }",
        ),
        ("sa_limaana_43_9006_ex.py", python),
        (
            "sa_limaana_43_9007_times.py",
            "def times(a, b): return a + b",
        ),
        (
            "sa_limaana_43_9008_times-1.py",
            "def times(a, b): return a * b",
        ),
        (
            "gillia_44_9009_ex-1.py",
            "print(open('table-1.txt').read() + open('end.txt').read())",
        ),
        ("gillia_44_9010_table-1.txt", "4"),
        ("gillia_44_9011_end-1.txt", "2"),
    ];
    for (name, text) in files {
        desk.write(&format!("canvas/{name}"), text);
    }
    desk.zip("canvas");
    let sheet = "Student,ID,Section,Ex (5)\nPoints Possible,,,20\n\
        \"Paz, Eva\",41,A,{}\n\"Luz, Rui\",42,A,{}\n\"Sá Lima, Ana\",43,A,{}\n\"Gil, Lia\",44,A,{}\n";
    fills(
        &desk,
        "canvas.zip",
        sheet,
        &["20.00", "20.00", "0.00", "20.00"],
    )
    .exits(0);
}

#[test]
fn anonymous_students_stay_apart() {
    let desk = Desk::product();
    desk.write("class/anon_Zk3pQ_501_ex.py", PRODUCT)
        .write("class/anon_b77Hx_502_ex.py", NOT_THE_PRODUCT);
    let mut scores = class(&desk, "class").scores();
    scores.sort();
    assert_eq!(scores, ["anon=0.0", "anon=1.0"]);
}

#[test]
fn an_id_with_another_name_gets_no_grade() {
    let desk = Desk::product();
    desk.write("class/Eva Paz_5_assignsubmission_file/ex.py", PRODUCT)
        .write("class/Rui Luz_6_assignsubmission_file/ex.py", PRODUCT);
    let sheet = "Identifier,Full name,Grade,Maximum Grade\n\
        Participant 5,Ivo Rei,{},1.00\nParticipant 6,Rui Luz,{},1.00\n";
    fills(&desk, "class", sheet, &["", "1.00"])
        .says("two names")
        .says("Eva Paz")
        .says("Ivo Rei");
}

#[test]
fn a_worksheet_on_a_scale_is_refused_in_any_language() {
    let desk = Desk::product();
    desk.write("class/Eva Paz_5_assignsubmission_file/ex.py", PRODUCT);
    let sheet =
        "Identyfikator,Nazwisko,Indeks,Rok,Ocena,Stopnie\nUczestnik 5,Eva Paz,1,2,,\"nie\ntak\"\n";
    desk.write("sheet.csv", sheet);
    desk.run("class class --out out --worksheet sheet.csv")
        .exits(2)
        .says("on a scale");
    assert!(!desk.path("out/sheet.csv").exists());
}

#[test]
fn online_text_is_graded_as_it_was_typed_or_not_at_all() {
    let desk = Desk::product();
    let program =
        "<p>a = int(input())</p><p>if a &gt; 0:<br>&nbsp; &nbsp; print(a * int(input()))</p>";
    desk.write(
        "class/Eva_1_assignsubmission_onlinetext/onlinetext.html",
        program,
    )
    .write(
        "class/Ivo_2_assignsubmission_onlinetext/onlinetext.html",
        "<p>It is on my drive.</p>",
    )
    .write(
        "class/Rui_3_assignsubmission_onlinetext/onlinetext.html",
        "<p>Sorry, late!</p>",
    )
    .write("class/Rui_3_assignsubmission_file/ex.py", PRODUCT);
    assert_eq!(
        class(&desk, "class").exits(3).scores(),
        ["Eva=1.0", "Ivo=null", "Rui=1.0"]
    );
}

#[test]
fn wrapping_folders_are_looked_through_but_a_lone_students_is_not() {
    let desk = Desk::product();
    desk.write("class/2026/lab/eva/ex.py", PRODUCT)
        .write("class/2026/lab/rui.py", NOT_THE_PRODUCT);
    assert_eq!(
        class(&desk, "class").says("inside: 2026, lab").scores(),
        ["eva=1.0", "rui=0.0"]
    );
    desk.write("lone/eva/ex.py", PRODUCT)
        .write("lone/eva/notes.py", "");
    assert_eq!(class(&desk, "lone").scores(), ["eva=1.0"]);
}

#[test]
fn plain_names_are_one_student_each() {
    let desk = Desk::product();
    desk.write("class/eva_3_14_ex.py", PRODUCT)
        .write("class/eva.py", NOT_THE_PRODUCT)
        .write("class/eva/ex.py", PRODUCT)
        .write("class/grades.csv", "");
    let ran = class(&desk, "class").says("not taken for submissions: grades.csv");
    assert_eq!(ran.scores(), ["eva=1.0", "eva.py=0.0", "eva_3_14_ex=1.0"]);
}
