//! What a student sees: the table, the diff and the hints.

use crate::support::*;
use unicode_width::UnicodeWidthStr;

/// What `diff` shows of a program that prints these bytes, written as a Python literal.
fn diff(expected: &str, printed: &str, options: &str) -> Ran {
    let desk = Desk::with(&format!(
        "[[criterion.case]]\nid = 'a'\nstdout = \"{expected}\""
    ));
    desk.write("ex.py", format!("import sys\ntext = {printed}\nsys.stdout.buffer.write(text if type(text) is bytes else text.encode())"));
    desk.run(&format!("diff ex.py {options}")).exits(1)
}

#[test]
fn a_diff_reads_well_without_colour() {
    let expected = "\
Pack: .

ex · ex.py

✗ all · case a · wrong
  The result is not the one expected.
  Output   - expected   + yours
    1 │ same
  - 2 │ ♠ total: 3
  + 2 │ ♠ total: 3.0
      │           ^ line 2, column 11
  Hint: The number is right but written differently: 3.0 for 3.
  Repeat: gabarito diff ex.py -e ex --case a

0 of 1 case passed
";
    assert_eq!(
        diff("same\\n♠ total: 3\\n", "'same\\n♠ total: 3.0\\n'", "").stdout,
        expected
    );
}

#[test]
fn each_kind_of_slip_is_named_and_made_visible() {
    let rows = [
        ("a\\n", "'a'", "line break at the very end is missing", "a⏎"),
        ("a\\n", "'a \\n'", "white space at the end", "a·"),
        ("a b\\n", "'a\\tb\\n'", "spacing", "a→b"),
        ("a b\\n", "'a\\xa0b\\n'", "spacing", "a<U+00A0>b"),
        ("a\\n", "'a\\r\\n'", "carriage return", "a␍"),
        ("a\\n", "'a\\n\\n'", "empty lines", "+ 2 │ ⏎"),
        ("Sim\\n", "'sim\\n'", "upper and lower", "presentation"),
        ("é\\n", "'e\\u0301\\n'", "encoded differently", "e<U+0301>"),
        ("é\\n", "b'\\xe9\\n'", "encoded differently", "\\xe9"),
        ("3\\n", "'Digite: 3\\n'", "prompt", "wrong"),
        ("3\\n", "'debug\\n3\\n'", "among others", "+ 1 │ debug"),
        ("1\\n2\\n", "'1\\n'", "stops early", "- 2 │ 2"),
        ("2.5\\n", "'2,5\\n'", "point, not a comma", "wrong"),
        ("0.33\\n", "'0.3333\\n'", "decimal places", "wrong"),
        ("♡A\\n", "'♥A\\n'", "look alike", "<U+2665> ≠ <U+2661>"),
        ("a\\n", "b'\\xff\\n'", "not UTF-8", "\\xff"),
        (
            "a\\n",
            "'\\x1b[31ma\\0\\n'",
            "control characters",
            "\\x1b[31ma\\x00",
        ),
        ("a\\n", "''", "printed nothing", "- 1 │ a"),
    ];
    for (expected, printed, hint, shown) in rows {
        diff(expected, printed, "")
            .says(hint)
            .says(shown)
            .never_says("\x1b")
            .never_says("\0");
    }
}

#[test]
fn a_difference_deep_in_a_long_output_is_shown_and_the_rest_folded() {
    let ran = diff(
        &"line\\n".repeat(5000),
        "'line\\n' * 4000 + 'lime\\n' + 'line\\n' * 999",
        "",
    );
    assert!(ran.stdout.lines().count() < 30, "{}", ran.stdout);
    ran.says("+ 4001 │ lime").says("3995 equal lines");
    let ran = diff(&"é".repeat(50_000), "'é' * 40000 + 'X' + 'é' * 9999", "").says("column 40001");
    let lines: Vec<&str> = ran.stdout.lines().collect();
    let at = lines
        .iter()
        .position(|line| line.contains("éX") || line.contains("│ X"))
        .unwrap();
    let column = |line: &str, sign: char| line.chars().position(|c| c == sign);
    assert_eq!(column(lines[at], 'X'), column(lines[at + 1], '^'));
}

