//! Notebooks run as IPython takes them. `tests/differential/` compares many with the real one.

use crate::support::*;

fn grade(desk: &Desk, cells: &[&str]) -> Ran {
    desk.grade_files(&[("ex.ipynb", &notebook(cells))])
}

#[test]
fn ipythons_syntax_and_built_ins_work_without_it() {
    let cells = [
        "pip install nothing",
        "from IPython.display import clear_output\nclear_output()\nint?",
        "%%writefile times.py\ndef times(a, b): return a * b",
        "%%capture\nprint('not seen')",
        "%%time\nfrom times import times\nbig = (1\n!= 2)",
        "  display(times(int(input()), int(input())))",
    ];
    grade(&Desk::product(), &cells).gives("pass");
}

#[test]
fn a_bad_cell_costs_only_the_calls_of_what_it_defines() {
    let desk = Desk::sessions(&[">>> half(8)\n4", ">>> third(9)\n3", ">>> quarter(8)\n2"]);
    let cells = [
        "from google.colab import files",
        "def half(n):\n    return n // 2",
        "def third(n):\n    return n //",
        "print(third(3))",
        "def quarter(n):\n    return half(half(n))",
    ];
    let ran = grade(&desk, &cells).gives("pass compile-error pass");
    assert_eq!(ran.score(), Some(0.6667));
    desk.run("grade work").says("cell 3");
}

#[test]
fn a_program_stops_at_a_bad_cell_as_run_all_does() {
    grade(&Desk::product(), &[PRODUCT, "1 / 0"]).gives("crash");
}

#[test]
fn commands_that_install_or_download_are_not_run() {
    let desk = Desk::product();
    let cells = [
        "!python3 -c \"open('ran', 'w')\"",
        "import os\nassert not os.path.exists('ran')",
        PRODUCT,
    ];
    grade(&desk, &cells).gives("pass").says("magics-ignored");
}

#[test]
fn an_export_is_its_notebook_until_one_of_them_is_edited() {
    let desk = Desk::product();
    let cells = notebook(&["!pip install nothing", PRODUCT]);
    let exported = format!("\"\"\"Lab 2\"\"\"\n\n!pip install nothing\n\n{PRODUCT}");
    desk.grade_files(&[("lab.ipynb", &cells), ("lab.py", &exported)])
        .gives("pass");
    desk.grade_files(&[("lab.ipynb", &cells), ("lab.py", NOT_THE_PRODUCT)])
        .exits(3);
}

#[test]
fn one_notebook_runs_another() {
    let functions = notebook(&["%matplotlib inline", "def times(a, b): return a * b"]);
    let program = notebook(&[
        "%run ./first.ipynb",
        "print(times(int(input()), int(input())))",
    ]);
    let files = [("first.ipynb", &*functions), ("second.ipynb", &*program)];
    Desk::product().grade_files(&files).gives("pass");
}
