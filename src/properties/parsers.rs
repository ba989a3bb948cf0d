//! Whatever bytes a parser is given, it answers or refuses. A panic fails these tests.

use super::{
    formats::{plain_view, report_of_one},
    inputs::{bytes, seeded, text},
};
use crate::calls::{parse_session, parse_value};
use crate::class::{SavedReport, Worksheet};
use crate::model::{
    Blob, Case, Ending, Files, Grammar, Input, Language, Limits, Observation, Points, Source,
};
use crate::report::{authoring::paste::quoted, errors, moodle_comment};
use crate::{compare, generate, pack, submission, syntax};
use proptest::{proptest, sample::select};
use std::sync::Arc;

const GRAMMARS: &[Grammar] = &[
    Grammar::Python,
    Grammar::C,
    Grammar::Cpp,
    Grammar::Java,
    Grammar::Rust,
];

/// What is put before the arbitrary bytes: nothing, or the start of a Moodle or a Canvas worksheet.
const WORKSHEET_STARTS: &[&str] = &[
    "",
    "Identifier,Name,Grade,Maximum,Feedback\nParticipant 1,a,,10,",
    "Student,ID,A (1)\na,1,",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_reader_of_text_panics(text in text()) {
        let _ = parse_value(&text);
        let _ = parse_session(&text);
        let _ = text.parse::<Points>();
        assert!(SavedReport::parse("", text.as_bytes()).is_err());
    }

    #[test]
    fn no_reader_of_submissions_panics(data in bytes()) {
        for name in ["a.zip", "a.tar.gz", "a.ipynb"] {
            submission::parse_for_tests(name, &data);
        }
    }

    #[test]
    fn a_broken_exercise_gets_an_error(data in bytes(), template in text()) {
        let template = quoted(&template);
        let drawn_case = format!(
            "[[criterion]]\n[[criterion.case]]\ncount = 1\nstdin = {template}\ncalls = {template}"
        );
        for toml in [&data, drawn_case.as_bytes()] {
            let error = pack::parse_for_tests(toml).unwrap_err();
            assert!(errors::render(&error, &plain_view()).contains("error"));
        }
    }

    #[test]
    fn no_worksheet_panics(data in bytes()) {
        let students = report_of_one("a", None).submissions;
        for start in WORKSHEET_STARTS {
            if let Ok(sheet) = Worksheet::parse(&[start.as_bytes(), &data].concat(), None, &[]) {
                sheet.fill(&students, |student| moodle_comment(plain_view().words, student));
            }
        }
    }

    #[test]
    fn junk_from_an_adapter_is_no_answer(data in bytes()) {
        let calls = parse_session("f()").unwrap().statements;
        let case = Case::bare(Input { calls, ..Input::default() });
        let observation = observation_of(data.into());
        let run = compare::read(&case, &observation, &Limits::DEFAULT, &Language::default());
        assert!(run.is_err());
    }

    #[test]
    fn any_source_has_an_outline(text in text(), grammar in select(GRAMMARS)) {
        let language = Language { grammar: Some(grammar), ..Language::default() };
        let outline = syntax::outline_in(&language, &text);
        assert!(outline.strings.iter().all(|string| text.contains(string)));
        assert_eq!(syntax::code(&language, &text).len(), text.len());
    }

    #[test]
    fn every_mutant_differs_from_its_source(text in text()) {
        let language = Language { extensions: vec!["x".into()], ..Language::default() };
        let source = Source::single(&Arc::new(language), "program", &text);
        for mutant in generate::mutants(&source) {
            assert_ne!(mutant.source.text(), text);
        }
    }
}

/// Makes the observation of a run that wrote the same bytes to every stream.
fn observation_of(junk: Blob) -> Observation {
    Observation {
        ending: Ending::Exited(0),
        stdout: junk.clone(),
        stderr: junk.clone(),
        channel: junk,
        files: Files::new(),
        cpu_seconds: 0.0,
        peak_mib: 0,
    }
}
