//! numpy and pandas are imported once, and no program can tell.

use super::{both_ways, two_failing_cases};
use crate::support::*;

const PROBES: [&str; 9] = [
    "import pandas, numpy, random\nprint(numpy.random.rand(), numpy.random.randn(), random.random())",
    "import random, numpy\nprint(random.random(), numpy.random.default_rng().random(), numpy.random.rand())",
    "import pandas\nprint(pandas.Series(range(99)).sample(3))",
    "import numpy\nprint(numpy.array([1 / 3]), hasattr(numpy, 'left'))\nnumpy.set_printoptions(2)\nnumpy.left = 1",
    "import pandas\npandas.kept = open('out.txt', 'w')\npandas.kept.write('unclosed')",
    "import pandas, logging\nlogging.basicConfig(filename='out.txt')\nlogging.error('logged')",
    "import numpy\nprint(numpy.array([1.0]) / 0)\nraise ValueError",
    "import sys\nprint('pandas' in sys.modules)\ndef unused():\n    import pandas",
    "import own\nimport numpy",
];

fn with_packages(folder: &str) -> String {
    format!("{folder} --python {}", python_with_packages())
}

#[test]
fn probes_behave_alike() {
    if !has_module("pandas") {
        return;
    }
    let desk = two_failing_cases();
    desk.write("8/own.py", "import sys\nprint('numpy' in sys.modules)");
    for (at, probe) in PROBES.iter().enumerate() {
        desk.write(&format!("{at}/ex.py"), probe);
        both_ways(&desk, &with_packages(&at.to_string()))
            .exits(1)
            .never_says("ModuleNotFoundError");
    }
}

#[test]
fn the_import_is_not_charged_unless_a_file_may_take_a_modules_place() {
    if !has_module("pandas") {
        return;
    }
    let desk = Desk::with("[[criterion.case]]\nid = 'a'\nstdout = \"True\\n\"");
    // What the server made is frozen, and so is no longer listed.
    let program = "'A docstring.'\n# A comment.\nimport gc, pandas\n\
        print(not any(it is pandas.DataFrame for it in gc.get_objects()))";
    desk.write("ana/ex.py", program);
    let line = format!("grade {} --format json", with_packages("ana"));
    desk.run(&line).gives("pass");
    desk.run(&format!("{line} --no-warm")).gives("wrong");

    desk.write("ana/dateutil.py", "raise SystemExit('my own')");
    desk.write("ana/ex.py", format!("{program}\nimport dateutil"));
    desk.run(&line).gives("crash").says("my own");
}

#[test]
fn what_a_library_warns_of_reaches_every_run() {
    let desk = two_failing_cases();
    let mut venv = desk.program(&*PYTHON);
    Ran::of(venv.args(["-m", "venv", "--without-pip", "venv"])).exits(0);
    let mut libraries = std::fs::read_dir(desk.path("venv/lib")).unwrap();
    let library = libraries.next().unwrap().unwrap().path();
    let numpy = "import os\nos.write(2, b'too old')\nkept = os.dup(2)";
    std::fs::write(library.join("site-packages/numpy.py"), numpy).unwrap();
    desk.write("ana/ex.py", "import numpy");
    let ran = both_ways(&desk, "ana --python venv").gives("wrong wrong");
    assert_eq!(ran.stdout.matches("too old").count(), 2);
}
