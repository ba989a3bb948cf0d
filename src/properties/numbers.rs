//! Properties of draws and of points.

use super::inputs::seeded;
use crate::generate::Draws;
use crate::model::Points;
use proptest::proptest;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_draw_replays_to_a_number_in_range(a: i64, b: i64, draw: u64) {
        let low = a.min(b);
        let high = a.max(b);
        let number = Draws::replaying(vec![draw]).int(low, high);
        assert!((low..=high).contains(&number));
    }

    #[test]
    fn draws_cover_a_range_once_each(low in -9..9_i64, length in 0..12_i64) {
        let high = low + length;
        let mut numbers = Vec::new();
        for draw in 0..=length as u64 {
            numbers.push(Draws::replaying(vec![draw]).int(low, high));
        }
        numbers.sort();
        assert_eq!(numbers, Vec::from_iter(low..=high));
    }

    #[test]
    fn only_all_cases_earn_all_points(passed in 1..100_001_usize, failed in 0..3_usize) {
        let score = Points::ONE.share(Points::whole(passed), Points::whole(passed + failed));
        assert_eq!(score == Points::ONE, failed == 0);
        assert_eq!(score.to_string().parse(), Ok(score));
    }
}
