//! Our machine is never their zero, and what could not be run is never full marks.

use crate::support::*;

/// Grades `ex.py` from a shell that has run this `ulimit`.
fn grade_under(desk: &Desk, ulimit: &str) -> Ran {
    let script = format!("ulimit {ulimit} && exec \"$0\" grade ex.py --format json");
    let mut command = desk.program("sh");
    Ran::of(
        command
            .args(["-c", &script, BINARY])
            .env("GABARITO_CACHE_DIR", desk.path("cache")),
    )
}

#[test]
fn an_inherited_limit_is_not_graded_and_not_remembered() {
    let desk = Desk::product();
    let needs = [
        (
            "-n 100",
            "import os\nkept = [os.dup(0) for _ in range(200)]",
        ),
        ("-d 120000", "table = [0] * 20_000_000"),
    ];
    for (ulimit, need) in needs {
        desk.write("ex.py", format!("{need}\n{PRODUCT}"));
        grade_under(&desk, ulimit).exits(3).says("inherited-limit");
        grade_under(&desk, &format!("-S {ulimit}")).gives("pass");
    }
}

#[test]
fn an_inherited_limit_does_not_excuse_a_wrong_answer() {
    let desk = Desk::product();
    grade_under(desk.write("ex.py", NOT_THE_PRODUCT), "-n 100").gives("wrong");
}

#[test]
fn the_stack_may_use_the_memory_limit_and_no_more() {
    let program = |depth: u32| {
        format!(
            "#include <stdio.h>\n\
             int down(int n) {{ volatile char room[1000]; room[0] = 0; return n ? down(n - 1) + room[0] : 42; }}\n\
             int main(void) {{ printf(\"%d\\n\", down({depth})); }}"
        )
    };
    let desk = Desk::product();
    desk.grade_files(&[("ex.c", &program(100_000))])
        .gives("pass");
    desk.grade_files(&[("ex.c", &program(1_000_000))])
        .gives("crash");
}

#[test]
fn java_recurses_deeply_and_is_told_when_it_may_never_end() {
    if !has_program("javac") {
        return;
    }
    let program = |step: i32| {
        format!(
            "class Ex {{ static int down(int n) {{ return n == 0 ? 42 : down(n - {step}); }}\n\
             public static void main(String[] a) {{ System.out.println(down(300_000)); }} }}"
        )
    };
    let desk = Desk::product();
    desk.grade_files(&[("Ex.java", &program(1))]).gives("pass");
    desk.write("Ex.java", program(0))
        .run("grade Ex.java")
        .exits(1)
        .says("nested too deeply");
}

#[cfg(target_os = "linux")]
#[test]
fn addresses_are_the_same_on_every_regrade() {
    let desk = Desk::product();
    let may_turn_it_off = desk.program("setarch").args(["-R", "true"]).output();
    if !has(
        "setarch -R",
        may_turn_it_off.is_ok_and(|ran| ran.status.success()),
    ) {
        return;
    }
    desk.write(
        "ex.c",
        "#include <stdio.h>\nint main(void) { int x; printf(\"%p %p\", &x, main); }",
    );
    let grade = || {
        desk.run("grade ex.c --no-cache --format json")
            .gives("wrong")
            .stdout
    };
    assert_eq!(grade(), grade());
}

#[test]
fn a_locale_that_is_missing_here_is_not_graded() {
    let desk = Desk::product();
    let asks = format!("import locale\nlocale.setlocale(locale.LC_ALL, 'pt_ZZ.UTF-8')\n{PRODUCT}");
    desk.grade(&asks)
        .exits(3)
        .says("missing-locale")
        .says("pt_ZZ.UTF-8");
    desk.grade("raise ValueError('unsupported locale setting')")
        .gives("crash");
}

