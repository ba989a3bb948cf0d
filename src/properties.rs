//! Seeded property tests of the pure modules, and the test vectors that pin stored formats.

use crate::calls::{self, Value};
use crate::class::{SavedReport, Worksheet};
use crate::compare::{self, Run};
use crate::generate::{self, Draws};
use crate::model::{
    Blob, Case, CaseReport, Comparison, Conduct, CriterionReport, Ending, ExerciseReport, Files,
    Grammar, Hint, Ignore, Input, Kind, Lang, Language, Limits, Note, Observation, PackInfo,
    Points, Problem, Recipe, Report, Source, SubmissionReport, Tolerance, Transcript,
    TranscriptCase, Verdict,
};
use crate::report::{self, Format, View, Words};
use clap::ValueEnum;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use std::sync::Arc;

/// Pieces that mean something to one of our parsers or formats, among bytes that mean nothing.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &str = "\n|\n|\r| | |\t|,|;|\"|'|\\|(|)|[|]|{|}|:|=|.|-|1|25|e|é|e\u{301}|♠|😀|\u{202e}|\0|\x1b[31m|\u{feff}|>>> |... |f(|x|None|raises |\\x|\\u\
        |::error::|##[|]]>|<script>|```|Grade :=>> 9|{{|}}|{%|int(|ID|Participant 1|Maximum|('value',|('read',|[[criterion]]|[[criterion.case]]|id = 'a'|points = |PK\x03\x04";
    let piece = proptest::sample::select(PIECES.split('|').collect::<Vec<_>>())
        .prop_map(|piece| piece.as_bytes().to_vec());
    vec(prop_oneof![8 => piece, 1 => vec(any::<u8>(), 1..4)], 0..40)
        .prop_map(|pieces| pieces.concat())
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::None),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(|number| Value::Int(number.to_string())),
        any::<f64>()
            .prop_filter("NaN equals nothing", |number| !number.is_nan())
            .prop_map(Value::Float),
        bytes().prop_map(|bytes| Value::Str(String::from_utf8_lossy(&bytes).into())),
    ];
    leaf.prop_recursive(3, 30, 4, |inner| {
        let items = || vec(inner.clone(), 0..4);
        let pairs = vec((inner.clone(), inner.clone()), 0..4);
        prop_oneof![
            items().prop_map(Value::List),
            items().prop_map(Value::Tuple),
            items().prop_map(Value::Set),
            pairs.prop_map(Value::Dict)
        ]
    })
}

fn tolerances() -> impl Strategy<Value = Tolerance> {
    use Ignore::*;
    let kinds = proptest::sample::subsequence(
        vec![
            FinalNewline,
            TrailingSpace,
            Spacing,
            Whitespace,
            LineEndings,
            Case,
            Accents,
        ],
        0..3,
    );
    (kinds, proptest::option::of(0.0..2.0)).prop_map(|(ignore, absolute)| Tolerance {
        ignore,
        absolute,
        relative: None,
    })
}

fn view(lang: Lang, full: bool, width: usize) -> View {
    View {
        words: Words(lang),
        width,
        full,
        side_by_side: full,
        semicolons: full,
        environment: Default::default(),
    }
}

