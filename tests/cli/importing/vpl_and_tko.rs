//! The case files of VPL and tko, with what lies beside them.

use super::TIO;
use crate::support::Desk;

const VPL: &str = "case=média\ninput=2\noutput=4\noutput=\"quatro\"\ngrade reduction=20%\n\
    case=b\ninput=3\noutput=/^dobro +6/i\ngrade reduction=5\n\
    case=c\ninput=0\noutput=É zero\n";
const DOUBLE: &str = "print(2 * int(input()))\n";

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
fn a_solution_that_names_itself_or_the_tests_gives_neither_to_students() {
    let desk = Desk::new();
    desk.write("old/dobro/t.tio", TIO);
    let solver = format!("# \"solver.py\" and 'solver2.py' pass \"t.tio\"\n{DOUBLE}");
    desk.write("old/dobro/solver.py", solver);
    desk.write("old/dobro/solver2.py", DOUBLE);
    desk.import().exits(0);
    assert_eq!(desk.tree("new/cases/dobro/support"), []);
    assert_eq!(desk.tree("new/cases/dobro/fixtures"), []);
}

#[test]
fn tests_for_two_graders_are_one_exercise_and_a_disagreement_is_listed() {
    for (output, code, said) in [(2, 0, "not imported again"), (3, 1, "another output for 1")] {
        let desk = Desk::new();
        desk.write("old/dobro/q.tio", TIO);
        desk.write(
            "old/dobro/.vpl",
            format!("case=a\ninput=1\noutput={output}\n"),
        );
        desk.import().exits(code).says(said);
    }
}
