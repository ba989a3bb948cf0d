//! Whose program is being assembled.

use crate::model::Exercise;

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// A reference, judge or generator, which gets its sources and nothing else.
    Pack,
    /// A student's answer, which gets its data files too.
    Answer {
        exercise: &'a Exercise,
        /// The file whose functions are called, if it is not the one that starts the program.
        library: Option<&'a str>,
    },
}
