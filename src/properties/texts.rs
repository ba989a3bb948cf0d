//! Properties of writing and comparing texts.

use super::inputs::{bytes, seeded, tolerance, value};
use crate::calls::{Answer, parse_session, parse_value, pretty, write_session};
use crate::compare::text::{first_difference, same};
use crate::model::Tolerance;
use proptest::proptest;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_is_read_back_as_written(value in value()) {
        assert_eq!(parse_value(&value.to_string()), Ok(value));
    }

    #[test]
    fn a_session_is_read_back_as_written(value in value()) {
        let session = parse_session(&format!(">>> f({value})\n{}", pretty(&value))).unwrap();
        assert_eq!(session.answers, [Some(Answer::Value(value))]);

        let written = write_session(&session.statements, &session.answers);
        assert_eq!(parse_session(&written), Ok(session));
    }

    #[test]
    fn without_a_tolerance_only_equal_bytes_are_the_same(a in bytes(), b in bytes()) {
        assert_eq!(same(&a, &b, &Tolerance::default()), a == b);
    }

    #[test]
    fn a_difference_lies_within_both_texts(a in bytes(), b in bytes(), tolerance in tolerance()) {
        let offsets = first_difference(&a, &b, &tolerance).unwrap_or_default();
        assert!(offsets.expected <= a.len());
        assert!(offsets.actual <= b.len());
    }
}
