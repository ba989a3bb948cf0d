//! Calls and `code` in C and C++. Builds are slow, so each session makes many calls.

use crate::calls::conforms;
use crate::support::*;
use std::fs;

fn program(name: &str) -> String {
    fs::read_to_string(format!("{PROJECT}/tests/cli/calls_c/{name}")).unwrap()
}

fn grade(desk: &Desk, name: &str) -> Ran {
    desk.grade_files(&[(name, &program(name))])
}

/// A pack with a case for each of these pieces of code, which should all print `4`.
fn snippets(snippets: &[&str]) -> Desk {
    let mut cases = String::new();
    for (number, code) in snippets.iter().enumerate() {
        cases += &format!("[[criterion.case]]\nid = 'c{number}'\n");
        cases += &format!("code = '''\n{code}'''\nstdout = '4'\n");
    }
    Desk::with(&cases)
}

const TWICE: &str = ">>> twice(2)\n4\n";
const THRICE: &str = ">>> thrice(2)\n6\n";

#[test]
fn c_conforms() {
    conforms("protocol.c", &["functions"]);
}

#[test]
fn cpp_conforms() {
    if has_program("c++") {
        conforms("protocol.cpp", &["functions", "objects"]);
    }
}

const ARRAYS: &str = "
>>> (total([1, 2, 3]), total([1, 2, 3], 2), total([]), zeros(2)[:2])
(6, 3, 0, [0, 0])
>>> a = [1]
>>> b = [2]
>>> swap(a, b);
>>> (a, b)
([2], [1])
>>> text = 'one'
>>> append(text, ' and more');
>>> (text, last_word(['a', 'bc']), last_word([]))
('one and more', 'bc', None)
";

const MATRICES: &str = "
>>> m = [[1, 2, 3], [4, 5, 6]]
>>> (fixed_corner(m), pointer_corner(m), flat_corner(m), fixed_corner(m, 1, 2))
(6, 6, 6, 2)
>>> halve(2, 3, m);
>>> m
[[0.5, 1.0, 1.5], [2.0, 2.5, 3.0]]
";

#[test]
fn lists_and_strings_take_the_types_that_the_student_declared() {
    grade(&Desk::sessions(&[ARRAYS, MATRICES]), "arrays.c").gives("pass pass");
}

#[test]
fn the_room_after_an_argument_hides_no_mistake() {
    let desk = Desk::sessions(&[
        ">>> one_too_far([1, 2])\n3\n",
        ">>> to = ''\n>>> copy_unterminated(to, 'abc');\n>>> to\n'abc'\n",
        ">>> first(None)\n0\n",
    ]);
    grade(&desk, "arrays.c").gives("wrong wrong crash");
}

#[test]
fn a_missing_or_unusable_function_costs_only_its_own_cases() {
    let desk = Desk::sessions(&[
        ">>> totals([1])\n1\n",
        ">>> swap(1, 2);\n",
        ">>> zeros(9000000000);\n",
        ">>> total([1])\n1\n",
    ]);
    let ran = grade(&desk, "arrays.c").gives("missing missing missing pass");
    let cases = ran.cases();
    // `total` is asked for too, so it is no misspelling of `totals`.
    assert_eq!(cases[0]["failure"]["hint"]["kind"], "not-written");
    let found = &cases[1]["failure"]["problem"]["found"];
    assert_eq!(found, "void swap(int *a, int *b)");
}

const STRUCTS: &str = "
>>> (other(Color.RED), other('GREEN'), other(0))
(Color.GREEN, 'RED', 5)
>>> ana = Pupil(name='Ana', born=Date(day=1, month=2))
>>> delay(ana);
>>> ana
Pupil(name='Ana', born=Date(day=2, month=2))
";

const LISTS: &str = "
>>> head = [push(None, 1)]
>>> push_onto(head, 2);
>>> (length(head[0]), head[0].next.value, length(Node(value=1, next=Node(value=2))))
(2, 1, 2)
>>> head[0]
Node(value=2, next=Node(value=1, next=None))
";

#[test]
fn structs_are_records_and_pointers_are_handles() {
    let wrong = ">>> push(None, 1)\nNode(value=2)\n";
    let desk = Desk::sessions(&[STRUCTS, LISTS, wrong]);
    grade(&desk, "structs.c").gives("pass pass wrong");
}

