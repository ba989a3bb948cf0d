//! Reads how late a submission is from Moodle's status column, in English or Portuguese.
//!
//! A status has parts, as in `Submitted for grading - 2 days 3 hours late - Graded`. Moodle gives
//! only the two largest units of a delay, and we take it at its word.

use crate::model::{
    PlatformLateness,
    text::{fold, is_among, is_match, name_parts},
};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

const UNITS: [(&str, i64); 5] = [
    ("sec secs second seconds seg segs segundo segundos", 1),
    ("min mins minute minutes minuto minutos", MINUTE),
    ("hour hours hora horas", HOUR),
    ("day days dia dias", DAY),
    ("year years ano anos", 365 * DAY),
];
const WORDS_FOR_LATE: &str = "late atraso atrasado atrasada";
const FILLERS: &str = "and e de em com por";
/// Words that speak of lateness even where there is no number. If a student who has files has "no
/// submission", the worksheet is older than the work.
const LATENESS: &str = r"\b(late|overdue)\b|atras|no submission|nenhum envio|sem submiss";
/// The parts that have numbers and are no delay. Moodle has already allowed for its own extension.
const HARMLESS: &str = r"exten|prorroga|prolonga|\b(early|adiantad[oa]|antes)\b";

pub fn lateness_in(status: &str) -> PlatformLateness {
    let mut lateness = PlatformLateness::OnTime;
    for part in fold(status).split(" - ") {
        if let Some(seconds) = delay_in(part) {
            lateness = PlatformLateness::Late { seconds };
        } else if may_tell_of_a_delay(part) {
            let status = status.into();
            return PlatformLateness::Unread { status };
        }
    }
    lateness
}

fn may_tell_of_a_delay(part: &str) -> bool {
    is_match(LATENESS, part) || (part.contains(char::is_numeric) && !is_match(HARMLESS, part))
}

/// Returns the seconds of a part that is a delay and nothing else. "Overdue by 2 days" is not one:
/// it counts up to the download, for work that was never submitted.
fn delay_in(part: &str) -> Option<i64> {
    let mut words = name_parts(part);
    if !words.iter().any(|word| is_among(WORDS_FOR_LATE, word)) {
        return None;
    }
    words.retain(|word| !is_among(WORDS_FOR_LATE, word) && !is_among(FILLERS, word));
    let mut seconds = 0;
    for amount in words.chunks(2) {
        let [count, unit] = amount else {
            return None;
        };
        let count: u16 = count.parse().ok()?;
        let (_, length) = UNITS.iter().find(|(names, _)| is_among(names, unit))?;
        seconds += i64::from(count) * length;
    }
    (seconds > 0).then_some(seconds)
}

#[cfg(test)]
mod tests {
    use super::{DAY, HOUR, PlatformLateness::*, lateness_in};

    #[test]
    fn a_delay_is_read_in_both_languages() {
        for status in [
            "Submitted for grading - 2 days 3 hours late - Graded -",
            "Enviado para avaliação - 2 dias 3 horas atrasado -  - ",
            "Submetido para avaliação - '2 dias 3 horas' atrasado",
            "Enviado para avaliação - 2 dias e 3 horas de atraso",
        ] {
            let seconds = 2 * DAY + 3 * HOUR;
            assert_eq!(lateness_in(status), Late { seconds }, "{status}");
        }
    }

    #[test]
    fn an_extension_is_no_delay() {
        let status = "Submitted for grading - Extension granted until: Friday, 13 March 2026";
        assert_eq!(lateness_in(status), OnTime);
        assert_eq!(lateness_in("Enviado para avaliação -  - "), OnTime);
    }

    #[test]
    fn what_may_be_a_delay_is_never_guessed() {
        for status in [
            "Zur Bewertung abgegeben - 2 Tage später",
            "Draft (not submitted) - Assignment is overdue by: 2 days",
            "Submitted for grading - late",
            "Nenhum envio -  - ",
            "Submitted for grading - 2 fortnights late",
        ] {
            assert!(matches!(lateness_in(status), Unread { .. }), "{status}");
        }
    }
}