#[test]
fn a_chart_opens_no_window_and_finds_its_fonts_ready() {
    if !has_module("matplotlib") {
        return;
    }
    let desk = Desk::with_top(
        "limits.cpu_seconds = 20",
        "[[criterion.case]]\nid = 'a'\nstdout = \"True\\n\"",
    );
    let program = "import os, matplotlib\n\
        print(any('fontlist' in name for name in os.listdir(matplotlib.get_cachedir())))\n\
        from matplotlib import pyplot\npyplot.bar('ab', [1, 2])\npyplot.show()";
    let python = Ran::of(
        desk.tool_python()
            .args(["-c", "import sys; print(sys.executable)"]),
    );
    desk.write("ex.py", program);
    desk.run(&format!(
        "grade ex.py --no-cache --python {}",
        python.stdout
    ))
    .exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_on_the_students_clock() {
    let desk = Desk::with_top(
        "limits.wall_seconds = 1",
        "[[criterion.case]]\nid = 'a'\nstdout = ''",
    );
    let program = "import threading, time\n\
        def work(until):\n    while time.process_time() < until: pass\n\
        for step in range(1, 7):\n    helper = threading.Thread(target=work, args=[step / 20])\n\
        \x20   helper.start()\n    helper.join()\n";
    for student in 0..8 {
        desk.write(
            &format!("class/{student}.py"),
            format!("{program}# {student}"),
        );
    }
    let one_core = "import os, sys\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n\
        os.execv(sys.argv[1], sys.argv[1:])";
    let class = [
        "class",
        "class",
        "--out",
        "out",
        "-j8",
        "--no-cache",
        "--min-score",
        "1",
    ];
    Ran::of(
        desk.program(&*PYTHON)
            .args(["-c", one_core, BINARY])
            .args(class),
    )
    .exits(0);
}

#[test]
fn calls_that_cannot_be_made_are_not_left_out_of_the_grade() {
    let desk = Desk::with(
        "[[criterion.case]]\nid = 'a'\nstdout = ''\n\
         [[criterion.case]]\nid = 'b'\ncalls = \">>> one()\\n1\"",
    );
    let ran = desk.grade_files(&[("ex.rs", "fn main() {}")]).exits(3);
    assert_eq!(ran.score(), None);
}

#[test]
fn no_export_rounds_up_to_full_marks() {
    let desk = Desk::new();
    let criterion = |id: &str, points: &str, stdout: &str| {
        format!(
            "[[criterion]]\nid = '{id}'\npoints = {points}\ncase = [{{ id = 'a', stdout = '{stdout}' }}]\n"
        )
    };
    desk.write(
        "cases/ex/exercise.toml",
        criterion("won", "4.999", "") + &criterion("lost", "0.001", "?"),
    );
    desk.write("class/Eva_1_assignsubmission_file/ex.py", "pass")
        .write(
            "sheet.csv",
            "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Eva,,20.00\n",
        );
    desk.run("class class --out out --worksheet sheet.csv")
        .exits(0);
    assert!(desk.read("out/sheet.csv").contains("Eva,19.99,"));
    let result = desk
        .run("report out/report.json --format classroom50")
        .json();
    assert_eq!([&result["score"], &result["max-score"]], [500, 501]);
    let mut vpl = desk.command("report out/report.json --format vpl");
    Ran::of(vpl.env("VPL_GRADEMIN", "0").env("VPL_GRADEMAX", "5")).says("Grade :=>> 4.99");
}

#[test]
fn a_jdk_too_old_for_compact_files_is_not_the_students_zero() {
    if !has_program("javac") {
        return;
    }
    let desk = Desk::product();
    let compact = "void main() { System.out.println(42); }";
    desk.write("Probe.java", compact);
    let is_new_enough = desk
        .program("javac")
        .arg("Probe.java")
        .output()
        .unwrap()
        .status
        .success();
    let verdict = if is_new_enough { "pass" } else { "not-graded" };
    desk.grade_files(&[("Ex.java", compact)]).gives(verdict);
    desk.grade_files(&[("Ex.java", "class Ex { } } void main() { }")])
        .gives("compile-error");
}