#[test]
fn a_linked_list_is_recorded_by_content() {
    let desk = Desk::sessions(&["push(push(None, 1), 2)\n"]);
    desk.write("reference/ex.c", program("structs.c"));
    desk.run("bless").exits(0);
    let golden = desk.read("cases/ex/golden/all/c0.session");
    let inner = "Node(value=1,next=None,never_set=<pointerobject>)";
    let packed: String = golden.split_whitespace().collect();
    assert!(packed.replace(",)", ")").contains(inner), "{golden}");
}

#[test]
fn what_cannot_be_described_is_not_graded_and_costs_nothing_else() {
    let bit_field = ">>> is_on(Flags(is_on=1))\n1\n";
    grade(&Desk::sessions(&[bit_field, STRUCTS]), "structs.c").gives("not-graded pass");

    let digraphs = "int twice(int n) { return 2 * n; }\nint thrice(int n) <% return 3 * n; %>\n";
    let desk = Desk::sessions(&[TWICE, THRICE]);
    desk.grade_files(&[("ex.c", digraphs)])
        .gives("pass not-graded");
}

#[test]
fn a_program_cannot_forge_a_fault() {
    let forger = r#"
        #include <unistd.h>
        __attribute__((constructor)) static void forge(void) {
            write(4, "('fault', 'x')\n", 15);
            _exit(0);
        }
        int twice(int n) { return 0; }"#;
    let desk = Desk::sessions(&[TWICE]);
    desk.grade_files(&[("ex.c", forger)]).gives("crash");
}

#[test]
fn declarations_are_read_with_their_macros_expanded() {
    let desk = Desk::sessions(&[
        ">>> (next(1), total([9000000000, 1]), seven())\n(2, 9000000001, 7)\n",
        ">>> gone()\n1\n",
    ]);
    grade(&desk, "macros.c").gives("pass missing");
}

const UNFINISHED: &str = "int thrice(int);
static int twice(int n) { return 2 * n; }
int main(void) { return thrice(1); }";

#[test]
fn a_function_that_is_declared_and_never_defined_is_only_missing() {
    let desk = Desk::sessions(&[TWICE, THRICE]);
    desk.grade_files(&[("ex.c", UNFINISHED)])
        .gives("pass missing");
}

#[test]
fn a_compile_error_is_shown_as_the_compiler_gave_it() {
    let desk = Desk::sessions(&[TWICE]);
    for source in [
        "int twice(int n) { return 2 * n;",
        "int twice(int n) { return 2 * n; }\nint thrice(int n)",
        "int twice(int n) { return undeclared(n); }",
    ] {
        let ran = desk.grade_files(&[("ex.c", source)]).gives("compile-error");
        let message = ran.criteria()[0]["failure"]["message"].to_string();
        assert!(message.contains("ex.c") && !message.contains("gabarito"));
    }
}

#[test]
fn functions_are_found_in_any_source_and_share_the_structs_of_a_header() {
    let header = "#ifndef BOX_H\n#define BOX_H\ntypedef struct box Box;
        Box *wrap(int); int open_box(Box *); int twice(Box *);\n#endif\n";
    let boxes = "#include \"box.h\"\nstruct box { int n; }; static Box only;
        Box *wrap(int n) { only.n = n; return &only; } int open_box(Box *b) { return b->n; }";
    let main = "#include \"box.h\"\nint twice(Box *b) { return 2 * open_box(b); }
        int main(void) { return twice(wrap(0)); }";
    let desk = Desk::sessions(&[">>> (twice(wrap(2)), wrap(3).n)\n(4, 3)\n"]);
    desk.grade_files(&[("include/box.h", header), ("box.c", boxes), ("ex.c", main)])
        .gives("pass");
}

#[test]
fn a_packs_strict_flags_apply_to_the_student_alone() {
    let desk = Desk::sessions(&[TWICE]);
    let flags = "['-std=c89', '-pedantic-errors', '-Wall', '-Wextra', '-Werror']";
    let settings = format!("format = 1\n[language.c]\nflags = {flags}\n");
    desk.write("gabarito.toml", settings);
    let clean = "static int twice(int n) { return 2 * n; }\n";
    desk.grade_files(&[("ex.c", clean)]).gives("pass");
    let sloppy = "int twice(int n) { int unused; return 2 * n; }\n";
    desk.grade_files(&[("ex.c", sloppy)]).gives("compile-error");
}

