//! The keys by which other graders compare and score: `compare_by`, `also`, weights, checkers and
//! doctests.

use crate::support::Desk;

const CHECKER: &str = "import sys\n\
    given, answer, folder, step = sys.argv[1:]\n\
    printed = sys.stdin.read().strip()\n\
    if printed == 'boom': sys.exit(0)\n\
    open(folder + 'judgemessage.txt', 'w').write('not ' + open(given).read())\n\
    sys.exit(42 if int(printed) % int(step) == int(open(answer).read()) else 43)\n";

fn case(keys: &str) -> Desk {
    Desk::with(&format!("[[criterion.case]]\nid = 'a'\n{keys}"))
}

fn echoes(cases: &[&str], top: &str) -> Desk {
    let mut criterion = String::new();
    for (index, keys) in cases.iter().enumerate() {
        criterion += &format!(
            "[[criterion.case]]\nid = 'c{index}'\nstdin = '{index}'\nstdout = \"{index}\\n\"\n{keys}\n"
        );
    }
    Desk::with_top(top, &criterion)
}

#[test]
fn each_comparison_passes_its_own_and_says_what_it_wanted() {
    let ways = [
        (
            "tokens",
            "a 2",
            " a\\n2",
            "a2",
            "spaces and line breaks between them are free",
        ),
        (
            "tokens-and-spaces",
            "a 2\\n",
            "a 2",
            "a  2",
            "and so do the spaces",
        ),
        ("numbers", "1 2", "x=1 y=2", "0: 1 2", "Only the numbers"),
        (
            "final-numbers",
            "1 2",
            "0: 1 2",
            "1 2 3",
            "The last numbers",
        ),
        (
            "final-words",
            "is even",
            "4 is, even!",
            "is uneven",
            "end with the expected words",
        ),
        (
            "ending",
            "even\\n",
            "uneven",
            "even!",
            "end with the expected text",
        ),
        ("substring", "even", "evening", "eve", "has to contain"),
        ("regex", "^e.+n", "evening", "seven", "regular expression"),
    ];
    for (way, expected, right, wrong, wanted) in ways {
        let desk = case(&format!("compare_by = '{way}'\nstdout = \"{expected}\""));
        desk.grade(&format!("print('{right}')")).gives("pass");
        desk.grade(&format!("print('{wrong}')")).gives("wrong");
        let shown = desk.run("grade ex.py").says("- expected").stdout;
        assert!(
            Vec::from_iter(shown.split_whitespace())
                .join(" ")
                .contains(wanted),
            "{shown}"
        );
        desk.run("grade ex.py --lang pt").never_says("expected");
    }
}

#[test]
fn also_has_its_own_comparison_or_an_exit_code() {
    let desk = case(
        "stdout = \"two\\n\"\nany_exit_code = true\nalso = [{ stdout = '2', compare_by = 'numbers' }, { exit_code = 7 }]",
    );
    desk.grade("print('two'); exit(3)").gives("pass");
    desk.grade("print('It is 2')").gives("pass");
    desk.grade("exit(7)").gives("pass");
    desk.grade("print('It is two')").gives("wrong");
    desk.grade("print('two'); 1 / 0").gives("crash");
}

#[test]
fn ignored_lines_and_blank_lines_do_not_count() {
    let desk = case("stdout = \"a\\nb\\n\"\nignore_lines = '^DEBUG'\nignore = ['blank-lines']");
    desk.grade(r"print('\na\nDEBUG 1\n\nb\n')").gives("pass");
    desk.grade(r"print('a\nb\nno DEBUG')").gives("wrong");
}

#[test]
fn weights_share_the_points_and_deductions_take_them_off() {
    let weighed = echoes(&["weight = 3", ""], "");
    assert_eq!(weighed.grade("print(0)").score(), Some(0.75));

    let deducted = echoes(&["", "deduction = 0.6", ""], "deduction = 0.1");
    assert_eq!(deducted.grade("print(0)").score(), Some(0.3));
    assert_eq!(deducted.grade("print(9)").score(), Some(0.2));
    assert_eq!(deducted.grade("print(").score(), Some(0.0));
    deducted.write("nothing/notes.txt", "");
    assert_eq!(
        deducted.run("grade nothing --all --format json").score(),
        Some(0.0)
    );
    deducted
        .run("check")
        .exits(0)
        .says("only what deductions leave (0.2)");
}

