//! The hints that find a failure's cause, in each language.

use crate::support::*;
use serde_json::Value;

const TWICE: &str = "[[criterion.case]]\nid = 'a'\nstdin = \"3\\n\"\nstdout = \"6\\n\"";

/// Names a hint by its kind or, if it is a diagnosis, by that one's name.
fn name_of(hint: &Value) -> &str {
    let is_diagnosis = hint["kind"] == "diagnosis";
    hint[if is_diagnosis { "name" } else { "kind" }]
        .as_str()
        .unwrap_or("none")
}

fn failure_of(criterion: &Value) -> Value {
    let cases = items(&criterion["cases"]);
    let of_a_case = cases.iter().find_map(|case| case.get("failure"));
    of_a_case.unwrap_or(&criterion["failure"]).clone()
}

/// Names all the hints of the first failure, in order.
fn hints(ran: &Ran) -> Vec<String> {
    let failure = failure_of(&ran.criteria()[0]);
    let later = failure.get("clues").map(items).unwrap_or_default();
    let all = failure
        .get("hint")
        .into_iter()
        .chain(later.iter().map(|clue| &clue["hint"]));
    all.map(|hint| name_of(hint).to_string()).collect()
}

/// Grades each program of a file under `hints/` as one student, and checks its heading's claims.
fn check_each(programs: &str, file: &str, around: [&str; 2]) {
    let desk = Desk::with_top("[limits]\ncpu_seconds = 1.5", TWICE);
    let sections = programs.split("\n## ").skip(1);
    let sections = Vec::from_iter(sections.map(|section| section.split_once('\n').unwrap()));
    for (index, (_, body)) in sections.iter().enumerate() {
        desk.write(
            &format!("class/s{index:02}/{file}"),
            format!("{}{body}\n{}", around[0], around[1]),
        );
    }
    let report = desk.run("class class --out out --format json").json();
    let mut wrong = Vec::new();
    for (index, (heading, _)) in sections.iter().enumerate() {
        let failure = failure_of(&report["submissions"][index]["exercises"][0]["criteria"][0]);
        let feedback = desk.read(&format!("out/feedback/s{index:02}.txt"));
        let flat = Vec::from_iter(feedback.split_whitespace()).join(" ");
        let mut claims = heading.split(" ¦ ");
        if claims.next() != Some(name_of(&failure["hint"]))
            || !claims.all(|text| flat.contains(text))
        {
            wrong.push(format!(
                "{heading}\n{}",
                feedback.split('┘').next_back().unwrap()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_errors_and_pitfalls_of_python_are_explained() {
    check_each(include_str!("hints/python.txt"), "ex.py", ["", ""]);
}

#[test]
fn the_errors_and_pitfalls_of_c_are_explained() {
    let includes = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
    check_each(include_str!("hints/c.txt"), "ex.c", [includes, ""]);
}

#[test]
fn the_errors_and_pitfalls_of_cpp_are_explained() {
    if has_program("c++") {
        let includes = "#include <cstdio>\n#include <vector>\n";
        check_each(include_str!("hints/cpp.txt"), "ex.cpp", [includes, ""]);
    }
}

const JAVA_MAIN: &str = "public class Ex { public static void main(String[] args) { \
    java.util.Scanner in = new java.util.Scanner(System.in); ";

#[test]
fn the_errors_and_pitfalls_of_java_are_explained() {
    if has_program("javac") {
        check_each(include_str!("hints/java.txt"), "Ex.java", [JAVA_MAIN, "}}"]);
    }
}

#[test]
fn a_java_program_with_a_scanner_for_each_line_passes_as_at_a_terminal() {
    if !has_program("javac") {
        return;
    }
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdin = \"4\\n5\\n\"\nstdout = \"9\\n\"");
    let program =
        "public class Ex { static int ask() { return new java.util.Scanner(System.in).nextInt(); }
        public static void main(String[] args) { System.out.println(ask() + ask()); } }";
    desk.write("right/Ex.java", program)
        .write("wrong/Ex.java", program.replace('+', "*"));
    desk.run("grade right").exits(0).says("a line at a time");
    desk.run("grade wrong")
        .exits(1)
        .says("20")
        .never_says("more input");
}

/// The hints of a Python program, under cases with these sessions.
fn hints_for(sessions: &[&str], source: &str) -> Vec<String> {
    let desk = Desk::sessions(sessions);
    desk.write("ex.py", source);
    hints(&desk.run("grade ex.py --format json").exits(1))
}

#[test]
fn a_none_is_traced_to_where_it_came_from() {
    let of = |body: &str| hints_for(&[">>> f([2, 1])\n[1, 2]"], &format!("def f(xs):\n{body}\n"));
    assert_eq!(of("  return xs.sort()"), ["in-place"]);
    assert_eq!(of("  xs.sort()"), ["never-returns"]);
    assert_eq!(of("  if not xs:\n    return xs"), ["fell-off-the-end"]);
    assert_eq!(of("  return"), ["returned-none"]);
    assert_eq!(of("  print(sorted(xs))"), ["printed-not-returned"]);
}

#[test]
fn a_function_that_has_nothing_to_return_is_not_asked_for_a_return() {
    let printing =
        Desk::with("[[criterion.case]]\nid = 'a'\ncalls = \">>> f()\\nNone\"\nstdout = \"7\\n\"");
    assert_eq!(hints(&printing.grade("def f(): print(3)")), [""; 0]);
    let raising = "def f():\n  if 0: return 1\n  raise KeyError";
    assert_eq!(hints_for(&[">>> f()\nraises ValueError"], raising), [""; 0]);
}

#[test]
fn a_call_that_does_not_fit_the_students_class_or_input_is_explained() {
    let of = |source: &str| hints_for(&[">>> box = Box(3)\n>>> box.size()\n3"], source);
    let start = "class Box:\n  def __init__(self, n): pass\n";
    assert_eq!(
        of("class Box:\n  def size(self): return 3"),
        ["missing-constructor"]
    );
    assert_eq!(
        of(&format!("{start}  def size(self, n): return n")),
        ["argument-count"]
    );
    assert_eq!(
        of(&format!("{start}  def size(self): return input()")),
        ["no-input-given"]
    );
    assert_eq!(
        of(&format!("{start}  def size(self): return float('nan')")),
        ["not-a-number"]
    );
}

#[test]
fn a_slip_in_an_earlier_method_explains_a_later_answer() {
    let session = ">>> box = Box()\n>>> box.grow();\n>>> box.size()\n1";
    let source = "class Box:\n  def __init__(self): self.n = 0
  def grow(self): n = self.n + 1\n  def size(self): return self.n";
    assert_eq!(hints_for(&[session], source), ["forgotten-self"]);
}

#[test]
fn a_read_past_a_c_functions_array_is_found_and_an_added_item_is_not_blamed() {
    let desk = Desk::sessions(&[">>> sum([1, 2, 4], 3)\n7"]);
    let grade = |body: &str| {
        desk.write("ex.c", format!("int sum(int *xs, int n) {{\n{body}\n}}"));
        desk.run("grade ex.c").exits(1)
    };
    grade("int s = 0;\nfor (int i = 0; i <= n; i++)\ns += xs[i];\nreturn s;")
        .says("past the last item")
        .says("ex.c, line 4")
        .says("i = 3");
    grade("xs[n] = 40;\nreturn xs[n];").never_says("Hint");
}

#[test]
fn a_loop_that_ends_too_soon_is_not_called_a_wrong_choice() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"Value\\nValue\\nMean 4\\n\"");
    desk.grade("print('Value')\nprint('Mean', 2)")
        .never_says("chose another");
}

#[test]
fn a_wrong_list_is_described() {
    let of = |result: &str| {
        hints_for(
            &[">>> f()\n[1, 2, 3]"],
            &format!("def f(): return {result}"),
        )
    };
    assert_eq!(of("[3, 2, 1]"), ["reversed"]);
    assert_eq!(of("[1, 2]"), ["missing-at-the-end"]);
    assert_eq!(of("[2, 3, 4]"), ["one-too-high"]);
    assert_eq!(of("[7, 8, 3]"), [""; 0]);
}

#[test]
fn one_number_that_is_next_to_its_answer_by_chance_is_not_called_off_by_one() {
    assert_eq!(hints_for(&[">>> f(9, 10)\n10"], "f = min"), [""; 0]);
    let worded = Desk::with("[[criterion.case]]\nid = 'a'\nstdin = '2 3'\nstdout = \"Max: 3\\n\"");
    worded.grade("print('Max:', 2)").never_says("exactly 1");
    let sessions = [">>> f(1)\n2", ">>> f(5)\n10"];
    assert_eq!(hints_for(&sessions, "def f(n): return 3 * n"), [""; 0]);
    assert_eq!(
        hints_for(&sessions, "def f(n): return 2 * n + 1"),
        ["one-too-high"]
    );
}

#[test]
fn a_function_that_the_exercise_also_asks_for_is_no_misspelling_of_the_missing_one() {
    let sessions = [">>> count_rows([])\n0", ">>> count_cols([])\n0"];
    assert_eq!(
        hints_for(&sessions, "def count_rows(grid): return 0"),
        ["not-written"]
    );
    assert_eq!(
        hints_for(&sessions, "def count_row(grid): return 0"),
        ["nearest-name"]
    );
}

const SIGNS: [&str; 6] = [
    ">>> f(-4)\n4",
    ">>> f(-7)\n7",
    ">>> f(1)\n1",
    ">>> f(2)\n2",
    ">>> f(3)\n3",
    ">>> f(9)\n9",
];

#[test]
fn what_the_failing_cases_share_is_told_unless_it_may_be_chance() {
    let source = "def f(n): return max(n, 100 * (n < 0))";
    assert_eq!(hints_for(&SIGNS, source), ["shared-feature"]);
    assert_eq!(hints_for(&SIGNS[1..4], source), [""; 0]);
}

#[test]
fn a_hidden_case_gives_no_hint_and_takes_no_part_in_a_pattern() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\ncalls = \">>> f([1])\\n1\"
         [[criterion.case]]\nid = 'b'\nhidden = true\ncalls = \">>> f([777][:0])\\n0\"",
    );
    desk.write("ex.py", "def f(xs): return xs[0]");
    desk.run("grade ex.py")
        .exits(1)
        .never_says("Hint")
        .never_says("xs");
    desk.run("grade ex.py --show-hidden").says("`xs` is empty");
}