/// The report of a student with this name, who printed `actual`.
fn report_of(
    name: &str,
    expected: &[u8],
    actual: &[u8],
    tolerance: Tolerance,
    is_class: bool,
) -> Report {
    let recipe = Arc::new(Recipe {
        kind: Kind::Transcript(TranscriptCase {
            comparison: Comparison {
                tolerance,
                ..Comparison::default()
            },
            conduct: Conduct::default(),
        }),
        ..Recipe::default()
    });
    let case = Case {
        recipe,
        ..Case::bare(Input {
            stdin: actual.into(),
            ..Input::default()
        })
    };
    let printed = |text: &[u8]| Transcript {
        stdout: Some(text.into()),
        reads: Vec::from_iter(is_class.then_some(text.len() / 2)),
        ..Transcript::default()
    };
    let run = Run {
        transcript: printed(actual),
        stderr: actual.into(),
        ..Run::default()
    };
    let fail = compare::compare(&case, &printed(expected), &run)
        .err()
        .map(|fail| fail.given(&case.input));
    let (score, max, verdict) = (Some(Points::ZERO), Points::ONE, Verdict::Wrong);
    let cases = vec![CaseReport {
        id: "a".into(),
        verdict,
        hidden: false,
        signature: Some(1),
        failure: fail.map(|fail| fail.failure.into()),
    }];
    let criteria = Arc::new(vec![CriterionReport {
        id: "c".into(),
        score,
        max,
        wording: Arc::default(),
        failure: None,
        notes: Vec::new(),
        cases,
    }]);
    let notes = vec![Note::Unpacked {
        file: name.repeat(4),
    }];
    let exercises = vec![ExerciseReport {
        id: "e".into(),
        score,
        max,
        title: None,
        selector: None,
        file: Some(name.into()),
        notes,
        criteria,
    }];
    let submission = SubmissionReport {
        name: name.into(),
        score,
        max,
        path: (!is_class).then(|| name.into()),
        exercises,
        ..Default::default()
    };
    Report {
        format: 1,
        pack: PackInfo::default(),
        sandbox: String::new(),
        shard: None,
        submissions: vec![submission],
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_value_is_read_back_as_written(item in values()) {
        prop_assert_eq!(calls::parse_value(&item.to_string()), Ok(item.clone()));
        let calls::Session { statements, answers } = calls::parse_session(&format!(">>> f({item})\n{}", calls::pretty(&item))).unwrap();
        prop_assert_eq!(&answers, &[Some(calls::Answer::Value(item))]);
        prop_assert_eq!(calls::parse_session(&calls::write_session(&statements, &answers)), Ok(calls::Session { statements, answers }));
    }

    #[test]
    fn no_parser_panics(data in bytes()) {
        let text = String::from_utf8_lossy(&data).into_owned();
        let _ = (calls::parse_value(&text), calls::parse_session(&text), text.parse::<Points>(), SavedReport::parse("", &data));
        for name in ["a.zip", "a.tar.gz", "a.ipynb"] {
            crate::submission::parse_for_tests(name, &data);
        }
        let templated = format!("[[criterion]]\n[[criterion.case]]\ncount = 1\nstdin = {0}\ncalls = {0}", report::authoring::paste::quoted(&text));
        for toml in [&data, templated.as_bytes()] {
            let error = crate::pack::parse_for_tests(toml).unwrap_err();
            prop_assert!(report::errors::render(&error, &view(Lang::En, false, 80)).contains("error"));
        }
        for header in ["", "Identifier,Name,Grade,Maximum,Feedback\nParticipant 1,a,,10,", "Student,ID,A (1)\na,1,"] {
            let sheet = Worksheet::parse(&[header.as_bytes(), &data].concat(), None, &[]);
            let _ = sheet.map(|sheet| sheet.fill(&report_of("a", b"", b"", Tolerance::default(), true).submissions, |it| report::moodle_comment(Words(Lang::En), it)));
        }
        let case = Case::bare(Input { calls: calls::parse_session("f()").unwrap().statements, ..Input::default() });
        let junk = Blob::from(&data);
        let seen = Observation { ending: Ending::Exited(0), stdout: junk.clone(), stderr: junk.clone(), channel: junk, files: Files::new(), cpu_seconds: 0.0, peak_mib: 0 };
        prop_assert!(compare::read(&case, &seen, &Limits::DEFAULT, &Language::default()).is_err());
        let source = Source { language: Arc::default(), main: "m".into(), files: [("m".into(), text.into())].into(), ..Source::default() };
        for grammar in [Grammar::Python, Grammar::C, Grammar::Cpp, Grammar::Java, Grammar::Rust] {
            let language = Language { grammar: Some(grammar), ..Language::default() };
            let outline = crate::syntax::outline_in(&language, &source.text());
            prop_assert!(outline.strings.iter().all(|string| source.text().contains(string)));
            prop_assert_eq!(crate::syntax::code(&language, &source.text()).len(), source.text().len());
        }
        prop_assert!(generate::mutants(&source).iter().all(|mutant| mutant.source.text() != source.text()));
    }

    #[test]
    fn without_a_tolerance_only_equal_bytes_are_the_same(a in bytes(), b in bytes(), tolerance in tolerances()) {
        prop_assert_eq!(compare::text::same(&a, &b, &Tolerance::default()), a == b);
        let compare::text::Offsets { expected: at_a, actual: at_b } = compare::text::first_difference(&a, &b, &tolerance).unwrap_or_default();
        prop_assert!(at_a <= a.len() && at_b <= b.len());
    }

    #[test]
    fn a_students_text_stays_text_in_every_format(
        name in bytes(), start in bytes(), a in bytes(), b in bytes(), tolerance in tolerances(), flags in any::<[bool; 2]>(), width in 0..120_usize,
    ) {
        let (name, view) = (String::from_utf8_lossy(&name), view(if flags[0] { Lang::Pt } else { Lang::En }, flags[0], width));
        let saved = report_of(&name, &[&start[..], &a].concat(), &[&start[..], &b].concat(), tolerance, flags[1]);
        prop_assert_eq!(&SavedReport::parse("", report::json::text(&saved).as_bytes()).unwrap().report, &saved);
        let handout = report::handout(&view, &saved.pack, &saved.submissions[0]);
        prop_assert!(!handout.contains(|c: char| c.is_control() && c != '\n'));
        for &format in Format::value_variants() {
            let text = report::render(format, &saved, &view).unwrap();
            let text = if matches!(format, Format::Text | Format::Github) { anstream::adapter::strip_str(&text).to_string() } else { text };
            prop_assert!(!text.contains(['\0', '\x1b', '\u{202e}']) && !text.contains("##["), "{format:?}: {text}");
            let commands = text.lines().map(str::trim_start).filter(|line| line.starts_with("::") || format == Format::Vpl && line.starts_with("Grade :="));
            let own = match format { Format::Github if !flags[1] => 2, Format::Vpl => 1, _ => 0 };
            prop_assert_eq!(commands.count(), own, "{:?}: {}", format, text);
            prop_assert!(format != Format::Html || text.matches("<script>").count() == 1);
        }
    }

    #[test]
    fn any_draw_replays_to_a_number_in_range(a in any::<i64>(), b in any::<i64>(), draw in any::<u64>()) {
        prop_assert!((a.min(b)..=a.max(b)).contains(&Draws::replaying(vec![draw]).int(a.min(b), a.max(b))));
    }

    #[test]
    fn draws_cover_a_range_once_each(low in -9..9_i64, length in 0..12_i64) {
        let mut all: Vec<i64> = (0..=length).map(|draw| Draws::replaying(vec![draw as u64]).int(low, low + length)).collect();
        all.sort();
        prop_assert_eq!(all, Vec::from_iter(low..=low + length));
    }

    #[test]
    fn only_all_cases_earn_all_points(passed in 0..100_000_usize, failed in 0..3_usize) {
        let score = Points::ONE.share(Points::whole(passed + 1), Points::whole(passed + 1 + failed));
        prop_assert_eq!(score == Points::ONE, failed == 0);
        prop_assert_eq!(score.to_string().parse(), Ok(score));
    }
}

/// Worked out apart from this code, from the method in `docs/templates.md`.
#[test]
fn the_stream_of_a_seed_never_changes() {
    let mut draws = Draws::seeded(7, "hitbox", "random-1");
    assert_eq!([(); 4].map(|()| draws.int(-99, 99)), [-24, -49, -49, 17]);
    assert_eq!(draws.sample(vec![1, 2, 3, 4, 5], 5), [5, 2, 3, 1, 4]);
}

#[test]
fn shrinking_finds_the_least_failing_list() {
    let fails = |draws: &[u64]| {
        let mut draws = Draws::replaying(draws.into());
        let list: Vec<i64> = (0..draws.int(0, 20)).map(|_| draws.int(0, 1000)).collect();
        list.iter().any(|&item| item >= 37).then_some(draws.taken)
    };
    assert_eq!(
        generate::shrink(vec![6, 3, 900, 12, 450, 0, 77], fails),
        [1, 37]
    );
}

#[test]
fn both_catalogues_have_the_same_keys_and_values() {
    let outline = |lang: Lang| -> Vec<_> {
        let fields = |text: &str| {
            std::collections::BTreeSet::from_iter(
                text.split('{')
                    .skip(1)
                    .filter_map(|rest| rest.split(['}', '|']).next().map(String::from)),
            )
        };
        Words(lang)
            .catalogue()
            .values()
            .flatten()
            .map(|(key, text)| (key, fields(text)))
            .collect()
    };
    assert_eq!(outline(Lang::En), outline(Lang::Pt));
    // An unknown variant makes serde list all the known ones, which the catalogue has to word.
    let unknown = r#"{"kind": "?"}"#;
    let errors = [
        serde_json::from_str::<Problem>(unknown).err(),
        serde_json::from_str::<Hint>(unknown).err(),
        serde_json::from_str::<Note>(unknown).err(),
    ];
    for (section, error) in ["problem", "hint", "note"].into_iter().zip(errors) {
        let mut kinds: Vec<String> = error
            .unwrap()
            .to_string()
            .split('`')
            .skip(3)
            .step_by(2)
            .map(String::from)
            .collect();
        kinds.sort();
        assert_eq!(
            kinds,
            Vec::from_iter(Words(Lang::En).catalogue()[section].keys().cloned())
        );
    }
}
