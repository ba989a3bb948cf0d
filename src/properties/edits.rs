//! Whatever is done to a program, the readers that look for its bugs answer without a panic.

use super::inputs::seeded;
use crate::model::Grammar;
use crate::syntax::{
    edits::{Skeleton, Wanted, propose},
    probes::with_probes,
    slips,
};
use proptest::{
    prelude::any,
    proptest,
    sample::{Index, select},
};

const PYTHON: &str = "def média(xs, k):\n\t'''Doc\n\tção'''; n = 0\n\tfor x in xs: # é\n\t\tif x == [] or k: n += x\n\t\telse:\n\t\t\treturn xs.sort()\nprint(média([1], 2))\n";
const C: &str = "int f(int n, int *v) {\n\tint s, a[2];\n\tfor (int i = 0; i < n; i++); { s += v[i] / 2; }\n\tif (n) puts(\"ação\"); // é\n}\n";
const PROGRAMS: &[(Grammar, &str)] = &[
    (Grammar::Python, PYTHON),
    (Grammar::C, C),
    (Grammar::Cpp, C),
    (Grammar::Java, C),
    (Grammar::Rust, C),
];
const SLIPS_OF_THE_HAND: &[&str] = &[
    "", "\n", "\t", "\u{c}", "\r", "é", "\"", "(", "}", "\\\n", ";",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_edit_of_a_damaged_program_can_be_applied(
        (grammar, right) in select(PROGRAMS),
        place in any::<Index>(),
        slip in select(SLIPS_OF_THE_HAND),
    ) {
        let mut characters = Vec::from_iter(right.chars().map(String::from));
        *place.get_mut(&mut characters) = slip.into();
        let text = characters.concat();

        let wanted = Wanted { answer: Some("0".into()), function: Some("g".into()) };
        let mut edits = propose(grammar, &text, &wanted);
        let donors = Skeleton::all_of(grammar, right);
        for function in Skeleton::all_of(grammar, &text) {
            edits.extend(function.borrow_from(&donors).concat());
        }
        for edit in edits {
            assert!(edit.applied_to(&text).contains(&edit.text));
        }
        assert!(slips(grammar, &text).iter().all(|slip| slip.line <= text.lines().count()));
        if let Some(probed) = with_probes(grammar, &text, 3, |_, _| "p".into()) {
            assert_eq!(probed.lines().count(), text.lines().count());
        }
    }
}
