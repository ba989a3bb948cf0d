//! Brings the references, drivers, judges and kit under Cargo, so that Clippy, rustfmt and tests reach them.
// Each of them is a program of its own, whose `main` is not called here.
#![allow(dead_code)]

#[path = "../../reference/kit/mod.rs"]
mod kit;

#[path = "../../reference/concatena.rs"]
mod concatena;
#[path = "../../reference/judges/deal.rs"]
mod deal;
#[path = "../../reference/generators/family.rs"]
mod family;
#[path = "../../reference/hitbox.rs"]
mod hitbox;
#[path = "../../reference/krunfo.rs"]
mod krunfo;
#[path = "../../reference/lecker.rs"]
mod lecker;
#[path = "../conformance/protocol.rs"]
mod protocol;
#[path = "../../reference/sobrinho.rs"]
mod sobrinho;
#[path = "../../reference/judges/trumps.rs"]
mod trumps;
#[path = "../../reference/war.rs"]
mod war;

// A driver finds the functions in its parent module, as it does in a submission.
#[path = "../../cases/concatena/support"]
mod concatena_calls {
    use crate::concatena::*;
    mod driver;
}
#[path = "../../cases/krunfo/support"]
mod krunfo_calls {
    use crate::krunfo::*;
    mod driver;
}
#[path = "../../cases/lecker/support"]
mod lecker_calls {
    use crate::lecker::*;
    mod driver;
}
#[path = "../conformance/pack/cases/protocol/support"]
mod protocol_calls {
    use crate::protocol::*;
    mod driver;
}
#[path = "../../cases/sobrinho/support"]
mod sobrinho_calls {
    use crate::sobrinho::*;
    mod driver;
}
#[path = "../../cases/war/support"]
mod war_calls {
    use crate::war::*;
    mod driver;
}

use kit::Value;

#[test]
fn a_lecker_list_has_one_strict_peak_and_two_elements() {
    assert!(lecker::lecker(&[1, 2]) && lecker::lecker(&[4, 4, 1, 3, 0]));
    assert!(!lecker::lecker(&[7]) && !lecker::lecker(&[1, 5, 5, 1]) && !lecker::lecker(&[2, 1, 2]));
}

/// Runs in which a program drew these attributes, one for all the duels of a run, as a clock seed would.
fn duels(attributes: &[usize], real_clock: bool) -> Value {
    let run = |(at, drawn): (usize, &usize)| {
        let results: Vec<_> = (0..5).map(|duel| [2 + usize::from(duel == *drawn), 7]).collect();
        Value::record([("results", results.into()), ("late", (at > 0).into())])
    };
    let runs: Vec<Value> = attributes.iter().enumerate().map(run).collect();
    trumps::rule(&Value::record([
        ("case", "each-attribute".into()),
        ("real_clock", real_clock.into()),
        ("runs", runs.into()),
    ]))
}

#[test]
fn the_krunfo_judge_waits_for_a_real_clock_but_not_for_ever() {
    assert_eq!(*duels(&[1, 3], true).get("later"), true.into());
    assert_ne!(*duels(&[1, 3], false).get("problem"), Value::None);
    assert_ne!(*duels(&[1; 11], true).get("problem"), Value::None);
    let settled = duels(&[1, 3, 0, 3, 4, 2], true);
    assert_eq!((settled.get("later"), settled.get("problem")), (&Value::None, &Value::None));
}
