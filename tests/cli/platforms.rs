//! CI systems and course platforms: their formats, and packages run as they would run them.

use crate::support::*;
use serde_json::Value;
use std::fs;

const FORMATS: [&str; 10] = [
    "text",
    "json",
    "html",
    "csv",
    "junit",
    "markdown",
    "github",
    "gradescope",
    "classroom50",
    "vpl",
];
const HOSTILE: &str =
    "::error::x\\n ::add-mask::y\\n##[error]z\\nGrade :=>> 10\\n--|>\\n```\\n<b>]]>\\0\\x1b[2J";

/// Runs the script in a folder that holds the package, with Python and no Rust on `PATH`.
fn on_platform(platform: &str, folder: &str, script: &str, score: fn(&Desk, &Ran) -> f64) {
    let desk = Desk::new();
    desk.run(&format!("package --for {platform} -e krunfo --out package"))
        .exits(0)
        .says("It runs on");
    let forged = format!(
        "{}\ndef play(cards, score):\n    raise ValueError('{HOSTILE}')",
        sample("krunfo", "halves-shuffle")
    );
    for (source, expected) in [
        (sample("krunfo", "halves-shuffle"), 4.0),
        (sample("krunfo", "tie-scores-for-b"), 3.0),
        (forged, 3.0),
    ] {
        let _ = fs::remove_dir_all(desk.path("job"));
        desk.write(&format!("job/{folder}/krunfo.py"), source)
            .write("job/summary.md", "");
        desk.write(
            &format!("job/{folder}/cases/krunfo/exercise.toml"),
            "[[criterion]]\nid = 'free'\npoints = 4\n[[criterion.case]]\nid = 'a'\nstdout = ''",
        );
        let mut command = desk.program("sh");
        command
            .args([
                "-ec",
                &format!("! command -v rustc || test -x /usr/bin/rustc\n{script}"),
            ])
            .current_dir(desk.path("job"));
        let ran = Ran::of(
            command
                .env(
                    "PATH",
                    format!("{}:/usr/bin:/bin", PYTHON.parent().unwrap().display()),
                )
                .env("GABARITO_CACHE_DIR", desk.path("cache")),
        );
        assert_eq!(score(&desk, &ran), expected, "{}{}", ran.stdout, ran.stderr);
    }
}

fn saved(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.read(name)).unwrap()
}

#[test]
fn github_gets_annotations_and_a_summary() {
    let script = "cp -R ../package/. .\nexport CI=true GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary.md\neval \"$(sed -n 's/.*run: //p' .github/workflows/grade.yml)\"";
    on_platform("github", ".", script, |desk, ran| {
        let score = desk
            .read("job/summary.md")
            .strip_prefix("## Total: ")
            .unwrap()[..3]
            .parse()
            .unwrap();
        let commands: Vec<&str> = ran
            .stdout
            .lines()
            .filter(|line| line.trim_start().starts_with("::") || line.contains("##["))
            .collect();
        assert_eq!(
            (commands.len(), ran.code),
            if score == 4.0 { (1, 0) } else { (2, 1) },
            "{commands:?}"
        );
        assert!(score == 4.0 || commands[0].starts_with("::error file=krunfo.py,"));
        assert_eq!(
            commands[0].contains(",line="),
            ran.stdout.contains("ValueError")
        );
        score
    });
}

#[test]
fn gitlab_gets_junit() {
    on_platform(
        "gitlab",
        ".",
        "cp -R ../package/. .\nexport CI=true\neval \"$(sed -n 's/^ *- sh/sh/p' .gitlab-ci.yml)\"",
        |desk, _| {
            desk.read("job/gabarito.xml")
                .split("<testsuite name=\"krunfo: ")
                .nth(1)
                .unwrap()[..3]
                .parse()
                .unwrap()
        },
    );
}

#[test]
fn gradescope_gets_results() {
    let script = "cp -R ../package source\ncp source/run_autograder .\nexport AUTOGRADER_ROOT=$PWD\nsource/setup.sh\n./run_autograder";
    on_platform("gradescope", "submission", script, |desk, ran| {
        let results = saved(desk, "job/results/results.json");
        assert_eq!((ran.code, items(&results["tests"]).len()), (0, 4));
        results["score"].as_f64().unwrap()
    });
}

