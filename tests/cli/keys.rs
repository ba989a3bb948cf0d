//! Every key of a pack either has its effect or is an error.

use crate::support::*;

#[test]
fn a_key_that_could_have_no_effect_is_an_error() {
    let cases = [
        (
            "stdout = 'a'\nexact_bytes = true",
            "`exact_bytes` needs `pairs`",
        ),
        ("stdout = 'a'\ncompare_stdout = false", "so it is compared"),
        (
            "stdout = 'a'\nkeeps_arguments = true",
            "`keeps_arguments` needs `calls`",
        ),
        (
            "calls = 'f()'\nexit_code = 2",
            "`exit_code` does not go with `calls`",
        ),
        ("calls = 'f()'\npick = 'a'", "`pick` is about stdout"),
        ("stdin = 'a'\nalternatives = ['b']", "one alternative"),
        ("stdin = 'a'\nsetup = 'b'", "`setup` needs `count`"),
        (
            "count = 2\nstdin = 'a'\ngenerator = 'draw.py'",
            "would replace this `stdin`",
        ),
    ];
    for (keys, message) in cases {
        let desk = Desk::with(&format!("[[criterion.case]]\nid = 'a'\n{keys}"));
        desk.write("reference/ex.py", "")
            .write("reference/draw.py", "");
        desk.run("list")
            .exits(2)
            .says("exercise.toml")
            .says(message);
    }
}

fn pairs_with(keys: &str) -> Desk {
    let desk = Desk::with(&format!("[[criterion.case]]\npairs = 'pairs'\n{keys}"));
    desk.write("cases/ex/pairs/a.in", "12\n")
        .write("cases/ex/pairs/a.out", "3 4\n");
    desk
}

#[test]
fn a_judge_beside_pairs_decides_and_is_given_the_answer() {
    let desk = pairs_with("judge = 'any_order.py'");
    let judge = "import ast, sys\ncase = ast.literal_eval(sys.stdin.read())\n\
        is_right = sorted(case['runs'][0]['stdout'].split()) == case['answer'].split()\n\
        print({'runs': [{} if is_right else {'problem': 'Other factors.'}]})";
    desk.write("reference/any_order.py", judge);
    desk.grade("print(4, 3)").gives("pass");
    desk.grade("print(4, 4)")
        .gives("wrong")
        .says("Other factors.");
}

#[test]
fn alternatives_beside_pairs_count() {
    let desk = pairs_with("alternatives = [\"2 6\\n\"]");
    desk.grade("print(2, 6)").gives("pass");
    desk.grade("print(3, 4)").gives("pass");
    desk.grade("print(1, 12)").gives("wrong");
}

#[test]
fn a_folder_of_pairs_has_nothing_to_do_with_the_bundled_pack() {
    let desk = Desk::new();
    desk.write("times/a.in", "6\n7\n")
        .write("times/a.out", "42\n")
        .write("eva/krunfo.py", PRODUCT);
    desk.run("grade eva -e times")
        .exits(0)
        .never_says("bundled");
    desk.run("grade eva -e krunfo").exits(1).says("bundled");
}

#[test]
fn a_key_for_hidden_cases_alone_does_not_break_the_public_package() {
    let open = "[[criterion.case]]\nid = 'open'\nstdin = \"6\\n7\\n\"";
    let shut = "[[criterion.case]]\nid = 'shut'\nhidden = true\ncalls = 'abs(1)'";
    let desk = Desk::with_top("keeps_arguments = true", &format!("{open}\n{shut}"));
    desk.write(
        "reference/ex.py",
        format!("def abs(n): return n\n{PRODUCT}"),
    );
    desk.run("bless").exits(0);
    desk.run("package --for github --public --out out").exits(0);
    desk.write("ex.py", PRODUCT);
    Ran::of(desk.program("sh").args(["out/.gabarito/grade.sh", "ex.py"])).exits(0);

    desk.edit("cases/ex/exercise.toml", shut, "");
    desk.run("list")
        .exits(2)
        .says("`keeps_arguments` needs `calls`");
}
