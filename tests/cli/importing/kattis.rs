//! Kattis problem packages, old and new.

use crate::support::Desk;

pub fn kattis(problem: &str) -> Desk {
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
