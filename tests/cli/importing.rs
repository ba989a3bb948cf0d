//! `gabarito import`: each format gives its own grader's scores, and nothing goes missing in silence.

use crate::support::{Desk, Ran, has_program, notebook};
use serde_json::{Value, json};

const VPL: &str = "case=média\ninput=2\noutput=4\noutput=\"quatro\"\ngrade reduction=20%\n\
    case=b\ninput=3\noutput=/^dobro +6/i\ngrade reduction=5\n\
    case=c\ninput=0\noutput=É zero\n";
const TIO: &str = ">>>>>>>> um\n1\n========\n2\n<<<<<<<<\n";
const DOUBLE: &str = "print(2 * int(input()))\n";

impl Desk {
    fn import(&self) -> Ran {
        self.run("import old --pack new")
    }

    fn grade_imported(&self, id: &str, file: &str, source: &str) -> Ran {
        self.write(file, source)
            .run(&format!("grade {file} --pack new -e {id} --format json"))
    }

    fn score_of(&self, id: &str, python: &str) -> f64 {
        self.grade_imported(id, "answer.py", python)
            .score()
            .unwrap()
    }
}

fn question(name: &str, kind: &str, fields: &str, tests: &[(&str, &str, &str)]) -> String {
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

fn kattis(problem: &str) -> Desk {
    let desk = Desk::new();
    desk.write("old/half/problem.yaml", problem);
    for (name, input, answer) in [
        ("sample/1", "1", "0.5"),
        ("secret/a/1", "4", "2"),
        ("secret/b/1", "5", "2.5"),
    ] {
        desk.write(&format!("old/half/data/{name}.in"), input);
        desk.write(&format!("old/half/data/{name}.ans"), answer);
    }
    desk
}

#[test]
fn vpl_takes_off_each_reduction_and_ignores_the_exit_code() {
    let desk = Desk::new();
    desk.write("old/dobro.cases", VPL)
        .import()
        .exits(0)
        .says("use --points");
    let right = "n = int(input()); print('DOBRO ', 2 * n, '' if n else 'É Zero!'); exit(1)";
    assert_eq!(desk.score_of("dobro", right), 10.0);
    assert_eq!(desk.score_of("dobro", "print('quatro')"), 1.6667);
    assert_eq!(desk.score_of("dobro", "print('É zero')"), 3.0);
}

#[test]
fn a_file_imports_the_same_however_it_was_saved() {
    let crlf = VPL.replace('\n', "\r\n");
    let saved = [
        VPL.as_bytes().to_vec(),
        format!("\u{feff}{crlf}").into_bytes(),
        crlf.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{crlf}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    let rubrics = saved.map(|bytes| {
        let desk = Desk::new();
        desk.write("old/dobro.cases", bytes).import().exits(0);
        desk.read("new/cases/dobro/exercise.toml")
    });
    assert!(
        rubrics
            .iter()
            .all(|rubric| *rubric == rubrics[0] && rubric.contains("É zero"))
    );
}

#[test]
fn tko_merges_a_folders_tests_and_rounds_its_deductions_down() {
    let desk = Desk::new();
    desk.write("old/base.txt", "[[tests]]\ninput = '2'\noutput = '4'\n");
    desk.write(
        "old/dobro/tests.toml",
        "load = '../base.txt'\n[[tests]]\ninput = '1'\noutput = '2'\n",
    );
    desk.write(
        "old/dobro/README.md",
        format!(
            "# Dobro\n```\n{TIO}{}```\n",
            TIO.replace("1\n", "3\n").replace("2\n", "6\n")
        ),
    );
    desk.write("old/dobro/solver.py", DOUBLE);
    desk.write("old/dobro/.cache/drafts/py/draft.py", "n = input()\n");
    desk.import().exits(0).says("3 cases");
    desk.run("check --pack new").exits(0);
    assert_eq!(desk.read("new/reference/dobro.py"), DOUBLE);
    assert_eq!(
        desk.read("new/cases/dobro/support/starters/draft.py"),
        "n = input()\n"
    );
    assert_eq!(desk.score_of("dobro", "print(int(input()) ** 2)"), 34.0);
    assert_eq!(desk.score_of("dobro", &format!("{DOUBLE}exit(1)")), 1.0);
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
fn what_lies_beside_a_vpl_file_comes_along_or_is_listed() {
    let desk = Desk::new();
    desk.write("old/sum/.vpl", "case=a\noutput=7\n")
        .write("old/sum/numbers.txt", "7");
    desk.write("old/sum/solver.py", "print(open('numbers.txt').read())");
    desk.write("old/sum/vpl_run.sh", "")
        .write("old/sum/vpl_evaluate.sh", "echo 10");
    desk.import()
        .exits(1)
        .says("vpl_evaluate.sh: a script of your own")
        .never_says("vpl_run.sh");
    let solver = desk.read("new/reference/sum.py");
    assert_eq!(desk.score_of("sum", &solver), 10.0);
}

#[test]
fn a_modules_own_options_hold_for_its_doctests() {
    let desk = Desk::new();
    let module =
        "def up(n):\n    '''\n    >>> up(9)\n    [0, ..., 8]\n    '''\n    return list(range(n))\n";
    desk.write(
        "old/up.py",
        format!("{module}import doctest\ndoctest.testmod(optionflags=doctest.ELLIPSIS)\n"),
    );
    desk.import().exits(0).says("taken for a solution");
    assert_eq!(desk.score_of("up", module), 1.0);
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

#[test]
fn a_kattis_problem_is_all_or_nothing_and_its_solutions_prove_it() {
    let desk = kattis("name: Half\nvalidator_flags: float_tolerance 1e-6\n");
    desk.write(
        "old/half/problem_statement/problem.en.tex",
        "\\problemname{Half}\nHalve $n$.\n",
    );
    desk.write(
        "old/half/submissions/accepted/a.py",
        "print(int(input()) / 2)",
    );
    desk.write(
        "old/half/submissions/accepted/b.py",
        "print(f'  {int(input()) / 2:e}')",
    );
    desk.write(
        "old/half/submissions/wrong_answer/c.py",
        "print(int(input()) // 2 or 0.5)",
    );
    desk.import().exits(0).says("slowest accepted solution");
    desk.run("check --pack new")
        .exits(0)
        .says("declared score (2 in all)");
    desk.run("show half --pack new --all")
        .says("Halve")
        .never_says("2.5");
    assert_eq!(
        desk.score_of("half", "print(int(input()) / 2 + 1e-7)"),
        100.0
    );
}

#[test]
fn a_new_kattis_package_keeps_its_groups_and_its_validator() {
    let desk =
        kattis("problem_format_version: 2025-09\ntype: scoring\nlimits:\n  time_limit: '1.5'\n");
    desk.write("old/half/data/secret/a/test_group.yaml", "max_score: 30\n");
    desk.write(
        "old/half/data/secret/b/test_group.yaml",
        "max_score: 70\noutput_validator_args: [0.5]\n",
    );
    let validator = "import sys\nerror = abs(float(input()) - float(open(sys.argv[2]).read()))\n\
        sys.exit(42 if error <= float(sys.argv[4] if sys.argv[4:] else 0) else 43)\n";
    desk.write("old/half/output_validator/check.py", validator)
        .import()
        .exits(0);
    assert!(
        desk.read("new/cases/half/exercise.toml")
            .contains("cpu_seconds = 1.5")
    );
    assert_eq!(desk.score_of("half", "print(int(input()) // 2)"), 100.0);
    assert_eq!(desk.score_of("half", "print(3)"), 70.0);
}

#[test]
fn a_module_with_doctests_is_a_reference_or_a_starter() {
    let desk = Desk::new();
    let docstring = "def tax(n):\n    \"\"\"\n    >>> tax(10)\n    2\n    \"\"\"\n";
    desk.write(
        "old/a/tax.py",
        format!("from rates import RATE\n{docstring}    return n // RATE\n"),
    );
    desk.write("old/a/rates.py", "RATE = int(open('rate.txt').read())\n")
        .write("old/a/rate.txt", "5");
    desk.write("old/b/tax.py", format!("{docstring}    pass\n"));
    desk.import().exits(0);
    desk.run("check --pack new").exits(0);
    assert!(
        desk.path("new/reference/tax.py").exists()
            && !desk.path("new/cases/tax/support/starters").exists()
    );
    assert!(
        desk.path("new/cases/tax-2/support/starters/tax.py")
            .exists()
    );
    assert_eq!(desk.score_of("tax", "def tax(n): return n / 5"), 0.0);
}

#[test]
fn ok_shares_a_tests_points_among_its_suites() {
    let desk = Desk::new();
    desk.write(
        "old/lab.ok",
        r#"{"src": ["lab.py"], "tests": {"tests/*.py": "ok_test"}}"#,
    );
    desk.write(
        "old/lab.py",
        "def inverse(n):\n    print('DEBUG:', n)\n    return 1 / n\n",
    );
    let suite = |code: &str| {
        format!(
            "{{'setup': '>>> from lab import *', 'cases': [{{'code': r\"\"\"\n  {code}\n\"\"\"}}]}}"
        )
    };
    let suites = [
        suite(">>> inverse(2)\n  0.5"),
        suite(">>> inverse(0)\n  ZeroDivisionError"),
    ]
    .join(",");
    desk.write(
        "old/tests/q1.py",
        format!(
            "test = {{'points': 3, 'suites': [{suites}, {{'type': 'wwpp', 'scored': False}}]}}"
        ),
    );
    desk.import().exits(1).says("q1: a suite of the type wwpp");
    desk.run("check --pack new").exits(0);
    assert_eq!(desk.score_of("lab", "def inverse(n): return 0.5"), 1.5);
}

#[test]
fn otter_prices_each_case_and_its_starter_has_no_tests() {
    let desk = Desk::new();
    let cases = json!([
        {"code": ">>> total > 0\nTrue", "points": 1, "hidden": false},
        {"code": ">>> total\n4096"},
        {"code": ">>> type(total)\n<class 'int'>", "points": 0},
    ]);
    let mut work: Value = serde_json::from_str(&notebook(&["total = ..."])).unwrap();
    work["metadata"]["otter"] =
        json!({"tests": {"q1": {"points": 4, "suites": [{"cases": cases}]}}});
    desk.write("old/hw.ipynb", work.to_string())
        .import()
        .exits(0);
    assert!(
        !desk
            .read("new/cases/hw/support/starters/hw.ipynb")
            .contains("4096")
    );
    let ran = desk.grade_imported("hw", "hw.ipynb", &notebook(&["total = 1"]));
    assert_eq!(ran.score(), Some(1.0));
    ran.gives("pass wrong pass").never_says("4096");
}

#[test]
fn what_cannot_come_is_listed_with_its_file_and_the_rest_go_on() {
    let desk = kattis("validation: custom interactive\n");
    let own = question("Own", "python3", "<template>x</template>", &[]);
    let refused = [
        (
            "a.xml",
            format!("<quiz>{own}</quiz>"),
            "a template of its own",
        ),
        ("b.xml", "<quiz><question".into(), "its XML is wrong"),
        ("c.xml", format!("<quiz>{}", "<a>".repeat(200_000)), "XML"),
        (
            "d/tests.toml",
            "load = 'tests.toml'".into(),
            "it loads itself",
        ),
        ("e/tests.toml", String::new(), "it has no case"),
        (
            "e.py",
            "def f():\n    \"\"\"\n    >>> f()\n    1".into(),
            "a syntax error",
        ),
        ("f/problem.yaml", "name: [".into(), "its YAML is wrong"),
        (
            "g.cases",
            "case=a\nprogram to run=sh\noutput=1".into(),
            "a program of its own",
        ),
        ("h.cases", "x".repeat(17 << 20), "larger than 16 MiB"),
        (
            "i/tests/q.py",
            "OK_FORMAT = False\ndef test_a(): open('ran', 'w')".into(),
            "not a dict of doctests",
        ),
    ];
    for (name, text, _) in &refused {
        desk.write(&format!("old/{name}"), text);
    }
    let ran = desk
        .write("old/z/q.tio", TIO)
        .import()
        .exits(1)
        .says("Imported 1 of 12")
        .says("it is interactive");
    for (name, _, reason) in refused {
        let place = format!("old/{}", name.trim_end_matches("/q.py"));
        let line = ran.stdout.lines().find(|line| line.contains(&place));
        assert!(
            line.is_some_and(|line| line.contains(reason)),
            "{name}: {}",
            ran.stdout
        );
    }
}

#[test]
fn nothing_in_the_pack_is_replaced() {
    let desk = Desk::new();
    desk.write("old/one.tio", TIO).write("old/two.tio", TIO);
    desk.write("new/cases/.keep", "")
        .write("new/reference/two.c", "mine");
    desk.import().exits(1).says("`two` is not written");
    let before = desk.tree("new");
    desk.write("old/one.tio", TIO.replace('2', "3"))
        .import()
        .exits(1)
        .says("Imported 0 of 2");
    assert_eq!(desk.tree("new"), before);
}

#[test]
fn a_link_cannot_bring_in_a_file_from_outside() {
    let desk = Desk::new();
    desk.write("private.md", "the exam").write("old/q.tio", TIO);
    std::os::unix::fs::symlink(desk.path("private.md"), desk.path("old/README.md")).unwrap();
    desk.import().exits(1).says("a link to a file outside");
    assert!(!desk.path("new/cases/old/statement.md").exists());
}
