//! What `import` refuses: broken files, links that lead outside, and replacing anything.

use super::{TIO, coderunner::question, kattis::kattis};
use crate::support::Desk;

#[test]
fn what_cannot_come_is_listed_with_its_file_and_the_rest_go_on() {
    let desk = kattis("validation: custom interactive\n");
    let own = question("Own", "python3", "<template>x</template>", &[]);
    let refused = [
        (
            "a.xml",
            format!("<quiz>{own}</quiz>"),
            "a template of its own",
        ),
        ("b.xml", "<quiz><question".into(), "its XML is wrong"),
        ("c.xml", format!("<quiz>{}", "<a>".repeat(200_000)), "XML"),
        (
            "d/tests.toml",
            "load = 'tests.toml'".into(),
            "it loads itself",
        ),
        ("e/tests.toml", String::new(), "it has no case"),
        (
            "e.py",
            "def f():\n    \"\"\"\n    >>> f()\n    1".into(),
            "a syntax error",
        ),
        ("f/problem.yaml", "name: [".into(), "its YAML is wrong"),
        (
            "g.cases",
            "case=a\nprogram to run=sh\noutput=1".into(),
            "a program of its own",
        ),
        ("h.cases", "x".repeat(17 << 20), "larger than 16 MiB"),
        (
            "i/tests/q.py",
            "OK_FORMAT = False\ndef test_a(): open('ran', 'w')".into(),
            "not a dict of doctests",
        ),
    ];
    for (name, text, _) in &refused {
        desk.write(&format!("old/{name}"), text);
    }
    let ran = desk
        .write("old/z/q.tio", TIO)
        .import()
        .exits(1)
        .says("Imported 1 of 12")
        .says("it is interactive");
    for (name, _, reason) in refused {
        let place = format!("old/{}", name.trim_end_matches("/q.py"));
        let line = ran.stdout.lines().find(|line| line.contains(&place));
        assert!(
            line.is_some_and(|line| line.contains(reason)),
            "{name}: {}",
            ran.stdout
        );
    }
}

#[test]
fn nothing_in_the_pack_is_replaced() {
    let desk = Desk::new();
    desk.write("old/one.tio", TIO).write("old/two.tio", TIO);
    desk.write("new/cases/.keep", "")
        .write("new/reference/two.c", "mine");
    desk.import().exits(1).says("`two` is not written");
    let before = desk.tree("new");
    desk.write("old/one.tio", TIO.replace('2', "3"))
        .import()
        .exits(1)
        .says("Imported 0 of 2");
    assert_eq!(desk.tree("new"), before);
}

#[test]
fn a_link_cannot_bring_in_a_file_from_outside() {
    let desk = Desk::new();
    desk.write("private.md", "the exam").write("old/q.tio", TIO);
    std::os::unix::fs::symlink(desk.path("private.md"), desk.path("old/README.md")).unwrap();
    desk.import().exits(1).says("a link to a file outside");
    assert!(!desk.path("new/cases/old/statement.md").exists());
}
