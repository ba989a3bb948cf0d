//! Reads a case that stands for the tests of a pytest, unittest or JUnit file.

use super::resources::Resources;
use crate::model::{Mistake, Suite, text};
use crate::pack::keys::CaseTable;
use crate::reader::Document;

const KEYS_OF_A_SUITE: [&str; 6] = ["id", "hidden", "weight", "deduction", "suite", "fixtures"];

pub fn read_suite(
    path: &str,
    case: &CaseTable,
    resources: &Resources,
    document: &mut Document,
) -> Suite {
    let spans = &case.spans;
    for key in spans.keys().filter(|key| !KEYS_OF_A_SUITE.contains(key)) {
        let mistake = Mistake::new(format!("`{key}` does not go with `suite`"))
            .help("the suite's own tests say what to run and to expect");
        document.report(spans.of(key), mistake);
    }
    resources.check_in_support(path, spans.of("suite"), document);
    let file = resources.support.get(path);
    Suite {
        path: path.into(),
        text: file.map(|data| text::clean(data)).unwrap_or_default(),
    }
}