#[test]
fn a_program_that_fails_only_hidden_cases_still_gets_the_compilers_warning() {
    let desk = Desk::with(&format!("{TWICE}\nhidden = true"));
    desk.write(
        "ex.c",
        "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", n); }",
    );
    desk.run("grade ex.c")
        .exits(1)
        .says("needs the address")
        .never_says("SIGSEGV");
}

#[test]
fn the_grade_comes_from_the_first_run_whatever_a_sanitizer_would_find() {
    let desk = Desk::with(TWICE);
    desk.write("ex.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); volatile int big = 2147483647; big += n; puts(\"6\"); }");
    desk.run("grade ex.c").exits(0).never_says("Hint");
}

#[test]
fn a_build_that_fails_only_by_its_warnings_says_that_the_course_counts_them() {
    let desk = Desk::with_top("language.c.flags = ['-Wall', '-Werror']", TWICE);
    desk.write(
        "ex.c",
        "#include <stdio.h>\nint main(void) { int spare; puts(\"6\"); }",
    );
    desk.run("grade ex.c").says("counts warnings");
    desk.write(
        "ex.c",
        "#include <stdio.h>\nint main(void) { int spare; puts(six); }",
    );
    desk.run("grade ex.c")
        .says("`six`")
        .never_says("counts warnings");
}

