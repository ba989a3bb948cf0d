//! `gabarito import`: each format gives its own grader's scores, and nothing goes missing in silence.

mod coderunner;
mod guards;
mod kattis;
mod python;
mod vpl_and_tko;

use crate::support::{Desk, Ran};

const TIO: &str = ">>>>>>>> um\n1\n========\n2\n<<<<<<<<\n";

impl Desk {
    fn import(&self) -> Ran {
        self.run("import old --pack new")
    }

    fn grade_imported(&self, id: &str, file: &str, source: &str) -> Ran {
        self.write(file, source)
            .run(&format!("grade {file} --pack new -e {id} --format json"))
    }

    fn score_of(&self, id: &str, python: &str) -> f64 {
        self.grade_imported(id, "answer.py", python)
            .score()
            .unwrap()
    }
}