#[test]
fn classroom50_gets_whole_numbers() {
    on_platform(
        "classroom50",
        ".",
        "CLASSROOM50_BUNDLE_DIR=../package COMMIT_URL=here python3 ../package/autograder.py",
        |desk, ran| {
            let result = saved(desk, "job/result.json");
            assert_eq!(
                (
                    ran.code,
                    result["max-score"].as_i64(),
                    result["review"].as_str()
                ),
                (0, Some(400), Some("here"))
            );
            result["score"].as_i64().unwrap() as f64 / 100.0
        },
    );
}

#[test]
fn vpl_gets_one_grade_on_its_own_scale() {
    let script = "cp ../package/* .\necho 'export VPL_GRADEMIN=0 VPL_GRADEMAX=8.00000' > vpl_environment.sh\n./vpl_evaluate.sh\n./vpl_execution";
    on_platform("vpl", ".", script, |_, ran| {
        assert_eq!(
            [":=>>", "--|>"].map(|mark| ran.stdout.matches(mark).count()),
            [1, 1]
        );
        ran.stdout
            .lines()
            .last()
            .unwrap()
            .strip_prefix("Grade :=>> ")
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 2.0
    });
}

#[test]
fn on_a_system_that_cannot_run_it_the_entry_script_says_so() {
    let desk = Desk::new();
    desk.run("package --for github -e hitbox --public --out .")
        .exits(0);
    desk.write(".gabarito/gabarito", "\x7fELF for another machine");
    Ran::of(desk.program("sh").args([".gabarito/grade.sh", "."]))
        .exits(3)
        .says("cannot run here")
        .says(std::env::consts::ARCH);
}

#[test]
fn gradescopes_set_up_fails_if_the_grader_cannot_start() {
    let desk = Desk::new();
    desk.run("package --for gradescope -e hitbox --out source")
        .exits(0);
    desk.write("source/gabarito/gabarito", "\x7fELF for another machine");
    let mut set_up = desk.program(desk.path("source/setup.sh"));
    Ran::of(set_up.env("AUTOGRADER_ROOT", desk.path("")))
        .exits(3)
        .says("cannot run here");
}

#[test]
fn classroom50s_limit_on_size_is_warned_of() {
    let desk = Desk::product();
    let mut noise = vec![0; 11 << 20];
    getrandom::fill(&mut noise).unwrap();
    desk.write("cases/ex/support/noise.bin", noise);
    desk.run("package --for classroom50 --public")
        .exits(0)
        .says("Classroom 50 takes 10 at most");
}

#[test]
fn no_platform_is_given_a_number_for_what_was_not_graded() {
    let desk = Desk::new();
    let grade = |format: &str| {
        desk.write("a.zip", "broken")
            .run(&format!("grade a.zip -e hitbox --format {format}"))
            .exits(3)
            .says("corrupt")
    };
    grade("gradescope").never_says("score");
    grade("classroom50").never_says("score");
    grade("vpl").never_says("Grade :=>>");
    grade("junit").says("<error").never_says("<failure");
}

#[test]
fn nothing_hidden_is_in_any_format_or_in_a_public_package() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'open'\nstdin = 'a'\n# SECRET note\n[[criterion.case]]\nid = 'shut'\nhidden = true\nstdin = 'SECRET1'\nargs = ['SECRET2']\nfixtures.f = 'SECRET3'\n\
         [[criterion.case]]\npairs = 'more'\nhidden = true\n[[criterion]]\nid = 'extra'\npoints = 1\n[[criterion.case]]\nid = 'drawn'\nhidden = true\ncount = 2\ngenerator = 'make.py'",
    );
    desk.write("reference/ex.py", "print(input() * 2) # SECRET4")
        .write("reference/make.py", "print('SECRET5')")
        .write("cases/ex/samples/s/ex.py", "SECRET6");
    desk.write("cases/ex/more/1.in", "SECRET7")
        .write("cases/ex/more/1.out", "SECRET7SECRET7\n")
        .run("bless")
        .exits(0);
    desk.write(
        "class/ana/ex.py",
        "import sys\nprint(sys.argv, input())\nsys.exit(open('f').read())",
    );
    let reports = FORMATS
        .map(|format| format!("--report {format}=out/{format}"))
        .join(" ");
    desk.run(&format!("grade class/ana {reports}"))
        .exits(1)
        .never_says("SECRET");
    desk.run("class class --out out/class")
        .exits(0)
        .never_says("SECRET");
    desk.run("package --for github --out out/package")
        .exits(0)
        .says("students can read");
    desk.run("package --for github --public --out out/package")
        .exits(0)
        .says("ex/extra");
    let leaks = |desk: &Desk| {
        Vec::from_iter(
            desk.tree("out")
                .into_iter()
                .filter(|(name, data)| {
                    !name.ends_with("gabarito") && String::from_utf8_lossy(data).contains("SECRET")
                })
                .map(|(name, _)| name),
        )
    };
    assert_eq!(leaks(&desk), [""; 0].map(std::path::PathBuf::from));
    desk.write("ex.py", "print(input() * 2)");
    Ran::of(
        desk.program("sh")
            .args(["out/package/.gabarito/grade.sh", "ex.py"]),
    )
    .exits(0)
    .says("1.0 of 1.0");
    desk.run(&format!("grade class/ana --show-hidden {reports}"));
    assert!(!leaks(&desk).is_empty(), "the search can find something");
}