#[test]
fn a_slow_import_is_not_called_an_endless_loop() {
    let desk = Desk::with_top("[limits]\ncpu_seconds = 0.4", TWICE);
    desk.write("lib/slow.py", "while True: pass");
    desk.write(
        "work/ex.py",
        format!(
            "import sys\nsys.path.append({:?})\nimport slow\nprint(6)",
            desk.path("lib")
        ),
    );
    let ran = desk.run("grade work/ex.py --allow-read lib").exits(1);
    ran.says("went into this import")
        .says("import slow")
        .never_says("never ends");
}

#[test]
fn the_programs_own_strings_tell_a_wrong_choice_from_a_wrong_wording() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"Leap year\\n\"");
    desk.write("reference/ex.py", "print('Leap year')");
    let of = |source: &str| {
        desk.write("ex.py", source);
        hints(&desk.run("grade ex.py --format json").exits(1))
    };
    assert_eq!(
        of("print('Leap year' if 0 else 'Common year')"),
        ["wrong-branch"]
    );
    assert_eq!(of("if 0: print('Leap year')"), ["not-reached"]);
    assert_eq!(of("print('It is a leap')"), ["never-written"]);
    assert_eq!(of("print('Leap yaer')"), ["misspelt"]);
    assert_eq!(of("print('Leap', 'reay'[::-1])"), [""; 0]);
}

#[test]
fn no_hint_of_another_language_or_of_another_number_is_given() {
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"12345678901234567891\\n\"");
    desk.grade("print(12345678901234567895)")
        .never_says("number-form");
    desk.write(
        "ex.c",
        "#include <stdio.h>\nint main(void) { puts(\"Number: 12345678901234567891\"); }",
    );
    desk.run("grade ex.c").says("prompt").never_says("input()");
    let small = Desk::with(TWICE);
    small.grade("print(32767)").never_says("garbage");
    small
        .write("ex.py", "print('6\\t')")
        .run("grade ex.py")
        .says("tab as →");
}

#[test]
fn a_hint_names_the_students_own_file_and_cell_in_their_own_language() {
    let desk = Desk::with(TWICE);
    desk.write(
        "Ana.ipynb",
        notebook(&["notas = []", "n = 1\nprint(notas[n])"]),
    );
    let ran = desk.run("grade Ana.ipynb -e ex --lang pt").exits(1);
    ran.says("`notas` está vazio")
        .says("Ana.ipynb, célula 2, linha 2")
        .says("n = 1");
}

#[test]
fn a_value_in_a_hint_stays_text() {
    let desk = Desk::with(TWICE);
    desk.write("ex.py", "tag = '<script>\\x1b[2J'\nprint(tag[99])");
    let ran = desk
        .run("grade ex.py --report html=r.html")
        .says("<script>");
    assert!(!ran.stdout.contains('\x1b'));
    assert!(desk.read("r.html").contains("tag = &#x27;&lt;script&gt;"));
}
