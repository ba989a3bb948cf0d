//! The statistics of a class's totals: the mean, the median and the distribution.

use crate::model::{Points, Report, SubmissionReport};
use itertools::Itertools;

/// With up to this many different scores, each has a band of its own.
const MOST_EXACT_BANDS: usize = 9;
/// With more different scores, the range below full marks is cut into this many equal bands.
const EQUAL_BANDS: usize = 8;

/// The totals of the students who were graded.
pub struct Scores {
    /// The scores, lowest first.
    sorted: Vec<Points>,
    /// Full marks.
    pub max: Points,
    /// Whether these are the automatic points alone, since some students are still to be marked.
    pub are_automatic: bool,
}

/// One bar of the distribution.
pub struct Band {
    /// A score, or the lowest of a range of scores.
    pub from: Points,
    /// The score just above the range.
    pub below: Option<Points>,
    pub students: usize,
}

impl Scores {
    pub fn of(report: &Report) -> Scores {
        let submissions = &report.submissions;
        let are_automatic = submissions.iter().any(SubmissionReport::is_unmarked);
        let mut sorted = Vec::new();
        let mut max = Points::ZERO;
        for submission in submissions {
            if are_automatic {
                let automatic = submission.criteria().filter(|(_, it)| !it.manual);
                max = max.max(automatic.map(|(_, it)| it.max).sum());
                sorted.extend(submission.automatic_score());
            } else {
                max = max.max(submission.max);
                sorted.extend(submission.score);
            }
        }
        sorted.sort();
        Scores {
            sorted,
            max,
            are_automatic,
        }
    }

    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    /// Returns the mean score, or `None` if nobody was graded.
    pub fn mean(&self) -> Option<f64> {
        mean_of(&self.sorted)
    }

    /// Returns the median score, or `None` if nobody was graded.
    pub fn median(&self) -> Option<f64> {
        let lower_middle = self.count().checked_sub(1)? / 2;
        let upper_middle = self.count() / 2;
        mean_of(&self.sorted[lower_middle..=upper_middle])
    }

    /// Counts the students in each band of scores, from the highest band down.
    pub fn distribution(&self) -> Vec<Band> {
        let exact = self.exact_bands();
        if exact.len() <= MOST_EXACT_BANDS {
            return exact;
        }
        self.equal_bands()
    }

    fn exact_bands(&self) -> Vec<Band> {
        let mut bands = Vec::new();
        for (students, score) in self.sorted.iter().rev().dedup_with_count() {
            bands.push(Band {
                from: *score,
                below: None,
                students,
            });
        }
        bands
    }

    fn equal_bands(&self) -> Vec<Band> {
        let mut bands = vec![Band {
            from: self.max,
            below: None,
            students: self.sorted.iter().filter(|&&it| it >= self.max).count(),
        }];
        for band in (0..EQUAL_BANDS).rev() {
            let range = self.bottom_of(band)..self.bottom_of(band + 1);
            bands.push(Band {
                from: range.start,
                below: Some(range.end),
                students: self.sorted.iter().filter(|it| range.contains(it)).count(),
            });
        }
        bands
    }

    fn bottom_of(&self, band: usize) -> Points {
        self.max
            .share(Points::whole(band), Points::whole(EQUAL_BANDS))
    }
}

fn mean_of(scores: &[Points]) -> Option<f64> {
    if scores.is_empty() {
        return None;
    }
    let sum: Points = scores.iter().copied().sum();
    Some(sum.float() / scores.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::Scores;
    use crate::model::Points;
    use itertools::Itertools;

    fn out_of_16(sorted: &[usize]) -> Scores {
        Scores {
            sorted: sorted.iter().copied().map(Points::whole).collect(),
            max: Points::whole(16),
            are_automatic: false,
        }
    }

    fn bars(sorted: &[usize]) -> Vec<String> {
        let bands = out_of_16(sorted).distribution().into_iter();
        bands
            .map(|band| match band.below {
                Some(below) => format!("{} – <{below}: {}", band.from, band.students),
                None => format!("{}: {}", band.from, band.students),
            })
            .collect()
    }

    #[test]
    fn the_median_of_an_even_class_lies_between_its_middle_scores() {
        assert_eq!(out_of_16(&[0, 1, 2, 16]).median(), Some(1.5));
        assert_eq!(out_of_16(&[0, 1, 16]).median(), Some(1.0));
        assert_eq!(out_of_16(&[]).median(), None);
    }

    #[test]
    fn a_few_different_scores_have_a_band_each() {
        assert_eq!(bars(&[3, 3, 16]), ["16.0: 1", "3.0: 2"]);
    }

    #[test]
    fn many_different_scores_share_bands_below_full_marks() {
        let bars = bars(&(0..=16).collect_vec());
        assert_eq!(bars[..2], ["16.0: 1", "14.0 – <16.0: 2"]);
        assert_eq!(bars[8..], ["0.0 – <2.0: 2"]);
    }
}
