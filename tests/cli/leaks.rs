//! `no_leaks`, in whole programs, `code` and calls.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;

pub fn can_count() -> bool {
    let has_glibc = cfg!(all(target_os = "linux", target_env = "gnu"));
    has("glibc", has_glibc) && has_program("addr2line")
}

fn can_count_in_cpp() -> bool {
    can_count() && has_program("c++")
}

fn program(name: &str) -> String {
    fs::read_to_string(format!("{PROJECT}/tests/cli/leaks/{name}")).unwrap()
}

fn grade(desk: &Desk, name: &str) -> Ran {
    desk.grade_files(&[(name, &program(name))])
}

/// A pack with `no_leaks`, and a case for each of these sets of keys.
fn pack(cases: impl IntoIterator<Item = String>) -> Desk {
    let mut text = String::new();
    for (number, keys) in cases.into_iter().enumerate() {
        text += &format!("[[criterion.case]]\nid = 'c{number}'\n{keys}\n");
    }
    Desk::with_top("no_leaks = true", &text)
}

/// Each case gives the program one word, and expects `ok`.
fn words(words: &str) -> Desk {
    let words = words.split(' ');
    pack(words.map(|word| format!("stdin = '{word}'\nstdout = \"ok\\n\"")))
}

fn sessions(sessions: &[&str]) -> Desk {
    pack(sessions.iter().map(|it| format!("calls = '''\n{it}\n'''")))
}

fn problem(ran: &Ran, case: usize) -> Value {
    ran.cases()[case]["failure"]["problem"].clone()
}

/// The problem that names the line of a program which has this text.
fn leak(file: &str, text: &str, blocks: u64, bytes: u64) -> Value {
    let index = program(file).lines().position(|line| line.contains(text));
    let line = index.unwrap() + 1;
    json!({"kind": "leak", "file": file, "line": line, "blocks": blocks, "bytes": bytes})
}

