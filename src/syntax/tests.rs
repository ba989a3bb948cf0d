use super::{
    python::{final_pause, is_unfinished},
    *,
};
use Grammar::*;

fn names(symbols: &[Symbol]) -> Vec<&str> {
    let mut names: Vec<&str> = symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    names.sort();
    names
}

#[test]
fn only_a_real_main_is_an_entry_point() {
    let rows = [
        (C, "int main(void) { return 0; }", Entry::Present),
        (
            C,
            "#include <stdio.h>\nmain()\n{\n  int a;\n  puts(\"\");\n}",
            Entry::Present,
        ),
        (
            C,
            "/* int main() {} */ char *s = \"main() {}\"; int main(void);",
            Entry::Absent,
        ),
        (C, "#if 0\nint main() {}\n#endif", Entry::Absent),
        (C, "#ifdef TEST\nint main() {}\n#endif", Entry::Conditional),
        (
            Cpp,
            "struct Game { int main() { return 0; } };",
            Entry::Absent,
        ),
        (
            Cpp,
            "#define int long long\nsigned main() {}",
            Entry::Present,
        ),
        (
            Cpp,
            "#include <iostream>\nusing namespace std;\nmain() { cout << 1; }",
            Entry::Present,
        ),
        (
            Java,
            "class A { String s = \"void main(\"; void main(int n) {} }",
            Entry::Absent,
        ),
        (
            Java,
            "import module java.base;\nint n = 2;\nvoid main() {}",
            Entry::Present,
        ),
        (Rust, "mod inner { fn main() {} }", Entry::Absent),
        (Rust, "fn main() {}", Entry::Present),
        (
            Python,
            "'doc'\nimport os\nTABLE = dict(a=1)\ndef f(): print(1)",
            Entry::Absent,
        ),
        (
            Python,
            "if __name__ == '__main__':\n    f()",
            Entry::Present,
        ),
        (Python, "n = int(input())", Entry::OnImport),
    ];
    for (grammar, text, entry) in rows {
        assert_eq!(outline(grammar, text).entry, entry, "{text}");
    }
}

#[test]
fn imports_are_read_from_code_alone() {
    let python = "# import no\nimport a.b as c, d\ndef f():\n    from ..e import (g,\n h)";
    assert_eq!(
        outline(Python, python).imports,
        ["a.b", "d", "..e.g", "..e.h", "..e"]
    );
    let c = "// #include \"no.h\"\n#include <stdio.h>\n#  include \"../a.h\"\n";
    assert_eq!(outline(C, c).imports, ["<stdio.h>", "\"../a.h\""]);
    let java = outline(
        Java,
        "/*\npackage no;\n*/ package a.b; import c.*; import static d.E.f;",
    );
    assert_eq!(java.package, "a.b");
    assert_eq!(java.imports, ["c.*", "d.E.f"]);
    assert_eq!(
        outline(Rust, "mod a; // mod no;\nmod b { pub mod c; }").imports,
        ["a", "b/c"]
    );
}

#[test]
fn a_header_declares_what_its_source_defines() {
    let header = "namespace geo { class Box { public: Box(); ~Box(); int &side(); static int made;\n\
        friend bool operator==(Box, Box); int size; }; double area(Box); }\nextern int total;";
    let source = "using namespace geo; Box::Box() {} Box::~Box() {} int &geo::Box::side() {}\n\
        int Box::made = 0; namespace geo { bool operator ==(Box a, Box b) {} }\n\
        double geo::area(Box b) {} int total;";
    let declared = outline(Cpp, header).declares;
    assert_eq!(declared.len(), 7);
    assert_eq!(names(&declared), names(&outline(Cpp, source).defines));
}

#[test]
fn a_prototype_is_no_use_of_its_function() {
    let outline = outline(
        C,
        "int idle(int); int (*pick)(int);\n#define GO(x) busy(x)\n",
    );
    assert!(outline.names.contains("busy") && !outline.names.contains("idle"));
    assert_eq!(names(&outline.declares), ["idle"]);
}

#[test]
fn java_starts_the_class_that_holds_main() {
    let rows = [
        (
            "class A {} class B { public static void main(String[] a) {} }",
            Some("B"),
        ),
        (
            "public class A { static class B { static void main(String... a) {} } }",
            Some("A$B"),
        ),
        (
            "enum E { X; public static void main(String[] a) {} }",
            Some("E"),
        ),
        ("public record Point(int x) {}\nvoid main() {}", None),
    ];
    for (text, class) in rows {
        assert_eq!(outline(Java, text).main_class.as_deref(), class, "{text}");
    }
}

#[test]
fn a_test_main_does_not_reach_the_function_that_reads() {
    let helper = "def ask(): return input()\ndef add(a, b): return a + b\nprint(add(1, 2))";
    assert!(!outline(Python, helper).reads_input_when_run());
    assert!(outline(Python, &format!("{helper}\nask()")).reads_input_when_run());
}

#[test]
fn a_pause_is_the_very_last_statement_with_its_result_unused() {
    let paused = [
        "print(1)\ninput('Enter')  # wait\n# end",
        "if __name__ == '__main__':\n    print(1)\n    input('Enter')",
        "def main():\n    print(1)\n    input('Enter')\nmain()",
    ];
    for text in paused {
        assert_eq!(&text[final_pause(text).unwrap()], "input('Enter')");
    }
    let others = [
        "print(x)\nx = input()",
        "input()\nprint(1)",
        "input(f'{total}')",
        "while True:\n    input()",
        "def ask():\n    input()\nask()\nask()",
    ];
    for text in others {
        assert_eq!(final_pause(text), None, "{text}");
    }
}

#[test]
fn open_brackets_and_strings_continue_on_the_next_line() {
    for lines in [
        "x = (7\n",
        "s = '''it's\n",
        "s = \"\"\"a)\n",
        "x = 7 \\\n",
        "f(a, [1,\n 2]\n",
    ] {
        assert!(is_unfinished(lines), "{lines}");
    }
    for lines in [
        "",
        "x = '('\n",
        "for a in b:\n",
        "try:\n  f(1)  # (\n",
        "  y = 1\nelse:\n",
    ] {
        assert!(!is_unfinished(lines), "{lines}");
    }
}

#[test]
fn a_text_with_no_name_is_recognised_only_if_it_is_a_program() {
    assert_eq!(recognise("print(2 * int(input()))"), Some(Python));
    assert_eq!(
        recognise("#include <stdio.h>\nint main() { puts(\"\"); }"),
        Some(C)
    );
    assert_eq!(recognise("int main() { return 0; }"), Some(C));
    assert_eq!(
        recognise("#include <iostream>\nint main() { std::cout << 1; }"),
        Some(Cpp)
    );
    assert_eq!(
        recognise("class A { static void main(String[] a) {} }"),
        Some(Java)
    );
    for prose in [
        "ok",
        "Segue o trabalho.",
        "https://example.org/code",
        "Segue (atrasado)",
    ] {
        assert_eq!(recognise(prose), None, "{prose}");
    }
}
