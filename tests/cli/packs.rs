//! Mistakes in a pack, tolerances, and the ways to make cases.

use crate::support::*;

#[test]
fn every_mistake_is_shown_at_its_line_with_a_suggestion() {
    let desk = Desk::new();
    desk.write(
        "cases/ex/exercise.toml",
        "format = 1\ntitel = 'x'\n[[criterion]]\nid = 'a'\npoints = \"1,5\"\nignore = ['acents']\n\
         [[criterion.case]]\nid = 'b'\ncount = 2\nstdin = '{{ imt(1, 2) }}'\n\
         [[criterion.case]]\nid = 'c'\ncalls = 'f(1 +)'\npick = '('\n",
    );
    let ran = desk
        .run("list")
        .exits(2)
        .says("did you mean `title`")
        .says("write it as 1.5")
        .says("did you mean `accents`")
        .says("6 mistakes");
    for line in [2, 5, 6, 10, 13, 14] {
        assert!(
            ran.stderr
                .contains(&format!("cases/ex/exercise.toml:{line}:")),
            "{line}\n{}",
            ran.stderr
        );
    }
    desk.write("cases/ex/exercise.toml", "[[criterion]]\npoints = 1,5\n")
        .run("list")
        .exits(2)
        .says(":2:")
        .says("with a point");
    desk.write("cases/ex/exercise.toml", "format = 2\n")
        .run("list")
        .exits(2)
        .says("newer gabarito");
}

#[test]
fn the_toml_may_be_saved_by_any_editor() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"\"\"\nação\nb\n\"\"\"");
    let windows = desk.read("cases/ex/exercise.toml").replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{windows}")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    for bytes in [
        format!("\u{feff}{windows}").into_bytes(),
        utf16,
        encoding_rs::WINDOWS_1252.encode(&windows).0.into(),
    ] {
        desk.write("cases/ex/exercise.toml", bytes)
            .grade("print('ação\\nb')")
            .gives("pass");
    }
}

#[test]
fn each_tolerance_forgives_its_own_difference_and_no_other() {
    let rows = [
        ("", "a\\n", "a", "presentation"),
        ("", "1 23\\n", "12 3\\n", "wrong"),
        ("", "a = b", "a ≠ b", "wrong"),
        ("ignore = ['final-newline']", "a\\n", "a", "pass"),
        (
            "ignore = ['final-newline']",
            "a\\n",
            "a\\n\\n",
            "presentation",
        ),
        (
            "ignore = ['trailing-space']",
            "a\\nb\\n",
            "a \\t\\nb\\n",
            "pass",
        ),
        ("ignore = ['trailing-space']", "a b", "a  b", "presentation"),
        ("ignore = ['spacing']", "a b", "a \\t b", "pass"),
        ("ignore = ['spacing']", "a b", "ab", "presentation"),
        ("ignore = ['whitespace']", "a b 1 2", "ab1\\n2\\n", "pass"),
        (
            "ignore = ['line-endings']",
            "a\\nb\\n",
            "a\\r\\nb\\r\\n",
            "pass",
        ),
        ("ignore = ['case']", "Não", "nÃO", "pass"),
        ("ignore = ['accents']", "Não", "Nao", "pass"),
        ("ignore = ['accents']", "Não", "nao", "presentation"),
        ("absolute_error = 0.01", "x=0.10", "x=0.11", "pass"),
        ("absolute_error = 0.01", "x=0.10", "x=0.111", "wrong"),
        ("relative_error = 1e-3", "1000.0", "1.0009e3", "pass"),
        ("relative_error = 1e-3", "100000", "100001", "wrong"),
        ("relative_error = 10.0", "1.5", "1e999", "wrong"),
        ("absolute_error = 10.0", "1.5", "nan", "wrong"),
        (
            "pick = 'is (\\d+)'",
            "it is 4",
            "Number? The sum is 4!",
            "pass",
        ),
        ("pick = 'is (\\d+)'", "it is 4", "is 4 is 5", "wrong"),
        ("alternatives = ['y']", "yes", "y", "pass"),
        ("alternatives = ['y']", "yes", "n", "wrong"),
    ];
    let case = |(at, (keys, expected, actual, _)): (usize, &(&str, &str, &str, &str))| {
        format!(
            "[[criterion.case]]\nid = 'c{at}'\n{keys}\nstdout = \"{expected}\"\nstdin = \"{actual}\"\n"
        )
    };
    let desk = Desk::with(&rows.iter().enumerate().map(case).collect::<String>());
    desk.grade("import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())")
        .gives(&rows.map(|row| row.3).join(" "));
}

