//! What a session can say in Python, and what becomes of it in the other languages.

use crate::support::*;

const BOX: &str = "items = [9]
class Box:
    def __init__(self, size):
        if size < 0:
            raise ValueError('Too small')
        self.size = size
        self.__key = 1
    def __add__(self, other):
        return Box(self.size + other.size)
def first():
    return items[0]
";

#[test]
fn a_session_is_any_python() {
    let sessions = [
        ">>> (Box(1) + Box(size=2)).size\n3\n",
        ">>> [box.size for box in map(Box, range(2))]\n[0, 1]\n",
        ">>> a, b = Box(2), Box(1)\n>>> a += b\n>>> max(a, b, key=lambda box: box.size).size\n3\n",
        ">>> def grown(box):\n...     return box + Box(STEP)\n...\n>>> grown(Box(1)).size\n6\n",
        ">>> box = Box(1); box.size = 4; f'{box.size}!'\n'4!'\n",
        ">>> Box(1).__key\nraises AttributeError\n>>> assert isinstance(Box(1), Box)\n",
    ];
    let desk = Desk::sessions(&sessions);
    desk.write("cases/ex/support/supplied.py", "STEP = 5");
    desk.grade(BOX).gives("pass pass pass pass pass pass");
    desk.grade(&BOX.replace("self.size =", "self.sise ="))
        .gives("crash missing crash crash pass pass")
        .says("\"nearest-name\",\"name\":\"sise\"");
    desk.grade("pass").gives(&["missing"; 6].join(" "));
}

#[test]
fn a_sessions_variables_are_its_own_unless_it_says_global() {
    let own = ">>> items\n[9]\n>>> items = [1]\n>>> first()\n9\n";
    let shared = ">>> global items\n>>> items = [1]\n>>> first()\n1\n";
    Desk::sessions(&[own, shared]).grade(BOX).gives("pass pass");
}

#[test]
fn an_exceptions_message_counts_only_where_it_is_given() {
    let answers = ["", ": Too small", ": too small", ": Too big"];
    let sessions = answers.map(|message| format!(">>> Box(-1)\nraises ValueError{message}\n"));
    Desk::sessions(&sessions.each_ref().map(String::as_str))
        .grade(BOX)
        .gives("pass pass presentation wrong")
        .says("raises ValueError: Too small");
}

#[test]
fn a_built_in_that_the_reference_defines_has_to_be_the_students() {
    let desk = Desk::sessions(&[">>> abs(less(1, 3))\n2\n>>> sorted([less(1, 0)])\n[1]\n"]);
    let less = "sorted = 0\ndef less(a, b): return a - b\n";
    let own = format!("{less}def abs(n): return max(n, -n)");
    desk.grade(less).gives("pass");
    desk.write("reference/ex.py", &own);
    desk.grade(less).gives("missing");
    desk.grade(&own).gives("pass");
}

#[test]
fn a_slip_of_the_authors_is_an_error_and_not_everyones_zero() {
    for (session, cause) in [
        (">>> greet(ana)\n1\n", "text needs quotes"),
        ("print(greet('a'))", "is not compared"),
        (
            "for n in (1, 2):\n    greet(n)\n",
            "further lines start with `...`",
        ),
        (">>> greet(1)\n1/2\n", "expected one value"),
    ] {
        Desk::sessions(&[session])
            .grade("pass")
            .exits(2)
            .says(cause);
    }
}

const TWICE_IN_C: &str = "int twice(int n) { return 2 * n; }";

#[test]
fn what_a_language_cannot_say_is_not_graded_and_check_tells_the_author() {
    for session in [
        ">>> twice(1) + 1\n3\n",
        ">>> twice(n=1)\n2\n",
        ">>> round(twice(1))\n2\n",
        ">>> twice(STEP)\n10\n",
        ">>> twice(None)\nraises TypeError\n",
        ">>> twice([1])\n[1, 1]\n",
    ] {
        let desk = Desk::sessions(&[">>> twice(2)\n4\n>>> twice(3)\n6\n", session]);
        desk.write("cases/ex/support/supplied.py", "STEP = 5");
        desk.write("reference/ex.py", "def twice(n): return 2 * n");
        let ran = desk
            .grade_files(&[("ex.c", TWICE_IN_C)])
            .exits(3)
            .gives("pass not-graded");
        assert_eq!(ran.score(), None);
        desk.write("cases/ex/support/starters/ex.c", "");
        desk.run("check").exits(1).says("c cannot make the call");
    }
}

