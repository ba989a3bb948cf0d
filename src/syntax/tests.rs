//! What the outline of a file says, in each of the grammars.

use super::{
    outline::{EntryPoint, Symbol},
    read::outline,
};
use crate::model::Grammar::{C, Cpp, Java, Python, Rust};

fn names(symbols: &[Symbol]) -> Vec<&str> {
    let mut names: Vec<&str> = symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    names.sort();
    names
}

#[test]
fn only_a_real_main_is_an_entry_point() {
    let rows = [
        (C, "int main(void) { return 0; }", EntryPoint::Present),
        (
            C,
            "#include <stdio.h>\nmain()\n{\n  int a;\n  puts(\"\");\n}",
            EntryPoint::Present,
        ),
        (
            C,
            "/* int main() {} */ char *s = \"main() {}\"; int main(void);",
            EntryPoint::Absent,
        ),
        (C, "#if 0\nint main() {}\n#endif", EntryPoint::Absent),
        (
            C,
            "#ifdef TEST\nint main() {}\n#endif",
            EntryPoint::Conditional,
        ),
        (
            Cpp,
            "struct Game { int main() { return 0; } };",
            EntryPoint::Absent,
        ),
        (
            Cpp,
            "#define int long long\nsigned main() {}",
            EntryPoint::Present,
        ),
        (
            Cpp,
            "#include <iostream>\nusing namespace std;\nmain() { cout << 1; }",
            EntryPoint::Present,
        ),
        (
            Java,
            "class A { String s = \"void main(\"; void main(int n) {} }",
            EntryPoint::Absent,
        ),
        (
            Java,
            "import module java.base;\nint n = 2;\nvoid main() {}",
            EntryPoint::Present,
        ),
        (Rust, "mod inner { fn main() {} }", EntryPoint::Absent),
        (Rust, "fn main() {}", EntryPoint::Present),
        (
            Python,
            "'doc'\nimport os\nTABLE = dict(a=1)\ndef f(): print(1)",
            EntryPoint::Absent,
        ),
        (
            Python,
            "if __name__ == '__main__':\n    f()",
            EntryPoint::Present,
        ),
        (Python, "n = int(input())", EntryPoint::OnImport),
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