#[test]
fn presentation_earns_only_the_credit_that_the_author_gives() {
    let case = "[[criterion.case]]\nid = 'a'\nstdout = \"Yes\\n\"";
    assert_eq!(Desk::with(case).grade("print('yes')").score(), Some(0.0));
    assert_eq!(
        Desk::with_top("presentation_credit = 0.8", case)
            .grade("print('yes')")
            .score(),
        Some(0.8)
    );
}

const DRAWN: &str = "[[criterion.case]]\nid = 'r'\ncount = 3\nstdin = \"{{ int(-99, 99) }} {{ int(-99, 99) }}\\n\"\n";

#[test]
fn adding_a_case_changes_no_other_and_a_seed_draws_new_ones() {
    let desk = Desk::with(DRAWN);
    desk.write("reference/ex.py", SUM).run("bless").exits(0);
    let before = desk.read("cases/ex/golden/all/r-2.stdin");
    desk.edit(
        "cases/ex/exercise.toml",
        DRAWN,
        &format!("{}{}", DRAWN.replace("'r'", "'q'"), DRAWN.replace('3', "5")),
    );
    desk.run("bless").exits(0);
    assert_eq!(desk.read("cases/ex/golden/all/r-2.stdin"), before);
    desk.write("ex.py", "print()")
        .run("diff ex.py --case r-2")
        .says(&before);
    desk.run("diff ex.py --case r-2 --seed 7")
        .never_says(&before)
        .says("--seed 7");
    desk.write("ex.py", SUM)
        .run("grade ex.py --seed 7")
        .exits(0);
}

#[test]
fn keep_and_generators_shape_the_draws() {
    let desk = Desk::with(&format!(
        "{DRAWN}keep = '^-'\n[[criterion.case]]\nid = 'g'\ncount = 2\ngenerator = 'make.py'"
    ));
    desk.write("reference/ex.py", SUM).write(
        "reference/make.py",
        "import sys\nprint(sys.argv[1], len(sys.argv[3]))",
    );
    desk.run("bless").exits(0);
    assert!((1..=3).all(|n| {
        desk.read(&format!("cases/ex/golden/all/r-{n}.stdout"))
            .starts_with('-')
    }));
    assert_ne!(
        desk.read("cases/ex/golden/all/g-1.stdin"),
        desk.read("cases/ex/golden/all/g-2.stdin")
    );
    desk.grade(SUM).exits(0);
    desk.write("reference/make.py", "print(1, 1)")
        .grade(SUM)
        .exits(2)
        .says("stale");
}

#[test]
fn oversized_templates_and_values_are_refused_clearly() {
    let template = |text: &str| {
        Desk::with(&format!(
            "[[criterion.case]]\nid = 'a'\ncount = 1\nstdin = '{text}'"
        ))
        .run("list")
        .exits(2)
    };
    template("{% for a in range(9999) %}{{ \"x\" * 99999 }}{% endfor %}").says("more than 16 MiB");
    template("{{ ints(10000000000, 0, 1) }}").says("at most 1000000 items");
    Desk::with(&format!(
        "[[criterion.case]]\nid = 'a'\ncalls = 'f({})'",
        "[".repeat(100_000)
    ))
    .run("list")
    .exits(2)
    .says("nested more than 64");
}