#[test]
fn side_by_side_puts_both_on_one_row() {
    let ran = diff("one two\\n", "'one three\\n'", "--side-by-side");
    assert!(
        ran.stdout
            .lines()
            .any(|line| line.contains("one two") && line.contains("one three"))
    );
}

#[test]
fn colour_marks_the_changed_word_and_honours_no_color() {
    diff("one two\\n", "'one three\\n'", "--color always")
        .says("\x1b[31mone \x1b[0m\x1b[7m\x1b[31mthree");
    let desk = Desk::new();
    Ran::of(desk.command("list").env("CLICOLOR_FORCE", "1")).says("\x1b[");
    Ran::of(
        desk.command("list")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", "1"),
    )
    .never_says("\x1b");
}

#[test]
fn everything_fits_eighty_columns_in_both_languages() {
    let desk = Desk::new();
    desk.write("a/war.py", sample("war", "wrong-card-value"))
        .write("a/krunfo.py", sample("krunfo", "header-as-a-card"));
    for command in [
        "grade a --all",
        "diff a --side-by-side",
        "show war",
        "show lecker",
        "show krunfo",
        "list",
    ] {
        for lang in ["en", "pt"] {
            let ran = desk.run(&format!("{command} --lang {lang}"));
            for line in ran
                .stdout
                .lines()
                .filter(|line| !line.contains("gabarito diff"))
            {
                assert!(line.width() <= 80, "{command}: {line}");
                assert!(!line.starts_with('│') || line.ends_with('│'), "{line}");
            }
            assert!(ran.stdout.lines().count() > 6);
        }
    }
}

#[test]
fn portuguese_comes_from_the_flag_or_the_locale() {
    let desk = Desk::new();
    desk.write("hitbox.py", sample("hitbox", "no-final-newline"));
    Ran::of(desk.command("grade hitbox.py").env("LC_ALL", "pt_BR.UTF-8"))
        .says("É esperado")
        .says("Dica: Só falta")
        .says("3,4 de 4,0");
    Ran::of(
        desk.command("grade hitbox.py --lang en")
            .env("LC_ALL", "pt_BR.UTF-8"),
    )
    .says("3.4 of 4.0");
    desk.run("grade nada.py --lang pt").says("não existe");
}

#[test]
fn the_repeat_command_works_as_printed() {
    let desk = Desk::new();
    desk.write("-it's here/hitbox.py", sample("hitbox", "touching-misses"));
    let ran = desk.run("grade -- \"-it's here\"");
    let command = ran
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("  Repeat: gabarito "))
        .unwrap();
    desk.run(command)
        .exits(1)
        .says("HIT: 5 0 0 5")
        .says("0 of 1 case");
}

#[test]
fn a_dialogue_shows_what_was_typed_after_each_prompt() {
    let desk = Desk::new();
    desk.run("show lecker")
        .says("│ Digite o elemento [2][3]: ‹12›");
    desk.write("lecker.py", sample("lecker", "reworded-prompt"));
    desk.run("grade lecker.py")
        .says("linhas da matriz: ‹3›")
        .says("Quantas linhas? ‹3›");
    let rust = std::fs::read_to_string(format!("{PROJECT}/reference/lecker.rs")).unwrap();
    desk.write(
        "lecker.rs",
        rust.replace("número de colunas =", "colunas ="),
    )
    .run("diff lecker.rs")
    .says("[2][3]: ‹12›");
}

#[test]
fn a_line_that_is_the_start_of_the_expected_one_is_shown_as_wrong() {
    let desk =
        Desk::with("ignore = ['final-newline']\n[[criterion.case]]\nid = 'a'\nstdin = \"6\\n\"");
    desk.write("reference/ex.py", "print(input('Mark: ') + '.00')")
        .run("bless")
        .exits(0);
    desk.write("ex.py", "print(input('Mark: ') + '.0')")
        .run("diff ex.py")
        .says("+ 2 │ 6.0\n")
        .says("line 2, column 4");
    desk.write("ex.py", "print(input('Mark:') + '.00')")
        .run("diff ex.py")
        .says("- 1 │ Mark:·‹6›")
        .says("+ 1 │ Mark:‹6›");
}
