//! From the verdicts of a criterion's cases to its points.

use crate::model::{Criterion, Points, Scoring, Verdict, Worth};

/// A case that counts, with the part of its worth that was earned, from 0 to 1.
struct Credit {
    worth: Worth,
    earned: Points,
}

/// Computes the points earned. Returns `None` if any case could not be graded, or if every one was
/// skipped.
pub fn score(criterion: &Criterion, results: &[(Worth, Verdict)]) -> Option<Points> {
    let mut credits = Vec::new();
    for &(worth, verdict) in results {
        let earned = match verdict {
            Verdict::NotGraded => return None,
            Verdict::Skipped => continue,
            Verdict::Pass => Points::ONE,
            Verdict::Presentation => criterion.presentation,
            _ => Points::ZERO,
        };
        credits.push(Credit { worth, earned });
    }
    let worst = credits.iter().map(|credit| credit.earned).min()?;
    // Deductions may leave something, but not to a program that never ran.
    if results
        .iter()
        .all(|(_, verdict)| matches!(verdict, Verdict::Missing | Verdict::CompileError))
    {
        return Some(Points::ZERO);
    }
    let has_no_shares = credits
        .iter()
        .all(|it| it.worth == Worth::Weight(Points::ZERO));
    if criterion.scoring == Scoring::All || has_no_shares {
        return Some(criterion.points.share(worst, Points::ONE));
    }
    Some(share_of(criterion.points, &credits))
}

/// A case with a deduction counts as one among the shares, and its failure costs only the deduction.
fn share_of(points: Points, credits: &[Credit]) -> Points {
    let mut possible = Vec::new();
    let mut earned = Vec::new();
    let mut deductions = Vec::new();
    for credit in credits {
        match credit.worth {
            Worth::Weight(weight) => {
                possible.push(weight);
                earned.push(weight.share(credit.earned, Points::ONE));
            }
            Worth::Deduction(cost) => {
                possible.push(Points::ONE);
                earned.push(Points::ONE);
                deductions.push(cost - cost.share(credit.earned, Points::ONE));
            }
        }
    }
    let shared = points.share(earned.into_iter().sum(), possible.into_iter().sum());
    let deducted: Points = deductions.into_iter().sum();
    (shared - deducted).max(Points::ZERO)
}

#[cfg(test)]
mod tests {
    use super::score;
    use crate::model::{Criterion, Points, Scoring, Verdict, Worth};
    use Verdict::{CompileError, NotGraded, Pass, Presentation, Skipped, Wrong};

    fn weighed(scoring: Scoring, results: &[(Worth, Verdict)]) -> Option<f64> {
        let criterion = Criterion {
            id: "sum".into(),
            points: Points::whole(4),
            wording: Default::default(),
            gate: false,
            manual: false,
            scoring,
            presentation: "0.5".parse().unwrap(),
            builds_on: Vec::new(),
            stand_ins: Vec::new(),
            recipes: Vec::new(),
        };
        score(&criterion, results).map(Points::float)
    }

    fn out_of_four(scoring: Scoring, verdicts: &[Verdict]) -> Option<f64> {
        weighed(
            scoring,
            &Vec::from_iter(verdicts.iter().map(|&it| (Worth::default(), it))),
        )
    }

    #[test]
    fn a_share_counts_each_case_and_all_counts_the_worst() {
        assert_eq!(
            out_of_four(Scoring::Share, &[Pass, Presentation]),
            Some(3.0)
        );
        assert_eq!(out_of_four(Scoring::All, &[Pass, Presentation]), Some(2.0));
        assert_eq!(
            out_of_four(Scoring::Share, &[Pass, Wrong, Skipped]),
            Some(2.0)
        );
    }

    #[test]
    fn what_could_not_be_graded_is_never_a_zero() {
        assert_eq!(out_of_four(Scoring::All, &[Wrong, NotGraded]), None);
        assert_eq!(out_of_four(Scoring::Share, &[Skipped, Skipped]), None);
    }

    #[test]
    fn a_weight_is_a_share_and_a_deduction_is_points() {
        let plain = Worth::default();
        let triple = Worth::Weight(Points::whole(3));
        let costs = |points| Worth::Deduction(Points::whole(points));
        assert_eq!(
            weighed(Scoring::Share, &[(triple, Pass), (plain, Wrong)]),
            Some(3.0)
        );
        assert_eq!(
            weighed(Scoring::Share, &[(costs(1), Wrong), (plain, Wrong)]),
            Some(1.0)
        );
        assert_eq!(
            weighed(Scoring::Share, &[(costs(3), Wrong), (costs(3), Wrong)]),
            Some(0.0)
        );
        assert_eq!(
            weighed(Scoring::Share, &[(costs(1), Presentation)]),
            Some(3.5)
        );
        assert_eq!(
            weighed(Scoring::Share, &[(Worth::Weight(Points::ZERO), Pass)]),
            Some(4.0)
        );
        assert_eq!(
            weighed(Scoring::Share, &[(costs(1), CompileError)]),
            Some(0.0)
        );
    }
}
