//! Results are compared by their content, whatever their class.

use crate::support::*;

const IMPORTS: &str = "import collections, dataclasses, datetime as dt, enum, itertools
from decimal import Decimal
from fractions import Fraction
Pair = collections.namedtuple('Pair', 'x y')
Point = dataclasses.make_dataclass('Point', ['x', 'y'])
Color = enum.Enum('Color', 'RED BLUE')
";

/// A right result, how it is recorded, another right one, and a wrong one.
type Row<'a> = [&'a str; 4];

/// Blesses a case for each row, and grades the other right results and the wrong ones.
fn compares_by_content(imports: &str, rows: &[Row], options: &str) {
    let sessions = Vec::from_iter((0..rows.len()).map(|n| format!("f({n})")));
    let desk = Desk::sessions(&Vec::from_iter(sessions.iter().map(String::as_str)));
    for (path, column) in [("reference", 0), ("right", 2), ("wrong", 3)] {
        let results = Vec::from_iter(rows.iter().map(|row| row[column])).join(",\n");
        let source = format!("{imports}def f(n):\n    return [{results}][n]\n");
        desk.write(&format!("{path}/ex.py"), source);
    }
    desk.run(&format!("bless {options}"))
        .exits(0)
        .never_says("warning");
    for (n, row) in rows.iter().enumerate() {
        let golden = desk.read(&format!("cases/ex/golden/all/c{n}.session"));
        assert_eq!(golden, format!(">>> f({n})\n{}\n", row[1]));
    }
    for verdict in ["right", "wrong"] {
        let expected = vec![verdict.replace("right", "pass"); rows.len()];
        desk.run(&format!("grade {verdict} --format json {options}"))
            .gives(&expected.join(" "));
    }
}

#[rustfmt::skip]
const STANDARD: &[Row] = &[
    ["b'a\\xff'", "b'a\\xff'", "bytes([97, 255])", "b'a'"],
    ["bytearray(b'a')", "bytearray(b'a')", "bytearray([97])", "b'a'"],
    ["1 + 2j", "complex(1.0, 2.0)", "complex(1, 2)", "1 - 2j"],
    ["Fraction(1, 2)", "Fraction(1, 2)", "Fraction(2, 4)", "Fraction(0)"],
    ["Decimal('1.50')", "Decimal('1.50')", "Decimal('1.5')", "Decimal('1.51')"],
    ["dt.date(2026, 3, 1)", "date(2026, 3, 1)", "dt.date(2026, 2, 28) + dt.timedelta(1)", "dt.datetime(2026, 3, 1)"],
    ["dt.datetime(2026, 3, 1, 8)", "datetime(2026, 3, 1, 8, 0)", "dt.datetime(2026, 3, 1, 8, 0, 0)", "dt.datetime(2026, 3, 1, 8, 0, 1)"],
    ["dt.time(8, 30)", "time(8, 30)", "dt.time(8, 30, 0)", "dt.time(8, 30, tzinfo=dt.timezone.utc)"],
    ["dt.timedelta(hours=25)", "timedelta(days=1, seconds=3600, microseconds=0)", "dt.timedelta(1, 3600)", "dt.timedelta(1)"],
    ["range(0, 10, 2)", "range(0, 10, 2)", "range(0, 9, 2)", "range(0, 11, 2)"],
    ["{1: 2, 3: 4}.items()", "dict_items([(1, 2), (3, 4)])", "{3: 4, 1: 2}.items()", "{1: 2}.items()"],
    ["collections.deque([1, 2])", "deque([1, 2])", "collections.deque((1, 2), 5)", "collections.deque([2, 1])"],
    ["Color.RED", "Color.RED", "Color(1)", "Color.BLUE"],
    ["(k for k in (1, 2))", "iter([1, 2])", "map(int, '12')", "(k for k in (1, 3))"],
    ["Pair(1, 2)", "Pair(x=1, y=2)", "Point(1, 2)", "Pair(2, 1)"],
    ["{'p': [Point(Fraction(1, 3), 2)]}", "{'p': [Point(x=Fraction(1, 3), y=2)]}", "{'p': [Pair(Fraction(2, 6), 2)]}", "{'p': [Point(1 / 3, 2)]}"],
];

