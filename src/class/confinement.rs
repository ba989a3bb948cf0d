//! The confinement of merged reports, which was only as good as that of their weakest part.

/// The levels, from the weakest.
const LEVELS: [&str; 4] = ["off", "limits", "partial", "full"];

pub fn weaker_confinement<'a>(one: &'a str, other: &'a str) -> &'a str {
    if strength(other) < strength(one) {
        other
    } else {
        one
    }
}

/// An unknown level is `None`, which sorts as the weakest.
fn strength(level: &str) -> Option<usize> {
    LEVELS.iter().position(|known| *known == level)
}
