//! Each construct in each language that has it, beside a near miss that must not count.

use super::{Inventory, Scope};
use crate::model::Grammar;

/// A construct, a source that uses it, and one that does not.
type Row = [&'static str; 3];

fn uses(grammar: Grammar, source: &str, construct: &str, within: Option<&str>) -> bool {
    let inventory = Inventory::of(grammar, [("mine.x", source.to_string())].into_iter());
    let scope = Scope::new(&inventory, within).unwrap();
    assert!(!scope.has_errors(), "{source}");
    scope.first_use(&construct.parse().unwrap()).is_some()
}

fn check(grammar: Grammar, within: Option<&str>, rows: &[Row]) {
    let mut wrong = Vec::new();
    for [construct, used, near_miss] in rows {
        if !uses(grammar, used, construct, within) {
            wrong.push(format!("missed {construct} in {used}"));
        }
        if uses(grammar, near_miss, construct, within) {
            wrong.push(format!("saw {construct} in {near_miss}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[rustfmt::skip]
const PYTHON: &[Row] = &[
    ["loop", "a = [x for x in b]", "# for x in b\na = 'while True'"],
    ["for", "for x in b: pass", "a = [x for x in b]"],
    ["while", "while a: pass", "for x in b: pass"],
    ["comprehension", "f(x for x in b)", "a = [x, b]"],
    ["if", "a = 1 if b else 2", "if __name__ == '__main__':\n    main()"],
    ["break", "while a: break", "while a: continue"],
    ["lambda", "f(lambda: 1)", "def f(): return 1"],
    ["class", "class A: pass", "a = b.__class__"],
    ["global", "def f():\n    global n\n    n = 1", "N = 1\ndef f(): return N"],
    ["global", "seen = []\ndef f(): seen.append(1)", "seen = []\ndef f(seen): seen.append(1)"],
    ["recursion", "def f(n): return f(n - 1)", "def f(n):\n    f = n\n    return f"],
    ["recursion", "def f(): g()\ndef g(): f()", "def f(): g()\ndef g(): pass\nf()"],
    ["recursion", "f = lambda n: f(n - 1)", "def f(): f.calls += 1\na = b\nb = a"],
    ["recursion", "def f(t): return max(map(f, t))", "def sort(t): t.sort()"],
    [
        "recursion",
        "class T:\n    def add(self): self.left.add()",
        "class S:\n    def __init__(self):\n        super().__init__()\n        self.items = []\n    def pop(self): self.items.pop()",
    ],
    ["call:sum", "print(sum(a))", "sum = 0\nprint(sum)  # sum(a)"],
    ["call:sum", "sum = sum(a)", "def sum(a): pass\nsum(a)"],
    ["call:sum", "s = sum\ns(a)", "def f(sum): return g(sum, sum=1)"],
    ["call:sum", "list(map(sum, rows))", "class A:\n    def f(self):\n        self.sum = 0\n        return self.sum"],
    ["recursion", "def f(): pass\ndef f(): f()", "def f(): f()\ndef f(): pass"],
    ["call:str", "a = str(n) == b", "def f(n: str) -> list[str]: return isinstance(n, (str, int)) or type(n) == str"],
    ["call:sqrt", "from math import sqrt as r\nr(4)", "from math import sqrt\n'sqrt(4)'"],
    ["call:sort", "def sort(a): a.sort()", "class A:\n    def sort(self): pass\nA().sort()"],
    ["import:numpy", "from numpy.linalg import inv", "import numpyro, math as numpy"],
];

#[rustfmt::skip]
const PYTHON_WITHIN: &[Row] = &[
    ["loop", "def f(): g()\ndef g():\n    while a: pass", "def f(): pass\ndef g():\n    while a: pass"],
    ["loop", "def f(): A()\nclass A:\n    def __init__(s):\n        while a: pass", "def f(): pass\nfor x in a: f()"],
    ["call:sum", "s = sum\ndef f(): s(a)", "s = sum\ndef f(): pass"],
    ["recursion", "def f():\n    def g(): g()\n    g()", "def f():\n    def g(): g()\ndef h(): h()"],
];

#[rustfmt::skip]
const C: &[Row] = &[
    ["loop", "void f() { do {} while (1); }", "/* for (;;) */ void f() { puts(\"while\"); }"],
    ["for", "#define EACH(i) for (i = 0; i < 3; i++)\n", "#define TEXT \"for\"\n"],
    ["for", "void f() { for (;;); }", "void f() { while (1); }"],
    ["while", "void f() { while (1); }", "void f() { for (;;); }"],
    ["if", "int f() { return a ? 1 : 2; }", "#if A\nint f();\n#endif\n"],
    ["break", "void f() { for (;;) break; }", "void f() { for (;;) switch (a) { case 1: break; } }"],
    ["goto", "void f() { end: goto end; }", "void f() { end: return; }"],
    ["global", "static int counts[3] = {0};", "const int N = 3; int f(int n); enum { A }; struct s { int x; };"],
    [
        "recursion",
        "int f(int n) { return f(n - 1); }",
        "int f(int n); int f(int n) { return n; } int main() { return f(1); }",
    ],
    ["call:qsort", "void f() { qsort(a); }", "void qsort(int *a) {} void f() { qsort(a); }"],
    ["call:qsort", "#define ORDER qsort\nvoid f() { ORDER(a); }", "void f(int (*qsort)(int)) { qsort(1); }"],
    [
        "call:abs",
        "void f() { int (*g)(int) = abs; }",
        "int abs(int); struct s { int abs; }; int f(struct s a) { int abs = a.abs; return abs; }",
    ],
    ["import:string.h", "#include <string.h>\n", "#include <strings.h>\n// #include <string.h>\n"],
];

#[rustfmt::skip]
const C_WITHIN: &[Row] = &[
    ["global", "int n; int f() { return n; }", "int n; int f(int n) { return n; }"],
    ["loop", "void g() { for (;;); } void f() { g(); }", "void f() {} int main() { for (;;) f(); }"],
];

#[rustfmt::skip]
const CPP: &[Row] = &[
    ["for", "void f() { for (int x : v) {} }", "void f() { std::for_each(a, b, g); }"],
    ["lambda", "void f() { auto g = [] { return 1; }; }", "void f() { int g[] = {1}; }"],
    ["class", "struct A { int top(); };", "struct A { int x; }; class B;"],
    ["class", "class A { int x; };", "template <class T> T f(T a) { return a; }"],
    ["global", "namespace n { int a; }", "constexpr int A = 1; class B { int x; };"],
    [
        "recursion",
        "int T::depth() { return left->depth(); }",
        "int f(int a, int b) { return a; } int f(int a) { return f(a, 1); }",
    ],
    [
        "recursion",
        "struct T { int f() { return f(); } };",
        "struct S { std::vector<int> v; int size() { return v.size(); } };",
    ],
    ["call:sort", "void sort(V &v) { std::sort(v.begin(), v.end()); }", "void sort(V &v) {} void f() { sort(v); }"],
    ["call:max", "int f() { return std::max<int>(1, 2); }", "int f() { int max = 1; return max; }"],
    [
        "call:max",
        "int f() { return max(v[0], 1); }",
        "int f() { int max(v[0]); return max + std::numeric_limits<int>::max(); }",
    ],
    ["import:algorithm", "#include <algorithm>\n", "#include <vector>\n"],
];

#[rustfmt::skip]
const JAVA: &[Row] = &[
    ["loop", "class A { void f() { do {} while (a); } }", "class A { String s = \"for\"; /* while */ }"],
    ["for", "class A { void f() { for (int x : a) {} } }", "class A { void f() { a.forEach(g); } }"],
    ["while", "class A { void f() { while (a) {} } }", "class A { void f() { for (;;) {} } }"],
    ["if", "class A { int f() { return a ? 1 : 2; } }", "class A { List<?> a; }"],
    [
        "break",
        "class A { void f() { while (a) break; } }",
        "class A { void f() { while (a) switch (b) { case 1: break; } } }",
    ],
    ["lambda", "class A { void f() { g(x -> x); } }", "class A { void f() { switch (a) { case 1 -> g(); } } }"],
    ["class", "class A { int x; }", "class A { static final int X = 1; public static void main(String[] a) {} }"],
    ["global", "class A { static int n; }", "class A { static final int N = 1; int x; }"],
    [
        "recursion",
        "class A { static int f(int n) { return A.f(n - 1); } }",
        "class A { int f(int a, int b) { return a; } int f(int a) { return f(a, 1); } }",
    ],
    [
        "recursion",
        "class N { N next; int size() { return next.size(); } }",
        "class S { List<S> items; int size() { return items.size() + super.size(); } }",
    ],
    [
        "call:sort",
        "class A { static void sort(int[] a) { Arrays.sort(a); } }",
        "class A { static void sort(int[] a) {} void f() { sort(a); } }",
    ],
    ["call:max", "class A { void f() { g(Math::max); } }", "class A { int f() { int max = 1; return max; } }"],
    [
        "recursion",
        "class A { int f(int a) { return f((int) a); } int f(long a) { return 1; } }",
        "class A { int f(int a) { return f((long) a); } int f(long a) { return 1; } }",
    ],
    ["import:java.util.ArrayList", "import java.util.ArrayList; class A {}", "import java.util.List; class A {}"],
];

#[rustfmt::skip]
const RUST: &[Row] = &[
    ["loop", "fn f() { loop {} }", "// loop\nfn f() { println!(\"for\"); }"],
    ["for", "fn f() { for x in a {} }", "impl A for B {}"],
    ["while", "fn f() { while a {} }", "fn f() { for x in a {} }"],
    ["if", "fn f() { println!(\"{}\", if a { 1 } else { 2 }); }", "fn f() { match a { _ => 1 }; }"],
    ["break", "fn f() { loop { break; } }", "fn f() { loop { continue; } }"],
    ["lambda", "fn f() { g(|x| x); }", "fn f() { a || b; }"],
    ["class", "struct A; impl A {}", "struct A { x: i32 }"],
    ["global", "static mut N: i32 = 0;", "static N: i32 = 0; const M: i32 = 1;"],
    [
        "recursion",
        "fn f(n: u32) -> u32 { f(n - 1) }",
        "struct S { v: Vec<u8> } impl S { fn len(&self) -> usize { self.v.len() } }",
    ],
    ["call:sum", "fn f() { a.iter().sum::<i32>(); }", "fn f() { let sum = 0; println!(\"{}\", sum); }"],
    ["call:sum", "fn f() { println!(\"{}\", a.iter().sum::<i32>()); }", "fn sum() {} fn f() { sum(); }"],
    ["call:max", "use std::cmp::max as m; fn f() { m(1, 2); }", "use std::cmp::max; fn f() {}"],
    ["import:HashMap", "use std::collections::{HashMap, VecDeque};", "use std::collections::HashSet;"],
];

#[test]
fn in_python() {
    check(Grammar::Python, None, PYTHON);
    check(Grammar::Python, Some("f"), PYTHON_WITHIN);
}

#[test]
fn in_c() {
    check(Grammar::C, None, C);
    assert!(!uses(
        Grammar::C,
        "#include <a.h>\nmain()\n{\n char s[9];\n int n = 0;\n while (s[n]) n++;\n return 0;\n}",
        "global",
        None
    ));
    check(Grammar::C, Some("f"), C_WITHIN);
}

#[test]
fn in_cpp() {
    check(Grammar::Cpp, None, C);
    check(Grammar::Cpp, None, CPP);
}

#[test]
fn in_java() {
    check(Grammar::Java, None, JAVA);
}

#[test]
fn in_rust() {
    check(Grammar::Rust, None, RUST);
}