#[test]
fn a_method_of_pythons_own_is_not_asked_of_a_program_in_java() {
    if has_program("javac") {
        let desk = Desk::sessions(&[">>> word().upper()\n'A'\n"]);
        desk.write("reference/ex.py", "def word(): return 'a'");
        let right = "class Ex { static String word() { return \"a\"; } }";
        desk.grade_files(&[("Ex.java", right)]).gives("not-graded");
    }
}

#[test]
fn a_case_that_the_reference_cannot_be_asked_is_a_mistake_at_its_line() {
    let desk = Desk::sessions(&["twice(0xF) + 1"]);
    desk.write("reference/ex.c", TWICE_IN_C);
    desk.run("bless")
        .exits(2)
        .says("says what c cannot")
        .says("exercise.toml:");
    desk.edit("cases/ex/exercise.toml", " + 1", "");
    desk.run("bless").exits(0);
    assert_eq!(
        desk.read("cases/ex/golden/all/c0.session"),
        ">>> twice(0xF)\n30\n"
    );
}

#[test]
fn check_fails_a_case_that_borrows_an_import_of_the_references() {
    let session = ">>> [day(date(2026, 3, 1)), day(date(2026, 3, 2))]\n[1, 2]\n";
    let desk = Desk::sessions(&[session]);
    desk.write(
        "reference/ex.py",
        "from datetime import date\ndef day(of: date): return of.day",
    );
    desk.run("check")
        .exits(1)
        .says("start the case with `from datetime import date`");
    let ready_made = Desk::sessions(&[">>> gcd(4, 6)\n2\n>>> gcd(3, 6)\n3\n"]);
    ready_made
        .write("reference/ex.py", "from math import gcd")
        .run("check")
        .exits(0);
    desk.edit(
        "cases/ex/exercise.toml",
        ">>> [",
        ">>> from datetime import date\n>>> [",
    );
    desk.run("check").exits(0);
}

#[test]
fn another_exception_comes_with_its_traceback_and_endless_recursion_is_no_answer() {
    let desk = Desk::sessions(&[">>> f()\nraises RuntimeError\n"]);
    desk.grade("def f(): raise Runtime()")
        .gives("wrong")
        .says("name 'Runtime' is not defined");
    desk.grade("def f(): f()").gives("wrong");
}

#[test]
fn a_demonstration_cannot_spoil_a_fixture() {
    let desk = Desk::sessions(&[">>> first('marks.txt')\n'7'\n"]);
    desk.write("cases/ex/fixtures/marks.txt", "7");
    let demonstration = "with open('marks.txt', 'w') as file:\n    file.write('0')";
    desk.grade(&format!(
        "def first(name): return open(name).read()\n{demonstration}"
    ))
    .gives("pass");
}

#[test]
fn a_java_file_may_be_named_as_its_class() {
    if has_program("javac") {
        let desk = Desk::sessions(&["one()"]);
        let source = "public class Ex { static int one() { return 1; } }";
        desk.write("reference/Ex.java", source)
            .run("bless")
            .exits(0);
        desk.grade_files(&[("Ex.java", source)])
            .gives("pass")
            .never_says("other-name");
    }
}

#[test]
fn check_names_a_must_call_that_the_case_meets_by_itself() {
    let case = "[[criterion.case]]\nid = 'a'\ncalls = \">>> upto(2)\\n3\\n>>> upto(3)\\n6\"";
    let reference = "def add(a, b): return a + b\ndef upto(n): return n and add(n, upto(n - 1))";
    let idle = Desk::with_top("must_call = ['upto']", case);
    idle.write("reference/ex.py", reference)
        .run("check")
        .exits(1)
        .says("the case itself calls");
    let useful = Desk::with_top("must_call = ['add']", case);
    useful
        .write("reference/ex.py", reference)
        .run("check")
        .exits(0);
}

#[test]
fn new_writes_a_function_exercise_in_each_language() {
    let desk = Desk::new();
    desk.run("init .").exits(0);
    for (language, tool) in [("c", "cc"), ("cpp", "c++"), ("java", "javac")] {
        if has_program(tool) {
            desk.run(&format!(
                "new f-{language} --function --reference {language}"
            ))
            .exits(0);
            desk.run(&format!("new p-{language} --reference {language}"))
                .exits(0);
        }
    }
    desk.run("check")
        .exits(0)
        .says("the calls can be made in c, cpp, java, python");
}