const LEAKS: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
    int main(void) { return !malloc(3) || puts(\"ok\") < 0; }\n";

#[test]
fn a_right_program_in_c_passes_under_strict_flags() {
    if !can_count() {
        return;
    }
    let desk = words("frees atexit library threads");
    let flags = "['-O2', '-Wall', '-Wextra', '-pedantic', '-Werror', '-s']";
    let settings = format!("format = 1\n[language.c]\nflags = {flags}\n");
    desk.write("gabarito.toml", settings);
    grade(&desk, "whole.c").gives("pass pass pass pass");
}

#[test]
fn a_leak_in_c_names_its_line() {
    if !can_count() {
        return;
    }
    let ran = grade(&words("unused global strdup getline realloc"), "whole.c");
    let ran = ran.gives("wrong wrong wrong wrong wrong");
    assert_eq!(problem(&ran, 0), leak("whole.c", "malloc(7)", 3, 21));
    assert_eq!(problem(&ran, 1), leak("whole.c", "calloc(2, 5)", 1, 10));
    assert_eq!(problem(&ran, 2), leak("whole.c", "strdup(word)", 1, 7));
    assert_eq!(problem(&ran, 3)["kind"], "leak");
    assert_eq!(problem(&ran, 4), leak("whole.c", ", 500)", 1, 500));
}

#[test]
fn the_runtime_of_cpp_is_never_charged_to_the_student() {
    if !can_count_in_cpp() {
        return;
    }
    let ran = grade(&words("right exit facet array member"), "whole.cpp");
    let ran = ran.gives("pass pass pass wrong wrong");
    assert_eq!(problem(&ran, 3), leak("whole.cpp", "new int[5]", 1, 20));
    assert_eq!(problem(&ran, 4), leak("whole.cpp", "resize(100)", 1, 400));
}

#[test]
fn a_session_keeps_what_it_holds_until_it_frees_it() {
    if !can_count() {
        return;
    }
    let two = ">>> show(push(None, 0));\n>>> list = push(push(None, 1), 2)\n";
    let desk = sessions(&[
        &format!("{two}>>> (list.value, push(None, 3).value, copy('a'))\n(2, 3, 'a')"),
        &format!("{two}>>> list = pop(list)\n>>> destroy(list);"),
        ">>> top = None\n>>> push_onto(top, 1);\n>>> remembered(4)\n4",
        &format!("{two}>>> list = unlink_first(list)\n>>> list.value\n1"),
        &format!("{two}>>> destroy_first(list);"),
        &format!("{two}>>> destroy_nothing(list);"),
        &format!("{two}>>> destroy_nothing(list);\n>>> list = None\n>>> copy('')\n''"),
    ]);
    let ran = grade(&desk, "list.c").gives("pass pass pass wrong wrong wrong wrong");
    assert_eq!(problem(&ran, 3), leak("list.c", "sizeof *first", 1, 16));
    assert_eq!(problem(&ran, 5), leak("list.c", "sizeof *first", 2, 32));
}

#[test]
fn a_last_call_that_prints_need_not_free() {
    let calls = "calls = '''\n>>> list = push(None, 1)\n>>> show(list);\n'''";
    if can_count() {
        grade(&pack([format!("{calls}\nstdout = \"1\\n\"")]), "list.c").gives("pass");
    }
}

#[test]
fn the_objects_of_a_session_need_no_destroying() {
    if !can_count_in_cpp() {
        return;
    }
    let one = ">>> pile = Pile()\n>>> pile.push(1);\n";
    let desk = sessions(&[
        &format!("{one}>>> pile = Pile()\n>>> pile.push(2);\n>>> refill(pile);"),
        ">>> items = [1]\n>>> grow(items);\n>>> boxed(3);\n>>> (items, grown([]))\n([1, 7], [7])",
        &format!("{one}>>> pile.drop();"),
    ]);
    let ran = grade(&desk, "pile.cpp").gives("pass pass wrong");
    assert_eq!(problem(&ran, 2), leak("pile.cpp", "new Node", 1, 16));
}

#[test]
fn code_answers_for_what_it_allocates_itself() {
    if !can_count() {
        return;
    }
    let snippets = [
        "destroy(push(malloc(9) ? NULL : NULL, remembered(1)));",
        "destroy_first(push(push(NULL, 1), 2));",
    ];
    let desk = pack(snippets.map(|it| format!("code = '{it} puts(\"ok\");'\nstdout = \"ok\\n\"")));
    let ran = grade(&desk, "list.c").gives("pass wrong");
    assert_eq!(problem(&ran, 1), leak("list.c", "sizeof *first", 1, 16));
}

#[test]
fn what_a_provided_file_allocates_is_no_leak() {
    if !can_count() {
        return;
    }
    let desk = words("a");
    let helper = "#include <stdlib.h>\nvoid *table(void) { return malloc(8); }\n";
    desk.write("cases/ex/support/provided/table.c", helper);
    let source = "#include <stdio.h>\nvoid *table(void);\nint main() { table(); puts(\"ok\"); }";
    desk.grade_files(&[("ex.c", source)]).gives("pass");
    desk.grade_files(&[("ex.c", LEAKS)]).gives("wrong");
}

#[test]
fn a_student_may_define_the_librarys_names() {
    if !can_count() {
        return;
    }
    let main = "int puts(const char *);\nint getline(int, int);\nchar *strdup(int);\n\
        inline int one(void) { return 1; }\n\
        int main(void) { return puts(strdup(getline(one(), 2))) < 0; }";
    let helpers = "int getline(int a, int b) { return a + b; }\n\
        char *strdup(int n) { return n == 3 ? \"ok\" : \"no\"; }";
    let files = [("ex.c", main), ("helpers.c", helpers)];
    words("a").grade_files(&files).gives("pass");
}

#[test]
fn a_wrong_answer_comes_first_and_the_key_can_be_switched_off() {
    if !can_count() {
        return;
    }
    let cases = [
        "stdout = 'other'",
        "stdout = \"ok\\n\"\nno_leaks = false",
        "stdout = \"ok\\n\"",
    ];
    let desk = pack(cases.map(String::from));
    let ran = desk.grade_files(&[("ex.c", LEAKS)]);
    assert_eq!(problem(&ran, 0)["kind"], "differs");
    ran.gives("wrong pass wrong");
    desk.grade("print('ok')").gives("wrong pass pass");
}

#[test]
fn a_run_that_cannot_be_counted_is_not_graded() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(void) { puts(\"ok\"); fflush(stdout); _Exit(0); }";
    if can_count() {
        let files = [("ex.c", source)];
        words("a").grade_files(&files).gives("not-graded");
    }
}

#[test]
fn the_key_keeps_goldens_current_and_fails_a_reference_that_leaks() {
    if !can_count() {
        return;
    }
    let desk = Desk::with("[[criterion.case]]\nid = 'one'\nstdin = 'a'");
    desk.write("reference/ex.c", LEAKS);
    desk.run("bless").exits(0);
    let key = "format = 1\nno_leaks = true";
    desk.edit("cases/ex/exercise.toml", "format = 1", key);
    desk.grade("print('ok')").gives("pass");
    for command in ["check", "bless"] {
        let ran = desk.run(command).says("line 3 of ex.c");
        assert_ne!(ran.code, 0);
    }
}