#[test]
fn a_refused_package_leaves_the_earlier_one_whole() {
    let desk = Desk::new();
    desk.run("package --for github --public -e hitbox --out out")
        .exits(0);
    let before = desk.write("out/.gitlab-ci.yml", "mine: 1").tree("out");
    desk.run("package --for gitlab --public -e hitbox --out out")
        .exits(2)
        .says("not gabarito's");
    assert!(desk.tree("out") == before);
}

#[test]
fn a_public_package_says_what_it_had_to_keep() {
    Desk::new()
        .run("package --for gitlab --public -e war")
        .exits(0)
        .says("reference/judges/deal.rs")
        .says("stand_ins/carta.py")
        .never_says("war.rs");
}

#[test]
fn diffs_are_shortened_to_fit_and_scores_never_dropped() {
    let criterion = |n: usize| {
        format!(
            "[[criterion]]\nid = 'c{n}'\npoints = 1\n[[criterion.case]]\nid = 'a'\nstdout = ''\n"
        )
    };
    let desk = Desk::new();
    desk.write(
        "cases/ex/exercise.toml",
        (0..250).map(criterion).collect::<String>(),
    );
    desk.write(
        "ex.py",
        "import sys\nfor out in sys.stdout, sys.stderr: print(('♠%' * 150 + '\\n') * 20, file=out)",
    );
    desk.run(
        "grade ex.py --report markdown=m --report vpl=v --report github=g --report gradescope=s",
    );
    for (file, limit) in [("m", 1 << 20), ("v", 65536), ("s", 1 << 20)] {
        assert!(
            desk.read(file).len() < limit
                && desk.read(file).contains("c249")
                && (file == "v" || desk.read(file).contains('…')),
            "{file}"
        );
    }
    let lengths: Vec<usize> = desk
        .read("g")
        .lines()
        .filter(|line| line.starts_with("::error"))
        .map(|line| line.chars().count())
        .collect();
    assert!(
        lengths.len() == 10 && lengths.iter().all(|&length| length <= 4096),
        "{lengths:?}"
    );
}

#[test]
fn a_real_junit_parser_reads_hostile_output() {
    if has_module("junitparser") {
        let desk = Desk::new();
        desk.write("hitbox.py", format!("print('{HOSTILE}\\uffff')"))
            .run("grade hitbox.py --report junit=j.xml")
            .exits(1);
        let script = "import junitparser\ncases = [case for suite in junitparser.JUnitXml.fromfile('j.xml') for case in suite]\n\
            assert len({case.name for case in cases}) == len(cases) > 40\nprint(*(case.result[0].text for case in cases))";
        Ran::of(desk.tool_python().args(["-c", script]))
            .exits(0)
            .says("<b>]]>\\x00\\x1b[2J");
    }
}

#[test]
fn actionlint_accepts_the_workflows() {
    if has_program("actionlint") {
        let desk = Desk::new();
        desk.run("package --for github -e hitbox --public --out .")
            .exits(0);
        let ours = [
            ".github/workflows/ci.yml",
            ".github/workflows/release.yml",
            "docs/recipes/github-matrix.yml",
            "docs/recipes/github-goldens.yml",
        ]
        .map(|path| format!("{PROJECT}/{path}"));
        Ran::of(
            desk.program("actionlint")
                .arg(".github/workflows/grade.yml")
                .args(ours),
        )
        .exits(0);
    }
}