#[test]
fn code_runs_in_place_of_main_and_a_misfit_costs_only_its_case() {
    let desk = snippets(&[
        r#"printf("%d", twice(strlen("ab")));"#,
        "#include <ctype.h>\nputchar(toupper('0' + twice(2)));",
        r#"printf("%d", thrice(2));"#,
        r#"printf("%d", twice(1, 2));"#,
        r#"printf("%d", twice(3));"#,
    ]);
    desk.grade_files(&[("ex.c", UNFINISHED)])
        .gives("pass pass missing missing wrong");
}

const OVERLOADS: &str = "
>>> [kind(1), kind(9000000000), kind(1.5), kind(True), kind('a')]
['int', 'long', 'double', 'bool', 'string']
>>> (power(3), power(2, 3), geometry.square(2), square(3))
(9, 8, 4.0, 9.0)
>>> (last([1, 2]), last([0.5]), last(['a', 'bc']), rest(7, 4))
(2, 0.5, 'bc', 3)
";

const CONTAINERS: &str = "
>>> number = [2]
>>> text = 'ab'
>>> double_it(number, text);
>>> m = [[1]]
>>> add_row(m, [2, 3]);
>>> (number, text, m)
([4], 'abab', [[1], [2, 3]])
>>> (places('aba'), flip((1, 'a')), flip(None))
({'a': {0, 2}, 'b': {1}}, ('a', 1, True), None)
>>> item([1], 1)
raises IndexError
";

#[test]
fn cpp_has_containers_references_overloads_and_templates() {
    if has_program("c++") {
        let desk = Desk::sessions(&[OVERLOADS, CONTAINERS, ">>> first([1])\n1\n"]);
        grade(&desk, "library.cpp").gives("pass pass not-graded");
    }
}

const ACCOUNTS: &str = "
>>> ana = Account('Ana', 10)
>>> bia = open_savings()
>>> ana.pay(bia, 4);
>>> (ana.balance, str(bia), bia.fee(), Savings('Eva').owner, Account.opened)
(5, 'Bia: 4', 0, 'Eva', 3)
>>> ana.pay(bia, 99)
raises NoFunds: too much
>>> ana.pay(bia, -1)
raises ValueError
>>> ana
Account(cents=5)
";

const STRUCTURES: &str = "
>>> tree = None
>>> insert(tree, 2);
>>> insert(tree, 1);
>>> tree
Tree(key=2, left=Tree(key=1), right=None)
>>> words = Stack()
>>> words.push('ab');
>>> numbers = Stack()
>>> numbers.push(1);
>>> numbers[0] = 7
>>> (words[0], numbers[0], len(numbers))
('ab', 7, 1)
";

#[test]
fn cpp_has_classes_and_exceptions() {
    if has_program("c++") {
        let unwritten = ">>> Account('Ana').close();\n";
        let wrong = ">>> Account('Ana')\nAccount(cents=1)\n";
        let desk = Desk::sessions(&[ACCOUNTS, STRUCTURES, unwritten, wrong]);
        grade(&desk, "classes.cpp").gives("pass pass missing wrong");
    }
}

#[test]
fn the_students_own_code_may_not_use_a_private_member() {
    if has_program("c++") {
        let source = "class Two { int n = 2; };\nint twice(int k) { return k * Two().n; }";
        let desk = Desk::sessions(&[TWICE]);
        desk.grade_files(&[("ex.cpp", source)])
            .gives("compile-error");
    }
}

#[test]
fn code_in_cpp_needs_no_includes_and_leaves_the_students_names_alone() {
    if has_program("c++") {
        let source = "struct vector { int n = 4; };\nint twice(int n) { return 2 * n; }";
        let desk = snippets(&[
            "cout << twice(set<int>{1, 2}.size());",
            "cout << vector().n;",
        ]);
        desk.grade_files(&[("ex.cpp", source)]).gives("pass pass");
    }
}

