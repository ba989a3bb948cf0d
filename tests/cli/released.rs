//! What users stored with a release opens in this one. The files in `tests/released/` are never edited.

use crate::support::*;

#[test]
fn a_pack_and_a_report_of_format_1_open_whole() {
    let (desk, stored) = (Desk::new(), format!("{PROJECT}/tests/released/1"));
    desk.run(&format!("bless --check --pack {stored}/pack"))
        .exits(0);
    desk.run(&format!(
        "class {stored}/class --pack {stored}/pack --out now"
    ))
    .exits(0);
    desk.run(&format!("report {stored}/report.json --out then"))
        .exits(0);
    assert_eq!(desk.read("then/grades.csv"), desk.read("now/grades.csv"));
    assert!(desk.read("then/feedback/bia.txt").contains("Number: ‹"));
}

#[test]
fn goldens_of_references_with_helpers_and_magics_stay_current() {
    let pack = format!("{PROJECT}/tests/released/1/gathered");
    let desk = Desk::new();
    desk.run(&format!("bless --check --pack {pack}")).exits(0);
    desk.run(&format!("grade {pack}/reference --pack {pack}"))
        .exits(0);
}
