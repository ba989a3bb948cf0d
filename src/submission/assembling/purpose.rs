//! Whose program is being assembled.

use crate::model::Exercise;

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// A judge or generator, which gets its sources and nothing else.
    Tool,
    /// An exercise's reference, which gets the provided files too.
    Reference(&'a Exercise),
    /// A student's answer, which also gets its data files.
    Answer {
        exercise: &'a Exercise,
        /// The file whose functions are called, if it is not the one that starts the program.
        library: Option<&'a str>,
    },
}

impl<'a> Purpose<'a> {
    /// Returns the exercise that the program answers, if it answers one.
    pub fn exercise(self) -> Option<&'a Exercise> {
        match self {
            Purpose::Tool => None,
            Purpose::Reference(exercise) | Purpose::Answer { exercise, .. } => Some(exercise),
        }
    }
}
