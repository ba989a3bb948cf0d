//! Arbitrary inputs for the property tests.

use crate::calls::Value;
use crate::model::{Ignore, Tolerance};
use proptest::{
    collection::vec,
    option,
    prelude::{Just, ProptestConfig, Strategy, any, prop_oneof},
    sample::{select, subsequence},
    test_runner::RngSeed,
};

/// Pieces that mean something to one of our parsers or formats, with `|` between them.
const PIECES: &str = concat!(
    // Punctuation and space.
    "\n|\n|\r| | |\t|,|;|\"|'|\\|(|)|[|]|{|}|:|=|.|-|1|25|e|",
    // Characters that are wide, combine, or command a terminal.
    "é|e\u{301}|♠|😀|\u{202e}|\0|\x1b[31m|\u{feff}|",
    // Sessions of calls.
    ">>> |... |f(|x|None|raises |\\x|\\u|",
    // What a CI system, a browser or a platform would obey.
    "::error::|##[|]]>|<script>|```|Grade :=>> 9|",
    // Templates, worksheets, an adapter's replies, packs and archives.
    "{{|}}|{%|int(|ID|Participant 1|Maximum|('value',|('read',|",
    "[[criterion]]|[[criterion.case]]|id = 'a'|points = |PK\x03\x04",
);

/// Configures a property test to try the same 300 inputs on every run.
pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Generates runs of `PIECES`, among a few bytes that mean nothing.
pub fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<Vec<u8>> = PIECES.split('|').map(Vec::from).collect();
    let piece = prop_oneof![8 => select(pieces), 1 => vec(any::<u8>(), 1..4)];
    vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

pub fn text() -> impl Strategy<Value = String> {
    bytes().prop_map(|bytes| String::from_utf8_lossy(&bytes).into())
}

/// Generates values as calls return them, nested up to three deep.
pub fn value() -> impl Strategy<Value = Value> {
    let float = any::<f64>().prop_filter("NaN equals nothing", |number| !number.is_nan());
    let leaf = prop_oneof![
        Just(Value::None),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(|number| Value::Int(number.to_string())),
        float.prop_map(Value::Float),
        text().prop_map(Value::Str),
    ];
    leaf.prop_recursive(3, 30, 4, |inner| {
        let items = vec(inner.clone(), 0..4);
        let pairs = vec((inner.clone(), inner), 0..4);
        prop_oneof![
            items.clone().prop_map(Value::List),
            items.clone().prop_map(Value::Tuple),
            items.prop_map(Value::Set),
            pairs.prop_map(Value::Dict),
        ]
    })
}

pub fn tolerance() -> impl Strategy<Value = Tolerance> {
    let differences = vec![
        Ignore::FinalNewline,
        Ignore::TrailingSpace,
        Ignore::Spacing,
        Ignore::Whitespace,
        Ignore::LineEndings,
        Ignore::Case,
        Ignore::Accents,
    ];
    let ignore = subsequence(differences, 0..3);
    let absolute = option::of(0.0..2.0);
    (ignore, absolute).prop_map(|(ignore, absolute)| Tolerance {
        ignore,
        absolute,
        relative: None,
    })
}
