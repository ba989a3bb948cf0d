//! Which Java programs share a JVM, and that no case can tell.

use super::class_both_ways;
use crate::support::*;

fn program(body: &str, members: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;\n\
        public class Ex {{ public static void main(String[] args) throws Exception {{ {body} }}\n{members} }}"
    )
}

/// Three cases, each of which wants this for an input of `1.5 x`.
fn three_cases(top: &str, stdout: &str) -> Desk {
    let case = |id| {
        format!(
            "[[criterion.case]]\nid = '{id}'\nargs = ['{id}', '']\nstdin = '1.5 x'\nstdout = '{stdout}'\n"
        )
    };
    Desk::with_top(top, &["a", "b", "c"].map(case).concat())
}

/// Grades programs that pass only in a shared JVM, and returns those that did.
fn those_that_share<'a>(desk: &Desk, statements: &[&'a str], options: &str) -> Vec<&'a str> {
    // The message of a failed cast names the loader of the class.
    let say_where = r#"try { System.out.print((Ex) (Object) "a"); }
        catch (ClassCastException e) { System.out.print(e.getMessage().contains("URLClassLoader")); }"#;
    for (number, statement) in statements.iter().enumerate() {
        let source = program(&format!("{statement}\n{say_where}"), "");
        desk.write(&format!("class/{number:02}/Ex.java"), source);
    }
    let ran = desk.run(&format!(
        "class class --out out --no-cache --format json {options}"
    ));
    let scores = ran.never_says("compile-error").scores();
    let graded = statements.iter().zip(scores);
    graded
        .filter(|(_, score)| score.ends_with("=1.0"))
        .map(|(statement, _)| *statement)
        .collect()
}

#[test]
fn only_programs_that_can_leave_nothing_behind_share_a_jvm() {
    if !has_program("javac") {
        return;
    }
    let harmless = [
        "Locale.setDefault(Locale.US); Scanner in = new Scanner(System.in); in.nextDouble(); in.close();",
        "try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) { in.readLine(); }",
        "record P(int x) {} enum E { A } switch (E.A) { case A: new P(1).toString(); } switch (args[0]) { case \"a\": }",
        "Map<String, Integer> m = new HashMap<>(); m.merge(\"a\" + args[1], 1, (a, b) -> a + b); assert m.size() > 0;",
        "if (args.length != 2) System.exit(1); int[][] grid = new int[2][2]; Arrays.stream(grid[0]).sum();",
    ];
    let others = [
        "new Thread().start();",
        "System.setProperty(\"a\", \"b\");",
        "new PrintWriter(\"a.txt\");",
        "Math.random();",
        "Set.of(1, 2);",
        "class Own extends ArrayList<Integer> {} new Own().parallelStream();",
        "class Own { protected void finalize() {} }",
        "enum E { A, B } new HashSet<E>().add(E.A);",
        "Ex.class.getDeclaredFields();",
        "class Deep { int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); } } new Deep().down(1_000_000);",
    ];
    let all = [&harmless[..], &others[..]].concat();
    assert_eq!(
        those_that_share(&three_cases("", "true"), &all, ""),
        harmless
    );
}

#[test]
fn none_does_with_no_warm_or_a_short_limit() {
    if !has_program("javac") {
        return;
    }
    for (top, options) in [("", "--no-warm"), ("[limits]\ncpu_seconds = 0.9", "")] {
        assert!(those_that_share(&three_cases(top, "true"), &[""], options).is_empty());
    }
}

#[test]
fn no_case_sees_what_another_left() {
    if !has_program("javac") {
        return;
    }
    let desk = three_cases("", "1.5");
    // Each is right only on a second run, if the first has left something.
    let wrong = [
        program(
            "System.out.print(runs++ > 0 ? \"1.5\" : \"\");",
            "static int runs;",
        ),
        program(
            "if (Locale.getDefault() == Locale.GERMANY) System.out.print(1.5); Locale.setDefault(Locale.GERMANY);",
            "",
        ),
        program(
            "System.out.print(System.getProperty(\"a\", \"\")); System.setProperty(\"a\", \"1.5\");",
            "",
        ),
        program("System.out.print(1.5); throw new Exception();", ""),
        program("System.out.print(1.5); System.exit(3);", ""),
        program("System.out.print(1.5); return 0;", "").replace("void", "int"),
        program("System.out.print(1.5) }", ""),
    ];
    let right = [
        program(
            "System.out.print(new Scanner(System.in).next()); System.out.close(); System.in.close();",
            "",
        ),
        program(
            "System.out.print(1.5); new PrintWriter(System.out).print(\"never flushed\");",
            "",
        ),
        program("System.out.print(1.5); System.exit(0);", ""),
    ];
    for (number, source) in wrong.iter().chain(&right).enumerate() {
        desk.write(&format!("class/{number}/Ex.java"), source);
    }
    let ran = class_both_ways(&desk);
    for (number, student) in items(&ran.json()["submissions"]).iter().enumerate() {
        let passes = student.to_string().matches(r#""verdict":"pass""#).count();
        assert_eq!(
            passes,
            if number < wrong.len() { 0 } else { 3 },
            "{student}"
        );
    }
}

#[test]
fn the_compiler_remembers_no_other_students_class() {
    if !has_program("javac") {
        return;
    }
    let desk = three_cases("", "1.5");
    let main = program("System.out.print(Helper.VALUE);", "");
    for (student, value) in [("a", "1.5"), ("c", "2.5")] {
        let helper = format!("class Helper {{ static final double VALUE = {value}; }}");
        desk.write(&format!("class/{student}/Helper.java"), helper);
    }
    for student in ["a", "b", "c"] {
        desk.write(&format!("class/{student}/Ex.java"), &main);
    }
    assert_eq!(class_both_ways(&desk).scores(), ["a=1.0", "b=0.0", "c=0.0"]);
}
