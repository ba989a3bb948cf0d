//! Reads a case that is a rule about the source, and refuses the keys that do not go with it.

use crate::model::{Construct, Mistake, PLAIN_CONSTRUCTS, RuleCase};
use crate::pack::keys::CaseTable;
use crate::reader::{Document, unknown_name};

const KEYS_OF_A_RULE: [&str; 7] = [
    "id",
    "hidden",
    "weight",
    "deduction",
    "within",
    "require",
    "forbid",
];

pub fn is_a_rule(case: &CaseTable) -> bool {
    case.within.is_some() || case.require.is_some() || case.forbid.is_some()
}

pub fn rule_case(case: &CaseTable, document: &mut Document) -> RuleCase {
    let spans = &case.spans;
    for key in spans.keys().filter(|key| !KEYS_OF_A_RULE.contains(key)) {
        let mistake = Mistake::new(format!(
            "`{key}` does not go with a rule, which runs nothing"
        ))
        .help("give the rule a case of its own");
        document.report(spans.of(key), mistake);
    }
    let rule = RuleCase {
        within: case.within.clone(),
        require: constructs("require", &case.require, case, document),
        forbid: constructs("forbid", &case.forbid, case, document),
    };
    if case.require.iter().chain(&case.forbid).all(Vec::is_empty) {
        let mistake = Mistake::new("this rule asks for nothing").help("add `require` or `forbid`");
        document.report(spans.of("id"), mistake);
    }
    for required in &rule.require {
        if rule.forbid.iter().any(|it| it.covers(required)) {
            let mistake = Mistake::new(format!("`{required}` is both required and forbidden"));
            document.report(spans.of("forbid"), mistake);
        }
    }
    rule
}

fn constructs(
    key: &str,
    written: &Option<Vec<String>>,
    case: &CaseTable,
    document: &mut Document,
) -> Vec<Construct> {
    let mut constructs = Vec::new();
    for text in written.iter().flatten() {
        match text.parse() {
            Ok(construct) => constructs.push(construct),
            Err(()) => {
                let message =
                    format!("`{text}` is no construct, such as `loop`, `call:sum` or `import:re`");
                let words = PLAIN_CONSTRUCTS.map(|(word, _)| word);
                document.report(case.spans.of(key), unknown_name(message, text, words));
            }
        }
    }
    constructs
}