#[test]
fn a_checker_sees_the_input_and_the_answer_and_only_it_decides() {
    let desk = case("stdin = 'odd'\nstdout = '1'\nchecker = 'odd.py'\nchecker_args = ['2']");
    desk.write("reference/odd.py", CHECKER);
    desk.grade("print(7)").gives("pass");
    desk.grade("print(8)").gives("wrong").says("not odd");
    desk.grade("print('boom')").gives("not-graded").exits(3);

    desk.edit("cases/ex/exercise.toml", "stdin", "hidden = true\nstdin");
    desk.grade("print(8)").gives("wrong").never_says("not odd");
}

#[test]
fn a_doctest_compares_what_is_printed_and_shown() {
    let desk = case(
        "doctest = \"\"\"\n>>> for n in [1, 2]:\n...     show(n)\n1\n2\n>>> show('')\nTraceback (most recent call last):\nValueError: empty\n\"\"\"",
    );
    let with_body = |body: &str| {
        format!("def show(n):\n    if not n: raise ValueError('empty')\n    {body}\nprint(input())")
    };
    desk.grade(&with_body("print(n)")).gives("pass");
    desk.grade(&with_body("return n")).gives("pass");
    desk.grade(&with_body("return str(n)")).gives("wrong");
    desk.grade(&with_body("return n / 0")).gives("crash");
    desk.grade("def show(n): print(n)").gives("wrong");
    desk.grade("def other(n): pass").gives("missing");
}

#[test]
fn a_doctest_has_a_copy_of_the_students_globals() {
    let desk = case(
        "doctest = \"\"\"\n>>> 'total' in vars() and 'total' in globals()\nTrue\n>>> step = 2\n>>> [total + step for _ in 'a']\n[7]\n\"\"\"",
    );
    desk.grade("total = 5").gives("pass");
    desk.grade("other = 5").gives("missing");
}

#[test]
fn an_exit_is_no_way_to_pass_a_doctest_but_may_be_its_answer() {
    let silent = case("doctest = '>>> assert square(2) == 4'");
    silent.grade("def square(n): exit()").gives("crash");
    silent
        .grade("import os\ndef square(n): os._exit(0)")
        .gives("crash");
    let raising = "Traceback (most recent call last):";
    let desk = case(&format!(
        "doctest = \"\"\"\n>>> stop()\n{raising}\nSystemExit: 2\n>>> 1 +\n{raising}\nSyntaxError: invalid syntax\n\"\"\""
    ));
    desk.grade("def stop(): exit(2)").gives("pass");
}

#[test]
fn a_last_line_break_that_spoils_an_ending_is_named() {
    let desk = case("compare_by = 'ending'\nstdout = 'fim'");
    desk.grade("print('o fim')")
        .gives("wrong")
        .says("extra-final-newline");
}

#[test]
fn keys_that_cannot_work_together_are_mistakes() {
    let mistakes = [
        ("compare_by = 'regex'", "needs a pattern of its own"),
        ("compare_by = 'regex'\nstdout = '('", "not a valid pattern"),
        ("also = [{ stdout = 'b' }]", "needs a fixed `stdout`"),
        ("stdout = 'a'\nalso = [{ exit_code = 1 }]", "any_exit_code"),
        (
            "stdout = 'a'\nalso = [{}]",
            "either `stdout` or `exit_code`",
        ),
        (
            "stdout = 'a'\nweight = 2\ndeduction = 1",
            "does not go with `deduction`",
        ),
        ("stdout = 'a'\nchecker_args = ['x']", "needs a `checker`"),
        ("doctest = 'f(1)'", "has no example"),
        (
            "doctest = '>>> f(1)'\nstdout = 'a'",
            "does not go with `doctest`",
        ),
        (
            "calls = 'f(1)'\ncompare_by = 'tokens'",
            "is not compared here",
        ),
    ];
    for (keys, message) in mistakes {
        case(keys).run("list").exits(2).says(message);
    }
    echoes(&["weight = 2"], "scoring = 'all'")
        .run("list")
        .exits(2)
        .says("does not go with scoring");
}

#[test]
fn a_folder_of_pairs_includes_its_subfolders_but_not_its_data() {
    let desk = Desk::new();
    for (name, number) in [("sample/1", 1), ("secret/1", 2), ("secret/big/1", 3)] {
        desk.write(&format!("data/{name}.in"), format!("{number}\n"));
        desk.write(&format!("data/{name}.ans"), format!("{number}\n"));
    }
    desk.write("data/tables/prices.in", "no case");
    let ran = desk
        .write("a.py", "print(min(input(), '2'))")
        .run("grade a.py -e data --format json");
    let ids = Vec::from_iter(ran.cases().iter().map(|case| case["id"].to_string()));
    assert_eq!(ids, ["\"sample-1\"", "\"secret-1\"", "\"secret-big-1\""]);
    ran.gives("pass pass wrong");
}
