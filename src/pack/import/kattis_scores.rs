//! What a group of cases is worth, in a Kattis problem of the type `scoring`.

use super::yaml::{number_in, words_in};
use crate::model::{Points, Scoring};
use serde_json::Value;

const USUAL_MAX_SCORE: f64 = 100.0;

#[derive(Default)]
pub struct GroupWorth {
    pub points: Points,
    pub scoring: Scoring,
    /// What of the group's rules has no equivalent.
    pub left_out: Option<&'static str>,
}

impl GroupWorth {
    /// Each case earns `accept_score`, and a flag says how those add up.
    pub fn in_legacy(settings: &Value, case_count: usize) -> Option<GroupWorth> {
        let each = number_in(&settings["accept_score"]).unwrap_or(1.0);
        let mut flags = words_in(&settings["grader_flags"]);
        flags.retain(|flag| ["avg", "max", "min", "sum"].contains(&&**flag));
        let (points, scoring) = match flags.last().map(String::as_str) {
            Some("max") => return None,
            Some("min") => (each, Scoring::All),
            Some("avg") => (each, Scoring::Share),
            _ => (each * case_count as f64, Scoring::Share),
        };
        if number_in(&settings["reject_score"]).is_some_and(|score| score != 0.0) {
            return None;
        }
        let stops_early = scoring == Scoring::Share && settings["on_reject"] != "continue";
        Some(GroupWorth {
            points: Points::nearest_to(points)?,
            scoring,
            left_out: stops_early
                .then_some("the cases after a failure earn points, where Kattis would stop"),
        })
    }

    pub fn in_2025(settings: &Value, is_all_of_secret: bool) -> Option<GroupWorth> {
        let usual_points = is_all_of_secret.then_some(USUAL_MAX_SCORE);
        let points = number_in(&settings["max_score"]).or(usual_points)?;
        let scoring = match settings["score_aggregation"].as_str() {
            Some("sum") => Scoring::Share,
            None if is_all_of_secret => Scoring::Share,
            _ => Scoring::All,
        };
        let depends_on_others = !settings["require_pass"].is_null();
        Some(GroupWorth {
            points: Points::nearest_to(points)?,
            scoring,
            left_out: depends_on_others
                .then_some("this group counts even if those of its `require_pass` fail"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::GroupWorth;
    use crate::model::Scoring;
    use serde_json::{Value, json};

    fn of_four_cases(settings: Value) -> (f64, Scoring, bool) {
        let worth = GroupWorth::in_legacy(&settings, 4).unwrap();
        (
            worth.points.float(),
            worth.scoring,
            worth.left_out.is_some(),
        )
    }

    #[test]
    fn a_legacy_group_is_its_worst_case_or_their_sum() {
        assert_eq!(
            of_four_cases(json!({"accept_score": 30, "grader_flags": "min"})),
            (30.0, Scoring::All, false)
        );
        assert_eq!(
            of_four_cases(json!({"accept_score": 5, "on_reject": "continue"})),
            (20.0, Scoring::Share, false)
        );
        assert_eq!(of_four_cases(json!({})), (4.0, Scoring::Share, true));
    }
}