#[rustfmt::skip]
const SCIENTIFIC: &[Row] = &[
    ["np.eye(2)", "array([[1.0, 0.0], [0.0, 1.0]])", "np.diag([1.0, 1.0])", "np.ones((2, 2))"],
    ["np.arange(2)", "array([0, 1])", "np.array([0, 1], 'int8')", "np.array([[0, 1]])"],
    ["pd.Series({'a': 1})", "Series(index=['a'], data=[1])", "pd.Series([1], ['a'], name='n')", "pd.Series([1])"],
    ["pd.DataFrame({'n': [1], 'x': [np.nan]})", "DataFrame(columns=['n', 'x'], index=[0], data=[[1, nan]])", "pd.DataFrame([{'n': 1, 'x': np.nan}])", "pd.DataFrame({'n': [1], 'x': [0.0]})"],
    ["pd.Series([pd.Timestamp('2026-03-01'), pd.NaT])", "Series(index=[0, 1], data=[datetime(2026, 3, 1, 0, 0), None])", "pd.to_datetime(pd.Series(['2026-03-01', None]))", "pd.Series([pd.NaT, pd.NaT])"],
];

#[test]
fn the_standard_librarys_values_are_compared_by_content() {
    compares_by_content(IMPORTS, STANDARD, "");
}

#[test]
fn arrays_and_tables_are_compared_by_content() {
    if has_module("pandas") {
        let options = format!("--python {}", python_with_packages());
        compares_by_content("import numpy as np, pandas as pd\n", SCIENTIFIC, &options);
    }
}

#[test]
fn an_endless_generator_is_compared_on_its_first_thousand_items() {
    let desk = Desk::sessions(&["f()"]);
    let counting = "import itertools\ndef f():\n    return (n % LAST for n in itertools.count())\n";
    desk.write("reference/ex.py", counting.replace("LAST", "5000"))
        .run("bless")
        .exits(0);
    assert!(
        desk.read("cases/ex/golden/all/c0.session")
            .ends_with(" 999, ...])\n")
    );
    desk.grade(&counting.replace("LAST", "1000")).gives("pass");
    desk.grade(&counting.replace("LAST", "999")).gives("wrong");
    desk.grade("def f(): return iter(range(1000))")
        .gives("wrong");
    desk.grade("def f():\n    yield 0\n    1 / 0")
        .gives("crash")
        .says("ZeroDivisionError");
}

#[test]
fn any_object_with_the_fields_matches_a_record_and_the_diff_shows_them() {
    let desk = Desk::sessions(&[">>> f()\nPoint(x=1, y=2)\n"]);
    let class = "class P:\n    x = 1\n    secret = 9\n    y = property(lambda self: Y)\ndef f(): return P()";
    desk.grade(&class.replace('Y', "2")).gives("pass");
    desk.grade(&class.replace('Y', "3"))
        .gives("wrong")
        .says("P(x=1, y=2)")
        .says("P(x=1, y=3)");
    desk.grade("def f(): return {'x': 1, 'y': 2}")
        .gives("wrong");
}

#[test]
fn looking_at_an_argument_or_a_watched_result_does_not_use_up_a_generator() {
    let case = "[[criterion.case]]\nid = 'a'\ncalls = \">>> total(n for n in (1, 2))\\n3\"";
    Desk::with_top("keeps_arguments = true\nmust_call = ['each']", case)
        .grade("def each(items): yield from items\ndef total(items): return sum(each(items))")
        .gives("pass");
}

#[test]
fn bless_and_check_warn_of_an_object_that_they_cannot_look_into() {
    let desk = Desk::sessions(&["f(1)", "f(0)"]);
    desk.write(
        "reference/ex.py",
        "class Box: pass\ndef f(n): return Box() if n else None",
    );
    desk.run("bless")
        .exits(0)
        .says("expects <Box object> in all/c0, which");
    desk.run("check")
        .exits(0)
        .says("expects <Box object> in all/c0, which");
    desk.run("grade reference --lang pt")
        .exits(0)
        .says("espera <Box object> em all/c0");
}

#[test]
fn a_judge_gets_the_contents_beside_the_results_of_the_first_release() {
    let desk = Desk::with("judge = 'judge.py'\n[[criterion.case]]\nid = 'a'\ncalls = 'f()'");
    let judge = "import ast\nrun = ast.literal_eval(input())['runs'][0]\n\
        assert run['results'] == [['<Fraction object>', (1, 2), '<Point object>']], run\n\
        half, pair, point = run['contents'][0]\n\
        is_right = half == ('Fraction', 1, 2) and pair == point == {'x': 1, 'y': 2}\n\
        print({'runs': [{'problem': None if is_right else 'No.'}]})";
    desk.write("reference/judge.py", judge);
    let program = format!("{IMPORTS}def f(): return [Fraction(1, 2), Pair(1, 2), Point(1, Y)]");
    desk.grade(&program.replace('Y', "2")).gives("pass");
    desk.grade(&program.replace('Y', "3")).gives("wrong");
}
