//! Makes a failing input small by making its draws small.

/// Tries simpler draws for as long as one still fails. `fails` answers with the draws that the
/// input really took, which may be fewer than it was given.
pub fn shrink(start: Vec<u64>, fails: impl FnMut(&[u64]) -> Option<Vec<u64>>) -> Vec<u64> {
    let mut search = Search {
        best: start,
        tried: Default::default(),
        fails,
    };
    loop {
        let before = search.best.clone();
        search.remove_stretches();
        search.lower_each();
        search.lower_together();
        if search.best == before {
            return before;
        }
    }
}

struct Search<F> {
    best: Vec<u64>,
    tried: std::collections::HashSet<Vec<u64>>,
    fails: F,
}

impl<F: FnMut(&[u64]) -> Option<Vec<u64>>> Search<F> {
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<u64>)) -> bool {
        let mut draws = self.best.clone();
        change(&mut draws);
        if draws == self.best || !self.tried.insert(draws.clone()) {
            return false;
        }
        let simpler = |taken: &Vec<u64>| (taken.len(), taken) < (self.best.len(), &self.best);
        (self.fails)(&draws)
            .filter(simpler)
            .map(|taken| self.best = taken)
            .is_some()
    }

    /// Dropping an item of a list means dropping its draws and lowering the length drawn before them.
    fn remove_stretches(&mut self) {
        let halves = std::iter::successors(Some(self.best.len() / 2), |size| Some(size / 2));
        for size in halves.take_while(|&size| size > 3).chain([3, 2, 1]) {
            let mut at = 0;
            while at + size <= self.best.len() {
                let cut = move |draws: &mut Vec<u64>| drop(draws.drain(at..at + size));
                let lengths = (0..at.min(3)).chain(at.checked_sub(1));
                let shortened = |(length, by): (usize, u64)| {
                    self.attempt(|draws| {
                        cut(draws);
                        draws[length] = draws[length].saturating_sub(by);
                    })
                };
                if !lengths
                    .flat_map(|length| [(length, size as u64), (length, 1)])
                    .any(shortened)
                    && !self.attempt(cut)
                {
                    at += if size > 3 { size } else { 1 };
                }
            }
        }
    }

    fn lower_each(&mut self) {
        for at in 0..self.best.len() {
            for small in 0..3 {
                self.attempt(|draws| {
                    draws
                        .iter_mut()
                        .skip(at)
                        .take(1)
                        .for_each(|draw| *draw = small.min(*draw))
                });
            }
            self.lower(&[at]);
        }
    }

    /// Some failures need two values to keep their distance, or to stay equal.
    fn lower_together(&mut self) {
        for first in 0..self.best.len() {
            for second in first + 1..self.best.len().min(first + 9) {
                self.lower(&[first, second]);
            }
        }
    }

    /// Steps are mostly even, because draws alternate between positive and negative values.
    fn lower(&mut self, places: &[usize]) {
        let room = |best: &[u64]| {
            places
                .iter()
                .map(|&at| best.get(at).copied().unwrap_or(0))
                .min()
                .unwrap_or(0)
        };
        let mut step = room(&self.best).checked_ilog2().map_or(0, |bits| 1 << bits);
        while step > 0 {
            if step > room(&self.best)
                || !self.attempt(|draws| places.iter().for_each(|&at| draws[at] -= step))
            {
                step /= 2;
            }
        }
    }
}
