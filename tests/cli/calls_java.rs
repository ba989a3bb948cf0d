//! Calls and `code` in Java. A JVM is slow to start, so each session makes many calls.

mod code;
mod provided;
mod python_sessions;
mod values;

use crate::{calls::conforms, support::*};
use std::{env, fs, path::PathBuf};

fn program(name: &str) -> String {
    fs::read_to_string(format!("{PROJECT}/tests/cli/calls_java/{name}.java")).unwrap()
}

fn grade(desk: &Desk, name: &str) -> Ran {
    desk.grade_files(&[(&format!("{name}.java"), &program(name))])
}

#[test]
fn java_conforms() {
    if has_program("javac") {
        conforms("protocol.java", &["functions", "objects"]);
    }
}

const OVERLOADS: &str = "
>>> [kind(1), kind(9000000000), kind(1.5), kind('a'), kind(True), kind(1, 2), kind()]
['int', 'long', 'double', 'String', 'Object', '2 ints', '0 ints']
>>> (Functions.kind([1, 2, 3]), Helper.twice(4), twice(5), thrice(2), LIMIT, Helper.PI)
('3 ints', 8, 10, 6, 10, 3.14)
>>> (factorial(25), tenth(), next_letter('a'), largest([1.0, 2.5, 2.0]))
(15511210043330985984000000, 0.1, 'b', 2.5)
>>> (find([4, 5], 5), find([4, 5], 6), min_max([3, 1, 2]))
(1, None, (1, 3))
";

const CONTAINERS: &str = "
>>> (total([1, 2]), mean([1, 2]), transpose([[1, 2], [3, 4]]), front([7, 8]))
(3, 1.5, [[1, 3], [2, 4]], 7)
>>> counts = count('ação a')
>>> (counts['ç'], counts.get('a'), counts.containsKey('z'), len(counts), counts.keySet())
(1, 2, False, 5, {'a', 'ç', 'ã', 'o', ' '})
>>> best({'ana': [1, 2], 'bia': [9]})
('bia', [9.0])
>>> (fixed().size(), fixed()[-1], str(fixed()), greet('Zé'), greet('Zé').length())
(2, 2, '[1, 2]', 'Olá, Zé', 7)
";

const NAMES: &str = "
>>> a = [3, 1, 2]
>>> sort(a);
>>> a
[1, 2, 3]
>>> (total(a), transpose([a]))
(6, [[1], [2], [3]])
>>> kept = [1]
>>> keep(kept);
>>> grow_kept();
>>> (kept, is_kept(kept))
([1, 0], True)
>>> word = 'abc'
>>> capitalise(word);
>>> (word, greet(word))
('Abc', 'Olá, Abc')
";

#[test]
fn arguments_take_the_types_that_the_student_declared() {
    if has_program("javac") {
        let wrong = ">>> transpose([[1, 2]])\n[[1, 2]]\n";
        let desk = Desk::sessions(&[OVERLOADS, CONTAINERS, NAMES, wrong]);
        grade(&desk, "Functions").gives("pass pass pass wrong");
    }
}

const ACCOUNTS: &str = "
>>> account = Savings('Ana', 10)
>>> account.deposit(5);
>>> (account.balance, account.owner, account.empty, str(account), Account.opened)
(15.0, 'Ana', False, 'Ana: 15.0', 1)
>>> account.withdraw(99)
raises NoFunds: faltam 84.0
>>> account.deposit(-1)
raises ValueError
>>> account.balance = 2
raises AttributeError
>>> account
Savings(owner='Ana', balance=15.0)
";

