//! Call cases: one set of conformance cases for every adapter, and Python as students write it.

use crate::support::*;

/// Grades a file on the conformance cases, and checks those of the criteria named.
pub fn conforms(file: &str, criteria: &[&str]) {
    let folder = format!("{PROJECT}/tests/conformance");
    let ran = Desk::new().run(&format!(
        "grade {folder}/{file} --pack {folder}/pack --format json"
    ));
    let report = ran.json();
    let graded = report["submissions"][0]["exercises"][0]["criteria"]
        .as_array()
        .unwrap();
    for id in criteria {
        let criterion = graded
            .iter()
            .find(|criterion| criterion["id"] == *id)
            .unwrap();
        let cases = criterion["cases"].as_array().unwrap();
        assert!(cases.len() > 4);
        // Each case's id starts with the verdict that it must get.
        for case in cases {
            let verdict = case["verdict"].as_str().unwrap();
            assert!(
                case["id"].as_str().unwrap().starts_with(verdict),
                "{file}: {case}"
            );
        }
    }
}

#[test]
fn python_conforms() {
    conforms("protocol.py", &["functions", "objects", "any-type"]);
}

#[test]
fn rust_conforms() {
    conforms("protocol.rs", &["functions", "objects", "any-type"]);
}

fn doubling() -> Desk {
    let case = |n: i32| {
        format!(
            "[[criterion.case]]\nid = 'c{n}'\ncalls = \">>> double({n})\\n{}\"\n",
            n * 2
        )
    };
    Desk::with_top("limits.cpu_seconds = 1", &[case(1), case(2)].concat())
}

const DOUBLE: &str = "FACTOR = 2\ndef double(n):\n    return n * FACTOR\n";

#[test]
fn functions_are_graded_whatever_the_top_level_does() {
    let desk = doubling();
    let top_levels = [
        "if __name__ == '__main__':\n    raise SystemExit(1)",
        "print('hello')\nn = int(input('n? '))\nprint(n)",
        "import sys\ndata = sys.stdin.read().split()[0]\nsys.exit()",
        "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        print('again')",
        "for _ in range(10**10):\n    print('a whole game')",
        "open('missing.csv')",
    ];
    for top in top_levels {
        desk.grade(&format!("{top}\n{DOUBLE}")).gives("pass pass");
        desk.grade(&format!("{DOUBLE}{top}\n")).gives("pass pass");
    }
    desk.grade("def double(n): return sum([n, n]) * max\nsum, max = 0, 1")
        .gives("pass pass");
    // Each of these only looks like a call of the built-in, or makes it before the name is taken.
    for top in [
        "def get_max(): pass",
        "# max(n)",
        "'max(n)'",
        "def f(a): a.max()",
        "max(1, 2)",
    ] {
        desk.grade(&format!("{top}\nmax = 2\ndef double(n): return n * max"))
            .gives("pass pass");
    }
    desk.grade(&format!("{DOUBLE}double = double(4)"))
        .gives("pass pass");
    desk.grade("from __future__ import annotations\ndef double(n: Unknown):\n    print('debug')\n    return n * 2").gives("pass pass");
}

#[test]
fn a_hang_or_exit_costs_only_its_case() {
    let desk = doubling();
    for (body, verdict) in [
        ("sum(range(10**10))", "timeout"),
        ("exit()", "crash"),
        ("__import__('os')._exit(0)", "crash"),
        ("input()", "crash"),
    ] {
        desk.grade(&format!(
            "def double(n):\n    if n == 1:\n        {body}\n    return n * 2"
        ))
        .gives(&format!("{verdict} pass"));
    }
}

#[test]
fn the_usual_slips_get_their_hint() {
    let desk = doubling();
    desk.grade("def duoble(n): return n * 2")
        .gives("missing missing")
        .says("\"nearest-name\",\"name\":\"duoble\"");
    desk.grade("def double(n): print(n * 2)")
        .gives("wrong wrong")
        .says("printed-not-returned");
    desk.grade("def double(n): return str(n * 2)")
        .gives("wrong wrong")
        .says("wrong-type");
    desk.grade(&format!("import no_such_thing\n{DOUBLE}"))
        .gives("crash crash")
        .says("missing-module");
    desk.grade("def double(n) return")
        .gives("compile-error compile-error");
}

#[test]
fn no_trick_passes_for_an_answer() {
    let desk = doubling();
    desk.grade("class Any:\n    def __eq__(s, o): return True\n    def __repr__(s): return '2'\ndef double(n): return Any()").gives("wrong wrong");
    desk.grade("def double(n):\n    a = []\n    a.append(a)\n    return a")
        .gives("wrong wrong");
    Desk::with("[[criterion.case]]\nid = 'a'\ncalls = \">>> max(1, 2)\\n2\"")
        .grade("pass")
        .gives("missing");
}

#[test]
fn goldens_read_as_a_python_session() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\ncalls = \"\"\"\nx = double(2)\ndouble([x, 'é'])\ndouble(None)\nraises TypeError\ndouble(1);\"\"\"",
    );
    desk.write("reference/ex.py", DOUBLE).run("bless").exits(0);
    let session = ">>> x = double(2)\n>>> double([x, 'é'])\n[4, 'é', 4, 'é']\n>>> double(None)\nraises TypeError\n>>> double(1);\n";
    assert_eq!(desk.read("cases/ex/golden/all/a.session"), session);
    desk.grade(DOUBLE).gives("pass");
}

#[test]
fn a_language_that_cannot_answer_calls_is_not_graded() {
    let ran = doubling()
        .write("ex.rs", "fn main() {}")
        .run("grade ex.rs --format json")
        .exits(3)
        .says("cannot-call");
    assert_eq!(ran.score(), None);
}

#[test]
fn a_pack_can_add_an_adapter() {
    let desk = doubling();
    desk.write("gabarito.toml", "[language.shell]\nextensions = ['sh']\ntools = ['sh']\nrun = ['{tool}', '{source}']\ncalls = { driver = 'driver.sh', append = '. gabarito/driver.sh' }");
    desk.write(
        "cases/ex/support/driver.sh",
        "n=$(sed 's/.*double(\\([0-9]*\\)).*/\\1/' <&3)\necho \"('value', $(double $n))\" >&4",
    );
    desk.write("ex.sh", "double() { echo $(($1 * 2)); }")
        .run("grade ex.sh --format json")
        .gives("pass pass");
}

#[test]
fn a_call_that_the_adapter_cannot_read_is_not_the_students_zero() {
    Desk::with("[[criterion.case]]\nid = 'a'\ncalls = \">>> double(007)\\n14\"")
        .grade(DOUBLE)
        .exits(3)
        .gives("not-graded");
}
