//! CodeRunner's questions, from Moodle XML.

use crate::support::{Desk, has_program};

pub fn question(name: &str, kind: &str, fields: &str, tests: &[(&str, &str, &str)]) -> String {
    let mut xml = format!(
        "<question type='coderunner'><name><text>{name}</text></name><coderunnertype>{kind}</coderunnertype>{fields}<testcases>"
    );
    for (mark, code, expected) in tests {
        xml += &format!(
            "<testcase mark='{mark}'><testcode><text><![CDATA[{code}]]></text></testcode><stdin><text>5</text></stdin><expected><text>{expected}</text></expected></testcase>"
        );
    }
    xml + "<file name='rate.txt' encoding='base64'>Mw==</file></testcases></question>"
}

fn quiz(questions: &[String]) -> Desk {
    let desk = Desk::new();
    desk.write(
        "old/bank.xml",
        format!("<?xml version='1.0'?>\n<quiz>{}</quiz>", questions.concat()),
    );
    desk
}

#[test]
fn coderunner_keeps_marks_files_and_graders() {
    let tests = [
        ("3", "print(triple(2))", "6"),
        ("1", "print(triple(0), ' ')", "0"),
    ];
    let answer = "<answer>def triple(n): return n * int(open('rate.txt').read())</answer>";
    let desk = quiz(&[
        question(
            "Triple",
            "python3",
            &format!("{answer}<allornothing>0</allornothing><defaultgrade>2</defaultgrade>"),
            &tests,
        ),
        question("Triple", "python3", answer, &tests),
        question(
            "Echo",
            "python3_w_input",
            "<grader>NearEqualityGrader</grader>",
            &[("1", "", "N? 5\nok  5")],
        ),
    ]);
    desk.import().exits(0);
    desk.run("check --pack new -e triple").exits(0);
    assert_eq!(desk.score_of("triple", "def triple(n): return n + 4"), 1.5);
    assert_eq!(
        desk.score_of("triple-2", "def triple(n): return n + 4"),
        0.0
    );
    assert_eq!(desk.score_of("echo", "print('\\nOK', input('n? '))"), 1.0);
}

#[test]
fn a_coderunner_test_is_the_end_of_the_students_own_script() {
    let desk = quiz(&[question(
        "add",
        "python3",
        "",
        &[("1", "total = 10; add(); print(total)", "hi\n15")],
    )]);
    desk.import().exits(0);
    let answer =
        "print('hi')\nstep = int(input())\ndef add():\n    global total\n    total += step\n";
    assert_eq!(desk.score_of("add", answer), 1.0);
    assert_eq!(desk.score_of("add", &format!("{answer}1 / 0")), 0.0);
}

#[test]
fn a_data_file_goes_only_to_the_tests_that_name_it() {
    let tests = [
        ("1", "print(1)", "1"),
        ("1", "print(open('rate.txt').read())", "3"),
    ];
    let desk = quiz(&[question("rate", "python3", "", &tests)]);
    desk.import().exits(0);
    assert_eq!(desk.score_of("rate", "pass"), 1.0);
    desk.grade_imported("rate", "a.py", "open('rate.txt')")
        .gives("crash pass");
}

#[test]
fn a_coderunner_function_needs_no_includes_and_no_class() {
    let tests = [("1", "printf(\"%d\\n\", size(\"abc\"))", "3")];
    let desk = quiz(&[
        question("c", "c_function", "", &tests),
        question(
            "cpp",
            "cpp_function",
            "",
            &[("1", "cout << count(\"abc\")", "3")],
        ),
        question(
            "java",
            "java_method",
            "",
            &[("1", "System.out.println(size(\"abc\"))", "3")],
        ),
    ]);
    desk.import().exits(0);
    desk.grade_imported(
        "c",
        "a.c",
        "int size(char *s) { bool some = *s; return some * strlen(s); }",
    )
    .gives("pass");
    if has_program("c++") {
        desk.grade_imported("cpp", "a.cpp", "int count(string s) { return s.size(); }")
            .gives("pass");
    }
    if has_program("javac") {
        desk.grade_imported(
            "java",
            "a.java",
            "int size(String s) { return s.length(); }",
        )
        .gives("pass");
        desk.grade_imported("java", "a.java", "static int size(String s) { return 0; }")
            .gives("wrong");
    }
}