const RECORDS: &str = "
>>> (Point(x=1, y=2).moved(Color.RED), Point(3, 4).x, norm((3, 4)), norm(Ponto(y=4, x=3)))
(Point(x=2, y=2), 3, 5.0, 5.0)
>>> (after(Color.RED), after('GREEN'), Color.RED.ordinal(), len(Color.values()))
('GREEN', 'RED', 0, 2)
>>> (inner(('a', Point(3, 4))), inner(Pair(first='a', second=Point(0, 1))))
(5.0, 1.0)
>>> Fraction(top=2, bottom=4)
Fraction(top=1, bottom=2)
>>> ring = Node(value=1, next=Node(value=2, next=None))
>>> ring.next.next = ring
>>> ring
Node(value=1, next=Node(value=2))
>>> (Point(1, 2), Point(1, 2))
((1, 2), <Point object>)
";

#[test]
fn classes_records_and_enums_are_built_and_read() {
    if has_program("javac") {
        let wrong = ">>> Fraction(1, 3)\nFraction(top=1, bottom=2)\n";
        let desk = Desk::sessions(&[ACCOUNTS, RECORDS, wrong]);
        grade(&desk, "Classes").gives("pass pass wrong");
    }
}

#[test]
fn a_change_to_an_object_that_was_given_as_data_is_seen() {
    if has_program("javac") {
        let desk = Desk::with_top(
            "keeps_arguments = true",
            "[[criterion.case]]\nid = 'reads'\ncalls = \">>> age([('a', 2)])\\n2\"\n\
             [[criterion.case]]\nid = 'swaps'\ncalls = \">>> age([('a', 2), ('b', 3)])\\n3\"",
        );
        let source = "import java.util.*;
            class P { int age; P(String name, int age) { this.age = age; } }
            class Ex {
                static int age(List<P> all) { Collections.reverse(all); return all.get(0).age; }
            }";
        desk.grade_files(&[("Ex.java", source)]).gives("pass wrong");
    }
}

#[test]
fn a_mistake_costs_only_the_cases_that_meet_it() {
    if has_program("javac") {
        let desk = Desk::sessions(&[
            ">>> leave_a_thread()\n1\n>>> divide(1, 0)\nraises ZeroDivisionError\n",
            ">>> divide(1, 0)\n1\n",
            ">>> forever(1)\nraises Exception\n",
            ">>> hoard()\n1\n",
            ">>> ask()\nraises Exception\n",
            ">>> Broken.one()\nraises Exception\n",
            ">>> is_evn(2)\nTrue\n",
            ">>> divide('a', 1)\n1\n",
            ">>> Point(x=1)\nPoint(x=1)\n",
            ">>> quit()\nNone\n",
        ]);
        let ran = grade(&desk, "Mistakes")
            .gives("pass crash crash memory crash crash missing missing missing crash")
            .never_says("gabarito_adapter")
            .never_says("reflect");
        let cases = ran.cases();
        for (number, fact) in [
            (1, "at Mistakes.divide(Mistakes.java:"),
            (2, "recursion"),
            (4, "end-of-input"),
            (5, "NumberFormatException"),
            (6, "isEven"),
            (7, "static int divide(int a, int b)"),
            (9, "no-answer"),
        ] {
            let case = cases[number].to_string();
            assert!(case.contains(fact), "no {fact} in {case}");
        }
    }
}

#[test]
fn a_compact_file_answers_calls_and_runs_code() {
    let home = env::var_os("JAVA25").map(PathBuf::from);
    if has("JAVA25, the folder of a JDK 25", home.is_some()) {
        let desk = Desk::with(
            "[[criterion.case]]\nid = 'calls'\n\
             calls = \">>> (next(), next(), Box(4).scaled())\\n(1, 2, 8)\"\n\
             [[criterion.case]]\nid = 'code'\n\
             code = 'IO.println(new Box(next()).scaled());'\nstdout = \"1\\n\"",
        );
        desk.write("ex.java", program("Compact"));
        let tools = home.unwrap().join("bin");
        let path = format!("{}:{}", tools.display(), env::var("PATH").unwrap());
        let mut command = desk.command("grade ex.java --format json");
        Ran::of(command.env("PATH", path)).gives("pass pass");
    }
}