#[test]
fn a_module_is_called_with_what_the_main_file_defines() {
    let run = "[[criterion.case]]\nid = 'run'\nstdout = '4'\n";
    let call = format!("[[criterion.case]]\nid = 'call'\ncalls = '''\n{TWICE}'''");
    let main = "#include <stdio.h>\nint factor = 2; int twice(int);
        int main(void) { printf(\"%d\", twice(2)); }";
    let module = "extern int factor; int twice(int n) { return factor * n; }";
    Desk::with(&format!("{run}{call}"))
        .grade_files(&[("main.c", main), ("maths.c", module)])
        .gives("pass pass");
}

#[test]
fn memory_that_was_never_set_is_not_zero() {
    let desk = Desk::sessions(&[
        ">>> from_calloc()[100]\n0\n",
        ">>> from_malloc()[100]\n0\n",
        ">>> unset_local()\n0\n",
    ]);
    let has_glibc = cfg!(target_env = "gnu");
    if has_glibc {
        grade(&desk, "memory.c").gives("pass wrong wrong");
        let desk = snippets(&[
            r#"printf("%d", 4 + from_calloc()[100]);"#,
            r#"printf("%d", 4 + from_malloc()[100]);"#,
            r#"printf("%d", 4 + unset_local());"#,
        ]);
        grade(&desk, "memory.c").gives("pass wrong wrong");
    }
}

const OUTPUTS: &str = "
>>> q = 0
>>> r = q
>>> divide(7, 2, q, r);
>>> (q, r)
(3, 1)
>>> head = None
>>> push(head, 1);
>>> push(head, 2);
>>> head
Node(value=2, next=Node(value=1, next=None))
";

#[test]
fn a_name_is_passed_by_address_and_unsigned_chars_are_a_string() {
    let digits = ">>> (digits(), len(digits()), digits()[:2])\n('101', 3, [49, 48])\n";
    let desk = Desk::sessions(&[OUTPUTS, digits, ">>> apply(1, 2)\n2\n"]);
    grade(&desk, "memory.c").gives("pass pass not-graded");
}

#[test]
fn an_enum_is_recorded_by_name() {
    let desk = Desk::sessions(&["(season(), is_hot())\n"]);
    desk.write("reference/ex.c", program("memory.c"));
    desk.run("bless").exits(0);
    let golden = desk.read("cases/ex/golden/all/c0.session");
    assert!(golden.contains("(Season.SUMMER, 1)"), "{golden}");
    let python = "import enum\nSeason = enum.Enum('Season', 'AUTUMN SUMMER')
def season(): return Season.SUMMER\ndef is_hot(): return 1\n";
    desk.grade_files(&[("ex.py", python)]).gives("pass");
}

const WITHIN_REACH: &str = "
>>> (Purse(2).euros, Purse(3), length(Node(value=1, next=Node(value=2))))
(2, Purse(euros=3), 2)
>>> row = Row()
>>> row.put(1);
>>> row[0] = 7
>>> (len(row), row[0], last([1, 2]), last([0.5]), last(['a', 'bc']))
(1, 7, 2, 0.5, 'bc')
";

#[test]
fn only_what_is_public_is_called_and_our_own_limits_are_not_graded() {
    if has_program("c++") {
        let desk = Desk::sessions(&[
            WITHIN_REACH,
            ">>> Closed(1);\n",
            ">>> Purse(1).secret();\n",
            ">>> Wallet().getEuros();\n",
            ">>> Row().absent();\n",
            ">>> call(1, 'no number');\n",
            ">>> Unset(1).count\n0\n",
            ">>> Row().clear();\n",
            ">>> second([1], 'ab');\n",
            ">>> call(1, 2);\n",
        ]);
        grade(&desk, "access.cpp").gives(
            "pass missing missing missing missing missing wrong not-graded not-graded not-graded",
        );
    }
}

#[test]
fn a_call_that_is_beyond_us_does_not_show_a_hidden_case() {
    let case = "[[criterion.case]]\nid = 'a'\nhidden = true\n";
    let desk = Desk::with(&format!("{case}calls = '>>> apply(1, 987654);'"));
    let ran = grade(&desk, "memory.c").gives("not-graded");
    ran.never_says("987654");
}

#[test]
fn a_fault_that_is_forged_during_a_call_is_a_crash() {
    let forger = r#"
        #include <unistd.h>
        int twice(int n) { write(4, "('fault', 'x')\n", 15); _exit(0); }"#;
    let desk = Desk::sessions(&[TWICE]);
    desk.grade_files(&[("ex.c", forger)]).gives("crash");
}
