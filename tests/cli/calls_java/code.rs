//! A case's `code`, compiled into a Java program.

use super::grade;
use crate::support::*;

/// A pack with a case for each of these pieces of code, with what it should print.
fn snippets(snippets: &[(&str, &str)]) -> Desk {
    let mut cases = String::new();
    for (number, (code, stdout)) in snippets.iter().enumerate() {
        cases += &format!("[[criterion.case]]\nid = 'c{number}'\n");
        cases += &format!("code = '''\n{code}'''\nstdout = '''\n{stdout}\n'''\n");
    }
    Desk::with(&cases)
}

const SHOP: [(&str, &str); 2] = [
    (
        "src/app/Ex.java",
        "package app;\nimport shop.*;\npublic class Ex {\n\
         private static int count(Stack stack) { return stack.size; }\n}",
    ),
    (
        "src/shop/Stack.java",
        "package shop;\npublic class Stack { public int size = 3; }",
    ),
];

#[test]
fn calls_and_code_find_classes_in_packages() {
    if has_program("javac") {
        Desk::sessions(&[">>> (count(Stack()), Ex.count(Stack()))\n(3, 3)\n"])
            .grade_files(&SHOP)
            .gives("pass");
        let code = "import java.math.BigInteger;\nimport java.util.*;\n\
                    List<Integer> all = new ArrayList<>();\n\
                    all.add(count(new Stack()));\nSystem.out.println(all + \" \" + BigInteger.TEN);";
        snippets(&[(code, "[3] 10")])
            .grade_files(&SHOP)
            .gives("pass");
    }
}

#[test]
fn code_runs_in_place_of_main() {
    if has_program("javac") {
        let desk = snippets(&[
            ("System.out.println(leave_a_thread()); // one", "1"),
            ("System.out.println(divide(1, 0));", "1"),
            ("System.out.println(absent());", "1"),
        ]);
        let ran = grade(&desk, "Mistakes").says("at Mistakes.divide(Mistakes.java:");
        assert!(ran.verdicts().starts_with("pass crash "));
        ran.says("cannot find symbol");
    }
}

const TWICE: &str = "static int twice(int n) { return 2 * n; }";

#[test]
fn code_finds_a_static_method_in_whichever_class_has_it() {
    if has_program("javac") {
        let desk = snippets(&[("System.out.println(twice(2));", "4")]);
        let second_class = format!("class Node {{}}\nclass Maths {{ private {TWICE} }}");
        desk.grade_files(&[("Ex.java", &second_class)])
            .gives("pass");

        let main = "class Main { public static void main(String[] a) { Maths.twice(1); } }";
        let maths = format!("class Maths {{ {TWICE} }}");
        desk.grade_files(&[("Main.java", main), ("Maths.java", &maths)])
            .gives("pass");
    }
}

#[test]
fn a_class_of_the_library_never_passes_for_the_students_own() {
    if has_program("javac") {
        let desk = snippets(&[("System.out.println(new Stack().size());", "0")]);
        let main = "import java.util.*;\nclass Main { public static void main(String[] a) {} }";
        desk.grade_files(&[("Main.java", main)]).gives("missing");

        let stack = "class Stack { int size() { return 0; } }";
        desk.grade_files(&[("Main.java", main), ("Stack.java", stack)])
            .gives("pass");
    }
}
